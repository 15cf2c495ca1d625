//! The genus: the Grundy value, and the misère ones of G, G + \*2, G + \*2 + \*2, … (*Winning Ways*, chapter 13).

use std::fmt;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Misere, mex};
use crate::budget;

/// What decides how a game plays beside nim heaps of 2.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Genus {
    nim_value: u32,
    /// From the last on, each value is the one before xor 2.
    values: Vec<u32>,
    kind: Kind,
    is_tame: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Heap,
    /// It plays as some position of Nim does, if need be by reverting its wild moves.
    Tame,
    /// Likewise, with a Grundy value of 0 or 1 and a larger misère one.
    Restive,
    Wild,
}

impl Genus {
    fn value(&self, twos: usize) -> u32 {
        let last = self.values.len() - 1;
        self.values[twos.min(last)] ^ (2 * (twos.saturating_sub(last) % 2) as u32)
    }

    fn pair(&self) -> [u32; 2] {
        [self.nim_value, self.values[0]]
    }

    /// Whether the game and all its followers have the genus of some position of Nim.
    pub fn is_tame(&self) -> bool {
        self.is_tame
    }

    fn of(game: Misere, known: &mut FxHashMap<Misere, Rc<Genus>>) -> Rc<Genus> {
        if let Some(genus) = known.get(&game) {
            return genus.clone();
        }
        let options: Vec<_> = game
            .options()
            .iter()
            .map(|&option| budget::deeper(|| Genus::of(option, known)))
            .collect();
        let settled = options
            .iter()
            .map(|option| option.values.len())
            .max()
            .unwrap_or(0);
        let mut values = vec![game.misere_nim_value()];
        // Once the options alternate, three values that do are followed by more.
        while values.len() < settled + 3
            || !values
                .windows(2)
                .rev()
                .take(2)
                .all(|two| two[0] ^ two[1] == 2)
        {
            let (twos, last) = (values.len(), values[values.len() - 1]);
            let reached = options
                .iter()
                .map(|option| option.value(twos))
                .chain([last, last ^ 1]);
            values.push(mex(reached.map(u64::from)) as u32);
        }
        while values
            .windows(2)
            .next_back()
            .is_some_and(|two| two[0] ^ two[1] == 2)
        {
            values.pop();
        }
        let [normal, misere] = [game.nim_value(), values[0]];
        let is_nim_pair = normal == misere || normal + misere == 1;
        let is_tame = is_nim_pair && options.iter().all(|option| option.is_tame);
        let reverts = |most: Kind, allowed: &dyn Fn(u32) -> bool| {
            let is_fit =
                |genus: &Genus| genus.kind <= most && genus.pair().into_iter().all(allowed);
            // Adding a heap of 1 to a restive game gives another, which has the first as an option.
            let is_plain = |genus: &Genus| {
                genus.kind <= Kind::Tame
                    || genus.kind <= most && genus.pair() == [normal ^ 1, misere ^ 1]
            };
            let tame = || options.iter().filter(|option| is_plain(option));
            let least = |play: usize| mex(tame().map(|option| option.pair()[play].into())) as u32;
            let is_answered = |wild: &Misere| {
                let replies = || {
                    wild.options()
                        .iter()
                        .map(|reply| &known[reply])
                        .filter(|reply| is_fit(reply))
                };
                replies().any(|reply| reply.pair()[0] == normal)
                    && replies().any(|reply| reply.pair()[1] == misere)
            };
            [least(0), least(1)] == [normal, misere]
                && game
                    .options()
                    .iter()
                    .filter(|option| !is_plain(&known[option]))
                    .all(is_answered)
        };
        let kind = if game.as_heap().is_some() {
            Kind::Heap
        } else if is_nim_pair && reverts(Kind::Tame, &|_| true) {
            Kind::Tame
        } else if normal < 2
            && misere >= 2
            && reverts(Kind::Restive, &|value| value < 2 || value / 2 == misere / 2)
        {
            Kind::Restive
        } else {
            Kind::Wild
        };
        known
            .entry(game)
            .or_insert(Rc::new(Genus {
                nim_value: normal,
                values,
                kind,
                is_tame,
            }))
            .clone()
    }
}

/// `2` for a nim heap, `0^0` if the first misère value implies the rest, and otherwise as in `3^1431`, whose
/// last two digits repeat.
impl fmt::Display for Genus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.nim_value)?;
        let count = match self.kind {
            Kind::Heap => return Ok(()),
            Kind::Tame | Kind::Restive => 1,
            Kind::Wild => self.values.len() + 1,
        };
        let values: Vec<String> = (0..count)
            .map(|twos| self.value(twos).to_string())
            .collect();
        let is_long = values.iter().any(|value| value.len() > 1);
        if is_long {
            write!(f, "^({})", values.join(","))
        } else {
            write!(f, "^{}", values.concat())
        }
    }
}

impl Misere {
    /// Its genus.
    pub fn genus(self) -> Genus {
        (*Genus::of(self, &mut FxHashMap::default())).clone()
    }
}
