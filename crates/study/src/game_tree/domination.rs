//! Which of the moves from one position are dominated.
//!
//! A move of Left's is dominated if another of hers leaves a value that is at least as great, and
//! one of Right's if another of his leaves a value that is at most as great. In a scoring game it
//! is dominated if another scores at least as much. Of equally good moves the first stays.
//!
//! Only a *one-way* move dominates: one after which play cannot return to the position. Another
//! may owe its value to the very move that it would replace, as Left's pass in `a{a,0|a}` does.
//!
//! So all the dominated moves may be removed at once. By induction on the strongly connected
//! components, the removals change neither side of the value that a one-way move leaves. A player
//! follows a winning strategy until it calls for a move that is gone, and then makes the one-way
//! move that dominates it, which wins too.

use upstar_rules::{GameValue, ScoringMove};
use upstar_values::{Player, budget};

use super::Valuation;

/// A move, with the worth of the position that it leaves in place of that position.
pub(super) type ValuedMove = ScoringMove<Valuation>;

/// Whether `made` is known to be no better for `player` than `other`.
fn is_no_better_for(player: Player, made: &ValuedMove, other: &ValuedMove) -> bool {
    use GameValue::Short;
    match (&made.position, &other.position) {
        (Valuation::Game(Short(g)), Valuation::Game(Short(h))) => g.no_better_for(player, *h),
        (Valuation::Game(g), Valuation::Game(h)) => {
            let [low, high] = player.orient(g, h);
            low.to_loopy() <= high.to_loopy()
        }
        (Valuation::Scores(after), Valuation::Scores(after_other)) => {
            let score = made.score(after[made.next_player(player)]);
            score <= other.score(after_other[other.next_player(player)])
        }
        _ => false,
    }
}

/// Whether each of `moves` is dominated, for all the `movers` who have these moves.
pub(super) fn dominated(moves: &[ValuedMove], is_one_way: &[bool], movers: &[Player]) -> Vec<bool> {
    let is_no_better = |made: usize, other: usize| {
        budget::tick();
        let mut players = movers.iter();
        is_one_way[other]
            && players.all(|&player| is_no_better_for(player, &moves[made], &moves[other]))
    };
    let mut best: Vec<usize> = Vec::new();
    for made in 0..moves.len() {
        if !best.iter().any(|&other| is_no_better(made, other)) {
            best.retain(|&other| !is_no_better(other, made));
            best.push(made);
        }
    }
    let mut is_dominated = vec![true; moves.len()];
    for made in best {
        is_dominated[made] = false;
    }
    is_dominated
}

#[cfg(test)]
mod tests {
    use upstar_values::Player::{Left, Right};
    use upstar_values::{Game, Loopy};

    use super::*;

    fn to(game: impl Into<Loopy>) -> ValuedMove {
        ScoringMove::new(Valuation::Game(game.into().into()), 0)
    }

    #[test]
    fn the_first_of_the_best_moves_stays_with_those_that_are_confused_with_it() {
        let moves = [Game::integer(-1), Game::ZERO, Game::STAR, Game::ZERO].map(to);
        assert_eq!(
            dominated(&moves, &[true; 4], &[Left]),
            [true, false, false, true]
        );
        assert_eq!(
            dominated(&moves, &[true; 4], &[Right]),
            [false, true, true, true]
        );
        assert_eq!(
            dominated(&moves, &[true; 4], &[Left, Right]),
            [false, false, false, true]
        );
    }

    #[test]
    fn a_move_after_which_play_can_return_is_dominated_but_dominates_none() {
        let moves = [1, 0, -1, 0].map(Game::integer).map(to);
        let found = dominated(&moves, &[false, false, true, true], &[Left]);
        assert_eq!(found, [false, true, true, false]);
    }

    #[test]
    fn a_move_without_a_value_neither_dominates_nor_is_dominated() {
        let unknown = ScoringMove::new(Valuation::OutOfTime, 0);
        let moves = [unknown.clone(), to(Game::UP), to(Loopy::on()), unknown];
        assert_eq!(
            dominated(&moves, &[true; 4], &[Left]),
            [false, true, false, false]
        );
    }

    #[test]
    fn the_next_score_counts_for_whoever_moves_next() {
        let leaving = |scores| ScoringMove::new(Valuation::Scores(scores), 1);
        let moves = [leaving([3, 2]), leaving([3, 2]).moving_again(true)];
        assert_eq!(dominated(&moves, &[true; 2], &[Left]), [true, false]);
    }
}
