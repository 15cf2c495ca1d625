//! Sidling (*Winning Ways*, chapter 11).
//!
//! Put a guess in place of every vertex that reaches a cycle, work out each vertex again from the
//! guesses for its options, and repeat. From on the guesses fall, and stay at or above the onside.
//! From off they rise, and stay at or below the offside.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Form, Loopy};
use crate::budget;
use crate::player::Player;

/// The successive guesses for a graph's first vertex. It ends once no vertex changes.
pub struct Sidling<'a> {
    form: &'a Form,
    /// The distinct guesses so far.
    values: Vec<Loopy>,
    /// The place in `values` of each guess, by its graphs.
    places: FxHashMap<[Arc<Form>; 2], usize>,
    /// The place of each vertex's guess. Short vertices that no loopy one moves to have none.
    guesses: Vec<Option<usize>>,
    is_settled: bool,
}

impl<'a> Sidling<'a> {
    /// Starts with `start` at every vertex of `form` that reaches a cycle.
    pub fn new(form: &'a Form, start: &Loopy) -> Sidling<'a> {
        let mut sidling = Sidling {
            form,
            values: Vec::new(),
            places: FxHashMap::default(),
            guesses: vec![None; form.vertex_count()],
            is_settled: false,
        };
        let start = sidling.place(start);
        for vertex in form.loopy_vertices() {
            for player in Player::BOTH {
                for &option in form.options(vertex, player) {
                    sidling.make_first_guess(option, start);
                }
            }
        }
        sidling.make_first_guess(0, start);
        sidling
    }

    /// A short vertex is guessed to be itself, and any other to be the value at the place `start`.
    fn make_first_guess(&mut self, vertex: u32, start: usize) {
        let place = match self.form.short_value(vertex) {
            Some(game) => self.place(&game.into()),
            None => start,
        };
        self.guesses[vertex as usize] = Some(place);
    }

    /// The place of the value of `game`, which is added if it is new.
    fn place(&mut self, game: &Loopy) -> usize {
        let game = game.reduced();
        if let Some(&place) = self.places.get(&game.0.forms) {
            return place;
        }
        let place = self.values.len();
        self.places.insert(game.0.forms.clone(), place);
        self.values.push(game);
        place
    }

    /// The place of the game whose options are the values at the places `options`.
    fn place_of_options(&mut self, options: &[Vec<usize>; 2]) -> usize {
        let [left, right] =
            Player::each(|player| options[player].iter().map(|&place| &self.values[place]));
        let game = Loopy::from_options(left, right);
        self.place(&game)
    }
}

impl Iterator for Sidling<'_> {
    type Item = Loopy;

    fn next(&mut self) -> Option<Loopy> {
        if self.is_settled {
            return None;
        }
        let form = self.form;
        let mut next = self.guesses.clone();
        // Vertices whose options have the same guesses are worked out only once.
        let mut by_options = FxHashMap::<[Vec<usize>; 2], usize>::default();
        for vertex in form.loopy_vertices() {
            budget::tick();
            let options = Player::each(|player| {
                let side = form.options(vertex, player).iter();
                side.filter_map(|&option| self.guesses[option as usize])
                    .collect()
            });
            let entry = by_options.entry(options);
            let place = *entry.or_insert_with_key(|options| self.place_of_options(options));
            next[vertex as usize] = Some(place);
        }
        self.is_settled = next == self.guesses;
        self.guesses = next;
        Some(self.values[self.guesses[0]?].clone())
    }
}

#[cfg(test)]
mod tests {
    use super::super::samples::named;
    use super::*;
    use crate::dyadic::Dyadic;
    use crate::short::Game;

    #[test]
    fn over_sidles_down_through_the_powers_of_a_half() {
        let over = named("over");
        let mut terms = Sidling::new(over.form().unwrap(), &Loopy::on());
        for exponent in 0..5 {
            let expected = Game::from(Dyadic::new(1, exponent));
            assert_eq!(terms.next().unwrap().as_short(), Some(expected));
        }
    }
}
