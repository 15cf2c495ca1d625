//! The limit of a sequence.

use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyString;
use upstar::study::tables::Phrase;
use upstar::study::{
    self, ClosedForm, Judgement, Limit, LimitQuestion, Step, Term, TermInput, Theorem, Unfinished,
};
use upstar::{IBig, Session, TypedSequence, Value};

use crate::arguments::{self, effort};
use crate::failure::{Failure, Fallible};
use crate::plain::{Plain, record};
use crate::running::{on_calling_thread, run};

/// Where the terms of a sequence come from.
enum Terms {
    /// They are all at hand.
    List(Vec<Value>),
    /// They are typed in the language.
    Typed(TypedSequence),
    /// A function of n gives them.
    Function(Py<PyAny>),
}

impl Terms {
    /// Reads a formula, a function or a list. With `next`, the text of `terms` is the first term.
    fn new(terms: &Bound<PyAny>, next: Option<&str>) -> Fallible<Terms> {
        Ok(if let Ok(text) = terms.cast::<PyString>() {
            Terms::Typed(match next {
                Some(next) => TypedSequence::recurrence(text.to_str()?, next),
                None => TypedSequence::formula(text.to_str()?),
            })
        } else if terms.is_callable() {
            Terms::Function(terms.clone().unbind())
        } else {
            Terms::List(arguments::games(terms)?)
        })
    }

    fn question(&self, count: usize, session: &Session) -> LimitQuestion {
        match self {
            Terms::List(_) => LimitQuestion::of_list(count),
            Terms::Typed(sequence) => sequence.question(count, session),
            Terms::Function(_) => LimitQuestion::of_function(count),
        }
    }

    fn term(&mut self, n: usize, session: &mut Session) -> Fallible<Value> {
        match self {
            Terms::List(terms) => (terms.get(n - 1).cloned())
                .ok_or_else(|| Failure::new(format!("the list has no term {n}"))),
            Terms::Typed(sequence) => {
                let term = sequence.term(n, session);
                term.map_err(|fault| Failure::in_input(fault.error))
            }
            Terms::Function(function) => {
                let function = Python::attach(|py| function.clone_ref(py));
                on_calling_thread(move |py| {
                    let term = function.bind(py).call1((n,)).map_err(Failure::from);
                    match term.and_then(|term| arguments::game(&term)) {
                        // Ctrl-C ends the whole question, even at a far term.
                        Err(Failure(error)) if !error.is_instance_of::<PyException>(py) => {
                            Err(error)
                        }
                        term => Ok(term),
                    }
                })
            }
        }
    }
}

/// The arguments of `upstar.limit` besides the sequence.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options<'py> {
    count: Bound<'py, PyAny>,
    next: Option<String>,
    to: Option<Bound<'py, PyAny>>,
    beside: Option<Bound<'py, PyAny>>,
    far: Option<Bound<'py, PyAny>>,
    metric: String,
    seconds: f64,
}

/// The answer, and then the error at which the terms stopped early, if they did.
#[pyfunction]
pub fn limit(terms: &Bound<PyAny>, options: Options) -> Fallible<(Plain, Option<PyErr>)> {
    let py = terms.py();
    let mut terms = Terms::new(terms, options.next.as_deref())?;
    let to = arguments::optional(options.to.as_ref(), arguments::game)?;
    let beside = options.beside.map(|beside| Terms::new(&beside, None));
    let mut beside = beside.transpose()?;
    let count = arguments::count(&options.count)?;
    let far = arguments::optional(options.far.as_ref(), arguments::count)?;
    let metric = arguments::measure(&options.metric)?;
    let seconds = options.seconds;
    run(py, || {
        // Each sequence has its own session, so that neither can assign the other's variables.
        let mut session = Session::default();
        let mut beside_session = Session::default();
        let usual = terms.question(count, &session);
        let question = LimitQuestion {
            furthest: far.unwrap_or(usual.furthest),
            metric,
            ..usual
        };
        let target = to.as_ref().map(Value::as_measured);
        let to = to.as_ref().map(Value::subject).transpose()?;
        let mut measured = Vec::new();
        let input = |n| {
            let term = terms.term(n, &mut session)?;
            let other = beside
                .as_mut()
                .map(|beside| beside.term(n, &mut beside_session));
            let input = TermInput {
                term: term.subject()?,
                to: to.clone(),
                with: other.transpose()?.map(|it| it.subject()).transpose()?,
            };
            if n <= question.count {
                measured.push(term);
            }
            Ok::<_, Failure>(input)
        };
        match study::limit(&question, input, &effort(seconds)?, |_| Ok(())) {
            Ok(found) => Ok((laid_out(&found, measured, target), None)),
            Err(Unfinished { cause, so_far, .. }) => match so_far {
                Some(found) => Ok((laid_out(&found, measured, target), Some(cause.0))),
                None => Err(cause),
            },
        }
    })
}

