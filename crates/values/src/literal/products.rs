//! Conway's product, and the sums in which a player may move in both games at once.

use rustc_hash::FxHashMap;

use super::Literal;
use crate::{Game, Player, budget};

/// A function of two forms that is defined by its values on their options.
struct Recursion {
    closed_form: fn(Game, Game) -> Option<Game>,
    options: fn(&mut Recursion, &Literal, &Literal, Player) -> Vec<Game>,
    known: FxHashMap<(Literal, Literal), Game>,
}

impl Recursion {
    fn at(&mut self, g: &Literal, h: &Literal) -> Game {
        let key = (g.clone(), h.clone());
        if let Some(&game) = self.known.get(&key) {
            return game;
        }
        let game = budget::deeper(|| {
            let values = g.identity().ok().zip(h.identity().ok());
            values
                .and_then(|(g, h)| (self.closed_form)(g, h).or_else(|| (self.closed_form)(h, g)))
                .unwrap_or_else(|| {
                    let [left, right] = Player::each(|player| (self.options)(self, g, h, player));
                    Game::new(left, right)
                })
        });
        budget::reserve_entry(&self.known);
        self.known.insert(key, game);
        game
    }

    /// Its value after each move of `players[0]` in `g` with each of `players[1]` in `h`.
    fn in_both(
        &mut self,
        g: &Literal,
        h: &Literal,
        players: [Player; 2],
        mut take: impl FnMut(&mut Recursion, [&Literal; 2]) -> Game,
    ) -> Vec<Game> {
        let theirs = h.options(players[1]);
        g.options(players[0])
            .iter()
            .flat_map(|a| {
                theirs
                    .iter()
                    .map(|b| take(self, [a, b]))
                    .collect::<Vec<_>>()
            })
            .collect()
    }
}

/// The product of two nimbers below 2^`bits`, where `bits` is a power of two: F² = 3F/2 for F = 2^(bits/2).
fn nim_product(a: u64, b: u64, bits: u32) -> u64 {
    if a < 2 || b < 2 {
        return a * b;
    }
    let half = bits / 2;
    let ([a1, a0], [b1, b0]) = [a, b].map(|n| [n >> half, n & ((1 << half) - 1)]).into();
    let (low, high) = (nim_product(a0, b0, half), nim_product(a1, b1, half));
    (nim_product(a0 ^ a1, b0 ^ b1, half) ^ low) << half
        ^ low
        ^ nim_product(high, 1 << (half - 1), half)
}

impl Literal {
    /// The product of *On Numbers and Games*. Except for numbers and nimbers it depends on the forms.
    pub fn conway_product(&self, other: &Literal) -> Game {
        let closed_form = |g: Game, h: Game| {
            let of_numbers = || Some((g.as_number()? * h.as_number()?).into());
            let of_nimbers = || {
                Some(Game::nimber(nim_product(
                    g.as_nimber()?,
                    h.as_nimber()?,
                    u64::BITS,
                )))
            };
            g.as_integer()
                .map(|n| h.times(n.clone()))
                .or_else(of_numbers)
                .or_else(of_nimbers)
        };
        let options = |product: &mut Recursion, g: &Literal, h: &Literal, player: Player| {
            let by = |ours: Player| {
                let theirs = if player == Player::Left {
                    ours
                } else {
                    ours.opponent()
                };
                product.in_both(g, h, [ours, theirs], |product, [a, b]| {
                    product.at(a, h) + product.at(g, b) - product.at(a, b)
                })
            };
            Player::each(by).concat()
        };
        Recursion {
            closed_form,
            options,
            known: FxHashMap::default(),
        }
        .at(self, other)
    }

    /// The game in which a player must move in both.
    pub fn conjunctive_sum(&self, other: &Literal) -> Game {
        let closed_form = |g: Game, h: Game| Some(Game::nimber(g.as_nimber()?.min(h.as_nimber()?)));
        let options = |sum: &mut Recursion, g: &Literal, h: &Literal, player| {
            sum.in_both(g, h, [player; 2], |sum, [a, b]| sum.at(a, b))
        };
        Recursion {
            closed_form,
            options,
            known: FxHashMap::default(),
        }
        .at(self, other)
    }

    /// The game in which a player moves in one or in both.
    pub fn selective_sum(&self, other: &Literal) -> Game {
        let closed_form = |g: Game, h: Game| {
            let of_nimbers = || Some(Game::nimber(g.as_nimber()? + h.as_nimber()?));
            (g == Game::ZERO).then_some(h).or_else(of_nimbers)
        };
        let options = |sum: &mut Recursion, g: &Literal, h: &Literal, player| {
            let mut options = sum.in_both(g, h, [player; 2], |sum, [a, b]| sum.at(a, b));
            options.extend(g.options(player).iter().map(|a| sum.at(a, h)));
            options.extend(h.options(player).iter().map(|b| sum.at(g, b)));
            options
        };
        Recursion {
            closed_form,
            options,
            known: FxHashMap::default(),
        }
        .at(self, other)
    }
}
