//! From graphs, thermographs, boards and plots to SVG, PNG, PDF, TikZ and DOT.
//!
//! A `picture` is a list of marks. `layout` places the vertices and edges of a graph in one,
//! `drawings` has a file for each thing that can be drawn, and `formats` has one for each way to
//! write a picture out. `figures` answers a question first, and then draws the answer.
//!
//! This crate is internal to Upstar. Programs should depend on `upstar`, whose interface is stable.

mod drawings;
mod figures;
mod formats;
mod layout;
mod packed;
mod picture;

pub use drawings::{Board, Detail};
pub use figures::{DrawnDistance, Undrawn};
pub use formats::Format;
pub use packed::Packed;
pub use picture::{Picture, Step};
