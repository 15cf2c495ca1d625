//! A claim of the paper, as something to compute and, where that can be done, to prove.

use std::ops::RangeInclusive;

use upstar_distance::Measure;
use upstar_values::{Dyadic, Game, Loopy};

use crate::Formula;

/// Some words, as they are printed and as a table has them.
#[derive(Clone, Copy)]
pub(super) struct Words {
    pub text: &'static str,
    /// The same, with mathematics as LaTeX between dollars.
    pub typeset: &'static str,
}

/// Words that have no mathematics are the same in a table.
impl From<&'static str> for Words {
    fn from(text: &'static str) -> Words {
        Words {
            text,
            typeset: text,
        }
    }
}

impl From<[&'static str; 2]> for Words {
    fn from([text, typeset]: [&'static str; 2]) -> Words {
        Words { text, typeset }
    }
}

/// Two games for each n of a range.
pub(super) struct Cases {
    pub games: fn(i64) -> [Loopy; 2],
    pub range: RangeInclusive<i64>,
}

/// How a claim is checked.
pub(super) enum Check {
    /// A statement in Upstar's language, and whether it is true.
    Fact(&'static str, fn() -> bool),
    /// wd between the two games is at most, exactly or at least this function of n.
    Distance(Sense, Cases, fn(i64) -> Dyadic),
    /// The distance between the two games tends to 0.
    Vanishes(Cases),
    /// The distance between the two games does not tend to 0.
    Persists(Cases),
    /// The distance between the two games grows.
    Grows(Cases),
    /// Sidling the game with this name from the second gives this sequence.
    Sidles(&'static str, fn() -> Loopy, fn(i64) -> Game),
    /// No canonical games approach any vertex that reaches a cycle, in the graph with this name.
    Obstructed(&'static str),
    /// No canonical games approach any graph that equals the game with this name. Each case is a
    /// canonical game and a graph that would refute this.
    Unreachable(&'static str, Cases),
    /// The triangle inequality holds for this measure among these games.
    Triangle(Measure, fn() -> Vec<Game>),
    /// Any two of these games are at least 2^(1-d) apart, where d is the larger of their sizes.
    Separated(fn() -> Vec<Game>, fn(Game) -> i64),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Sense {
    AtMost,
    Exactly,
    AtLeast,
}

/// How a claim may be settled for all n.
pub(super) enum Argument {
    /// The claim is that the sequence tends to the graph of the game.
    Tends(fn() -> Formula, fn() -> Loopy),
    /// The claim is that the sequence is Cauchy, or that it is not.
    Cauchy(fn() -> Formula, bool),
    /// The claim holds if the two sequences tend to different trees of play.
    LimitsDiffer(fn() -> Formula, fn() -> Formula),
    /// The claim is false if the sequence tends to a graph, and is not Cauchy.
    TendsButIsNotCauchy(fn() -> Formula),
    /// The claim holds if no vertex that reaches a cycle is a limit, in the graph with this name.
    NoLimit(&'static str),
}

/// One claim of the paper.
pub(super) struct Statement {
    pub words: Words,
    pub check: Check,
    pub argument: Option<Argument>,
    /// How it has been read, or what else a reader should know.
    pub note: Option<Words>,
}

pub(super) fn claim(words: impl Into<Words>, check: Check) -> Statement {
    Statement {
        words: words.into(),
        check,
        argument: None,
        note: None,
    }
}

impl Statement {
    pub fn settled_by(self, argument: Argument) -> Statement {
        Statement {
            argument: Some(argument),
            ..self
        }
    }
    pub fn noting(self, note: impl Into<Words>) -> Statement {
        Statement {
            note: Some(note.into()),
            ..self
        }
    }
}
