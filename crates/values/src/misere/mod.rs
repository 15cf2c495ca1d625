//! Impartial games in misère play, where the player who cannot move wins (*On Numbers and Games*, chapter 12).
//!
//! These have their own store. Games that are equal in normal play need not be equal here.

mod genus;
mod notation;

use std::cmp::Ordering;
use std::ops::Add;
use std::sync::{LazyLock, Mutex, PoisonError};

pub use genus::Genus;
use rustc_hash::FxHashMap;

use crate::limits::{self, Limit};
use crate::{Outcome, budget};

/// The misère value of an impartial game: a handle to its simplest form. Equal values are equal handles.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Misere(u32);

struct Node {
    /// Sorted by handle.
    options: Box<[Misere]>,
    birthday: u32,
    /// The normal and the misère Grundy value.
    values: [u32; 2],
    is_heap: bool,
}

static NODES: boxcar::Vec<Node> = boxcar::Vec::new();
static HANDLES: LazyLock<Mutex<FxHashMap<&[Misere], Misere>>> = LazyLock::new(Mutex::default);

/// The least natural number that is not among `values`.
pub fn mex(values: impl IntoIterator<Item = u64>) -> u64 {
    let mut values: Vec<u64> = values.into_iter().collect();
    values.sort_unstable();
    values
        .into_iter()
        .fold(0, |least, value| least + u64::from(value == least))
}

impl Misere {
    /// The value of the game with these options.
    pub fn new(options: impl IntoIterator<Item = Misere>) -> Misere {
        let mut options: Vec<Misere> = options.into_iter().collect();
        options.sort_unstable_by_key(|option| option.0);
        options.dedup();
        Misere::simpler_than(&options).unwrap_or_else(|| Misere::intern(options))
    }

    /// G equals H if it has all of H's options, and each other one has a move back to H.
    /// If H is 0, the first player must also win G.
    fn simpler_than(options: &[Misere]) -> Option<Misere> {
        let has = |options: &[Misere], game: Misere| {
            options
                .binary_search_by_key(&game.0, |option| option.0)
                .is_ok()
        };
        // The youngest option is one of the others, since it has a move to H.
        let youngest = options.iter().max_by_key(|option| option.birthday())?;
        youngest.options().iter().copied().find(|&simpler| {
            simpler.options().iter().all(|&option| has(options, option))
                && options
                    .iter()
                    .all(|&option| has(simpler.options(), option) || has(option.options(), simpler))
                && (simpler.birthday() > 0
                    || options.iter().any(|option| option.misere_nim_value() == 0))
        })
    }

    fn intern(options: Vec<Misere>) -> Misere {
        budget::tick();
        let mut handles = HANDLES.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = handles.get(&options[..]) {
            return known;
        }
        let least = |play: usize| {
            mex(options
                .iter()
                .map(|option| option.node().values[play].into())) as u32
        };
        let birthday = options
            .iter()
            .map(|option| option.birthday() + 1)
            .max()
            .unwrap_or(0);
        let values = [least(0), if options.is_empty() { 1 } else { least(1) }];
        let is_heap = birthday as usize == options.len()
            && options.iter().all(|option| option.node().is_heap);
        let game = Misere(NODES.push(Node {
            options: options.into(),
            birthday,
            values,
            is_heap,
        }) as u32);
        handles.insert(game.options(), game);
        game
    }

