//! Recognising, from the canonical form, the games that have a short name.

use rustc_hash::FxHashMap;

use crate::short::Nus;
use crate::{Dyadic, Game, Player, budget};

/// A positive infinitesimal is `ahead` for Left; its negative is the same shape with the players swapped.
#[derive(Clone, Copy)]
pub(super) enum Name {
    Nus(&'static Nus),
    /// number ± ↑ⁿ + nimber, or with ↑^\[n\] if `summed`, where n ≥ 2.
    Power {
        number: &'static Dyadic,
        ahead: Player,
        exponent: u64,
        summed: bool,
        nimber: u64,
    },
    /// number ± tiny `argument`.
    Tiny {
        number: &'static Dyadic,
        ahead: Player,
        argument: Game,
    },
    /// ± its Left options.
    Switch,
    Braces,
}

#[derive(Default)]
pub(super) struct Namer {
    names: FxHashMap<Game, Name>,
}

impl Namer {
    pub fn name(&mut self, game: Game) -> Name {
        if let Some(nus) = game.nus() {
            return Name::Nus(nus);
        }
        if let Some(&name) = self.names.get(&game) {
            return name;
        }
        let name = budget::deeper(|| {
            let near_number = game.stop(Player::Left) == game.stop(Player::Right);
            let mut players = Player::BOTH.into_iter().filter(|_| near_number);
            let infinitesimal =
                players.find_map(|ahead| self.power(game, ahead).or_else(|| tiny(game, ahead)));
            infinitesimal.unwrap_or_else(|| {
                if is_switch(game) {
                    Name::Switch
                } else {
                    Name::Braces
                }
            })
        });
        self.names.insert(game, name);
        name
    }

    /// The canonical forms, leaving out the number, are
    /// ↑^\[n\]\* = {0, ↑^\[n-1\]\* | 0}, otherwise ↑^\[n\]\*m = {↑^\[n-1\]\*m | \*(m xor 1)},
    /// and ↑ⁿ\*m = {0, \*, …, \*m | -↑^\[n-1\]\*(m xor 1)}.
    fn power(&mut self, game: Game, ahead: Player) -> Option<Name> {
        let number = game.stop(ahead);
        let (mine, &[theirs]) = (game.options(ahead), game.options(ahead.opponent())) else {
            return None;
        };
        let star = |game: Game| {
            game.nus()
                .filter(|nus| nus.ups == 0 && nus.number == *number)
                .map(|nus| nus.nimber)
        };
        let (summed, nimber, previous) = match (mine, star(theirs)) {
            (&[zero, previous], Some(0)) if star(zero) == Some(0) => {
                (true, 1, self.summed(previous, number, ahead, 1))
            }
            (&[previous], Some(k @ 1..)) => {
                (true, k ^ 1, self.summed(previous, number, ahead, k ^ 1))
            }
            (_, None)
                if mine
                    .iter()
                    .zip(0..)
                    .all(|(&option, k)| star(option) == Some(k)) =>
            {
                let nimber = mine.len() as u64 - 1;
                (
                    false,
                    nimber,
                    self.summed(theirs, number, ahead.opponent(), nimber ^ 1),
                )
            }
            _ => return None,
        };
        Some(Name::Power {
            number,
            ahead,
            exponent: previous? + 1,
            summed,
            nimber,
        })
    }

    /// The n ≥ 1 for which `game` is x ± ↑^\[n\] + \*m.
    fn summed(&mut self, game: Game, x: &Dyadic, player: Player, m: u64) -> Option<u64> {
        match self.name(game) {
            Name::Nus(nus) => {
                (nus.number == *x && nus.ups == player.sign() && nus.nimber == m).then_some(1)
            }
            Name::Power {
                number,
                ahead,
                exponent,
                summed: true,
                nimber,
            } => (number == x && ahead == player && nimber == m).then_some(exponent),
            _ => None,
        }
    }
}

/// x + tiny G = {x || x | x - G}, so named when the threat in G is real.
fn tiny(game: Game, ahead: Player) -> Option<Name> {
    let behind = ahead.opponent();
    let (&[base], &[threat]) = (game.options(ahead), game.options(behind)) else {
        return None;
    };
    let number = base.as_number().filter(|_| threat.nus().is_none())?;
    let (&[answer], &[follow_up]) = (threat.options(ahead), threat.options(behind)) else {
        return None;
    };
    let [high, low] = ahead.orient(base, follow_up);
    (answer == base && low.stop(behind) < high.stop(behind)).then(|| Name::Tiny {
        number,
        ahead,
        argument: high - low,
    })
}

fn is_switch(game: Game) -> bool {
    *game.stop(Player::Left) == -game.stop(Player::Right)
        && game.options(Player::Left).len() == game.options(Player::Right).len()
        && -game == game
}
