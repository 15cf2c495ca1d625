//! The distance between two games, with its edits and their picture.

use std::time::Duration;

use serde::Serialize;
use upstar_draw::DrawnDistance;
use upstar_study::{Edit, Effort, Witness};

use super::{Figure, Question, Refusal, evaluate};
use crate::{Measure, Session};

const SEARCH_TIME: Duration = Duration::from_secs(3);

#[derive(Serialize)]
pub struct Answer {
    distance: String,
    edits: Option<Vec<Edit>>,
    pictures: Vec<Figure>,
    /// Why there is no picture.
    note: Option<String>,
}

pub(super) fn answer(question: &Question, session: &mut Session) -> Result<Answer, Refusal> {
    let g = evaluate(session, &question.g, "g")?;
    let h = evaluate(session, &question.h, "h")?;
    let measure = Measure::named(question.metric.as_deref().unwrap_or("wd"));
    let measure = measure.ok_or_else(|| Refusal::new("there is no such metric"))?;
    let g = g.subject().map_err(|fault| Refusal::of_field("g", fault))?;
    let h = h.subject().map_err(|fault| Refusal::of_field("h", fault))?;

    // Half of the time is kept for drawing.
    let time_left = upstar_values::budget::current()
        .time_left()
        .unwrap_or(Duration::MAX);
    let effort = Effort::new(SEARCH_TIME.min(time_left / 2));
    let DrawnDistance {
        measurement,
        picture,
    } = DrawnDistance::between(&g, &h, measure, true, &effort)?;
    let mut answer = Answer {
        distance: measurement.bounds.to_string(),
        edits: None,
        pictures: Vec::new(),
        note: None,
    };
    match picture {
        Ok(picture) => {
            answer
                .pictures
                .push(question.figure("alignment", &picture)?);
            if let Some(Witness::Edits(list)) = measurement.witness {
                answer.edits = Some(list.edits);
            }
        }
        Err(cause) => answer.note = Some(cause),
    }
    Ok(answer)
}
