//! A total order on values that depends on their structure alone, never on handle numbers.

use std::cmp::Ordering;

use super::{Game, Nus};
use crate::Player;

impl Game {
    /// The order in which options and sets print. It extends the order of numbers, but not of games.
    pub fn print_order(self, other: Game) -> Ordering {
        let (mut g, mut h) = (self, other);
        // The first options that differ decide, so this follows one path down both games.
        while g != h {
            match (g.nus(), h.nus()) {
                (Some(g), Some(h)) => return rank(g).cmp(&rank(h)),
                (Some(_), None) => return Ordering::Less,
                (None, Some(_)) => return Ordering::Greater,
                (None, None) => {}
            }
            for player in Player::BOTH {
                let (ours, theirs) = (g.options(player), h.options(player));
                if let Some((&a, &b)) = ours.iter().zip(theirs).find(|(a, b)| a != b) {
                    (g, h) = (a, b);
                    break;
                }
                if ours.len() != theirs.len() {
                    return ours.len().cmp(&theirs.len());
                }
            }
        }
        Ordering::Equal
    }
}

fn rank(nus: &Nus) -> impl Ord {
    (
        !nus.is_number(),
        nus.ups != 0,
        &nus.number,
        nus.ups,
        nus.nimber,
    )
}
