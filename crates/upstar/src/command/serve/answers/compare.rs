//! The distance between two games, with its edits and their picture.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::Serialize;
use upstar_draw::DrawnDistance;
use upstar_study::{AtMost, Bounds, Edit, Effort, Extras, Measurement, Witness};
use upstar_values::budget;

use super::{Figure, Question, Refusal, Size, evaluate, report, typed};
use crate::command::flags;
use crate::{Aim, Detail, Halt, Interval, Measure, Session, Step, Subject, Value};

/// The search gets this part of the server's time limit, and the rest is kept for drawing.
const SHARE_OF_TIME: f64 = 0.85;
/// The page hears of closer bounds at most this often.
const BETWEEN_REPORTS: Duration = Duration::from_millis(400);

#[derive(Serialize)]
pub struct Answer {
    distance: String,
    /// Whether that is the distance, and not bounds on it.
    exact: bool,
    /// How closer bounds might be had.
    advice: Option<String>,
    /// Whether the distance is at most the threshold, if that was asked.
    #[serde(flatten)]
    at_most: Option<AtMost>,
    edits: Option<Vec<Edit>>,
    steps: Vec<Step>,
    pictures: Vec<Figure>,
    /// Why there is no picture.
    note: Option<String>,
}

fn aim(question: &Question) -> Result<Aim, Refusal> {
    let mut aim = Aim::default();
    if let Some(gap) = typed(&question.gap) {
        let refusal = |cause| Refusal::of_field("gap", Refusal::new(cause));
        aim = aim.with_gap(gap.parse().map_err(refusal)?);
    }
    if let Some(threshold) = typed(&question.at_most) {
        let refusal = |cause| Refusal::of_field("at_most", Refusal::new(cause));
        aim = aim.with_threshold(flags::distance(threshold).map_err(refusal)?);
    }
    Ok(aim)
}

/// What tells the page of the best bounds so far, from time to time.
fn watcher(measure: Measure) -> impl Fn(&Interval) + Send + Sync {
    let latest: Mutex<(Instant, Option<Interval>)> = Mutex::new((Instant::now(), None));
    move |heard| {
        let mut latest = latest.lock().unwrap_or_else(PoisonError::into_inner);
        let (reported, best) = &mut *latest;
        // The reports of several threads may come in any order.
        let best = best.get_or_insert_with(|| heard.clone());
        best.narrow(heard);
        if reported.elapsed() >= BETWEEN_REPORTS {
            *reported = Instant::now();
            report(&Bounds::new(measure, best.clone(), false).brief());
        }
    }
}

/// The game of the page's `field`, ready to be measured. If it cannot be, that field is blamed.
fn subject(game: &Value, field: &'static str, measure: Measure) -> Result<Subject, Refusal> {
    let prepare = || -> Result<Subject, Refusal> {
        let subject = game.subject()?;
        measure.prepare(&subject).map_err(Refusal::new)?;
        Ok(subject)
    };
    let prepared = budget::current().run(prepare).map_err(Refusal::from);
    (prepared.flatten()).map_err(|refusal| Refusal::of_field(field, refusal))
}

pub(super) fn answer(question: &Question, session: &mut Session) -> Result<Answer, Refusal> {
    let g = evaluate(session, &question.g, "g")?;
    let h = evaluate(session, &question.h, "h")?;
    let measure = Measure::named(question.metric.as_deref().unwrap_or("wd"));
    let measure = measure.ok_or_else(|| Refusal::new("there is no such metric"))?;
    let mut aim = aim(question)?;
    let seconds = typed(&question.seconds).map(flags::seconds).transpose();
    let seconds = seconds.map_err(|cause| Refusal::of_field("seconds", Refusal::new(cause)))?;
    let detail = match Size::typed(&question.edits, "edits")? {
        Size::Usual => Detail::Readable,
        Size::Given(count) => Detail::Edits(count),
        Size::All => Detail::Whole,
    };
    if let Some(found) = g.transfinite_distance(&h, measure, Extras::default(), &aim)? {
        return Ok(Answer::of(found));
    }
    let g = subject(&g, "g", measure)?;
    let h = subject(&h, "h", measure)?;

    if question.progress {
        aim = aim.with_watcher(watcher(measure));
    }
    let most = budget::current().part(SHARE_OF_TIME).time_left();
    let most = most.unwrap_or(Duration::MAX);
    let effort = Effort::new(seconds.unwrap_or(most).min(most));
    let extras = Extras {
        witness: true,
        certificate: false,
    };
    let DrawnDistance {
        mut measurement,
        picture,
    } = DrawnDistance::with_detail(&g, &h, measure, extras, &aim, detail, &effort)?;

    let witness = measurement.witness.take();
    let was_stopped = measurement.bounds.stopped == Some(Halt::Time);
    let mut answer = Answer::of(measurement);
    if was_stopped {
        let remedy = match effort.time < most {
            true => "More seconds",
            false => "A longer `serve --time-limit`",
        };
        let seconds = effort.time.as_secs_f64();
        answer.advice = Some(format!(
            "The search had {seconds:.1} s. {remedy} may give closer bounds."
        ));
    }
    match picture {
        Ok(picture) => {
            answer.pictures = vec![question.figure("alignment", &picture)?];
            answer.steps = picture.steps().to_vec();
            if let Some(Witness::Edits(list)) = witness {
                answer.edits = Some(list.edits);
            }
        }
        Err(cause) => answer.note = Some(cause),
    }
    Ok(answer)
}

impl Answer {
    /// The answer without a picture.
    fn of(found: Measurement) -> Answer {
        Answer {
            distance: match found.reason {
                Some(reason) => format!("{}. {reason}", found.bounds),
                None => found.bounds.to_string(),
            },
            exact: found.bounds.is_exact,
            advice: None,
            at_most: found.at_most,
            edits: None,
            steps: Vec::new(),
            pictures: Vec::new(),
            note: None,
        }
    }
}
