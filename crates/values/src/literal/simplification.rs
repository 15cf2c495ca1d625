//! The steps from a form to its canonical form, one at a time, as they are taught (*On Numbers
//! and Games*, chapter 10).
//!
//! Each step drops a dominated option if there is one. Failing that it applies the simplest-number
//! rule, and failing that it bypasses a reversible option.

use crate::budget;
use crate::player::Player::{self, Left, Right};
use crate::short::Game;

/// One step, for a form whose options are canonical.
#[derive(Clone, Debug)]
pub enum Simplification {
    /// The player's option is dropped, since the other one is at least as good.
    Dominated {
        /// Whose option it is.
        player: Player,
        /// The option.
        option: Game,
        /// The better one.
        by: Game,
    },
    /// The player's option is replaced by that player's options from the opponent's reply.
    Reversed {
        /// Whose option it is.
        player: Player,
        /// The option.
        option: Game,
        /// The reply, which is no better for the player than the whole game.
        through: Game,
    },
    /// The options are numbers, and Left's is below Right's.
    SimplestNumber,
}

impl Simplification {
    /// The steps for the form with these options, each with the options after it.
    pub fn steps(mut sides: [Vec<Game>; 2]) -> Vec<(Simplification, [Vec<Game>; 2])> {
        let value = Game::new(sides[Left].clone(), sides[Right].clone());
        let mut steps = Vec::new();
        while let Some(step) = drop_dominated(&mut sides)
            .or_else(|| take_simplest_number(&mut sides, value))
            .or_else(|| bypass_reversible(&mut sides, value))
        {
            budget::tick();
            steps.push((step, sides.clone()));
        }
        steps
    }
}

fn drop_dominated(sides: &mut [Vec<Game>; 2]) -> Option<Simplification> {
    for player in Player::BOTH {
        let side = &mut sides[player];
        for place in 0..side.len() {
            let option = side[place];
            let dominates =
                |&other: &usize| other != place && option.no_better_for(player, side[other]);
            if let Some(other) = (0..side.len()).find(dominates) {
                let by = side[other];
                side.remove(place);
                return Some(Simplification::Dominated { player, option, by });
            }
        }
    }
    None
}

fn take_simplest_number(sides: &mut [Vec<Game>; 2], value: Game) -> Option<Simplification> {
    let is_number = |game: &Game| game.as_number().is_some();
    if !is_number(&value) || !sides.iter().flatten().all(is_number) {
        return None;
    }
    let canonical = Player::each(|player| value.options(player).to_vec());
    if *sides == canonical {
        return None;
    }
    *sides = canonical;
    Some(Simplification::SimplestNumber)
}

fn bypass_reversible(sides: &mut [Vec<Game>; 2], value: Game) -> Option<Simplification> {
    for player in Player::BOTH {
        let side = &mut sides[player];
        for place in 0..side.len() {
            let option = side[place];
            for &through in option.options(player.opponent()) {
                if through.no_better_for(player, value) {
                    side.splice(place..=place, through.options(player).iter().copied());
                    return Some(Simplification::Reversed {
                        player,
                        option,
                        through,
                    });
                }
            }
        }
    }
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::short::samples;

    #[test]
    fn the_steps_keep_the_value_and_end_at_the_canonical_form() {
        for four in samples::games(18, 400).chunks(4) {
            let mut sides = [four[..2].to_vec(), four[2..].to_vec()];
            let value_of = |[left, right]: [Vec<Game>; 2]| Game::new(left, right);
            let value = value_of(sides.clone());
            for (_, after) in Simplification::steps(sides.clone()) {
                assert_eq!(value_of(after.clone()), value);
                sides = after;
            }
            for player in Player::BOTH {
                sides[player].sort_by(|g, h| g.print_order(*h));
                assert_eq!(sides[player], value.options(player));
            }
        }
    }
}
