//! The value of a position that has cycles.
//!
//! Tarjan's algorithm gives the strongly connected components, last first. Each is simplified with the values that it
//! leads to, so the graphs that are compared stay small although the whole may be large.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_values::{Game, Player, budget};

use super::stock::{Id, Knot, Stock};
use super::{GameValue, Solver};
use crate::{Ruleset, Sign};

#[derive(Clone, Copy)]
enum Target {
    Valued(Id),
    Node(u32),
}

enum State {
    /// On Tarjan's stack, with its options and the earliest node that it is known to reach.
    Open([SmallVec<[Target; 4]>; 2], u32),
    /// A place in a finished component.
    Tied(u32, u32),
    Valued(Id),
}

struct Walk<'a, R: Ruleset> {
    rules: &'a R,
    numbers: FxHashMap<(R::Position, Sign), u32>,
    nodes: Vec<State>,
    stack: Vec<u32>,
    components: Vec<Knot>,
    untied: FxHashMap<Knot, Id>,
    stock: Stock,
}

pub(super) fn value<R: Ruleset>(solver: &Solver<R>, position: &R::Position) -> GameValue {
    let (numbers, untied, stock) = Default::default();
    let mut walk = Walk {
        rules: &solver.rules,
        numbers,
        nodes: Vec::new(),
        stack: Vec::new(),
        components: Vec::new(),
        untied,
        stock,
    };
    let target = walk.sum(position.clone(), false, &mut 0);
    let id = walk
        .valued(target)
        .expect("the first component is finished last");
    walk.stock.worth(id).clone()
}

impl<R: Ruleset> Walk<'_, R> {
    /// A sum is taken whole if a part can reach the position that is being explored.
    fn sum(&mut self, position: R::Position, is_negated: bool, earliest: &mut u32) -> Target {
        let mut parts = SmallVec::<[R::Position; 2]>::new();
        self.rules
            .split(position.clone(), &mut |part| parts.push(part));
        let targets: SmallVec<[Target; 2]> = parts
            .into_iter()
            .map(|part| self.part(part, is_negated, earliest))
            .collect();
        if let [only] = targets[..] {
            return only;
        }
        let Some(values) = targets
            .into_iter()
            .map(|target| self.valued(target))
            .collect::<Option<Vec<Id>>>()
        else {
            return self.part(position, is_negated, earliest);
        };
        let sum = values
            .into_iter()
            .fold(GameValue::Short(Game::ZERO), |sum, id| {
                sum.plus(self.stock.worth(id))
            });
        Target::Valued(self.stock.number(sum))
    }

    fn part(&mut self, part: R::Position, is_negated: bool, earliest: &mut u32) -> Target {
        let (part, sign) = self.rules.normalize(part);
        let (key, unused) = ((part, sign.negated_if(is_negated)), self.nodes.len() as u32);
        let node = self.numbers.get(&key).copied().unwrap_or_else(|| {
            budget::reserve_entry(&self.numbers);
            self.numbers.insert(key.clone(), unused);
            budget::deeper(|| self.explore(&key.0, key.1));
            unused
        });
        match self.nodes[node as usize] {
            State::Open(_, reached) => *earliest = reached.min(*earliest),
            State::Valued(id) => return Target::Valued(id),
            State::Tied(..) => {}
        }
        Target::Node(node)
    }

    fn explore(&mut self, part: &R::Position, sign: Sign) {
        if let Some(value) = self.rules.known(part) {
            return self.nodes.push(State::Valued(
                self.stock.number(GameValue::Short(sign.of(value))),
            ));
        }
        let node = self.nodes.len() as u32;
        self.nodes.push(State::Open(Default::default(), node));
        self.stack.push(node);
        let mut earliest = node;
        let sides = Player::each(|player| {
            let mut options = SmallVec::<[R::Position; 8]>::new();
            self.rules
                .options(part, sign.mover(player), &mut |option| options.push(option));
            options
                .into_iter()
                .map(|option| self.sum(option, sign == Sign::Minus, &mut earliest))
                .collect()
        });
        self.nodes[node as usize] = State::Open(sides, earliest);
        if earliest == node {
            let members = self
                .stack
                .split_off(self.stack.partition_point(|&other| other < node));
            self.tie(&members);
        }
    }

    fn tie(&mut self, members: &[u32]) {
        let mut knot: Knot = vec![Default::default(); members.len()];
        for (&member, entry) in members.iter().zip(&mut knot) {
            let State::Open(sides, _) = &mut self.nodes[member as usize] else {
                unreachable!("it was on the stack")
            };
            for (player, side) in Player::BOTH.into_iter().zip(std::mem::take(sides)) {
                for target in side {
                    match (self.valued(target), target) {
                        (Some(id), _) => self.stock.offer(&mut entry[player].0, player, id),
                        (None, Target::Node(node)) => entry[player]
                            .1
                            .push(members.partition_point(|&other| other < node) as u32),
                        (None, Target::Valued(_)) => unreachable!("it has a value"),
                    }
                }
                if entry[player]
                    .0
                    .first()
                    .is_some_and(|&best| self.stock.is_supreme(player, best))
                {
                    entry[player].1.clear();
                }
            }
        }
        for (place, &member) in (0..).zip(members) {
            self.nodes[member as usize] = State::Tied(self.components.len() as u32, place);
        }
        self.components.push(knot);
    }

    /// `None` while its component is open. Only the positions that something else leads to are simplified.
    fn valued(&mut self, target: Target) -> Option<Id> {
        let node = match target {
            Target::Valued(id) => return Some(id),
            Target::Node(node) => node as usize,
        };
        let id = match self.nodes[node] {
            State::Open(..) => return None,
            State::Valued(id) => return Some(id),
            State::Tied(component, place) => {
                let knot = merged(&reached(&self.components[component as usize], place));
                *self
                    .untied
                    .entry(knot)
                    .or_insert_with_key(|knot| self.stock.untie(knot))
            }
        };
        self.nodes[node] = State::Valued(id);
        Some(id)
    }
}

