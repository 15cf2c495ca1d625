//! What the explorer shows of a position of Xiangqi: best play, and no value. A board that is too
//! large to solve can still be played on.

use upstar_rules::Position;
use upstar_rules::xiangqi::{BestPlay, Board, Verdict};
use upstar_script::Knowledge;

use super::moves::Move;
use super::{Known, Moves, Refusal};
use crate::Player;

/// Each player's moves. What best play gives is added to `known`.
pub(super) fn play(
    board: &Board,
    knowledge: Knowledge,
    known: &mut Known,
) -> Result<[Moves; 2], Refusal> {
    let unsolved = || Player::each(|player| moves(board, player, None));
    if knowledge == Knowledge::Moves {
        return Ok(unsolved());
    }
    match board.outcome() {
        Ok(outcome) => known.add_outcome(outcome),
        Err(too_large) => {
            known.facts.push(("Not solved", too_large.to_string()));
            return Ok(unsolved());
        }
    }
    let mut side = |player: Player| {
        let play = board.best_play(player).map_err(Refusal::new)?;
        let title = ["Red (Left), going first", "Black (Right), going first"][player];
        known.facts.push((title, summary(&play)));
        Ok::<_, Refusal>(moves(board, player, Some(&play)))
    };
    Ok([side(Player::Left)?, side(Player::Right)?])
}

fn summary(play: &BestPlay) -> String {
    let line: Vec<String> = play.line.iter().map(ToString::to_string).collect();
    if line.is_empty() {
        play.verdict.to_string()
    } else {
        format!("{}: {}", play.verdict, line.join(" "))
    }
}

fn moves(board: &Board, player: Player, play: Option<&BestPlay>) -> Moves {
    let mut moves = Vec::new();
    for (made, next) in board.moves(player) {
        let verdict = play.and_then(|_| next.verdict_of_arrival(player).ok());
        let name = match verdict {
            Some(verdict) => format!("{made} {verdict}"),
            None => made.to_string(),
        };
        moves.push(Move {
            game: Position::from(next).to_string(),
            value: name.clone(),
            name,
            wins: matches!(verdict, Some(Verdict::Win(_))),
            best: play.is_some_and(|play| play.moves.contains(&made)),
            ..Move::default()
        });
    }
    moves.sort_by_key(|made| (!made.best, !made.wins));
    Moves {
        count: moves.len(),
        moves,
        ..Moves::default()
    }
}
