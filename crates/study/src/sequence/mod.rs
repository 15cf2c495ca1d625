//! Sequences of games: what finitely many terms suggest about their limit, and sidling.

mod fold;
mod limit;
mod sidle;
mod step;
mod trend;

pub use limit::{Judgement, Limit, LimitGame, Term, TermInput, limit, limit_of, steps};
pub(crate) use sidle::loopy_bounds;
pub use sidle::{SidledTerm, Sidling, sidle};
pub use step::Step;
pub(crate) use trend::Trend;
pub use trend::Verdict;