/// What can still be reached from `first` once dominated moves are gone, numbered from it.
fn reached(knot: &Knot, first: u32) -> Knot {
    let (mut order, mut numbers, mut part) = (vec![first], vec![None; knot.len()], Knot::new());
    numbers[first as usize] = Some(0);
    while let Some(&place) = order.get(part.len()) {
        let mut sides = knot[place as usize].clone();
        for head in sides.iter_mut().flat_map(|side| &mut side.1) {
            *head = *numbers[*head as usize].get_or_insert_with(|| {
                order.push(*head);
                order.len() as u32 - 1
            });
        }
        part.push(sides);
    }
    part
}

/// The knot with positions merged that have the same moves, so that more knots look alike.
fn merged(knot: &Knot) -> Knot {
    let mut classes = vec![0u32; knot.len()];
    let mut count = 1;
    loop {
        budget::tick_by(knot.len() as u32);
        let signature = |place: usize| {
            Player::each(|player| {
                let (exits, inner) = &knot[place][player];
                let mut inner: SmallVec<[u32; 4]> =
                    inner.iter().map(|&head| classes[head as usize]).collect();
                inner.sort_unstable();
                inner.dedup();
                (exits.clone(), inner)
            })
        };
        let signatures: Vec<_> = (0..knot.len())
            .map(|place| (classes[place], signature(place)))
            .collect();
        let mut distinct: Vec<_> = signatures.iter().collect();
        let rank = |entry| (entry != &signatures[0], entry);
        distinct.sort_unstable_by_key(|&entry| rank(entry));
        distinct.dedup();
        if distinct.len() == count {
            return distinct
                .into_iter()
                .map(|(_, signature)| signature.clone())
                .collect();
        }
        count = distinct.len();
        classes = signatures
            .iter()
            .map(|entry| distinct.partition_point(|&other| rank(other) < rank(entry)) as u32)
            .collect();
    }
}
