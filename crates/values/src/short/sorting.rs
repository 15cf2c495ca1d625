//! A total order on values that depends on their structure alone, never on handle numbers.
//!
//! Numbers come first, then each number + nimber, then each number + ups + nimber. The other games
//! follow in the dictionary order of their Left options, and then of their Right options.

use std::cmp::Ordering;

use super::{Game, Nus};
use crate::player::Player;

impl Game {
    /// The order in which options and sets print. It extends the order of numbers, but not that of
    /// games.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Game;
    /// let mut games = [Game::UP, Game::STAR, Game::integer(1)];
    /// games.sort_by(|g, h| g.print_order(*h));
    /// assert_eq!(games, [Game::integer(1), Game::STAR, Game::UP]);
    /// ```
    pub fn print_order(self, other: Game) -> Ordering {
        let mut g = self;
        let mut h = other;
        // The first options that differ decide, so this follows one path down both games.
        while g != h {
            match (g.nus(), h.nus()) {
                (Some(g), Some(h)) => return rank(g).cmp(&rank(h)),
                (Some(_), None) => return Ordering::Less,
                (None, Some(_)) => return Ordering::Greater,
                (None, None) => {}
            }
            for player in Player::BOTH {
                let in_g = g.options(player);
                let in_h = h.options(player);
                if let Some((&a, &b)) = in_g.iter().zip(in_h).find(|(a, b)| a != b) {
                    g = a;
                    h = b;
                    break;
                }
                if in_g.len() != in_h.len() {
                    return in_g.len().cmp(&in_h.len());
                }
            }
        }
        Ordering::Equal
    }
}

/// The key by which a number + ups + nimber is sorted.
fn rank(nus: &Nus) -> impl Ord {
    let has_ups = nus.ups != 0;
    (!nus.is_number(), has_ups, &nus.number, nus.ups, nus.nimber)
}

#[cfg(test)]
mod tests {
    use super::super::samples;

    #[test]
    fn the_print_order_is_total() {
        let mut games = samples::games(10, 100);
        games.sort_by(|g, h| g.print_order(*h));
        games.dedup();
        for (i, g) in games.iter().enumerate() {
            for (j, h) in games.iter().enumerate() {
                assert_eq!(g.print_order(*h), i.cmp(&j));
            }
        }
    }
}
