//! The distinct values that turn up in a loopy position, numbered so that work on them can be remembered.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_values::{Form, Game, Loopy, LoopyBuilder, Player, Vertex};

use super::GameValue;

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Id(u32);

/// Positions that can reach each other: each player's best moves out of them, and the moves among them.
pub(super) type Knot = Vec<[(SmallVec<[Id; 4]>, SmallVec<[u32; 4]>); 2]>;

#[derive(Default)]
pub(super) struct Stock {
    values: Vec<GameValue>,
    short: FxHashMap<Game, Id>,
    loopy: FxHashMap<[Option<Form>; 2], Id>,
    supreme: Option<[Id; 2]>,
    order: FxHashMap<[Id; 2], bool>,
}

impl Stock {
    pub fn worth(&self, id: Id) -> &GameValue {
        &self.values[id.0 as usize]
    }

    pub fn number(&mut self, worth: GameValue) -> Id {
        let unused = Id(self.values.len() as u32);
        let id = *match &worth {
            GameValue::Short(game) => self.short.entry(*game).or_insert(unused),
            GameValue::Loopy(game) => self
                .loopy
                .entry(Player::each(|side| game.side(side).form().cloned()))
                .or_insert(unused),
        };
        self.values.extend((id == unused).then_some(worth));
        id
    }

    fn no_better_for(&mut self, player: Player, a: Id, b: Id) -> bool {
        let [low, high] = player.orient(a, b);
        let values = &self.values;
        a == b
            || *self.order.entry([low, high]).or_insert_with(|| {
                match [low, high].map(|id| &values[id.0 as usize]) {
                    [GameValue::Short(low), GameValue::Short(high)] => low <= high,
                    [low, high] => low.to_loopy() <= high.to_loopy(),
                }
            })
    }

    /// Whether this is `on` for Left, or `off` for Right, which dominates any other option.
    pub fn is_supreme(&mut self, player: Player, id: Id) -> bool {
        let supreme = self
            .supreme
            .unwrap_or_else(|| [Loopy::on(), -&Loopy::on()].map(|game| self.number(game.into())));
        self.supreme.insert(supreme)[player] == id
    }

    /// Adds `option` to `player`'s side, which is kept sorted and without dominated options.
    pub fn offer(&mut self, side: &mut SmallVec<[Id; 4]>, player: Player, option: Id) {
        if !side
            .iter()
            .any(|&rival| self.no_better_for(player, option, rival))
        {
            side.retain(|rival| !self.no_better_for(player, *rival, option));
            side.insert(side.partition_point(|&other| other < option), option);
        }
    }

    /// The value of the first position of `knot`.
    pub fn untie(&mut self, knot: &Knot) -> Id {
        let short = |(exits, inner): &(SmallVec<[Id; 4]>, SmallVec<[u32; 4]>)| {
            exits
                .iter()
                .map(|&exit| self.worth(exit).as_short())
                .collect::<Option<Vec<Game>>>()
                .filter(|_| inner.is_empty())
        };
        if let [Some(left), Some(right)] = knot[0].each_ref().map(short) {
            return self.number(GameValue::Short(Game::new(left, right)));
        }
        let mut builder = LoopyBuilder::default();
        let vertices: Vec<Vertex> = knot.iter().map(|_| builder.vertex()).collect();
        for (&tail, sides) in vertices.iter().zip(knot) {
            for player in Player::BOTH {
                for &exit in &sides[player].0 {
                    let head = self.worth(exit).as_short().map_or_else(
                        || builder.include(&self.worth(exit).to_loopy()),
                        Vertex::from,
                    );
                    builder.add_move(tail, player, head);
                }
                sides[player]
                    .1
                    .iter()
                    .for_each(|&head| builder.add_move(tail, player, vertices[head as usize]));
            }
        }
        let game: Loopy = builder.finish(vertices[0]);
        self.number(game.into())
    }
}
