//! The first terms of a sequence, and the limit that they suggest.

use serde::Serialize;
use upstar_study::{self as study, Effort};
use upstar_values::clip;

use super::{Figure, Question, Refusal, evaluate};
use crate::{Picture, Session};

const USUAL_TERMS: u64 = 10;
const MOST_TERMS: u64 = 24;

#[derive(Serialize)]
pub struct Answer {
    verdict: &'static str,
    limit: Option<String>,
    terms: Vec<Term>,
    pictures: Vec<Figure>,
}

#[derive(Serialize)]
struct Term {
    value: String,
    picture: Figure,
}

pub(super) fn answer(question: &Question, session: &mut Session) -> Result<Answer, Refusal> {
    let count = question
        .count
        .as_u64()
        .unwrap_or(USUAL_TERMS)
        .clamp(2, MOST_TERMS);
    let mut games = Vec::new();
    let mut terms = Vec::new();
    for n in 1..=count {
        session.assign("n", n);
        let at_fault = |fault| Refusal::of_field("term", fault);
        let value = evaluate(session, &question.term, "term")?
            .simplest()
            .map_err(at_fault)?;
        games.push(value.loopy().map_err(at_fault)?);
        let picture = question.figure(&format!("term-{n}"), &value.draw(None)?)?;
        terms.push(Term {
            value: clip(&value.to_string()),
            picture,
        });
    }

    let effort = Effort::new(Effort::TIME_FOR_STEP);
    let found = study::limit_of(&games, &effort)?;
    let limit = found.limit.map(|limit| limit.value);
    let mut pictures = Vec::new();
    if let Some(limit) = &limit {
        pictures.push(question.figure("limit", &Picture::of_loopy(limit, None)?)?);
    }
    pictures.push(question.figure(
        "distances",
        &Picture::of_steps(&games, limit.as_ref(), &effort)?,
    )?);
    Ok(Answer {
        verdict: found.judgement.verdict,
        limit: limit.map(|limit| limit.to_string()),
        terms,
        pictures,
    })
}
