//! Impartial games on heaps, in which a move takes from one heap and may break up the rest.

mod code;
mod game;
mod misere;
mod period;
mod quotient;
mod sequence;

pub use code::HeapRules;
pub use game::HeapGame;
pub use misere::MisereHeaps;
pub use period::Period;
pub use quotient::{Presentation, Quotient};
pub use sequence::NimSequence;
