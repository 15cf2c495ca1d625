//! `upstar limit`.

use std::io;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use upstar_script::{TermError, TypedSequence};
use upstar_study::files::Row;
use upstar_study::tables::Phrase;
use upstar_study::{self as study, Limit, LimitQuestion, Term, TermInput};

use super::flags::{StudyFlags, one_measure};
use super::report::Failure;
use super::{Finished, say};
use crate::{Measure, Session, Subject};

#[derive(Args)]
#[command(group = clap::ArgGroup::new("sequence").required(true).args(["term", "first", "terms"]))]
pub struct Arguments {
    /// Term n, for n = 1, 2, ...
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    pub term: Option<String>,
    /// Term 1 of a recurrence
    #[arg(
        long,
        value_name = "EXPR",
        allow_hyphen_values = true,
        requires = "next"
    )]
    pub first: Option<String>,
    /// Term n + 1, from n and from g, which is term n
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    #[arg(requires = "first", conflicts_with_all = ["term", "terms"])]
    pub next: Option<String>,
    /// A list or a table of the terms, in order; `-` is standard input
    #[arg(long, value_name = "FILE")]
    pub terms: Option<PathBuf>,
    /// The heading of the file's column of terms [default: game or term]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["term", "first"])]
    pub column: Option<String>,
    /// Also measure each term against this game
    #[arg(long, value_name = "GAME", allow_hyphen_values = true)]
    pub to: Option<String>,
    /// Also measure each term against term n of this second sequence
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    pub with: Option<String>,
    /// How many terms to measure [default: 12, or all of a file]
    #[arg(long, value_name = "N")]
    pub count: Option<usize>,
    /// Look at later terms up to this one; 0 for none [default: 10^12, or 20000 of a recurrence]
    #[arg(long, value_name = "N")]
    pub far: Option<usize>,
    /// Which distance to measure
    #[arg(long, value_name = "NAME", default_value = "wd-l1")]
    #[arg(ignore_case = true, value_parser = one_measure())]
    pub metric: Measure,
    /// Write a certificate of what is proved, for `upstar check`
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
    #[command(flatten)]
    pub flags: StudyFlags,
}

/// The place of the term at which a sequence failed.
#[derive(Serialize)]
struct Place {
    n: usize,
}

pub fn run(arguments: &Arguments) -> Finished {
    let flags = &arguments.flags;
    let format = flags.format;
    let mut sequence = Sequence::new(arguments)?;
    let question = sequence.question();
    if question.count == 0 {
        return Err(io::Error::other("there are no terms"));
    }
    let heading = Term::heading(
        question.metric,
        arguments.to.is_some(),
        arguments.with.is_some(),
    );
    format.print_if_text(heading)?;
    let print = |term: &Term| format.print(term).map_err(Failure::from);
    match study::limit(&question, |n| sequence.input(n), &flags.effort(), print) {
        Ok(limit) => conclude(&sequence, &limit, None),
        Err(unfinished) => {
            let cause = &unfinished.cause.line;
            let cut_short = unfinished
                .term
                .map(|n| format!("Term {n} failed: {cause}."));
            match unfinished.term {
                Some(n) => (unfinished.cause.within(format_args!("term {n}")))
                    .print(format, Place { n })?,
                None => unfinished.cause.print(format, ())?,
            };
            if let Some(limit) = unfinished.so_far {
                conclude(&sequence, &limit, cut_short)?;
            }
            Ok(false)
        }
    }
}

/// Prints the answer, and writes its certificate if that is wanted. `cut_short` says why there are
/// fewer terms than were asked for, if there are.
fn conclude(sequence: &Sequence, limit: &Limit, cut_short: Option<String>) -> Finished {
    let arguments = sequence.arguments;
    let format = arguments.flags.format;
    format.print_as(format_args!("\n{limit}"), limit)?;
    let with = arguments.with.as_ref().map(Phrase::typed);
    let table = limit.table(sequence.target.clone(), with);
    format.print_tables(&table.noting(cut_short.map(Phrase::message)))?;
    match (&arguments.certificate, limit.certificate()) {
        (None, _) => {}
        (Some(path), Some(certificate)) => certificate.save(path)?,
        (Some(path), None) => {
            let reason = limit.no_proof.as_deref().unwrap_or_default();
            say(format_args!(
                "error: there is no theorem, so {} was not written: {reason}",
                path.display()
            ));
            return Ok(false);
        }
    }
    Ok(true)
}

