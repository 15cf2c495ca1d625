//! A listing names each follower once, so its length follows the game's graph and not its tree.

use rustc_hash::FxHashMap;

use super::{Style, Writer};
use crate::budget;
use crate::loopy::{Form, Loopy};
use crate::player::Player;
use crate::short::Game;

/// Listings are stored in files, so every later release must read this version.
pub const HEADER: &str = "/* upstar listing 1 */";

/// The text of a number + ups + nimber, however long it is.
fn nus_text(game: Game) -> String {
    let text = Writer::new(Style::Text).write(game, usize::MAX);
    text.expect("there is no limit to pass")
}

/// The game in braces, with each option called by its name in `names`.
fn braced_names(game: Game, names: &FxHashMap<Game, String>) -> String {
    let [left, right] = Player::each(|player| {
        let side: Vec<&str> = game
            .options(player)
            .iter()
            .map(|option| &*names[option])
            .collect();
        side.join(",")
    });
    format!("{{{left}|{right}}}")
}

impl Game {
    /// One line of assignments to `_1`, `_2`, … that ends in this game. It has no length limit.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Game;
    /// let listing = Game::integer(2).tiny().to_listing();
    /// assert_eq!(listing, "/* upstar listing 1 */ _1 := {0|-2}; {0|_1}");
    /// ```
    pub fn to_listing(self) -> String {
        let mut names = FxHashMap::<Game, String>::default();
        let mut listing = HEADER.to_owned();
        let mut assigned = 0;
        for game in self.written_followers() {
            budget::tick();
            budget::reserve_entry(&names);
            let is_nus = game.nus().is_some();
            let text = if is_nus {
                nus_text(game)
            } else {
                braced_names(game, &names)
            };
            if game == self {
                listing += &format!(" {text}");
            } else if is_nus {
                names.insert(game, text);
            } else {
                assigned += 1;
                listing += &format!(" _{assigned} := {text};");
                names.insert(game, format!("_{assigned}"));
            }
        }
        listing
    }
}

impl Loopy {
    /// One line in which each vertex of each side is written once. It has no length limit.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Loopy;
    /// assert_eq!(Loopy::on().to_listing(), "/* upstar listing 1 */ _0{_0|}");
    /// ```
    pub fn to_listing(&self) -> String {
        let [on, off] = Player::each(|player| self.side_form(player));
        if on == off {
            return format!("{HEADER} {}", on.listed());
        }
        let onside = on.as_side(on.listed(), Style::Text);
        let offside = off.as_side(off.listed(), Style::Text);
        format!("{HEADER} {onside} & {offside}")
    }
}

impl Form {
    /// A label stays in force to the end of the outermost braces, so each vertex is defined once.
    fn listed(&self) -> String {
        let mut text = String::new();
        let mut is_defined = vec![false; self.vertex_count()];
        self.list_vertex(0, &mut is_defined, &mut text);
        text
    }

    fn list_vertex(&self, vertex: u32, is_defined: &mut [bool], text: &mut String) {
        if let Some(game) = self.short_value(vertex)
            && game.nus().is_some()
        {
            *text += &nus_text(game);
            return;
        }
        *text += &format!("_{vertex}");
        if is_defined[vertex as usize] {
            return;
        }
        is_defined[vertex as usize] = true;
        for player in Player::BOTH {
            text.push(['{', '|'][player]);
            for (index, &option) in self.options(vertex, player).iter().enumerate() {
                if index > 0 {
                    text.push(',');
                }
                budget::deeper(|| self.list_vertex(option, is_defined, text));
            }
        }
        text.push('}');
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_has_a_few_bytes_for_each_follower() {
        let game: Game = (0..8).map(|size| Game::integer(10 + size).switch()).sum();
        let listing = game.to_listing();
        assert!(listing.len() < 30 * game.written_followers().len());
    }

    #[test]
    fn a_side_that_is_a_sum_is_listed_in_parentheses() {
        let onside = Loopy::from(Game::integer(1) + Game::nimber(2));
        let game = Loopy::with_sides(&onside, &Game::ZERO.into()).unwrap();
        assert_eq!(game.to_listing(), format!("{HEADER} (1+*2) & 0"));
    }
}
