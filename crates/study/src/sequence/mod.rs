//! Sequences of games: their limits, and sidling.
//!
//! The files behind [`limit`] each use only those above them in this table.
//!
//! | File | Its job |
//! |---|---|
//! | `graphs`, `top`, `tree` | The graph of a term, its top, and its tree of play |
//! | `step`, `trend`, `closed_form` | Measured distances, how they fall, and their formula |
//! | `question`, `sample`, `term`, `far` | What is asked, and the near and the far terms |
//! | `likeness`, `evidence`, `fold` | What those terms suggest, and the graph that fits them |
//! | `proof` | A theorem, confirmed on those terms |
//! | `judgement`, `answer` | The verdicts, and their text |
//! | `conclusion`, `limit` | The question from start to end |

mod answer;
mod closed_form;
mod conclusion;
mod evidence;
mod far;
mod fold;
mod graphs;
mod judgement;
mod likeness;
mod limit;
mod proof;
mod question;
mod sample;
mod sentences;
mod sidle;
mod step;
mod table;
mod term;
mod top;
mod tree;
mod trend;

pub use answer::{FarTerms, Limit, LimitGame};
pub use closed_form::ClosedForm;
pub use judgement::{Basis, Judgement};
pub use limit::{Unfinished, limit, limit_of};
pub use question::{LimitQuestion, TermInput};
pub(crate) use sidle::loopy_bounds;
pub use sidle::{SidledTerm, Sidling, sidle};
pub use step::{Step, steps};
pub use term::Term;
pub(crate) use trend::Trend;
pub use trend::Verdict;
