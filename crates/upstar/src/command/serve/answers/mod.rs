//! The answers to the explorer's questions. A question is one JSON object, and so is its answer.

mod check;
mod compare;
mod deeper;
mod editable;
mod fields;
mod figure;
mod game;
mod heat;
mod rulesets;
mod scoring;
mod sequence;

use std::io::{self, Write};

use serde::{Deserialize, Serialize};
use upstar_draw::Packed;
use upstar_script::Fault;
use upstar_study::Unanswered;

use self::fields::{Size, evaluate, typed, typed_in};
use self::figure::Figure;
use super::QuestionFlags;
use crate::command::Finished;
use crate::command::output::stdout;
use crate::{Budget, Halt, Player, Session, Value};

/// What the page sends. Each kind of question reads only some of the fields.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Question {
    ask: Option<String>,
    /// Whether the page is to hear of what is found on the way.
    progress: bool,
    game: Option<String>,
    /// The player whose further moves are wanted.
    player: Option<String>,
    /// How many of that player's moves the page has already.
    skip: usize,
    /// What was known of the moves that it has.
    knowledge: Option<String>,
    /// How far down a graph or a tree is drawn.
    depth: Option<String>,
    /// How many nodes a tree may have.
    max_nodes: Option<String>,
    /// Whether a tree draws equal positions once.
    share: bool,
    g: Option<String>,
    h: Option<String>,
    metric: Option<String>,
    /// The gap at which a comparison may stop.
    gap: Option<String>,
    /// The number that a comparison is to decide whether the distance is at most.
    at_most: Option<String>,
    /// How long a comparison may search, within the server's limit.
    seconds: Option<String>,
    /// How many edits of an alignment are drawn.
    edits: Option<String>,
    term: Option<String>,
    next: Option<String>,
    /// The metric of a sequence. The page keeps it apart from that of a comparison.
    measure: Option<String>,
    count: serde_json::Value,
    /// The text of a certificate.
    proof: Option<String>,
    /// The key of a picture of the answer, whose file is wanted too.
    save: Option<String>,
    /// A picture of an earlier answer, whose file is wanted.
    picture: Option<Packed>,
    /// The format of either file.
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

impl From<Halt> for Refusal {
    fn from(halt: Halt) -> Refusal {
        Refusal::new(halt)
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
    Moves(game::Moves),
    Scoring(scoring::Answer),
    Turn(scoring::Turn),
    Compare(compare::Answer),
    Sequence(sequence::Answer),
    Rulesets(rulesets::Answer),
    Editable(editable::Answer),
    Check(check::Answer),
    Deeper(Box<deeper::Answer>),
    File(figure::File),
    Refused(Refusal),
}

pub fn run(flags: &QuestionFlags) -> Finished {
    let question: Question = serde_json::from_reader(io::stdin().lock()).unwrap_or_default();
    let budget = Budget::default()
        .with_time(flags.time_limit)
        .with_memory(flags.memory_limit);
    let answer = budget
        .run(|| question.answer(&mut flags.reading.session_in(None)))
        .unwrap_or_else(|halt| Err(halt.into()));
    let text = serde_json::to_string(&answer.unwrap_or_else(Answer::Refused))?;
    writeln!(stdout(), "{text}").map(|()| true)
}

impl Question {
    /// The session reads the scripts in its folders, and lets them use no file.
    fn answer(&self, session: &mut Session) -> Result<Answer, Refusal> {
        session.on_print(|_| {});
        Ok(match self.ask.as_deref() {
            Some("game") => match self.played(session)? {
                game if game.is_scoring() => {
                    Answer::Scoring(scoring::answer(self, session, &game)?)
                }
                game => Answer::Game(Box::new(game::answer(self, session, &game)?)),
            },
            Some("moves") => match self.played(session)? {
                game if game.is_scoring() => {
                    Answer::Turn(scoring::turn(self, session, &game, self.player()?)?)
                }
                game => Answer::Moves(game::further_moves(self, session, &game)?),
            },
            Some("graph") => Answer::Deeper(deeper::graph(self, &self.played(session)?)?.into()),
            Some("tree") => Answer::Deeper(deeper::tree(self, &self.played(session)?)?.into()),
            Some("save") => Answer::File(figure::file(self)?),
            Some("compare") => Answer::Compare(compare::answer(self, session)?),
            Some("sequence") => Answer::Sequence(sequence::answer(self, session)?),
            Some("check") => Answer::Check(check::answer(self)?),
            Some("rulesets") => Answer::Rulesets(rulesets::answer(session)),
            Some("editable") => {
                let game = self.played(session)?;
                Answer::Editable(editable::answer(session, &game))
            }
            _ => return Err(Refusal::new("there is no such question")),
        })
    }

    /// The game of the page's field `game`, with its moves as they are typed.
    fn played(&self, session: &mut Session) -> Result<Value, Refusal> {
        let input = self.game.as_deref().unwrap_or_default();
        typed_in("game", session.game_to_move_in(input))
    }

    fn player(&self) -> Result<Player, Refusal> {
        let named = |player: &Player| self.player == Some(player.to_string());
        let player = Player::BOTH.into_iter().find(named);
        player.ok_or_else(|| Refusal::new("the player is Left or Right"))
    }

    /// Tells the page of something that was found on the way, if it wants to hear.
    fn report(&self, found: &impl Serialize) {
        if self.progress {
            report(found);
        }
    }
}

/// Writes a line of progress. If nobody reads it, then writing the answer fails too, and says so.
fn report(found: &impl Serialize) {
    if let Ok(text) = serde_json::to_string(found) {
        _ = writeln!(stdout(), r#"{{"progress":{text}}}"#);
    }
}
