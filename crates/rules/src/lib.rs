//! From a position to its value: one solver, a file for each ruleset, heap games, and search over
//! positions.
//!
//! Each module uses only those above it:
//!
//! - `ruleset` is the trait that says what the moves are, and `solver` finds values and winners
//!   from it.
//! - `scoring` has the trait and the solver for games that are played for points.
//! - `layout` holds boards, graphs and heaps as plain data.
//! - `heap` has the theory of impartial heap games.
//! - `xiangqi` has the moves of Chinese chess, and solves its endings.
//! - `family` gives built-in rulesets their names, and their positions one type.
//! - `variant` changes who may make which move.
//! - `bitboard` plays games on grids with sets of bits.
//! - `rulesets` has the built-in rulesets, and `space` lists their positions for a search.
//!
//! This crate is internal to Upstar. Programs should depend on `upstar`, whose interface is stable.

mod bitboard;
mod family;
mod heap;
mod layout;
mod lock;
mod misread;
mod ruleset;
mod rulesets;
mod scoring;
mod solver;
mod space;
mod variant;
pub mod xiangqi;

pub use family::{Argument, Callback, Colour, Family, Function, Parameter, Position, Rules};
pub use family::{Legend, Look, Meaning, Surface};
pub use heap::{
    ArithmeticPeriod, HeapGame, HeapRules, MisereHeaps, NimSequence, Period, Presentation,
    Quotient, subtraction_code,
};
pub use layout::{BoardSymmetries, Reflection};
pub use layout::{Grid, Layout, Link, Network, Pieces};
pub use layout::{LabelledEdge, LabelledGraph, Orientation};
pub use misread::Misread;
pub use ruleset::{Ruleset, Sign};
pub use rulesets::FAMILIES;
pub use rulesets::FoxCell;
pub use rulesets::{AdvisedMove, NimstringAdvice};
pub use scoring::{EndlessPlay, MoveScore, ScoringMove, ScoringRuleset, ScoringSolver};
pub use solver::{Claim, GameValue, Misdeclaration, Solver, check_declarations, positions_solved};
pub use space::Shape;
pub use variant::{VariantPosition, VariantRuleset};