    fn node(self) -> &'static Node {
        &NODES[self.0 as usize]
    }

    /// A nim heap.
    pub fn heap(size: u64) -> Misere {
        if size.saturating_mul(size) > limits::GRAPH_EDGES as u64 {
            budget::halt(Limit::GraphEdges);
        }
        let mut smaller = Vec::new();
        for _ in 0..size {
            smaller.push(Misere::new(smaller.clone()));
        }
        Misere::new(smaller)
    }

    /// All the values born by `day`. `None` past day 4.
    pub fn born_by(day: u32) -> Option<Vec<Misere>> {
        let next =
            |older: Vec<Misere>, _| Misere::simplest_sets(&older).map(Misere::intern).collect();
        (day <= 4).then(|| (0..day).fold(vec![Misere::heap(0)], next))
    }

    /// How many values are born by `day`. `None` past day 5.
    pub fn count_born_by(day: u32) -> Option<usize> {
        day.checked_sub(1).map_or(Some(1), |before| {
            Some(Misere::simplest_sets(&Misere::born_by(before)?).count())
        })
    }

    fn simplest_sets(games: &[Misere]) -> impl Iterator<Item = Vec<Misere>> {
        let mut games = games.to_vec();
        games.sort_unstable_by_key(|game| game.0);
        let subset = move |bits: usize| {
            budget::tick();
            games
                .iter()
                .enumerate()
                .filter(|(place, _)| bits >> place & 1 == 1)
                .map(|(_, &game)| game)
                .collect::<Vec<_>>()
        };
        (0..1 << subset(usize::MAX).len())
            .map(subset)
            .filter(|options| Misere::simpler_than(options).is_none())
    }

    /// The options of the simplest form, in no fixed order.
    pub fn options(self) -> &'static [Misere] {
        &self.node().options
    }

    /// The longest run of moves in the simplest form.
    pub fn birthday(self) -> u32 {
        self.node().birthday
    }

    /// The size of the nim heap that this equals, if any.
    pub fn as_heap(self) -> Option<u32> {
        self.node().is_heap.then(|| self.birthday())
    }

    /// The Grundy value in normal play.
    pub fn nim_value(self) -> u32 {
        self.node().values[0]
    }

    /// The n for which the second player wins this game plus a heap of n.
    pub fn misere_nim_value(self) -> u32 {
        self.node().values[1]
    }

    /// Who wins in misère play.
    pub fn outcome(self) -> Outcome {
        if self.misere_nim_value() == 0 {
            Outcome::P
        } else {
            Outcome::N
        }
    }

    /// The options, in print order.
    pub fn sorted_options(self) -> Vec<Misere> {
        let mut options = self.options().to_vec();
        options.sort_unstable_by(|a, b| b.print_order(*a));
        options
    }

    /// A total order that depends on structure alone, oldest first.
    pub fn print_order(self, other: Misere) -> Ordering {
        let rank = |game: Misere| (game.birthday(), !game.node().is_heap, game.options().len());
        rank(self).cmp(&rank(other)).then_with(|| {
            // The greatest option that only one of them has decides.
            let own = |a: Misere, b: Misere| {
                let own = a
                    .options()
                    .iter()
                    .copied()
                    .filter(|option| !b.options().contains(option));
                own.max_by(|a, b| budget::deeper(|| a.print_order(*b)))
            };
            own(self, other)
                .zip(own(other, self))
                .map_or(Ordering::Equal, |(a, b)| {
                    budget::deeper(|| a.print_order(b))
                })
        })
    }

    /// The sum, where `known` holds the sums of followers found so far.
    pub fn plus(self, other: Misere, known: &mut FxHashMap<(Misere, Misere), Misere>) -> Misere {
        let (g, h) = if self.0 <= other.0 {
            (self, other)
        } else {
            (other, self)
        };
        if g.birthday() == 0 {
            return h;
        } else if let Some(&sum) = known.get(&(g, h)) {
            return sum;
        }
        let moves = g
            .options()
            .iter()
            .map(|&option| (option, h))
            .chain(h.options().iter().map(|&option| (g, option)));
        let sum = Misere::new(moves.map(|(g, h)| budget::deeper(|| g.plus(h, known))));
        budget::reserve_entry(known);
        known.insert((g, h), sum);
        sum
    }
}

impl Add for Misere {
    type Output = Misere;

    fn add(self, other: Misere) -> Misere {
        self.plus(other, &mut FxHashMap::default())
    }
}
