//! Games and distances straight from their definitions, with no simplification and no pruning.

use std::collections::HashMap;

use fastrand::Rng;
use upstar::{Dyadic, Game, Graph, Metric, Player};

/// Forms as written. A form is its place in the list.
#[derive(Default)]
pub struct Forms {
    sides: Vec<[Vec<usize>; 2]>,
    places: HashMap<[Vec<usize>; 2], usize>,
    order: HashMap<(usize, usize), bool>,
    sums: HashMap<(usize, usize), usize>,
    misere_wins: HashMap<(usize, usize), bool>,
}

impl Forms {
    pub fn make(&mut self, sides: [Vec<usize>; 2]) -> usize {
        *self.places.entry(sides.clone()).or_insert_with(|| {
            self.sides.push(sides);
            self.sides.len() - 1
        })
    }

    fn map(
        &mut self,
        form: usize,
        mut change: impl FnMut(&mut Forms, usize) -> usize,
    ) -> [Vec<usize>; 2] {
        self.sides[form].clone().map(|side| {
            side.into_iter()
                .map(|option| change(self, option))
                .collect()
        })
    }

    pub fn random(&mut self, rng: &mut Rng, height: u32) -> usize {
        let most = if height == 0 { 0 } else { 2 };
        let sides = [(); 2].map(|()| {
            (0..rng.usize(..=most))
                .map(|_| self.random(rng, height - 1))
                .collect()
        });
        self.make(sides)
    }

    pub fn canonical_form_of(&mut self, game: Game) -> usize {
        let sides = Player::BOTH.map(|player| {
            game.options(player)
                .iter()
                .map(|&option| self.canonical_form_of(option))
                .collect()
        });
        self.make(sides)
    }

    pub fn value(&self, form: usize) -> Game {
        let [left, right] = self.sides[form]
            .each_ref()
            .map(|side| side.iter().map(|&option| self.value(option)));
        Game::new(left, right)
    }

    pub fn at_most(&mut self, g: usize, h: usize) -> bool {
        if let Some(&known) = self.order.get(&(g, h)) {
            return known;
        }
        let answer = !self.sides[g][0]
            .clone()
            .into_iter()
            .any(|option| self.at_most(h, option))
            && !self.sides[h][1]
                .clone()
                .into_iter()
                .any(|option| self.at_most(option, g));
        self.order.insert((g, h), answer);
        answer
    }

    pub fn equals(&mut self, form: usize, game: Game) -> bool {
        let other = self.canonical_form_of(game);
        self.at_most(form, other) && self.at_most(other, form)
    }

    pub fn negative(&mut self, form: usize) -> usize {
        let [left, right] = self.map(form, Forms::negative);
        self.make([right, left])
    }

    pub fn sum(&mut self, g: usize, h: usize) -> usize {
        if let Some(&known) = self.sums.get(&(g, h)) {
            return known;
        }
        let (in_g, in_h) = (
            self.map(g, |forms, option| forms.sum(option, h)),
            self.map(h, |forms, option| forms.sum(g, option)),
        );
        let sum = self.make([0, 1].map(|side| [&in_g[side][..], &in_h[side]].concat()));
        self.sums.insert((g, h), sum);
        sum
    }

    pub fn ordinal_sum(&mut self, base: usize, top: usize) -> usize {
        let in_top = self.map(top, |forms, option| forms.ordinal_sum(base, option));
        self.make([0, 1].map(|side| [&self.sides[base][side][..], &in_top[side]].concat()))
    }

    /// The game in which a player moves in both, or with `is_selective` also in just one.
    pub fn simultaneous_sum(&mut self, g: usize, h: usize, is_selective: bool) -> usize {
        let sides = [0, 1].map(|side| {
            let choices = |form: usize| {
                [
                    &self.sides[form][side][..],
                    &[form][..usize::from(is_selective)],
                ]
                .concat()
            };
            let (ours, theirs) = (choices(g), choices(h));
            let moves = ours
                .iter()
                .flat_map(|&a| theirs.iter().map(move |&b| (a, b)));
            moves
                .filter(|&pair| pair != (g, h))
                .map(|(a, b)| self.simultaneous_sum(a, b, is_selective))
                .collect()
        });
        self.make(sides)
    }

