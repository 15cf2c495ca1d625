//! The calculator's language: the expressions of CGSuite's CGScript, and the notation of papers.
//!
//! This crate is internal to Upstar. Programs should depend on `upstar`, whose interface is stable.
//!
//! Each stage imports only from those before it, and from `dialect`:
//!
//! 1. `syntax` turns text into a tree, and has the errors that point into the text.
//! 2. `value` has what an expression can be worth, and the operators.
//! 3. `eval` walks the tree.
//! 4. `formula` turns the text of a sequence into a description that holds for every n.
//! 5. `builtins` has the tables of functions that the language provides.
//! 6. `session` and `help` put the tables and the evaluator together.
//! 7. `sequence` gets the terms of a typed sequence from a session, and `explorer` its boards.

mod builtins;
mod dialect;
mod eval;
mod explorer;
mod formula;
mod help;
mod lock;
mod playing;
mod sequence;
mod session;
mod syntax;
mod value;

pub use builtins::{TOPICS, Topic};
pub use dialect::Dialect;
pub use explorer::{BoardRuleset, GraphRuleset};
pub use formula::NoFormula;
pub use help::{dialect_table, help, reference};
pub use playing::{Choice, Choices, Knowledge, Omitted, Prospect, within_limits};
pub use sequence::{TermError, TypedSequence};
pub use session::{Session, could_be_game};
pub use syntax::error::{Error, Fault};
pub use syntax::lexer::quoted;
pub use upstar_values::clip;
pub use value::Value;
pub use value::builtin::Builtin;