/// Where the terms come from.
enum Terms {
    /// They are typed, as a formula or a recurrence.
    Typed(TypedSequence),
    /// They are the rows of a file.
    Listed(Vec<Row<1>>),
}

/// The terms of a sequence, and what they are measured against.
struct Sequence<'a> {
    arguments: &'a Arguments,
    session: Session,
    /// The session of `--to` and `--with`, if they need one of their own.
    aside: Option<Session>,
    terms: Terms,
    /// How a table shows `--to`, once that has been read.
    target: Option<Phrase>,
}

impl Sequence<'_> {
    fn new(arguments: &Arguments) -> io::Result<Sequence<'_>> {
        let common = &arguments.flags.common;
        let recurrence = arguments.first.as_ref().zip(arguments.next.as_ref());
        let terms = match (&arguments.terms, recurrence) {
            (Some(path), _) => Terms::Listed(common.read_games(path, arguments.column.as_deref())?),
            (None, Some((first, next))) => Terms::Typed(TypedSequence::recurrence(first, next)),
            (None, None) => {
                let term = arguments.term.as_deref().unwrap_or_default();
                Terms::Typed(TypedSequence::formula(term))
            }
        };
        Ok(Sequence {
            arguments,
            session: common.session(),
            aside: None,
            target: None,
            terms,
        })
    }

    fn question(&self) -> LimitQuestion {
        let Arguments {
            count, far, metric, ..
        } = *self.arguments;
        let usual = match &self.terms {
            Terms::Typed(sequence) => {
                sequence.question(count.unwrap_or(LimitQuestion::USUAL_COUNT), &self.session)
            }
            // The rows that are not measured serve as far terms.
            Terms::Listed(rows) => LimitQuestion {
                count: rows.len().min(count.unwrap_or(usize::MAX)),
                ..LimitQuestion::of_list(rows.len())
            },
        };
        LimitQuestion {
            furthest: far.unwrap_or(usual.furthest),
            metric,
            target_varies: self.arguments.to.as_deref().is_some_and(names_term),
            ..usual
        }
    }

    /// Term `n`, and what it is measured against.
    fn input(&mut self, n: usize) -> Result<TermInput, Failure> {
        let term = self.term(n)?;
        // They see what the first term has defined. But a formula knows nothing of what they
        // assign, so that must not reach the later terms.
        let Arguments { to, with, .. } = self.arguments;
        let session = if to.iter().chain(with).any(|text| text.contains(":=")) {
            self.aside.get_or_insert_with(|| self.session.clone())
        } else {
            &mut self.session
        };
        session.assign("n", n);
        let mut evaluate = |input: &Option<String>, flag| {
            let subject = input.as_ref().map(|input| session.subject(input));
            subject.transpose().map_err(Failure::in_argument(flag))
        };
        let input = TermInput {
            term,
            to: evaluate(to, "--to")?,
            with: evaluate(with, "--with")?,
        };
        if let (None, Some(text), Some(game)) = (&self.target, to, &input.to) {
            self.target = Some(match names_term(text) {
                true => Phrase::typed(text),
                false => Phrase::of_expression(text, game),
            });
        }
        Ok(input)
    }

    fn term(&mut self, n: usize) -> Result<Subject, Failure> {
        match &mut self.terms {
            Terms::Typed(sequence) => {
                let in_flag =
                    |TermError { part, error }| Failure::of_input(&error, &format!("--{part}"), 1);
                sequence.subject(n, &mut self.session).map_err(in_flag)
            }
            Terms::Listed(rows) => {
                let row = rows.get(n - 1);
                let Row { line, cells, .. } =
                    row.ok_or_else(|| Failure::new("the file has ended"))?;
                let [term] = cells
                    .as_ref()
                    .map_err(|cause| Failure::new(format_args!("line {line}: {cause}")))?;
                self.session.assign("n", n);
                self.session
                    .subject(term)
                    .map_err(|error| Failure::of_input(&error, "", *line))
            }
        }
    }
}

/// Whether `input` has one of the variables that change from term to term.
fn names_term(input: &str) -> bool {
    let mut words = input.split(|letter: char| !letter.is_ascii_alphabetic());
    words.any(|word| word == "n" || word == "g")
}
