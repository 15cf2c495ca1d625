//! The questions that users ask. Each is one function, which returns a plain struct.
//!
//! The struct's `Display` is its text, and its `Serialize` is its JSON. An [`Effort`] says what a
//! question may spend and lets it be cancelled, and a long question reports to a closure as it
//! goes.
//!
//! This crate is internal to Upstar. Programs should use it as `upstar::study`.

mod advice;
mod approximation;
mod bounds;
mod census;
mod distance;
mod effort;
mod explanation;
pub mod files;
mod heaps;
mod matrix;
mod nearest;
pub mod paper;
mod search;
mod sequence;
mod shard;
mod text;
mod threads;
mod unanswered;

pub use advice::{Advice, BestMove, Component, PlayerAdvice, advise};
pub use approximation::{Answer, Approach, Approximation, approximate, approximate_graph};
pub use bounds::{Bounds, UNFOLDINGS_NOTE};
pub use census::{Census, CensusEntry, CensusSize, census};
pub use distance::{
    Action, AlignedPair, Edit, EditList, Edited, Follower, Measurement, SharedTail, TailEdit,
    Witness, WitnessGame, distance, distance_and_evidence,
};
pub use effort::Effort;
pub use explanation::{Explanation, Rule, Simplified, WinningMove, Working, WrittenGame, explain};
pub use heaps::{MisereQuotient, NimSequence, misere_quotient, nim_sequence};
pub use matrix::{
    Destination, Matrix, MatrixEvent, MatrixFormat, MatrixSummary, NamedGames, Pairs, matrix,
    matrix_part, merge, write_matrix,
};
pub use nearest::{Nearest, Neighbour, Unmeasured, Wanted, nearest};
pub use paper::{Claim, ClaimVerdict, Paper, Unjudged, paper};
pub use search::{
    Find, FindKey, Finds, Goal, Scope, Search, SearchEvent, SearchFile, SearchResult, Searchable,
    search,
};
pub use sequence::{
    Comparison, Judgement, Limit, LimitGame, SidledTerm, Sidling, Step, Term, TermInput, Verdict,
    limit, limit_of, sidle, steps,
};
pub use shard::Shard;
#[doc(hidden)]
pub use threads::in_order;
pub use unanswered::Unanswered;
