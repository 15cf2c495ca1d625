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

const SHARDS: usize = 32;

pub(super) struct Node {
    /// The fields of the two sections, apart so that they pack tightly.
    pub keys: [i64; 2],
    anchors: [Game; 2],
    above: [bool; 2],
    shape: Shape,
}

enum Shape {
    /// Left's options, then Right's.
    Options { games: Games, left_count: u32 },
    /// Its options are made when they are first asked for.
    Nus(Box<(Nus, OnceLock<Shape>)>),
}

type Games = SmallVec<[Game; 4]>;

impl Shape {
    #[inline]
    fn of_options(sides: &[Side; 2]) -> Shape {
        let mut games = Games::with_capacity(sides[0].len() + sides[1].len());
        sides.iter().flatten().for_each(|&game| games.push(game));
        Shape::Options {
            games,
            left_count: sides[Player::Left].len() as u32,
        }
    }

    #[inline]
    fn options(&self, player: Player) -> &[Game] {
        let Shape::Options { games, left_count } = self else {
            return self.expanded_options(player);
        };
        let (left, right) = games.split_at(*left_count as usize);
        [left, right][player]
    }

    fn expanded_options(&self, player: Player) -> &[Game] {
        let Shape::Nus(lazy) = self else {
            return self.options(player);
        };
        // Made outside the lock, since the work may be stopped.
        let expanded = lazy.1.get().unwrap_or_else(|| {
            let shape = Shape::of_options(&lazy.0.options());
            lazy.1.get_or_init(|| shape)
        });
        expanded.options(player)
    }
}

impl Node {
    #[inline]
    fn new([left, right]: [Section; 2], shape: Shape) -> Node {
        Node {
            keys: [left.key, right.key],
            anchors: [left.anchor, right.anchor],
            above: [left.above, right.above],
            shape,
        }
    }

    #[inline]
    pub fn nus(&self) -> Option<&Nus> {
        if let Shape::Nus(lazy) = &self.shape {
            Some(&lazy.0)
        } else {
            None
        }
    }

    #[inline]
    pub fn section(&self, player: Player) -> Section {
        Section {
            key: self.keys[player],
            anchor: self.anchors[player],
            above: self.above[player],
        }
    }

    #[inline]
    pub fn options(&self, player: Player) -> &[Game] {
        self.shape.options(player)
    }

    /// The options, unless they have yet to be made.
    #[inline]
    pub fn known_options(&self, player: Player) -> Option<&[Game]> {
        match &self.shape {
            Shape::Nus(lazy) => Some(lazy.1.get()?.options(player)),
            shape => Some(shape.options(player)),
        }
    }

    fn has_options(&self, sides: &[Side; 2]) -> bool {
        self.nus().is_none()
            && Player::BOTH
                .iter()
                .all(|&player| self.options(player) == &sides[player][..])
    }
}

/// A handle beside the low half of its hash, so that probing and growing rarely touch a node.
type Slot = (u32, Game);

struct Store {
    nodes: boxcar::Vec<Node>,
    shards: [Mutex<HashTable<Slot>>; SHARDS],
}

static STORE: LazyLock<Store> = LazyLock::new(|| {
    let store = Store {
        nodes: boxcar::Vec::new(),
        shards: std::array::from_fn(|_| Mutex::default()),
    };
    for (constant, ups, nimber) in [(Game::ZERO, 0, 0), (Game::STAR, 0, 1), (Game::UP, 1, 0)] {
        assert!(store.intern_nus(&Nus::new(Dyadic::ZERO, ups, nimber)) == constant);
    }
    store
});

impl Store {
    fn intern(
        &self,
        hash: u64,
        matches: impl Fn(&Node) -> bool,
        make: impl Fn(Game) -> Node,
    ) -> Game {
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
        table.insert_unique(spread(tag), (tag, Game(index as u32)), |slot| {
            spread(slot.0)
        });
        Game(index as u32)
    }

    fn intern_nus(&self, nus: &Nus) -> Game {
        let make = |game| {
            let sections = Player::each(|player| Section::of_nus(nus, game, player));
            Node::new(
                sections,
                Shape::Nus(Box::new((nus.clone(), OnceLock::new()))),
            )
        };
        self.intern(
            FxBuildHasher.hash_one(nus),
            |node| node.nus() == Some(nus),
            make,
        )
    }
}

impl Game {
    #[inline]
    pub(super) fn node(self) -> &'static Node {
        &STORE.nodes[self.0 as usize]
    }

    /// The handle of a form that is already canonical, and is not a number + ups + nimber.
    pub(super) fn intern(mut sides: [Side; 2]) -> Game {
        sides
            .iter_mut()
            .for_each(|side| side.sort_unstable_by(|a, b| a.print_order(*b)));
        Game::intern_sorted(&sides)
    }

    pub(super) fn intern_sorted(sides: &[Side; 2]) -> Game {
        let make = |_| {
            let sections = Player::each(|player| {
                Section::of_options(&sides[player], player).expect("only integers lack an option")
            });
            Node::new(sections, Shape::of_options(sides))
        };
        STORE.intern(
            FxBuildHasher.hash_one(sides),
            |node| node.has_options(sides),
            make,
        )
    }
}

impl From<Nus> for Game {
    fn from(nus: Nus) -> Game {
        budget::tick();
        STORE.intern_nus(&nus)
    }
}
