//! The flags of `upstar draw --tree`.

use std::time::Duration;

use clap::Args;
use upstar_study::{Dominated, TreeOptions};

/// The flags that bear on a tree.
pub const HEEDED: [&str; 6] = [
    "depth",
    "time_limit",
    "dominated",
    "share",
    "no_values",
    "max_nodes",
];

#[derive(Args)]
#[command(next_help_heading = "Game trees")]
pub struct TreeFlags {
    /// Draw the tree of play, with a board and its value at each node, as far as --depth or as fits
    /// a page
    #[arg(long, conflicts_with_all = [
        "graph", "boards", "thermograph", "term", "collection", "paper"
    ])]
    pub tree: bool,
    /// What to do with dominated moves: show, dim or omit [default: dim, or omit if there is no
    /// room]
    #[arg(long, value_name = "HOW", requires = "tree", value_parser = Dominated::named)]
    dominated: Option<Dominated>,
    /// Draw a position once, however many moves reach it
    #[arg(long, requires = "tree")]
    share: bool,
    /// Leave out the values
    #[arg(long, requires = "tree")]
    no_values: bool,
    /// Draw up to this many nodes, however large the picture becomes [default: 100, if they can be
    /// read]
    #[arg(long, value_name = "N", requires = "tree", value_parser = node_count)]
    max_nodes: Option<usize>,
}

fn node_count(text: &str) -> Result<usize, String> {
    TreeOptions::checked_node_count(text.parse().unwrap_or(0))
}

impl TreeFlags {
    pub fn options(&self, depth: Option<usize>, time: Option<Duration>) -> TreeOptions {
        let mut options = TreeOptions::default();
        options.depth = depth;
        options.dominated = self.dominated;
        options.share = self.share;
        options.values = !self.no_values;
        options.max_nodes = self.max_nodes;
        options.time = time.unwrap_or(options.time);
        options.names_flags = true;
        options
    }
}
