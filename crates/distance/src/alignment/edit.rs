//! The steps that turn one graph into another.

use upstar_values::Dyadic;

use crate::graph::Edge;

/// What an edit does to its edge.
///
/// ```
/// # mod upstar { pub use upstar_distance::*; pub use upstar_values::*; }
/// use upstar::{Budget, Distance, EditKind, Game, Graph, Metric};
///
/// let [g, h] = [Game::integer(1), Game::integer(-1)].map(Graph::new);
/// let distance = Distance::between(&g, &h, Metric::Wd, &Budget::default());
/// let kinds: Vec<EditKind> = distance.edits().map(|edit| edit.kind).collect();
/// assert_eq!(kinds, [EditKind::Remove, EditKind::Add]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditKind {
    /// Removes an edge of the first graph.
    Remove,
    /// Keeps an edge of the first graph, at another depth.
    /// Only [`Metric::WdL1`](super::Metric::WdL1) charges for this.
    Reweigh,
    /// Adds an edge of the second graph.
    Add,
}

/// One step in turning the first graph into the second.
///
/// ```
/// # mod upstar { pub use upstar_distance::*; pub use upstar_values::*; }
/// use upstar::{Budget, Distance, EditKind, Game, Graph, Metric, Player};
///
/// // To turn 1 = {0|} into * = {0|0}, give Right a move.
/// let [g, h] = [Game::integer(1), Game::STAR].map(Graph::new);
/// let distance = Distance::between(&g, &h, Metric::Wd, &Budget::default());
/// let edit = distance.edits().next().unwrap();
/// assert_eq!(edit.kind, EditKind::Add);
/// assert_eq!(edit.edge.player, Player::Right);
/// assert_eq!(edit.cost.to_string(), "1");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// What is done.
    pub kind: EditKind,
    /// The edge is one of the second graph if it is added, and otherwise one of the first.
    pub edge: Edge,
    /// What the step costs.
    pub cost: Dyadic,
}
