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
mod certificate;
mod distance;
mod effort;
mod explanation;
pub mod files;
mod game_tree;
mod heaps;
mod matrix;
#[cfg(test)]
mod mutations;
mod nearest;
pub mod paper;
mod scheme;
mod search;
mod sequence;
mod shard;
pub mod tables;
mod text;
mod threads;
mod unanswered;

pub use advice::{Advice, BestMove, Component, PlayerAdvice, advise};
pub use approximation::{
    Answer, Approach, Approximation, ProofMethod, approximate, approximate_graph,
};
pub use bounds::{Bounds, Enough, UNFOLDINGS_NOTE};
pub use census::{Census, CensusEntry, CensusSize, census};
pub use certificate::{Certificate, check};
pub use distance::{
    Action, AlignedPair, AtMost, Decision, Edit, EditList, Edited, Extras, Follower, MeasuredPair,
    MeasuredPairs, Measurement, SharedTail, TailEdit, Witness, WitnessGame, certified_distance,
    distance, distance_and_evidence, distance_toward, transfinite_distance,
};
pub use effort::Effort;
pub use explanation::{
    Explanation, Rule, Simplified, WinningMove, Working, WrittenGame, explain, meaning_of,
};
#[doc(hidden)]
pub use game_tree::{Continuation, GameTree, TreeEdge, TreeGrower, TreeNode};
pub use game_tree::{Dominated, TreeOptions, TreeRules, Valuation};
pub use heaps::{MisereQuotient, NimSequence, misere_quotient, nim_sequence};
pub use matrix::{
    Destination, Matrix, MatrixEvent, MatrixFormat, MatrixSummary, NamedGames, Pairs, matrix,
    matrix_part, matrix_part_to_gap, matrix_to_gap, merge, write_matrix, write_matrix_to_gap,
};
pub use nearest::{Nearest, Neighbour, Unmeasured, Wanted, nearest, nearest_to_gap};
pub use paper::{Claim, ClaimVerdict, Paper, Unjudged, paper};
pub use scheme::{Condition, Expression, Formula, Rate, Relation, Theorem, Unproved, prove};
pub use search::{
    Find, FindKey, Finds, Goal, Scope, Search, SearchEvent, SearchFile, SearchResult, Searchable,
    search,
};
pub use sequence::{
    Basis, ClosedForm, FarTerms, Judgement, Limit, LimitGame, LimitQuestion, SidledTerm, Sidling,
    Step, Term, TermInput, Unfinished, Verdict, limit, limit_of, sidle, steps,
};
pub use shard::Shard;
pub use tables::Tabular;
#[doc(hidden)]
pub use text::of_form as graph_text;
#[doc(hidden)]
pub use threads::in_order;
pub use unanswered::Unanswered;
pub use upstar_check::Refusal;

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use upstar_distance::{Measure, Metric, Subject};
    use upstar_rules::Family;
    use upstar_values::{Budget, Game, Halt, Loopy};

    use super::*;

    /// Why each question has no answer under `effort`, although all are small.
    fn refusals(effort: &Effort) -> Vec<Option<Unanswered>> {
        let games = [Game::ZERO, Game::STAR].map(Subject::from);
        let on = Loopy::on();
        let rules = Family::named("Kayles").unwrap().with(vec![]).unwrap();
        let kayles = rules.as_heap_game().unwrap();
        let wanted = Wanted::new(None, None);
        vec![
            distance(&games[0], &games[1], Measure::Wd, true, effort).err(),
            matrix(&[], Measure::Wd, effort, |_| {}).err(),
            nearest(&games[0], &games, &wanted, Measure::Wd, effort, || {}).err(),
            limit_of(&[Game::ZERO], effort).err(),
            steps(&[], None, effort).err(),
            sidle(&on, &on, 1, Metric::Wd, effort, |_| Ok(())).err(),
            approximate(&on, 4, 0, effort, |_| Ok(())).err(),
            census(1, 0, 0, effort, || {}).err(),
            nim_sequence(kayles, 1, 1, effort).err(),
            misere_quotient(kayles, 1, effort).err(),
            search(&rules, Goal::Hottest, Scope::default(), effort).err(),
            paper(effort, |_| Ok(())).err(),
            paper::Sequence::A.term(1, effort).err(),
        ]
    }

    #[test]
    fn no_question_is_answered_once_the_effort_is_cancelled_or_spent() {
        let (cancelled, cancel) = Effort::cancellable();
        cancel.raise();
        let spent = Effort {
            budget: Budget::default().with_time(Duration::ZERO),
            ..Effort::default()
        };
        for (effort, halt) in [(cancelled, Halt::Interrupted), (spent, Halt::Time)] {
            for (place, refusal) in refusals(&effort).into_iter().enumerate() {
                assert_eq!(refusal, Some(halt.into()), "question {place}");
            }
        }
    }
}
