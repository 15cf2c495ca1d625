//! Where to move in a sum.

use std::cmp::Reverse;

use super::Thermometer;
use crate::{Dyadic, Game, Player, budget};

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

/// Two rules of thumb for one player. Each gives the place of a component, or none if the player has no move.
#[derive(Clone, Debug)]
pub struct Advice {
    /// The first of the hottest.
    pub hottest: Option<usize>,
    /// The widest at the ambient temperature (*Winning Ways*, chapter 6).
    pub thermostrat: Option<usize>,
    /// The least t at which the opponent's walls and the greatest width add up to the most.
    pub ambient: Dyadic,
}

impl Advice {
    /// From the thermographs alone.
    pub fn new(components: &[Game], player: Player) -> Advice {
        let mut thermometer = Thermometer::default();
        let graphs: Vec<_> = components
            .iter()
            .map(|&game| thermometer.read(game))
            .collect();
        let width = |place: usize, t: &Dyadic| {
            &graphs[place].walls[0].at(t) - &graphs[place].walls[1].at(t)
        };
        let promise = |t: &Dyadic| {
            budget::tick();
            let replies: Dyadic = graphs
                .iter()
                .map(|graph| graph.walls[player.opponent()].at(t))
                .sum();
            let widest = (0..graphs.len())
                .map(|place| width(place, t))
                .max()
                .unwrap_or_default();
            &(&replies * &player.sign().into()) + &widest
        };
        let levels = graphs
            .iter()
            .flat_map(|graph| graph.walls[0].levels(&graph.walls[1]));
        let ambient = levels
            .max_by_key(|&t| (promise(t), Reverse(t)))
            .cloned()
            .unwrap_or_default();
        let playable = || {
            (0..graphs.len())
                .rev()
                .filter(|&place| !components[place].options(player).is_empty())
        };
        Advice {
            hottest: playable().max_by_key(|&place| &graphs[place].temperature),
            thermostrat: playable()
                .max_by_key(|&place| (width(place, &ambient), &graphs[place].temperature)),
            ambient,
        }
    }
}

impl BestMove {
    /// All of `player`'s, by adding up the sum after each move.
    pub fn all(components: &[Game], player: Player) -> Vec<BestMove> {
        let mut moves = Vec::new();
        for (component, game) in components.iter().enumerate() {
            let rest: Game = components[..component]
                .iter()
                .chain(&components[component + 1..])
                .copied()
                .sum();
            moves.extend(game.options(player).iter().map(|&option| BestMove {
                component,
                option,
                result: option + rest,
            }));
        }
        let best = Game::undominated(player, moves.iter().map(|made| made.result));
        moves.retain(|made| best.contains(&made.result));
        moves
    }
}
