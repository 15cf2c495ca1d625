//! The steps from a form to its canonical form, one at a time, as they are taught.

use crate::{Game, Player, budget};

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
        let value = Game::new(sides[0].clone(), sides[1].clone());
        let mut steps = Vec::new();
        while let Some(step) = dominated(&mut sides)
            .or_else(|| number(&mut sides, value))
            .or_else(|| reversed(&mut sides, value))
        {
            budget::tick();
            steps.push((step, sides.clone()));
        }
        steps
    }
}

fn dominated(sides: &mut [Vec<Game>; 2]) -> Option<Simplification> {
    Player::BOTH.into_iter().find_map(|player| {
        let side = &mut sides[player];
        let (place, by) = (0..side.len()).find_map(|place| {
            let beats =
                |&other: &usize| other != place && side[place].no_better_for(player, side[other]);
            (0..side.len())
                .find(beats)
                .map(|other| (place, side[other]))
        })?;
        Some(Simplification::Dominated {
            player,
            option: side.remove(place),
            by,
        })
    })
}

fn number(sides: &mut [Vec<Game>; 2], value: Game) -> Option<Simplification> {
    let are_numbers = sides
        .iter()
        .flatten()
        .chain([&value])
        .all(|game| game.as_number().is_some());
    let canonical = are_numbers.then(|| Player::each(|player| value.options(player).to_vec()))?;
    (std::mem::replace(sides, canonical) != *sides).then_some(Simplification::SimplestNumber)
}

fn reversed(sides: &mut [Vec<Game>; 2], value: Game) -> Option<Simplification> {
    Player::BOTH.into_iter().find_map(|player| {
        let reply = |option: &Game| {
            option
                .options(player.opponent())
                .iter()
                .copied()
                .find(|reply| reply.no_better_for(player, value))
        };
        let (place, through) = sides[player]
            .iter()
            .enumerate()
            .find_map(|(place, option)| Some((place, reply(option)?)))?;
        let option = sides[player][place];
        sides[player].splice(place..=place, through.options(player).iter().copied());
        Some(Simplification::Reversed {
            player,
            option,
            through,
        })
    })
}
