//! Games as written, for the operations that depend on more than a value.

mod products;
mod simplification;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;
pub use simplification::Simplification;

use crate::{Game, Misere, Outcome, Player, budget};

/// A short game with all the options that it was given. Two are equal if they were made by the same call.
#[derive(Clone)]
pub enum Literal {
    /// A canonical form.
    Canonical(Game),
    /// Any options.
    Written(Arc<Sides>),
}

/// Left's options and Right's.
pub struct Sides([Vec<Literal>; 2]);

impl Drop for Sides {
    fn drop(&mut self) {
        budget::with_stack(|| self.0.iter_mut().for_each(Vec::clear));
    }
}

impl Literal {
    /// The form with these options.
    pub fn new(sides: [Vec<Literal>; 2]) -> Literal {
        Literal::Written(Arc::new(Sides(sides)))
    }

    fn options(&self, player: Player) -> Vec<Literal> {
        match self {
            Literal::Canonical(game) => game
                .options(player)
                .iter()
                .copied()
                .map(Literal::Canonical)
                .collect(),
            Literal::Written(sides) => sides.0[player].clone(),
        }
    }

    fn identity(&self) -> Result<Game, *const Sides> {
        match self {
            Literal::Canonical(game) => Ok(*game),
            Literal::Written(sides) => Err(Arc::as_ptr(sides)),
        }
    }

    /// What `combine` makes of its results for the two players' options, once for each follower.
    fn fold<T: Clone>(
        &self,
        combine: &impl Fn([Vec<T>; 2]) -> T,
        known: &mut FxHashMap<Literal, T>,
    ) -> T {
        if let Some(result) = known.get(self) {
            return result.clone();
        }
        let sides = Player::each(|player| {
            self.options(player)
                .iter()
                .map(|option| budget::deeper(|| option.fold(combine, known)))
                .collect()
        });
        budget::reserve_entry(known);
        known.entry(self.clone()).or_insert(combine(sides)).clone()
    }

    /// Who wins if the player who cannot move wins.
    pub fn misere_outcome(&self) -> Outcome {
        let wins_first = |sides: [Vec<[bool; 2]>; 2]| {
            Player::each(|player| {
                sides[player].is_empty()
                    || sides[player].iter().any(|wins| !wins[player.opponent()])
            })
        };
        Outcome::of_first_movers(self.fold(&wins_first, &mut FxHashMap::default()))
    }

    /// Its misère value, if in every follower the players have moves to the same misère values.
    pub fn misere_value(&self) -> Option<Misere> {
        let combine = |sides: [Vec<Option<Misere>>; 2]| {
            let [left, right] = sides.map(|side| {
                side.into_iter()
                    .collect::<Option<rustc_hash::FxHashSet<_>>>()
            });
            left.filter(|left| Some(left) == right.as_ref())
                .map(Misere::new)
        };
        self.fold(&combine, &mut FxHashMap::default())
    }
}

impl PartialEq for Literal {
    fn eq(&self, other: &Literal) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Literal {}

impl Hash for Literal {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
