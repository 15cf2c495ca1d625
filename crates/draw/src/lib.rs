//! From graphs, thermographs, boards and plots to SVG, PNG, TikZ and DOT.
//!
//! This crate is internal to Upstar. Programs should depend on `upstar`, whose interface is stable.

mod aligned;
mod board;
mod collection;
mod diagram;
mod dot;
mod figures;
mod graphs;
mod layers;
mod picture;
mod plots;
mod png;
mod svg;
mod tikz;

pub use figures::{DrawnDistance, Undrawn};
pub use picture::{Format, Picture};
