//! `upstar limit`.

use std::io;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use upstar_study::files::Row;
use upstar_study::{self as study, Term, TermInput};

use super::Finished;
use super::flags::StudyFlags;
use super::report::Failure;
use crate::{Loopy, Session};

const USUAL_COUNT: usize = 12;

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
    /// How many terms [default: 12, or all of a file]
    #[arg(long, value_name = "N")]
    pub count: Option<usize>,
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
    let mut sequence = Sequence {
        arguments,
        session: flags.common.session(),
        rows: Vec::new(),
        previous: None,
    };
    let mut count = arguments.count.unwrap_or(USUAL_COUNT);
    if let Some(path) = &arguments.terms {
        sequence.rows = flags.common.read_games(path, arguments.column.as_deref())?;
        count = sequence
            .rows
            .len()
            .min(arguments.count.unwrap_or(usize::MAX));
    }
    if count == 0 {
        return Err(io::Error::other("there are no terms"));
    }
    format.print_if_text(Term::heading(
        arguments.to.is_some(),
        arguments.with.is_some(),
    ))?;
    let mut n = 1;
    let print = |term: &Term| {
        n += 1;
        format.print(term).map_err(Failure::from)
    };
    match study::limit(count, |n| sequence.input(n), &flags.effort(), print) {
        Ok(limit) => format
            .print_as(format_args!("\n{limit}"), &limit)
            .map(|()| true),
        Err(failure) if n > count => failure.print(format, ()),
        Err(failure) => failure
            .within(format_args!("term {n}"))
            .print(format, Place { n }),
    }
}

/// The terms of a sequence, from a formula, a recurrence or a file.
struct Sequence<'a> {
    arguments: &'a Arguments,
    session: Session,
    rows: Vec<Row<1>>,
    previous: Option<Loopy>,
}

impl Sequence<'_> {
    /// Term `n`, and what it is measured against. A recurrence must be asked in order, from 1.
    fn input(&mut self, n: usize) -> Result<TermInput, Failure> {
        let term = self.term(n)?;
        self.previous = Some(term.clone());
        let Arguments { to, with, .. } = self.arguments;
        Ok(TermInput {
            term,
            to: to
                .as_ref()
                .map(|to| self.evaluate(to, n, "--to"))
                .transpose()?,
            with: with
                .as_ref()
                .map(|with| self.evaluate(with, n, "--with"))
                .transpose()?,
        })
    }

    fn term(&mut self, n: usize) -> Result<Loopy, Failure> {
        let Arguments {
            term, first, next, ..
        } = self.arguments;
        match (term, first, next, self.previous.take()) {
            (Some(term), ..) => self.evaluate(term, n, "--term"),
            (_, Some(first), _, None) => self.evaluate(first, n, "--first"),
            (_, _, Some(next), Some(previous)) => {
                self.session.assign("g", previous);
                self.evaluate(next, n - 1, "--next")
            }
            _ => {
                let Row { line, cells, .. } = &self.rows[n - 1];
                let [term] = cells
                    .as_ref()
                    .map_err(|cause| Failure::new(format_args!("line {line}: {cause}")))?;
                self.session.assign("n", n);
                self.session
                    .loopy(term)
                    .map_err(|error| Failure::of_input(&error, "", *line))
            }
        }
    }

    fn evaluate(&mut self, input: &str, n: usize, flag: &str) -> Result<Loopy, Failure> {
        self.session.assign("n", n);
        self.session
            .loopy(input)
            .map_err(Failure::in_argument(flag))
    }
}
