//! Sidling: put a guess in place of every vertex that reaches a cycle, and work out the vertices again.
//!
//! From on the guesses fall and stay at or above the onside. From off they rise and stay at or below the offside.

use rustc_hash::FxHashMap;

use super::{Form, Loopy};
use crate::{Player, budget};

/// The successive guesses for a graph's first vertex. It ends once no vertex changes.
pub struct Sidling<'a> {
    form: &'a Form,
    /// The distinct guesses so far, and each one's place by its graphs.
    values: Vec<Loopy>,
    places: FxHashMap<[std::sync::Arc<Form>; 2], usize>,
    /// The place of each vertex's guess. Short vertices that no loopy one moves to have none.
    guesses: Vec<Option<usize>>,
    is_settled: bool,
}

impl<'a> Sidling<'a> {
    /// Starts with `start` at every vertex of `form` that reaches a cycle.
    pub fn new(form: &'a Form, start: &Loopy) -> Sidling<'a> {
        let guesses = vec![None; form.vertex_count()];
        let mut sidling = Sidling {
            form,
            values: Vec::new(),
            places: FxHashMap::default(),
            guesses,
            is_settled: false,
        };
        let start = sidling.place(start);
        let options = sidling
            .loopy_vertices()
            .flat_map(|vertex| Player::BOTH.map(|player| form.options(vertex, player)))
            .flatten();
        for &vertex in options.chain(&[0]) {
            sidling.guesses[vertex as usize] = Some(
                form.short_value(vertex)
                    .map_or(start, |game| sidling.place(&game.into())),
            );
        }
        sidling
    }

    fn loopy_vertices(&self) -> impl Iterator<Item = u32> + use<'a> {
        let form = self.form;
        (0..form.vertex_count() as u32).filter(move |&vertex| form.short_value(vertex).is_none())
    }

    fn place(&mut self, game: &Loopy) -> usize {
        let game = game.reduced();
        *self.places.entry(game.0.forms.clone()).or_insert_with(|| {
            self.values.push(game);
            self.values.len() - 1
        })
    }
}

impl Iterator for Sidling<'_> {
    type Item = Loopy;

    fn next(&mut self) -> Option<Loopy> {
        if self.is_settled {
            return None;
        }
        let mut next = self.guesses.clone();
        let mut by_options = FxHashMap::<[Vec<usize>; 2], usize>::default();
        for vertex in self.loopy_vertices() {
            budget::tick();
            let options = Player::each(|player| {
                self.form
                    .options(vertex, player)
                    .iter()
                    .filter_map(|&option| self.guesses[option as usize])
                    .collect()
            });
            next[vertex as usize] =
                Some(*by_options.entry(options).or_insert_with_key(|options| {
                    let [left, right] = options
                        .each_ref()
                        .map(|side| side.iter().map(|&place| &self.values[place]));
                    let game = Loopy::from_options(left, right);
                    self.place(&game)
                }));
        }
        self.is_settled = next == self.guesses;
        self.guesses = next;
        self.guesses[0].map(|place| self.values[place].clone())
    }
}
