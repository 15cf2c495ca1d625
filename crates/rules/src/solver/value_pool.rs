//! The distinct values that turn up in a loopy position, numbered so that work on them can be
//! remembered.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use upstar_values::{Form, Game, Loopy, Player};

use super::GameValue;

/// The number of a value in a [`ValuePool`].
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct ValueId(u32);

#[derive(Default)]
pub(super) struct ValuePool {
    values: Vec<GameValue>,
    short: FxHashMap<Game, ValueId>,
    /// A loopy value is known by the forms of its onside and its offside.
    loopy: FxHashMap<[Option<Form>; 2], ValueId>,
    /// The numbers of `on` and `off`, once they have been needed.
    on_and_off: Option<[ValueId; 2]>,
    /// For each pair that has been compared, whether the first is at most the second.
    is_at_most: FxHashMap<[ValueId; 2], bool>,
}

impl ValuePool {
    pub fn get(&self, id: ValueId) -> &GameValue {
        &self.values[id.0 as usize]
    }

    /// The number of `value`, which is added if it is new.
    pub fn intern(&mut self, value: GameValue) -> ValueId {
        let unused = ValueId(self.values.len() as u32);
        let id = match &value {
            GameValue::Short(game) => *self.short.entry(*game).or_insert(unused),
            GameValue::Loopy(game) => {
                let sides = Player::each(|player| game.side(player).form().cloned());
                *self.loopy.entry(sides).or_insert(unused)
            }
        };
        if id == unused {
            self.values.push(value);
        }
        id
    }

    /// Whether `player` likes `b` at least as well as `a`.
    fn no_better_for(&mut self, player: Player, a: ValueId, b: ValueId) -> bool {
        if a == b {
            return true;
        }
        let pair = player.orient(a, b);
        let values = &self.values;
        *self.is_at_most.entry(pair).or_insert_with(|| {
            match pair.map(|id| &values[id.0 as usize]) {
                [GameValue::Short(low), GameValue::Short(high)] => low <= high,
                [low, high] => low.to_loopy() <= high.to_loopy(),
            }
        })
    }

    /// Whether this is `on` for Left, or `off` for Right, which dominates any other option.
    pub fn dominates_all(&mut self, player: Player, id: ValueId) -> bool {
        let best = match self.on_and_off {
            Some(best) => best,
            None => [Loopy::on(), -&Loopy::on()].map(|game| self.intern(game.into())),
        };
        self.on_and_off = Some(best);
        best[player] == id
    }

    /// Adds `option` to `player`'s `options`, which are kept sorted and without dominated ones.
    pub fn add_option(
        &mut self,
        options: &mut SmallVec<[ValueId; 4]>,
        player: Player,
        option: ValueId,
    ) {
        if options
            .iter()
            .any(|&rival| self.no_better_for(player, option, rival))
        {
            return;
        }
        options.retain(|rival| !self.no_better_for(player, *rival, option));
        let place = options.partition_point(|&other| other < option);
        options.insert(place, option);
    }
}
