//! A strongly connected component of a loopy position: positions that can all reach each other.
//!
//! Two positions are *bisimilar* if each move from either is matched by a move of the same player
//! from the other, to the same value or to bisimilar positions. Merging them keeps the value.

use smallvec::SmallVec;
use upstar_values::Player::{self, Left, Right};
use upstar_values::{Game, LoopyBuilder, Vertex, budget};

use super::GameValue;
use super::value_pool::{ValueId, ValuePool};

/// One player's moves from a position of a component.
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Moves {
    /// The undominated values of the moves that leave the component.
    pub exits: SmallVec<[ValueId; 4]>,
    /// The places of the positions in the component that the other moves reach.
    pub inner: SmallVec<[u32; 4]>,
}

/// Left's and Right's moves from each position.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Component(pub Vec<[Moves; 2]>);

impl Component {
    /// What can still be reached from `first` once dominated moves are gone, numbered from it.
    pub fn reached_from(&self, first: u32) -> Component {
        let mut order = vec![first];
        let mut numbers = vec![None; self.0.len()];
        numbers[first as usize] = Some(0);
        let mut reached = Vec::new();
        while let Some(&place) = order.get(reached.len()) {
            let mut moves = self.0[place as usize].clone();
            for head in moves.iter_mut().flat_map(|moves| &mut moves.inner) {
                *head = *numbers[*head as usize].get_or_insert_with(|| {
                    order.push(*head);
                    order.len() as u32 - 1
                });
            }
            reached.push(moves);
        }
        Component(reached)
    }

    /// The component with bisimilar positions merged, so that more components look alike. The first
    /// position stays first.
    pub fn merged(&self) -> Component {
        let size = self.0.len();
        let mut classes = vec![0u32; size];
        let mut count = 1;
        loop {
            budget::tick_by(size as u32);
            // Two positions stay in one class if their moves lead to the same classes.
            let signatures: Vec<_> = (0..size)
                .map(|place| (classes[place], self.moves_to_classes(place, &classes)))
                .collect();
            let mut distinct: Vec<_> = signatures.iter().collect();
            let rank = |signature| (signature != &signatures[0], signature);
            distinct.sort_unstable_by_key(|&signature| rank(signature));
            distinct.dedup();
            if distinct.len() == count {
                return Component(distinct.iter().map(|(_, moves)| moves.clone()).collect());
            }
            count = distinct.len();
            for (class, signature) in classes.iter_mut().zip(&signatures) {
                *class = distinct.partition_point(|&other| rank(other) < rank(signature)) as u32;
            }
        }
    }

    /// The moves from `place`, with each position that they reach replaced by its class.
    fn moves_to_classes(&self, place: usize, classes: &[u32]) -> [Moves; 2] {
        Player::each(|player| {
            let mut moves = self.0[place][player].clone();
            for head in &mut moves.inner {
                *head = classes[*head as usize];
            }
            moves.inner.sort_unstable();
            moves.inner.dedup();
            moves
        })
    }

    /// The value of the first position.
    pub fn value(&self, pool: &ValuePool) -> GameValue {
        let short_options = |player: Player| -> Option<Vec<Game>> {
            let moves = &self.0[0][player];
            if !moves.inner.is_empty() {
                return None;
            }
            moves
                .exits
                .iter()
                .map(|&exit| pool.get(exit).as_short())
                .collect()
        };
        if let Some(left) = short_options(Left)
            && let Some(right) = short_options(Right)
        {
            return GameValue::Short(Game::new(left, right));
        }
        let mut builder = LoopyBuilder::default();
        let vertices: Vec<Vertex> = self.0.iter().map(|_| builder.vertex()).collect();
        for (&tail, moves) in vertices.iter().zip(&self.0) {
            for player in Player::BOTH {
                for &exit in &moves[player].exits {
                    let head = match pool.get(exit) {
                        GameValue::Short(game) => Vertex::from(*game),
                        GameValue::Loopy(game) => builder.include(game),
                    };
                    builder.add_move(tail, player, head);
                }
                for &head in &moves[player].inner {
                    builder.add_move(tail, player, vertices[head as usize]);
                }
            }
        }
        builder.finish(vertices[0]).into()
    }
}