    /// The value of Conway's product.
    pub fn product(&self, g: usize, h: usize) -> Game {
        let mut sides = [Vec::new(), Vec::new()];
        for (ours, theirs) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            for &a in &self.sides[g][ours] {
                for &b in &self.sides[h][theirs] {
                    sides[ours ^ theirs]
                        .push(self.product(a, h) + self.product(g, b) - self.product(a, b));
                }
            }
        }
        let [left, right] = sides;
        Game::new(left, right)
    }

    fn wins_misere(&mut self, form: usize, side: usize) -> bool {
        if let Some(&known) = self.misere_wins.get(&(form, side)) {
            return known;
        }
        let options = self.sides[form][side].clone();
        let wins = options.is_empty()
            || options
                .into_iter()
                .any(|option| !self.wins_misere(option, 1 - side));
        self.misere_wins.insert((form, side), wins);
        wins
    }

    pub fn misere_outcome(&mut self, form: usize) -> &'static str {
        match [0, 1].map(|side| self.wins_misere(form, side)) {
            [true, true] => "N",
            [true, false] => "L",
            [false, true] => "R",
            [false, false] => "P",
        }
    }

    /// The form with `quote` around each pair of braces.
    pub fn text(&self, form: usize, quote: &str) -> String {
        let [left, right] = self.sides[form].each_ref().map(|side| {
            side.iter()
                .map(|&option| self.text(option, quote))
                .collect::<Vec<_>>()
                .join(",")
        });
        format!("{quote}{{{left}|{right}}}{quote}")
    }

    /// Whether no option of the form is dominated or reversible.
    pub fn is_simplest(&mut self, form: usize) -> bool {
        [0, 1].into_iter().all(|side| {
            let options = self.sides[form][side].clone();
            options.iter().all(|&option| {
                let replies = self.sides[option][1 - side].clone();
                let mut no_better = |a, b| {
                    if side == 0 {
                        self.at_most(a, b)
                    } else {
                        self.at_most(b, a)
                    }
                };
                !options
                    .iter()
                    .any(|&other| other != option && no_better(option, other))
                    && !replies.into_iter().any(|reply| no_better(reply, form))
            })
        })
    }
}

/// The least cost over every alignment. Depths must be under 100.
pub fn distance(g: &Graph, h: &Graph, metric: Metric) -> Dyadic {
    fn most_saved(g: &Graph, h: &Graph, metric: Metric, partners: &mut Vec<Option<u32>>) -> i128 {
        if partners.len() == g.vertex_count() {
            let savings = g.edges().iter().filter_map(|edge| {
                let (tail, head) = (partners[edge.tail as usize]?, partners[edge.head as usize]?);
                h.edges()
                    .binary_search(&upstar::Edge {
                        tail,
                        head,
                        ..*edge
                    })
                    .ok()?;
                let (ours, theirs) = (weight(g, edge.tail), weight(h, tail));
                Some(if metric == Metric::Wd {
                    ours + theirs
                } else {
                    2 * ours.min(theirs)
                })
            });
            return savings.sum();
        }
        let mut most = 0;
        for partner in (1..h.vertex_count() as u32).map(Some).chain([None]) {
            if partner.is_none() || !partners.contains(&partner) {
                partners.push(partner);
                most = most.max(most_saved(g, h, metric, partners));
                partners.pop();
            }
        }
        most
    }
    fn weight(graph: &Graph, tail: u32) -> i128 {
        1 << (100 - graph.depth(tail))
    }
    let total: i128 = [g, h]
        .iter()
        .flat_map(|graph| graph.edges().iter().map(|edge| weight(graph, edge.tail)))
        .sum();
    Dyadic::new(total - most_saved(g, h, metric, &mut vec![Some(0)]), 100)
}
