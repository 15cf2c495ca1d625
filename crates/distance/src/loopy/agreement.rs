//! How many moves it takes to tell two graphs apart.
//!
//! All vertices *agree* for 0 moves. Two agree for k + 1 moves when each player's options from the
//! one can be paired, one to one, with that player's options from the other, so that partners
//! agree for k moves. Then their trees of play are isomorphic down to that depth. The classes are
//! found by colour refinement.

use rustc_hash::{FxHashMap, FxHashSet};
use upstar_values::{Dyadic, Form, Game, Player, budget};

use crate::exact::Fraction;
use crate::graph::{SOURCE, Side};

/// How far the trees of play of two graphs are the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Agreement {
    /// They are the same for this many moves, and no more.
    Moves(u32),
    /// They are the same for ever. Two canonical forms are then equal, and two loopy graphs have
    /// a common unfolding.
    Complete,
}

/// A class for each vertex of some graphs. Vertices share one when their trees agree for as many
/// moves as there have been refinements.
pub struct TreeClasses<'a> {
    forms: &'a [&'a Form],
    /// The class of each vertex of each graph.
    pub classes: Vec<Vec<u32>>,
    /// The number of classes.
    count: usize,
}

impl<'a> TreeClasses<'a> {
    /// The classes for no moves, when all vertices look alike.
    pub fn new(forms: &'a [&'a Form]) -> TreeClasses<'a> {
        TreeClasses::marking(forms, &FxHashSet::default())
    }

    /// The classes for no moves, when each of the `marked` short games is known at sight.
    pub fn marking(forms: &'a [&'a Form], marked: &FxHashSet<Game>) -> TreeClasses<'a> {
        let marks: FxHashMap<Game, u32> = marked.iter().copied().zip(1..).collect();
        let mut classes: Vec<Vec<u32>> = Vec::new();
        for form in forms {
            let mark = |vertex| marks.get(&form.short_value(vertex)?).copied();
            let vertices = 0..form.vertex_count() as u32;
            classes.push(vertices.map(|vertex| mark(vertex).unwrap_or(0)).collect());
        }
        let distinct: FxHashSet<u32> = classes.iter().flatten().copied().collect();
        TreeClasses {
            forms,
            classes,
            count: distinct.len(),
        }
    }

    /// Looks one move further. Gives `false` if that tells no more vertices apart, and so never
    /// will.
    pub fn refine(&mut self) -> bool {
        // A vertex's signature lists the colours and classes of its options, and its own class.
        let mut numbers = FxHashMap::<Vec<u32>, u32>::default();
        let mut signature = Vec::new();
        for (form, classes) in self.forms.iter().zip(&mut self.classes) {
            let mut refined = Vec::with_capacity(form.vertex_count());
            for vertex in 0..form.vertex_count() as u32 {
                budget::tick();
                signature.clear();
                for player in Player::BOTH {
                    let label = |&option: &u32| 2 * classes[option as usize] + player as u32;
                    signature.extend(form.options(vertex, player).iter().map(label));
                }
                signature.sort_unstable();
                signature.push(classes[vertex as usize]);
                if let Some(&class) = numbers.get(&signature) {
                    refined.push(class);
                } else {
                    let class = numbers.len() as u32;
                    numbers.insert(signature.clone(), class);
                    refined.push(class);
                }
            }
            *classes = refined;
        }
        let is_finer = numbers.len() > self.count;
        self.count = numbers.len();
        is_finer
    }
}

impl Agreement {
    /// The agreement of the two sources. It is the same for all unfoldings of the two graphs.
    pub fn between(g: &Form, h: &Form) -> Agreement {
        Agreement::marking(g, h, &FxHashSet::default())
    }

    /// As [`Agreement::between`], except that it is a difference to reach one of the `marked`
    /// short games in one tree and not in the other.
    #[doc(hidden)]
    pub fn marking(g: &Form, h: &Form, marked: &FxHashSet<Game>) -> Agreement {
        let forms = [g, h];
        let mut trees = TreeClasses::marking(&forms, marked);
        let mut moves = 0;
        loop {
            let is_finer = trees.refine();
            let class = |side: Side| trees.classes[side as usize][SOURCE as usize];
            if class(Side::First) != class(Side::Second) {
                return Agreement::Moves(moves);
            }
            if !is_finer {
                return Agreement::Complete;
            }
            moves += 1;
        }
    }

    /// Trees that agree for only k moves need an edit at depth k or less. So this is a lower bound
    /// under every reading of wd.
    pub fn least_distance(self) -> Fraction {
        match self {
            Agreement::Moves(moves) => Fraction::from(&Dyadic::new(1, moves as usize)),
            Agreement::Complete => Fraction::default(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graph::samples::on;

    #[test]
    fn an_integer_agrees_with_on_until_its_moves_run_out() {
        for n in 0..6 {
            let integer = Form::from(Game::integer(n.into()));
            assert_eq!(Agreement::between(&integer, &on()), Agreement::Moves(n));
            assert_eq!(Agreement::between(&integer, &integer), Agreement::Complete);
        }
    }
}
