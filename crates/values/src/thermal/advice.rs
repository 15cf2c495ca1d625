//! Where to move in a sum (*Winning Ways*, chapter 6).
//!
//! Hotstrat moves in the hottest component. Thermostrat adds up the opponent's walls and the
//! greatest width of a thermograph. It takes the least t at which that is best for the player, the
//! *ambient temperature*, and moves in the component that is widest there.

use std::cmp::Reverse;

use super::{Thermograph, Thermometer};
use crate::budget;
use crate::dyadic::Dyadic;
use crate::player::Player::{self, Left, Right};
use crate::short::Game;

/// A move that no other move in the sum beats.
#[derive(Clone, Debug)]
pub struct BestMove {
    /// The place of the component.
    pub component: usize,
    /// What the component becomes.
    pub option: Game,
    /// What the sum becomes.
    pub result: Game,
}

/// Two rules of thumb for one player. Each gives the place of a component, or none if the player
/// has no move.
#[derive(Clone, Debug)]
pub struct Advice {
    /// The first of the hottest components.
    pub hottest: Option<usize>,
    /// The component that is widest at the ambient temperature.
    pub thermostrat: Option<usize>,
    /// The least t at which the opponent's walls and the greatest width add up to the most.
    pub ambient: Dyadic,
}

/// The distance between the walls at `t`.
fn width(graph: &Thermograph, t: &Dyadic) -> Dyadic {
    &graph.wall(Left).at(t) - &graph.wall(Right).at(t)
}

impl Advice {
    /// The advice for `player`, which comes from the thermographs alone.
    pub fn new(components: &[Game], player: Player) -> Advice {
        let mut thermometer = Thermometer::default();
        let graphs: Vec<_> = components
            .iter()
            .map(|&game| thermometer.read(game))
            .collect();
        let compound_wall = |t: &Dyadic| {
            budget::tick();
            let replies: Dyadic = graphs
                .iter()
                .map(|graph| graph.wall(player.opponent()).at(t))
                .sum();
            let widest = graphs.iter().map(|graph| width(graph, t)).max();
            &(&replies * &player.sign().into()) + &widest.unwrap_or_default()
        };
        let levels = graphs
            .iter()
            .flat_map(|graph| graph.wall(Left).levels(graph.wall(Right)));
        let best_level = levels.max_by_key(|&t| (compound_wall(t), Reverse(t)));
        let ambient = best_level.cloned().unwrap_or_default();

        // Of equal components `max_by_key` takes the last, so they are offered in reverse.
        let places = (0..components.len()).rev();
        let playable = places.filter(|&place| !components[place].options(player).is_empty());
        let hottest = playable
            .clone()
            .max_by_key(|&place| graphs[place].temperature());
        let thermostrat = playable.max_by_key(|&place| {
            let graph = &graphs[place];
            (width(graph, &ambient), graph.temperature())
        });
        Advice {
            hottest,
            thermostrat,
            ambient,
        }
    }
}

impl BestMove {
    /// Finds all of `player`'s best moves, by adding up the sum after each move.
    pub fn all(components: &[Game], player: Player) -> Vec<BestMove> {
        let mut moves = Vec::new();
        for (component, game) in components.iter().enumerate() {
            let before = &components[..component];
            let after = &components[component + 1..];
            let rest: Game = before.iter().chain(after).copied().sum();
            for &option in game.options(player) {
                let result = option + rest;
                moves.push(BestMove {
                    component,
                    option,
                    result,
                });
            }
        }
        let best = Game::undominated(player, moves.iter().map(|made| made.result));
        moves.retain(|made| best.contains(&made.result));
        moves
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn among_switches_every_rule_takes_the_first_of_the_hottest() {
        let switches = [1, 4, 2, 4].map(|size| Game::integer(size).switch());
        for player in Player::BOTH {
            let advice = Advice::new(&switches, player);
            assert_eq!(advice.hottest, Some(1));
            assert_eq!(advice.thermostrat, Some(1));
            let best = BestMove::all(&switches, player);
            let places: Vec<usize> = best.iter().map(|made| made.component).collect();
            assert_eq!(places, [1, 3]);
        }
    }
}
