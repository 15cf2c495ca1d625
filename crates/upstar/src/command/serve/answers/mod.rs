//! The answers to the explorer's questions. A question is one JSON object, and so is its answer.

mod check;
mod compare;
mod editable;
mod game;
mod heat;
mod rulesets;
mod scoring;
mod sequence;

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use upstar_script::Fault;
use upstar_study::Unanswered;

use super::QuestionFlags;
use crate::command::Finished;
use crate::command::output::stdout;
use crate::command::report::Failure;
use crate::{Budget, Format, Picture, Session, Value};

/// What the page sends. Each kind of question reads only some of the fields.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Question {
    ask: Option<String>,
    game: Option<String>,
    g: Option<String>,
    h: Option<String>,
    metric: Option<String>,
    /// The gap at which a comparison may stop.
    gap: Option<String>,
    /// The number that a comparison is to decide whether the distance is at most.
    at_most: Option<String>,
    term: Option<String>,
    next: Option<String>,
    /// The metric of a sequence. The page keeps it apart from that of a comparison.
    measure: Option<String>,
    count: serde_json::Value,
    /// The text of a certificate.
    proof: Option<String>,
    /// The key of the picture that the page wants to save.
    save: Option<String>,
    /// The format to save it in.
    format: Option<String>,
}

/// Why a question has no answer.
#[derive(Serialize)]
struct Refusal {
    error: String,
    /// The input at fault, or nothing.
    field: &'static str,
}

impl Refusal {
    fn new(error: impl ToString) -> Refusal {
        Refusal {
            error: error.to_string(),
            field: "",
        }
    }

    fn of_field(field: &'static str, cause: impl Into<Refusal>) -> Refusal {
        Refusal {
            field,
            ..cause.into()
        }
    }
}

impl From<Fault> for Refusal {
    fn from(fault: Fault) -> Refusal {
        Refusal::new(fault.about("").cause())
    }
}

impl From<Unanswered> for Refusal {
    fn from(cause: Unanswered) -> Refusal {
        Refusal::new(cause)
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Game(Box<game::Answer>),
    Scoring(scoring::Answer),
    Compare(compare::Answer),
    Sequence(sequence::Answer),
    Rulesets(rulesets::Answer),
    Editable(editable::Answer),
    Check(check::Answer),
    Refused(Refusal),
}

/// A picture for the page.
#[derive(Serialize)]
struct Figure {
    key: String,
    title: String,
    svg: String,
    /// The bytes of the file, if this is the picture that the page wants to save.
    file: Option<Vec<u8>>,
}

pub fn run(flags: &QuestionFlags) -> Finished {
    let question: Question = serde_json::from_reader(io::stdin().lock()).unwrap_or_default();
    let budget = Budget::default()
        .with_time(flags.time_limit)
        .with_memory(flags.memory_limit);
    let answer = budget
        .run(|| question.answer(&mut flags.reading.session_in(None)))
        .unwrap_or_else(|halt| Err(Refusal::new(halt)));
    let text = serde_json::to_string(&answer.unwrap_or_else(Answer::Refused))?;
    writeln!(stdout(), "{text}").map(|()| true)
}

impl Question {
    /// The session reads the scripts in its folders, and lets them use no file.
    fn answer(&self, session: &mut Session) -> Result<Answer, Refusal> {
        session.on_print(|_| {});
        Ok(match self.ask.as_deref() {
            Some("game") => match evaluate(session, &self.game, "game")? {
                game if game.is_scoring() => {
                    Answer::Scoring(scoring::answer(self, session, &game)?)
                }
                game => Answer::Game(Box::new(game::answer(self, session, game)?)),
            },
            Some("compare") => Answer::Compare(compare::answer(self, session)?),
            Some("sequence") => Answer::Sequence(sequence::answer(self, session)?),
            Some("check") => Answer::Check(check::answer(self)?),
            Some("rulesets") => Answer::Rulesets(rulesets::answer(session)),
            Some("editable") => {
                let game = evaluate(session, &self.game, "game")?;
                Answer::Editable(editable::answer(session, &game))
            }
            _ => return Err(Refusal::new("there is no such question")),
        })
    }

    fn figure(&self, key: &str, picture: &Picture) -> Result<Figure, Refusal> {
        let mut file = None;
        if let Some(name) = &self.format
            && self.save.as_deref() == Some(key)
        {
            let format = Format::named(name).map_err(Refusal::new)?;
            file = Some(picture.render(format).map_err(Refusal::new)?);
        }
        Ok(Figure {
            key: key.into(),
            title: picture.title().into(),
            svg: picture.to_svg(),
            file,
        })
    }
}

/// Evaluates what was typed into the page's `field`.
fn evaluate(
    session: &mut Session,
    input: &Option<String>,
    field: &'static str,
) -> Result<Value, Refusal> {
    let error = match session.evaluate(input.as_deref().unwrap_or_default()) {
        Ok(Some(value)) => return Ok(value),
        Ok(None) => "type a game".into(),
        Err(error) => Failure::of_input(&error, "", 1).report,
    };
    Err(Refusal { error, field })
}
