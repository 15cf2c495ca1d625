//! Cooling (Siegel, *Combinatorial Game Theory*, section II.5).
//!
//! G cooled by t is G_t = {G^L_t - t | G^R_t + t}, unless G is an integer or t is above its
//! temperature. Then G_t is the mean of G.

use super::Thermometer;
use crate::dyadic::Dyadic;
use crate::player::Player;
use crate::short::{Game, Images};

/// Cools `game` by `tax`, which is a number.
fn cooled(game: Game, tax: Game, thermometer: &mut Thermometer, known: &mut Images) -> Game {
    let thermograph = thermometer.read(game);
    if tax.stop(Player::Left) > thermograph.temperature() || game.as_integer().is_some() {
        return thermograph.mean().clone().into();
    }
    game.mapped(known, |known, player, option| {
        cooled(option, tax, thermometer, known) - tax.for_player(player)
    })
}

impl Game {
    /// This game with each move taxed by `t`. It is `None` if `t` is below -1.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Dyadic, Game};
    /// let game = Game::new([Game::integer(5)], [Game::integer(1)]);
    /// assert_eq!(game.cool(&Dyadic::ONE).unwrap().to_string(), "{4|2}");
    /// ```
    pub fn cool(self, t: &Dyadic) -> Option<Game> {
        if *t < Dyadic::from(-1) {
            return None;
        }
        if t.is_zero() {
            return Some(self);
        }
        let tax = Game::from(t.clone());
        let mut thermometer = Thermometer::default();
        Some(cooled(self, tax, &mut thermometer, &mut Images::default()))
    }

    /// This game cooled by its temperature. A number stays as it is.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Game;
    /// let game = Game::new([Game::integer(5)], [Game::integer(1)]);
    /// assert_eq!(game.freeze(), Game::integer(3) + Game::STAR);
    /// ```
    #[must_use]
    pub fn freeze(self) -> Game {
        let tax = self.temperature().max(Dyadic::ZERO);
        self.cool(&tax).unwrap_or(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::short::samples;

    #[test]
    fn cooling_is_additive_and_its_stops_are_the_walls() {
        for two in samples::games(13, 60).chunks(2) {
            let &[g, h] = two else { unreachable!() };
            for quarters in [1, 2, 5] {
                let t = Dyadic::new(quarters, 2);
                let cool = |game: Game| game.cool(&t).unwrap();
                assert_eq!(cool(g + h), cool(g) + cool(h));
                for player in Player::BOTH {
                    assert_eq!(*cool(g).stop(player), g.thermograph().wall(player).at(&t));
                }
            }
        }
    }
}