fn distances(terms: &[Term], step: fn(&Term) -> Option<&Step>) -> Plain {
    Plain::list(terms.iter().filter_map(step).map(Step::bounds))
}

fn closed_form(fitted: Option<&ClosedForm>) -> Option<Plain> {
    fitted.map(|fitted| {
        record!(Fitted {
            text: Plain::text(fitted),
            formula: fitted.formula.as_str(),
            first: fitted.from,
            last: fitted.to,
        })
    })
}

/// The verdict on the distances that `step` picks from the terms.
fn judgement(judgement: &Judgement, terms: &[Term], step: fn(&Term) -> Option<&Step>) -> Plain {
    record!(Judgement {
        text: Plain::text(judgement),
        verdict: judgement.verdict,
        rate: judgement.rate,
        recurring_lower_bound: judgement.recurring_lower_bound.clone(),
        distances: distances(terms, step),
        reason: judgement.reason.as_str(),
        basis: Plain::text(judgement.basis),
        fitted: closed_form(judgement.fitted.as_ref()),
    })
}

fn theorem(theorem: &Theorem) -> Plain {
    record!(Theorem {
        text: Plain::text(theorem),
        threshold: IBig::from(theorem.from),
        limit: theorem.limit.clone(),
        rate: theorem.rate.map(Plain::text),
        is_cauchy: theorem.is_cauchy,
        recurring_lower_bound: theorem.recurring_lower_bound.clone(),
    })
}

fn laid_out(found: &Limit, terms: Vec<Value>, target: Option<Phrase>) -> Plain {
    let rows = &found.terms;
    let limit = found.limit.as_ref();
    let to = found.to.as_ref();
    let with = found.with.as_ref();
    record!(Limit {
        text: found.with_table(),
        _tables: Plain::tables(found.table(target, None)),
        verdict: found.judgement.verdict,
        limit: limit.map(|limit| limit.value.clone()),
        terms: Plain::list(terms.into_iter().take(rows.len()).map(Plain::Game)),
        distances: distances(rows, |term| term.step.as_ref()),
        rate: found.judgement.rate,
        recurring_lower_bound: found.judgement.recurring_lower_bound.clone(),
        graph: limit.map(|limit| limit.graph.clone()),
        distance_to_limit: limit.map(|limit| limit.distance.clone()),
        checked_terms: limit.map(|limit| limit.checked_terms),
        to: to.map(|to| judgement(to, rows, |term| term.to.as_ref())),
        beside: with.map(|with| judgement(with, rows, |term| term.with.as_ref())),
        reason: found.judgement.reason.as_str(),
        fitted: closed_form(found.judgement.fitted.as_ref()),
        fitted_to_limit: closed_form(limit.and_then(|limit| limit.fitted.as_ref())),
        furthest_term: found.far_terms.map_or(rows.len(), |far| far.furthest),
        proved: found.is_proved,
        theorem: found.theorem.as_ref().map(theorem),
        certificate: found.certificate().cloned(),
        no_proof: found.no_proof.clone(),
    })
}
