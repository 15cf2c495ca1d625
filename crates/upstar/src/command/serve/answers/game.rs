//! What the explorer shows of one game: its facts, its pictures and its moves.
//!
//! A position that is slow to solve is shown in stages: its moves, then who wins, and then the
//! values. So one that is too hard can still be played.

mod facts;
mod moves;
mod xiangqi;

use std::time::Duration;

use serde::Serialize;
use upstar_script::{Knowledge, within_limits};
use upstar_study::TreeOptions;
use upstar_values::budget;

pub(super) use self::moves::{MOST_MOVES, Moves};
use super::heat::{self, Heat};
use super::{Figure, Question, Refusal};
use crate::{Budget, Halt, Outcome, Picture, Player, Session, Value};

/// A position that is solved this soon is shown at once, and not in stages.
const AT_ONCE: Duration = Duration::from_millis(400);
/// The part of the time left that the search for the winners may take, and then that for values.
const STAGES: [(Knowledge, f64); 2] = [(Knowledge::Winners, 0.5), (Knowledge::Values, 0.9)];

#[derive(Serialize)]
pub struct Answer {
    #[serde(flatten)]
    known: Known,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Board>,
    /// Whether it is a position in which both players have the same moves.
    impartial: bool,
    /// Whether the player who cannot move wins.
    misere: bool,
    /// What is not known of it, and why.
    unsolved: Option<String>,
    #[serde(rename = "Left")]
    left: Moves,
    #[serde(rename = "Right")]
    right: Moves,
}

/// What is known of a game, apart from its moves.
#[derive(Default, Serialize)]
struct Known {
    /// Each fact that the game has, after its title.
    facts: Vec<(&'static str, String)>,
    /// What its outcome means.
    winner: Option<&'static str>,
    pictures: Vec<Figure>,
    #[serde(flatten)]
    heat: Heat,
}

/// The ruleset and the text of a board.
#[derive(Serialize)]
pub(super) struct Board {
    pub ruleset: String,
    pub text: String,
}

pub(super) fn answer(
    question: &Question,
    session: &mut Session,
    game: &Value,
) -> Result<Answer, Refusal> {
    let mut within =
        |budget: Budget, knowledge| budget.run(|| answer_with(knowledge, question, session, game));
    if !game.is_position() {
        return within(budget::current(), Knowledge::Values)?;
    }
    if let Ok(Ok(answer)) = within(budget::current().at_most(AT_ONCE), Knowledge::Values) {
        return Ok(answer);
    }
    let mut answer = within(budget::current(), Knowledge::Moves)??;
    let mut unknown = "who wins";
    for (knowledge, share) in STAGES {
        answer.unsolved = Some(format!("Finding {unknown}…"));
        question.report(&answer);
        let cause = match within(budget::current().part(share), knowledge) {
            Ok(Ok(solved)) => {
                answer = solved;
                unknown = "its value";
                continue;
            }
            Ok(Err(refusal)) => refusal.error,
            Err(Halt::Time) => "the time limit was reached; `serve --time-limit` raises it".into(),
            Err(halt) => halt.to_string(),
        };
        answer.unsolved = Some(format!("Not known: {unknown}. {}.", capitalised(&cause)));
    }
    Ok(answer)
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// The moves that come after those that the page has, in the order of the fullest answer.
pub(super) fn further_moves(
    question: &Question,
    session: &mut Session,
    game: &Value,
) -> Result<Moves, Refusal> {
    let knowledge = match question.knowledge.as_deref() {
        Some("moves") => Knowledge::Moves,
        Some("winners") => Knowledge::Winners,
        _ => Knowledge::Values,
    };
    Moves::of(question, session, game, question.player()?, knowledge)
}

fn answer_with(
    knowledge: Knowledge,
    question: &Question,
    session: &mut Session,
    game: &Value,
) -> Result<Answer, Refusal> {
    let mut known = Known::default();
    if let Some(board) = game.boards_picture()? {
        known.pictures.push(question.figure("board", &board)?);
    }
    let [left, right] = if let Some(board) = game.as_xiangqi() {
        xiangqi::play(&board, knowledge, &mut known)?
    } else {
        match knowledge {
            Knowledge::Moves => {}
            Knowledge::Winners => known.add_outcome(game.outcome()?),
            Knowledge::Values => known.add_value(question, game)?,
        }
        let mut moves = |player| Moves::of(question, session, game, player, knowledge);
        let left = moves(Player::Left)?;
        match game.is_impartial_position() {
            true => [left.clone(), left],
            false => [left, moves(Player::Right)?],
        }
    };
    let board = game.on_board();
    Ok(Answer {
        known,
        board: board.map(|(ruleset, text)| Board { ruleset, text }),
        impartial: game.is_impartial_position(),
        misere: game.as_typed_misere().is_some(),
        unsolved: None,
        left,
        right,
    })
}

impl Known {
    fn add_outcome(&mut self, outcome: Outcome) {
        self.facts.push(("Outcome", outcome.to_string()));
        self.winner = Some(upstar_study::meaning_of(outcome));
    }

    fn add_value(&mut self, question: &Question, game: &Value) -> Result<(), Refusal> {
        if let Some(misere) = game.as_typed_misere() {
            self.facts.push(("Misère value", game.to_string()));
            self.add_outcome(misere.outcome());
            let tree = game.draw_tree(&TreeOptions::default())?;
            self.pictures.push(question.figure("tree", &tree)?);
            return Ok(());
        }
        // A loopy game is shown on the graph that was typed.
        let is_typed_loopy = game.as_typed_loopy().is_some();
        let value = match is_typed_loopy {
            true => game.clone(),
            false => match game.simplest_value() {
                // A position of Go may have a count but no value.
                Err(_) if heat::is_go(game) => {
                    self.heat = Heat::of_kos(question, game)?;
                    return Ok(());
                }
                value => value?,
            },
        };
        if let Ok(simplest) = value.simplest_value() {
            self.facts.push(("Value", simplest.to_string()));
        }
        if let Ok(outcome) = value.outcome() {
            self.add_outcome(outcome);
        }
        self.facts.extend(facts::of(&value));
        // A game has no graph to draw if its options are not known, or are past counting.
        if facts::has_graph(&value)
            && let Ok(Ok(graph)) = within_limits(|| value.draw(None))
        {
            self.pictures.push(question.figure("graph", &graph)?);
        }
        if let Ok(thermograph) = value.thermograph() {
            let picture = Picture::of_thermograph(&thermograph);
            self.pictures
                .push(question.figure("thermograph", &picture)?);
        }
        self.heat = Heat::of_sides(question, &value, is_typed_loopy)?;
        Ok(())
    }
}
