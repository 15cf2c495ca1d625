//! The first levels of the tree of play from a position, with the value of each position and the
//! moves that are dominated.
//!
//! `rules` says what a tree asks of a game, `survey` asks it within the time limit, `domination`
//! compares the options, `cycles` finds the moves after which play can return, and `growth` adds
//! one level after another.
//!
//! A tree never has a cycle: where play returns to a position, a leaf stands for it.

mod cycles;
mod domination;
mod growth;
mod rules;
mod survey;

use std::time::Duration;

use upstar_values::{Halt, Player};

pub use growth::TreeGrower;
pub use rules::{TreeRules, Valuation};

/// What a tree does with a move when another of the same player is at least as good. Of equally
/// good moves the first is not dominated. A move after which play can return to the position
/// dominates no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Dominated {
    /// It is drawn and followed like any other.
    Show,
    /// It is drawn pale, and is not followed.
    Dim,
    /// It is left out.
    Omit,
}

impl Dominated {
    /// The one that is called `show`, `dim` or `omit`.
    pub fn named(name: &str) -> Result<Dominated, &'static str> {
        match name {
            "show" => Ok(Dominated::Show),
            "dim" => Ok(Dominated::Dim),
            "omit" => Ok(Dominated::Omit),
            _ => Err("the choices for dominated moves are show, dim and omit"),
        }
    }
}

/// How much of a game tree is drawn, and how. The default suits the page of an article.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TreeOptions {
    /// How many moves down it goes. Without this it goes as far as fits a page, and a line of play
    /// stops where it repeats a position.
    pub depth: Option<usize>,
    /// Without this, dominated moves are dimmed, or left out if the tree then fits a page
    /// better.
    pub dominated: Option<Dominated>,
    /// Whether a position that several lines of play reach is drawn once.
    pub share: bool,
    /// Whether each position has its value under it.
    pub values: bool,
    /// How many nodes it may have, however large the picture becomes. No more than
    /// [`TreeOptions::MOST_NODES`] are drawn.
    pub max_nodes: Option<usize>,
    /// How long all the values together may take. Those that are not found are shown as unknown.
    pub time: Duration,
    /// Whether a notice names an option by its flag, as in `--max-nodes`.
    #[doc(hidden)]
    pub names_flags: bool,
}

impl TreeOptions {
    /// No tree has more nodes than this.
    pub const MOST_NODES: usize = 2000;

    /// Refuses a count of nodes that is out of range.
    #[doc(hidden)]
    pub fn checked_node_count(count: usize) -> Result<usize, String> {
        match count {
            3..=TreeOptions::MOST_NODES => Ok(count),
            _ => Err(format!(
                "the limit on the nodes of a tree must be from 3 to {}",
                TreeOptions::MOST_NODES
            )),
        }
    }
}

impl Default for TreeOptions {
    fn default() -> TreeOptions {
        TreeOptions {
            depth: None,
            dominated: None,
            share: false,
            values: true,
            max_nodes: None,
            time: Duration::from_secs(5),
            names_flags: false,
        }
    }
}

/// A move in a tree.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct TreeEdge {
    /// The place among the nodes of the position that it leaves.
    pub to: usize,
    /// Whose move it is, unless the players have the same moves.
    pub mover: Option<Player>,
    pub is_dominated: bool,
    pub points: i32,
    pub moves_again: bool,
}

/// What a tree has of the moves from one position.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Continuation {
    /// They are in the tree, or there are none.
    Drawn,
    /// There are some, and the next level would have them.
    Pending,
    /// There are some, but only dominated moves lead here.
    Unfollowed,
    /// They are those of the same position, higher on this line of play.
    Repeated,
    /// Listing them was stopped by this limit.
    Unlisted(Halt),
}

/// A position in a tree.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct TreeNode<P> {
    pub position: P,
    pub edges: Vec<TreeEdge>,
    pub continuation: Continuation,
}

/// The first levels of a tree of play. Its first node is the root.
#[doc(hidden)]
#[derive(Clone, Debug)]
pub struct GameTree<P> {
    pub nodes: Vec<TreeNode<P>>,
    /// How many levels have been added below the root.
    pub depth: usize,
    pub dominated: Dominated,
    /// Whether any dominated move has been left out.
    pub has_omitted: bool,
    /// Whether the options of some position could not all be compared.
    pub has_uncompared: bool,
    /// How many moves from the root there was no room for, for each mover that has such moves.
    pub left_out: Vec<(Option<Player>, usize)>,
}

impl<P> GameTree<P> {
    /// Whether any node goes on in this way.
    pub fn has(&self, continuation: Continuation) -> bool {
        let mut nodes = self.nodes.iter();
        nodes.any(|node| node.continuation == continuation)
    }

    /// All its moves.
    pub fn edges(&self) -> impl Iterator<Item = &TreeEdge> {
        self.nodes.iter().flat_map(|node| &node.edges)
    }
}
