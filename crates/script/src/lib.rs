//! The calculator's language: the expressions of CGSuite's CGScript, and the notation of papers.
//!
//! This crate is internal to Upstar. Programs should depend on `upstar`, whose interface is stable.

mod builtins;
mod error;
mod eval;

mod glyphs;
mod help;
mod lexer;

mod loopy;
mod names;
mod number;
mod operators;
mod parser;
mod positions;
mod questions;
mod rulesets;
mod scripted;

mod session;
mod symbol;
mod syntax;

mod token;
mod value;
mod world;

pub use builtins::{Builtin, TOPICS, Topic};
pub use error::{Error, Fault, clip};
pub use help::{help, reference};
pub use lexer::quoted;

pub use parser::Dialect;

pub use session::{Session, could_be_game};
use upstar_study::files;
pub use value::Value;

/// Nothing is left half changed under a lock, so a halt that unwinds through one does no harm.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex
        .lock()
        .unwrap_or_else(std::sync::PoisonError::into_inner)
}
