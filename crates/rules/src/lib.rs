//! From a position to its value: one solver, a file for each ruleset, heap games, and search over positions.
//!
//! This crate is internal to Upstar. Programs should depend on `upstar`, whose interface is stable.

mod bitboard;
mod family;
mod heap;
mod layout;
mod logic;
mod misread;
mod position;
mod ruleset;
mod rulesets;
mod solver;
mod space;

pub use family::{Argument, Family, Pieces, Rules};
pub use heap::{HeapRules, MisereHeaps, NimSequence, Period, Presentation, Quotient};
pub use layout::{Grid, Layout, Link, Network};
pub use misread::Misread;
pub use position::Position;
pub use ruleset::{Ruleset, Sign};
pub use rulesets::{FAMILIES, HeapGame};
pub use solver::{GameValue, Solver, positions_solved};
pub use space::Shape;

/// Nothing is left half changed under a lock, so a halt that unwinds through one does no harm.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}
