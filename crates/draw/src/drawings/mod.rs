//! A file for each thing that can be drawn, and for the labels and axes that they share.

mod alignment;
mod axes;
mod boards;
mod distance_plot;
mod embedding;
mod game_graph;
mod heat_map;
mod ko;
mod labels;
mod map;
mod network;
mod position;
mod scores;
mod surreal_sum;
mod thermograph;
mod tree;
mod xiangqi;

pub use boards::Board;
