//! The value of a position that has cycles.
//!
//! Tarjan's algorithm (*Depth-first search and linear graph algorithms*, 1972) gives the strongly
//! connected components, last first. Each is simplified with the values that it leads to, so the
//! graphs that are compared stay small although the whole may be large.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_values::{Game, Player, budget};

use super::GameValue;
use super::component::{Component, Moves};
use super::value_pool::{ValueId, ValuePool};
use crate::ruleset::{Ruleset, Sign};

/// Where a move leads.
#[derive(Clone, Copy)]
enum Target {
    Valued(ValueId),
    Node(u32),
}

/// How far the work on a position has come.
enum Node {
    /// It is on Tarjan's stack.
    Open {
        options: [SmallVec<[Target; 4]>; 2],
        /// The earliest node that it is known to reach.
        low_link: u32,
    },
    /// Its component is complete, but its value has not been needed.
    Closed {
        component: u32,
        place: u32,
    },
    Valued(ValueId),
}

/// The state of Tarjan's algorithm. Nodes are numbered in the order in which they are met.
struct Tarjan<'a, R: Ruleset> {
    rules: &'a R,
    numbers: FxHashMap<(R::Position, Sign), u32>,
    nodes: Vec<Node>,
    stack: Vec<u32>,
    components: Vec<Component>,
    /// The value of the first position of each component that has been simplified.
    simplified: FxHashMap<Component, ValueId>,
    pool: ValuePool,
}

pub(super) fn value<R: Ruleset>(rules: &R, position: &R::Position) -> GameValue {
    let mut tarjan = Tarjan {
        rules,
        numbers: FxHashMap::default(),
        nodes: Vec::new(),
        stack: Vec::new(),
        components: Vec::new(),
        simplified: FxHashMap::default(),
        pool: ValuePool::default(),
    };
    let target = tarjan.sum(position.clone(), false, &mut 0);
    let id = tarjan
        .value_of(target)
        .expect("the first component is finished last");
    tarjan.pool.get(id).clone()
}

impl<R: Ruleset> Tarjan<'_, R> {
    /// Visits the parts of a position, and adds their values. The position is taken whole if a part
    /// can reach the one that is being explored.
    fn sum(&mut self, position: R::Position, is_negated: bool, low_link: &mut u32) -> Target {
        let mut parts = SmallVec::<[R::Position; 2]>::new();
        self.rules
            .split(position.clone(), &mut |part| parts.push(part));
        let mut targets = SmallVec::<[Target; 2]>::new();
        for part in parts {
            targets.push(self.part(part, is_negated, low_link));
        }
        if let [only] = targets[..] {
            return only;
        }
        let mut values = Vec::new();
        for target in targets {
            match self.value_of(target) {
                Some(id) => values.push(id),
                None => return self.part(position, is_negated, low_link),
            }
        }
        let mut sum = GameValue::Short(Game::ZERO);
        for id in values {
            sum = sum.plus(self.pool.get(id));
        }
        Target::Valued(self.pool.intern(sum))
    }

    /// Visits one part, and lowers `low_link` to the earliest open node that it reaches.
    fn part(&mut self, part: R::Position, is_negated: bool, low_link: &mut u32) -> Target {
        let (part, sign) = self.rules.normalize(part);
        let sign = sign.negated_if(is_negated);
        let key = (part, sign);
        let node = match self.numbers.get(&key) {
            Some(&node) => node,
            None => {
                let node = self.nodes.len() as u32;
                budget::reserve_entry(&self.numbers);
                self.numbers.insert(key.clone(), node);
                budget::deeper(|| self.explore(&key.0, sign));
                node
            }
        };
        match self.nodes[node as usize] {
            Node::Open {
                low_link: reached, ..
            } => *low_link = reached.min(*low_link),
            Node::Closed { .. } => {}
            Node::Valued(id) => return Target::Valued(id),
        }
        Target::Node(node)
    }

    /// Makes the next node for a new part, and visits its options.
    fn explore(&mut self, part: &R::Position, sign: Sign) {
        if let Some(value) = self.rules.known(part) {
            let id = self.pool.intern(GameValue::Short(sign.of(value)));
            self.nodes.push(Node::Valued(id));
            return;
        }
        let node = self.nodes.len() as u32;
        let mut low_link = node;
        self.nodes.push(Node::Open {
            options: Default::default(),
            low_link,
        });
        self.stack.push(node);
        let mut options: [SmallVec<[Target; 4]>; 2] = Default::default();
        for player in Player::BOTH {
            let mut positions = SmallVec::<[R::Position; 8]>::new();
            self.rules.options(part, sign.mover(player), &mut |option| {
                positions.push(option)
            });
            options[player].reserve(positions.len());
            for position in positions {
                options[player].push(self.sum(position, sign == Sign::Minus, &mut low_link));
            }
        }
        self.nodes[node as usize] = Node::Open { options, low_link };
        if low_link == node {
            let start = self.stack.partition_point(|&other| other < node);
            let members = self.stack.split_off(start);
            self.close(&members);
        }
    }

    /// Makes a component of `members`, which are in increasing order.
    fn close(&mut self, members: &[u32]) {
        let mut positions = Vec::with_capacity(members.len());
        for &member in members {
            let Node::Open { options, .. } = &mut self.nodes[member as usize] else {
                unreachable!("it was on the stack")
            };
            let options = std::mem::take(options);
            positions.push(Player::each(|player| {
                self.moves(&options[player], player, members)
            }));
        }
        let component = self.components.len() as u32;
        for (place, &member) in (0..).zip(members) {
            self.nodes[member as usize] = Node::Closed { component, place };
        }
        self.components.push(Component(positions));
    }

    /// Sorts `player`'s options into those that leave the component of `members` and those that
    /// stay.
    fn moves(&mut self, options: &[Target], player: Player, members: &[u32]) -> Moves {
        let mut moves = Moves::default();
        for &target in options {
            if let Some(id) = self.value_of(target) {
                self.pool.add_option(&mut moves.exits, player, id);
            } else if let Target::Node(node) = target {
                let place = members.partition_point(|&other| other < node);
                moves.inner.push(place as u32);
            }
        }
        if let Some(&best) = moves.exits.first()
            && self.pool.dominates_all(player, best)
        {
            moves.inner.clear();
        }
        moves
    }

    /// The value of `target`, or `None` while its component is open. Only the positions that
    /// something else leads to are ever simplified.
    fn value_of(&mut self, target: Target) -> Option<ValueId> {
        let node = match target {
            Target::Valued(id) => return Some(id),
            Target::Node(node) => node as usize,
        };
        let id = match self.nodes[node] {
            Node::Open { .. } => return None,
            Node::Valued(id) => return Some(id),
            Node::Closed { component, place } => {
                let reached = self.components[component as usize]
                    .reached_from(place)
                    .merged();
                *self
                    .simplified
                    .entry(reached)
                    .or_insert_with_key(|reached| {
                        let value = reached.value(&self.pool);
                        self.pool.intern(value)
                    })
            }
        };
        self.nodes[node] = Node::Valued(id);
        Some(id)
    }
}
