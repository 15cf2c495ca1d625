//! The one hash-consed, append-only store of canonical forms.

use std::hash::BuildHasher;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::section::Section;
use super::{Game, Nus, Side};
use crate::limits::{self, Limit};
use crate::{Dyadic, Player, budget};

const SHARDS: usize = 64;

pub(super) struct Node {
    /// The fields of the two sections, apart so that they pack tightly.
    pub keys: [i64; 2],
    anchors: [Game; 2],
    above: [bool; 2],
    nus: Option<Box<Nus>>,
    /// Set from the start, except for a number + ups + nimber.
    options: OnceLock<Options>,
}

struct Options {
    games: SmallVec<[Game; 4]>,
    left_count: u32,
}

impl Options {
    fn new(sides: &[Side; 2]) -> Options {
        let mut games = SmallVec::with_capacity(sides[0].len() + sides[1].len());
        sides.iter().for_each(|side| games.extend_from_slice(side));
        Options { games, left_count: sides[Player::Left].len() as u32 }
    }

    #[inline]
    fn of(&self, player: Player) -> &[Game] {
        let (left, right) = self.games.split_at(self.left_count as usize);
        [left, right][player]
    }
}

impl Node {
    fn new(sections: [Section; 2], nus: Option<Box<Nus>>, options: OnceLock<Options>) -> Node {
        Node {
            keys: sections.map(|section| section.key),
            anchors: sections.map(|section| section.anchor),
            above: sections.map(|section| section.above),
            nus,
            options,
        }
    }

    #[inline]
    pub fn nus(&self) -> Option<&Nus> {
        self.nus.as_deref()
    }

    #[inline]
    pub fn section(&self, player: Player) -> Section {
        Section { key: self.keys[player], anchor: self.anchors[player], above: self.above[player] }
    }

    #[inline]
    pub fn options(&self, player: Player) -> &[Game] {
        self.options.get().unwrap_or_else(|| self.expand()).of(player)
    }

    #[cold]
    fn expand(&self) -> &Options {
        let sides = self.nus().expect("other nodes are made with their options").options();
        self.options.get_or_init(|| Options::new(&sides))
    }

    fn has_options(&self, sides: &[Side; 2]) -> bool {
        self.nus.is_none() && Player::BOTH.iter().all(|&player| self.options(player) == &sides[player][..])
    }
}

/// A handle beside the low half of its hash, so that probing and growing rarely touch a node.
type Slot = (u32, Game);

struct Store {
    nodes: boxcar::Vec<Node>,
    shards: [Mutex<HashTable<Slot>>; SHARDS],
}

static STORE: LazyLock<Store> = LazyLock::new(|| {
    let store = Store { nodes: boxcar::Vec::new(), shards: std::array::from_fn(|_| Mutex::default()) };
    for (constant, ups, nimber) in [(Game::ZERO, 0, 0), (Game::STAR, 0, 1), (Game::UP, 1, 0)] {
        assert!(store.intern_nus(&Nus::new(Dyadic::ZERO, ups, nimber)) == constant);
    }
    store
});

impl Store {
    fn intern(&self, hash: u64, matches: impl Fn(&Node) -> bool, make: impl Fn(Game) -> Node) -> Game {
        let spread = |tag: u32| u64::from(tag).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let tag = hash as u32;
        let shard = &self.shards[(hash >> 32) as usize % SHARDS];
        let mut table = shard.lock().unwrap_or_else(PoisonError::into_inner);
        let is_wanted = |slot: &Slot| slot.0 == tag && matches(&self.nodes[slot.1.0 as usize]);
        if let Some(&(_, game)) = table.find(spread(tag), is_wanted) {
            return game;
        }
        let index = self.nodes.push_with(|index| make(Game(index as u32)));
        if index >= limits::GAMES {
            drop(table);
            budget::halt(Limit::Games);
        }
        table.insert_unique(spread(tag), (tag, Game(index as u32)), |slot| spread(slot.0));
        Game(index as u32)
    }

    fn intern_nus(&self, nus: &Nus) -> Game {
        let make = |game| {
            let sections = Player::BOTH.map(|player| Section::of_nus(nus, game, player));
            Node::new(sections, Some(Box::new(nus.clone())), OnceLock::new())
        };
        self.intern(FxBuildHasher.hash_one(nus), |node| node.nus() == Some(nus), make)
    }
}

impl Game {
    #[inline]
    pub(super) fn node(self) -> &'static Node {
        &STORE.nodes[self.0 as usize]
    }

    /// The handle of a form that is already canonical, and is not a number + ups + nimber.
    pub(super) fn intern(mut sides: [Side; 2]) -> Game {
        sides.iter_mut().for_each(|side| side.sort_unstable_by(|a, b| a.print_order(*b)));
        Game::intern_sorted(&sides)
    }

    pub(super) fn intern_sorted(sides: &[Side; 2]) -> Game {
        let make = |_| {
            let sections = Player::BOTH.map(|player| {
                Section::of_options(&sides[player], player).expect("only integers lack an option")
            });
            Node::new(sections, None, Options::new(sides).into())
        };
        STORE.intern(FxBuildHasher.hash_one(sides), |node| node.has_options(sides), make)
    }
}

impl From<Nus> for Game {
    fn from(nus: Nus) -> Game {
        budget::tick();
        STORE.intern_nus(&nus)
    }
}
