//! The terms of a sequence, from a formula, a recurrence or a file.

use std::io;

use crate::{Dyadic, Loopy, Session};

use crate::command::arguments::Limit;
use crate::command::files::{self, Row};
use crate::command::report::Failure;

pub enum Terms<'a> {
    Formula(&'a str, &'static str),
    Recurrence {
        first: &'a str,
        next: &'a str,
        previous: Option<Loopy>,
    },
    Listed(Vec<Row<1>>),
}

impl<'a> Terms<'a> {
    pub fn of(arguments: &'a Limit) -> io::Result<Terms<'a>> {
        Ok(
            match (
                &arguments.term,
                &arguments.first,
                &arguments.next,
                &arguments.terms,
            ) {
                (Some(term), ..) => Terms::Formula(term, "--term"),
                (_, Some(first), Some(next), _) => Terms::Recurrence {
                    first,
                    next,
                    previous: None,
                },
                (.., path) => {
                    let path = path.as_deref().expect("one source is required");
                    Terms::Listed(arguments.study.common.read(|| {
                        files::read_games(
                            path,
                            arguments.column.as_deref(),
                            upstar_script::could_be_game,
                        )
                    })?)
                }
            },
        )
    }

    /// How many there are, if they end.
    pub fn count(&self) -> Option<usize> {
        if let Terms::Listed(terms) = self {
            Some(terms.len())
        } else {
            None
        }
    }

    /// Term `n`. A recurrence must be asked for its terms in order, from 1.
    pub fn term(&mut self, n: usize, session: &mut Session) -> Result<Loopy, Failure> {
        let index = |n: usize| Dyadic::from(n as i64);
        session.assign("n", index(n));
        let (input, name, line) = match self {
            Terms::Formula(term, name) => (*term, *name, 1),
            Terms::Recurrence {
                first,
                previous: None,
                ..
            } => (*first, "--first", 1),
            Terms::Recurrence {
                next,
                previous: Some(previous),
                ..
            } => {
                session.assign("n", index(n - 1));
                session.assign("g", previous.clone());
                (*next, "--next", 1)
            }
            Terms::Listed(rows) => {
                let Row { line, cells, .. } = &rows[n - 1];
                let [term] = cells
                    .as_ref()
                    .map_err(|cause| Failure::new(format!("line {line}: {cause}")))?;
                (term.as_str(), "", *line)
            }
        };
        let term = session
            .loopy(input)
            .map_err(|error| Failure::of_input(&error, name, line))?;
        if let Terms::Recurrence { previous, .. } = self {
            *previous = Some(term.clone());
        }
        Ok(term)
    }
}
