//! The first terms of a sequence, and the limit that they suggest.

use serde::Serialize;
use upstar_script::{TermError, TypedSequence};
use upstar_study::{self as study, Certificate, Effort, LimitQuestion};
use upstar_values::clip;

use super::{Figure, Question, Refusal, typed};
use crate::command::report::Failure;
use crate::{Loopy, Measure, Picture, Session, Value};

const USUAL_TERMS: u64 = 10;
const MOST_TERMS: u64 = 24;
const LONGEST_INPUT: usize = 20_000;

#[derive(Serialize)]
pub struct Answer {
    verdict: &'static str,
    /// Why that is the verdict.
    reason: String,
    /// The value of the limit.
    limit: Option<String>,
    /// The graph of the limit.
    graph: Option<String>,
    /// Whether the verdict and the limit are proved for all n.
    proved: bool,
    /// The text of the certificate of whatever is proved.
    certificate: Option<String>,
    /// All that the command says after its table.
    report: String,
    /// Why there are fewer terms than were asked for, if there are.
    stopped: Option<String>,
    terms: Vec<Term>,
    to_limit: Option<ToLimit>,
    pictures: Vec<Figure>,
}

#[derive(Serialize)]
struct Term {
    /// Its value, cut short if that is long.
    value: String,
    /// The input that gives its graph, unless that is too long to go in an address.
    game: Option<String>,
    vertices: usize,
    /// The distance from the term before.
    step: Option<String>,
    picture: Figure,
}

/// The distance from each term to the limit.
#[derive(Serialize)]
struct ToLimit {
    metric: &'static str,
    distances: Vec<String>,
}

impl Term {
    fn of(question: &Question, term: &study::Term) -> Result<Term, Refusal> {
        let value = Value::from(Loopy::from(term.graph.clone()));
        Ok(Term {
            value: clip(&value.to_string()),
            game: Some(study::graph_text(&term.graph)).filter(|text| text.len() <= LONGEST_INPUT),
            vertices: term.vertices,
            step: term.step.as_ref().map(|step| step.bounds().brief()),
            picture: question.figure(&format!("term-{}", term.n), &value.draw(None)?)?,
        })
    }
}

pub(super) fn answer(question: &Question, session: &mut Session) -> Result<Answer, Refusal> {
    let mut sequence = typed_sequence(question)?;
    let count = question.count.as_u64().unwrap_or(USUAL_TERMS);
    let asked = LimitQuestion {
        metric: measure(question)?,
        ..sequence.question(count.clamp(2, MOST_TERMS) as usize, session)
    };
    let input = |n| Ok::<_, Refusal>(sequence.subject(n, session)?.into());
    let effort = Effort::new(Effort::TIME_FOR_STEP);
    let mut terms = Vec::new();
    let show = |term: &study::Term| {
        let term = Term::of(question, term)?;
        question.report(&term);
        terms.push(term);
        Ok(())
    };
    let (found, stopped) = match study::limit(&asked, input, &effort, show) {
        Ok(found) => (found, None),
        Err(unfinished) => match unfinished.term.zip(unfinished.so_far) {
            Some((n, found)) => (
                *found,
                Some(format!("Term {n}: {}", unfinished.cause.error)),
            ),
            None => return Err(unfinished.cause),
        },
    };

    let limit = found.limit.as_ref().map(|limit| &limit.value);
    let mut pictures = Vec::new();
    // A limit that is too large to draw is still named.
    if let Some(Ok(picture)) = limit.map(|limit| Picture::of_loopy(limit, None)) {
        pictures.push(question.figure("limit", &picture)?);
    }
    // There may be no time for these after a term that was cut off.
    let steps = found.steps_to_limit(&effort).unwrap_or_default();
    let plot = Picture::of_limit(&found, &steps);
    pictures.push(question.figure("distances", &plot)?);
    let to_limit = steps.first().map(|first| ToLimit {
        metric: first.measure.name(),
        distances: steps.iter().map(|step| step.bounds().brief()).collect(),
    });
    Ok(Answer {
        verdict: found.judgement.verdict,
        reason: found.judgement.reason.clone(),
        limit: limit.map(Loopy::to_string),
        graph: found.limit.as_ref().map(|limit| limit.graph_text()),
        proved: found.is_proved,
        certificate: found.certificate().map(Certificate::to_json),
        report: found.to_string(),
        stopped,
        terms,
        to_limit,
        pictures,
    })
}

/// The term is term n, or else term 1 if the page's field for the next term is filled in.
fn typed_sequence(question: &Question) -> Result<TypedSequence, Refusal> {
    let term = typed(&question.term);
    let term = term.ok_or_else(|| Refusal::of_field("term", Refusal::new("type a game")))?;
    Ok(match typed(&question.next) {
        Some(next) => TypedSequence::recurrence(term, next),
        None => TypedSequence::formula(term),
    })
}

fn measure(question: &Question) -> Result<Measure, Refusal> {
    match question.measure.as_ref().or(question.metric.as_ref()) {
        Some(name) => Ok(Value::from(name.as_str()).measure()?),
        None => Ok(Measure::WdL1),
    }
}

impl From<TermError> for Refusal {
    fn from(TermError { part, error }: TermError) -> Refusal {
        Refusal {
            error: Failure::of_input(&error, "", 1).report,
            field: if part == "next" { "next" } else { "term" },
        }
    }
}
