//! The steps by which a picture of an alignment turns one game into the other.

use serde::{Deserialize, Serialize};

use super::Picture;

/// An edit that is drawn, or several that are summed up. The marks of step i have `data-edit="i"`
/// in SVG.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// A sentence that says what is done, and calls each box by its label.
    pub text: String,
    /// What it costs, exactly.
    pub cost: String,
    /// What it and the steps before it cost, exactly.
    pub total: String,
}

impl Picture {
    /// The steps of an alignment, whose last total is the distance or its upper bound. Other
    /// pictures have none.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }
}
