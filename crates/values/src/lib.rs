//! What a game is worth: exact numbers, short games in canonical form, loopy games, and their notation.
//!
//! This crate is internal to Upstar. Programs should depend on `upstar`, whose interface is stable.

pub mod budget;
mod dyadic;
pub mod limits;
mod loopy;
mod notation;
mod player;
mod short;

pub use budget::{Budget, Halt, Interrupt};
pub use dashu_int::IBig;
pub use dyadic::Dyadic;
pub use limits::Limit;
pub use loopy::{Flaw, FlawKind, Form, Loopy, LoopyBuilder, Sidling, Vertex};
pub use notation::{Style, TooLong, Writer};
pub use player::{Outcome, Player};
pub use short::Game;
