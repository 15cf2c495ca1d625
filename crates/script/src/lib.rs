//! The calculator's language: the expressions of CGSuite's CGScript, and the notation of papers.
//!
//! This crate is internal to Upstar. Programs should depend on `upstar`, whose interface is stable.

mod builtins;
mod error;
mod eval;
mod glyphs;
mod graphs;
mod lexer;
mod loopy;
mod number;
mod operators;
mod parser;
mod printing;
mod session;
mod syntax;
mod token;
mod value;

pub use builtins::{BUILTINS, Builtin};
pub use error::{Error, clip};
pub use loopy::name_of;
pub use parser::Dialect;
pub use session::Session;
pub use value::Value;
