//! How many moves it takes to tell two graphs apart.

use rustc_hash::{FxHashMap, FxHashSet};
use upstar_values::{Dyadic, Form, Game, Player, budget};

use crate::Fraction;

/// How far the trees of play of two graphs are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    /// For this many moves, and no more.
    Moves(u32),
    /// For ever. Two canonical forms are then equal, and two loopy graphs have a common unfolding.
    Complete,
}

/// A class for each vertex of some graphs, such that vertices share one when their trees agree for some moves.
pub struct TreeClasses<'a> {
    forms: &'a [&'a Form],
    /// For each graph and vertex.
    pub classes: Vec<Vec<u32>>,
    count: usize,
}

impl<'a> TreeClasses<'a> {
    /// For no moves, when all look alike.
    pub fn new(forms: &'a [&'a Form]) -> TreeClasses<'a> {
        TreeClasses::marking(forms, &FxHashSet::default())
    }

    /// The same, except that each of the `marked` short games is known at sight.
    pub fn marking(forms: &'a [&'a Form], marked: &FxHashSet<Game>) -> TreeClasses<'a> {
        let marks: FxHashMap<Game, u32> = marked.iter().copied().zip(1..).collect();
        let mark = |form: &Form, vertex| {
            form.short_value(vertex)
                .and_then(|game| marks.get(&game).copied())
                .unwrap_or(0)
        };
        let classes: Vec<Vec<u32>> = forms
            .iter()
            .map(|form| {
                (0..form.vertex_count() as u32)
                    .map(|vertex| mark(form, vertex))
                    .collect()
            })
            .collect();
        TreeClasses {
            forms,
            count: classes.iter().flatten().collect::<FxHashSet<_>>().len(),
            classes,
        }
    }

    /// Looks one move further. Gives `false` if that tells no more vertices apart, and so never will.
    pub fn refine(&mut self) -> bool {
        let mut numbers = FxHashMap::<Vec<u32>, u32>::default();
        let mut signature = Vec::new();
        for (form, classes) in self.forms.iter().zip(&mut self.classes) {
            let refined = (0..form.vertex_count() as u32).map(|vertex| {
                budget::tick();
                signature.clear();
                for player in Player::BOTH {
                    signature.extend(
                        form.options(vertex, player)
                            .iter()
                            .map(|&option| 2 * classes[option as usize] + player as u32),
                    );
                }
                signature.sort_unstable();
                signature.push(classes[vertex as usize]);
                numbers.get(&signature).copied().unwrap_or_else(|| {
                    numbers.insert(signature.clone(), numbers.len() as u32);
                    numbers.len() as u32 - 1
                })
            });
            *classes = refined.collect();
        }
        std::mem::replace(&mut self.count, numbers.len()) < numbers.len()
    }
}

impl Agreement {
    /// It is the same for all unfoldings of the two graphs.
    pub fn between(g: &Form, h: &Form) -> Agreement {
        Agreement::marking(g, h, &FxHashSet::default())
    }

    /// The same, except that reaching one of the `marked` short games, and not in the other tree, is a difference.
    #[doc(hidden)]
    pub fn marking(g: &Form, h: &Form, marked: &FxHashSet<Game>) -> Agreement {
        let forms = [g, h];
        let (mut trees, mut moves) = (TreeClasses::marking(&forms, marked), 0);
        loop {
            let is_finer = trees.refine();
            if trees.classes[0][0] != trees.classes[1][0] {
                return Agreement::Moves(moves);
            } else if !is_finer {
                return Agreement::Complete;
            }
            moves += 1;
        }
    }

    /// Trees that agree for only k moves need an edit at depth k or less. That holds under every reading of wd.
    pub fn least_distance(self) -> Fraction {
        match self {
            Agreement::Moves(moves) => Fraction::from(&Dyadic::new(1, moves as usize)),
            Agreement::Complete => Fraction::default(),
        }
    }
}
