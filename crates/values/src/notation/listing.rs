//! A listing names each follower once, so its length follows the game's graph and not its tree.

use rustc_hash::FxHashMap;

use super::{Style, Writer};
use crate::{Game, Player, budget};

/// Listings are stored in files, so every later release must read this version.
pub const HEADER: &str = "/* upstar listing 1 */";

impl Game {
    /// One line of assignments to `_1`, `_2`, … that ends in this game. It has no length limit.
    pub fn to_listing(self) -> String {
        let mut names = FxHashMap::<Game, String>::default();
        let mut listing = HEADER.to_owned();
        let mut assigned = 0;
        for game in self.written_followers() {
            budget::tick();
            budget::reserve_entry(&names);
            let mut text = match game.nus() {
                Some(_) => Writer::new(Style::Text)
                    .write(game, usize::MAX)
                    .expect("there is no limit to pass"),
                None => {
                    let [left, right] = Player::BOTH.map(|player| {
                        game.options(player)
                            .iter()
                            .map(|option| &*names[option])
                            .collect::<Vec<_>>()
                            .join(",")
                    });
                    format!("{{{left}|{right}}}")
                }
            };
            if game == self {
                listing += &format!(" {text}");
            } else if game.nus().is_none() {
                assigned += 1;
                listing += &format!(" _{assigned} := {text};");
                text = format!("_{assigned}");
            }
            names.insert(game, text);
        }
        listing
    }
}
