//! What the game trees of positions and of rules written in Python share.

use std::sync::Arc;

use pyo3::prelude::*;
use upstar::Board;
use upstar::study::{Dominated, TreeOptions};

use crate::arguments;
use crate::classes::Value;
use crate::failure::{Failure, Fallible};
use crate::running::{duration, on_calling_thread};

/// The arguments that say how a tree is drawn, in their order.
#[derive(FromPyObject)]
pub struct TreeArguments<'py>(
    pub Option<Bound<'py, PyAny>>,
    pub Option<String>,
    pub bool,
    pub bool,
    pub Option<Bound<'py, PyAny>>,
    pub f64,
);

impl TreeArguments<'_> {
    pub fn options(self) -> Fallible<TreeOptions> {
        let TreeArguments(depth, dominated, share, values, nodes, seconds) = self;
        let nodes = arguments::optional(nodes.as_ref(), arguments::count)?;
        let nodes = nodes.map(TreeOptions::checked_node_count).transpose();
        let dominated = dominated.as_deref().map(Dominated::named).transpose();
        let mut options = TreeOptions::default();
        options.depth = arguments::optional(depth.as_ref(), arguments::count)?;
        options.dominated = dominated.map_err(Failure::new)?;
        options.share = share;
        options.values = values;
        options.max_nodes = nodes.map_err(Failure::new)?;
        options.time = duration(seconds)?;
        Ok(options)
    }
}

/// The board that the user's function `show` gives for the position with this number: a picture,
/// nothing, or else the text of what it gives.
pub fn shown(show: &Arc<Py<PyAny>>, number: u64) -> Option<Board> {
    let show = show.clone();
    on_calling_thread(move |py| {
        let shown = show.bind(py).call1((number,))?;
        if shown.is_none() {
            return Ok(None);
        }
        if let Ok(value) = shown.cast::<Value>()
            && let Some(picture) = value.get().value().as_picture()
        {
            return Ok(Some(Board::Picture(picture.clone())));
        }
        Ok(Some(Board::Text(shown.str()?.to_string())))
    })
}
