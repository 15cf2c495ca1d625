//! The one hash-consed, append-only store of canonical forms.
//!
//! A form is stored once, so two games are equal exactly when their handles are.

use std::hash::BuildHasher;
use std::sync::{LazyLock, Mutex, OnceLock, PoisonError};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::section::Section;
use super::{Game, Nus, Side};
use crate::budget;
use crate::dyadic::Dyadic;
use crate::limits::{self, Limit};
use crate::player::Player::{self, Left, Right};

/// The table of handles has this many parts, each with its own lock.
const SHARDS: usize = 32;

/// A canonical form, with its Left and Right sections.
pub(super) struct Node {
    /// The fields of the two sections are kept apart, so that they pack tightly.
    pub keys: [i64; 2],
    anchors: [Game; 2],
    above: [bool; 2],
    shape: Shape,
}

enum Shape {
    /// Left's options come first, and then Right's.
    Options {
        games: Games,
        left_count: u32,
    },
    Nus(Box<LazyNus>),
}

/// A number + ups + nimber, whose options are made when they are first asked for.
struct LazyNus {
    nus: Nus,
    expanded: OnceLock<Shape>,
}

type Games = SmallVec<[Game; 4]>;

impl Shape {
    #[inline]
    fn of_options(sides: &[Side; 2]) -> Shape {
        let mut games = Games::with_capacity(sides[Left].len() + sides[Right].len());
        for side in sides {
            for &game in side {
                games.push(game);
            }
        }
        Shape::Options {
            games,
            left_count: sides[Left].len() as u32,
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
        if let Some(expanded) = lazy.expanded.get() {
            return expanded.options(player);
        }
        // The options are made outside the lock, since the work may be stopped.
        let shape = Shape::of_options(&lazy.nus.options());
        lazy.expanded.get_or_init(|| shape).options(player)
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
            Some(&lazy.nus)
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
            Shape::Nus(lazy) => Some(lazy.expanded.get()?.options(player)),
            shape => Some(shape.options(player)),
        }
    }

    fn has_options(&self, sides: &[Side; 2]) -> bool {
        self.nus().is_none()
            && self.options(Left) == &sides[Left][..]
            && self.options(Right) == &sides[Right][..]
    }
}

/// A handle beside the low half of its hash, so that probing and growing rarely touch a node.
struct Entry {
    tag: u32,
    game: Game,
}

struct Store {
    nodes: boxcar::Vec<Node>,
    shards: [Mutex<HashTable<Entry>>; SHARDS],
}

static STORE: LazyLock<Store> = LazyLock::new(|| {
    let store = Store {
        nodes: boxcar::Vec::new(),
        shards: std::array::from_fn(|_| Mutex::default()),
    };
    let intern = |ups, nimber| store.intern_nus(&Nus::new(Dyadic::ZERO, ups, nimber));
    assert!(intern(0, 0) == Game::ZERO);
    assert!(intern(0, 1) == Game::STAR);
    assert!(intern(1, 0) == Game::UP);
    store
});

impl Store {
    /// Finds the node that `matches`, or else adds the one that `make` builds for a new handle.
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
        let is_wanted =
            |entry: &Entry| entry.tag == tag && matches(&self.nodes[entry.game.0 as usize]);
        if let Some(entry) = table.find(spread(tag), is_wanted) {
            return entry.game;
        }
        let index = self.nodes.push_with(|index| make(Game(index as u32)));
        if index >= limits::GAMES {
            drop(table);
            budget::halt(Limit::Games);
        }
        let game = Game(index as u32);
        table.insert_unique(spread(tag), Entry { tag, game }, |entry| spread(entry.tag));
        game
    }

    fn intern_nus(&self, nus: &Nus) -> Game {
        let make = |game| {
            let sections = Player::each(|player| Section::of_nus(nus, game, player));
            let lazy = LazyNus {
                nus: nus.clone(),
                expanded: OnceLock::new(),
            };
            Node::new(sections, Shape::Nus(Box::new(lazy)))
        };
        let hash = FxBuildHasher.hash_one(nus);
        self.intern(hash, |node| node.nus() == Some(nus), make)
    }
}

impl Game {
    #[inline]
    pub(super) fn node(self) -> &'static Node {
        &STORE.nodes[self.0 as usize]
    }

    /// The handle of a form that is already canonical, and is not a number + ups + nimber.
    pub(super) fn intern(mut sides: [Side; 2]) -> Game {
        for side in &mut sides {
            side.sort_unstable_by(|a, b| a.print_order(*b));
        }
        Game::intern_sorted(&sides)
    }

    /// Does what [`Game::intern`] does, for sides that are in print order already.
    pub(super) fn intern_sorted(sides: &[Side; 2]) -> Game {
        let make = |_| {
            let sections = Player::each(|player| {
                Section::of_options(&sides[player], player).expect("only integers lack an option")
            });
            Node::new(sections, Shape::of_options(sides))
        };
        let hash = FxBuildHasher.hash_one(sides);
        STORE.intern(hash, |node| node.has_options(sides), make)
    }
}

impl From<Nus> for Game {
    fn from(nus: Nus) -> Game {
        budget::tick();
        STORE.intern_nus(&nus)
    }
}

#[cfg(test)]
mod tests {
    use super::super::samples;

    #[test]
    fn threads_that_build_the_same_games_get_the_same_handles() {
        let other = std::thread::spawn(|| samples::games(5, 200));
        assert_eq!(samples::games(5, 200), other.join().unwrap());
    }
}
