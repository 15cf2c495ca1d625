//! What the explorer shows of a position of a scoring game: each player's score and moves.

use std::cmp::Reverse;

use serde::Serialize;
use upstar_rules::AdvisedMove;
use upstar_values::{budget, clip};

use super::game::{Board, MOST_MOVES};
use super::{Figure, Question, Refusal};
use crate::{Picture, Player, Session, Value};

/// The search for scores gets this part of the time that is left, so that a position which is too
/// hard can still be played.
const SHARE_OF_TIME: f64 = 0.3;

#[derive(Serialize)]
pub struct Answer {
    facts: Vec<(&'static str, String)>,
    pictures: Vec<Figure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Board>,
    /// Left's turn and Right's, or just one if they are alike.
    turns: Vec<Turn>,
}

/// What one player can do.
#[derive(Serialize)]
pub struct Turn {
    /// The score, or why it is not known.
    score: String,
    count: usize,
    moves: Vec<Move>,
}

#[derive(Serialize)]
struct Move {
    game: String,
    name: String,
    points: i32,
    again: bool,
    score: Option<String>,
    best: bool,
    svg: Option<String>,
}

pub(super) fn answer(
    question: &Question,
    session: &mut Session,
    game: &Value,
) -> Result<Answer, Refusal> {
    let mut facts = Vec::new();
    let mut picture = game.board_picture()?;
    let mut turns = vec![turn(question, session, game, Player::Left)?];
    if let Some(position) = game.as_position() {
        let is_solved = turns[0].moves.iter().any(|made| made.best);
        if is_solved && let Ok(Ok(advice)) = in_time(|| position.nimstring_advice()) {
            let winner = match advice.wins_nimstring {
                true => "the mover wins",
                false => "the mover loses",
            };
            facts.push(("Nimstring", winner.to_owned()));
            let misleading = advice.names(AdvisedMove::is_misleading);
            if !misleading.is_empty() {
                facts.push(("Wins Nimstring, but is not best", misleading.join("; ")));
            }
            picture = Some(Picture::of_scores(position, &advice));
        }
    } else {
        turns.push(turn(question, session, game, Player::Right)?);
    }
    let figure = picture.map(|picture| question.figure("board", &picture));
    Ok(Answer {
        facts,
        pictures: Vec::from_iter(figure.transpose()?),
        board: game
            .on_board()
            .map(|(ruleset, text)| Board { ruleset, text }),
        turns,
    })
}

fn in_time<T>(work: impl FnOnce() -> T) -> Result<T, Refusal> {
    let budget = budget::current().part(SHARE_OF_TIME);
    Ok(budget.run(work)?)
}

pub(super) fn turn(
    question: &Question,
    session: &mut Session,
    game: &Value,
    player: Player,
) -> Result<Turn, Refusal> {
    let solve = || Ok::<_, Refusal>((game.score(player)?, game.move_scores(player)?));
    let solved = in_time(solve).flatten();
    let options = game.scoring_moves(player)?;
    let names = game.move_names(player)?;
    let known = solved.as_ref().ok();
    let score_of = |place: usize| known.and_then(|(_, scores)| Some(scores.get(place)?.score));
    let mut places: Vec<usize> = (0..options.len()).collect();
    places.sort_by_key(|&place| Reverse(score_of(place)));
    let mut moves = Vec::new();
    for place in places.into_iter().skip(question.skip).take(MOST_MOVES) {
        let made = &options[place];
        // An option that has no text of its own is named by the way to it.
        let by_index = || {
            let input = question.game.as_deref().unwrap_or_default();
            let index = place + 1;
            format!("(begin {input} end).ScoringMoves({player})[{index}].Position")
        };
        let score = score_of(place);
        moves.push(Move {
            game: session.input_for(&made.position).unwrap_or_else(by_index),
            name: clip(&names[place]),
            points: made.points,
            again: made.moves_again,
            score: score.map(|score| score.to_string()),
            best: known.is_some_and(|&(best, _)| score == Some(best)),
            svg: made.position.board_picture()?.map(|it| it.to_svg()),
        });
    }
    Ok(Turn {
        score: match solved {
            Ok((score, _)) => score.to_string(),
            Err(refusal) => format!("not known: {}", refusal.error),
        },
        count: options.len(),
        moves,
    })
}
