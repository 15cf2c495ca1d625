//! The graph or the tree of one game, as deep as the user asks.

use serde::Serialize;
use upstar_study::TreeOptions;
use upstar_values::budget;

use super::{Figure, Question, Refusal, Size};
use crate::Value;

/// The values in a tree get this part of the time, and the rest is kept for drawing.
const SHARE_FOR_VALUES: f64 = 0.5;

#[derive(Serialize)]
pub struct Answer {
    pictures: [Figure; 1],
}

pub(super) fn graph(question: &Question, game: &Value) -> Result<Answer, Refusal> {
    // A loopy game is shown on the graph that was typed.
    let value = match game.as_typed_loopy() {
        Some(_) => game.clone(),
        None => game.simplest_value()?,
    };
    let picture = match Size::typed(&question.depth, "depth")? {
        Size::Usual => value.draw(None)?,
        Size::Given(depth) => value.draw(Some(depth))?,
        Size::All => value.draw_whole()?,
    };
    let pictures = [question.figure("graph", &picture)?];
    Ok(Answer { pictures })
}

pub(super) fn tree(question: &Question, game: &Value) -> Result<Answer, Refusal> {
    let mut options = TreeOptions::default();
    options.share = question.share;
    options.names_flags = true;
    options.depth = match Size::typed(&question.depth, "depth")? {
        Size::Given(depth) => Some(depth),
        Size::Usual | Size::All => None,
    };
    options.max_nodes = match Size::typed(&question.max_nodes, "max_nodes")? {
        Size::Usual => None,
        Size::Given(count) => Some(TreeOptions::checked_node_count(count).map_err(Refusal::new)?),
        Size::All => Some(TreeOptions::MOST_NODES),
    };
    if let Some(time) = budget::current().part(SHARE_FOR_VALUES).time_left() {
        options.time = options.time.min(time);
    }
    let pictures = [question.figure("tree", &game.draw_tree(&options)?)?];
    Ok(Answer { pictures })
}
