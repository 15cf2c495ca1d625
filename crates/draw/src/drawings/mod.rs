//! A file for each thing that can be drawn, and for the labels, captions and axes that they share.

mod alignment;
mod axes;
mod boards;
mod captions;
#[cfg(test)]
mod checks;
mod distance_plot;
mod embedding;
mod followers;
mod game_graph;
mod heat_map;
mod ko;
mod labels;
mod loopy_names;
mod map;
mod names;
mod network;
mod position;
mod scores;
mod surreal_sum;
mod thermograph;
mod tree;
pub(crate) mod typesetting;
mod xiangqi;

pub use alignment::Detail;
pub use boards::Board;
