//! Canonical forms: the simplest-number rule, then domination and reversal.

use rustc_hash::{FxHashMap, FxHashSet};

use super::order::order_by_keys;
use super::section::{Section, simplest_between};
use super::{Game, Nus, Side};
use crate::{Player, budget};

impl Game {
    /// The value of `{left | right}`.
    pub fn new(
        left: impl IntoIterator<Item = Game>,
        right: impl IntoIterator<Item = Game>,
    ) -> Game {
        let mut sides = [Side::new(), Side::new()];
        left.into_iter()
            .for_each(|option| offer(&mut sides[Player::Left], Player::Left, option));
        right
            .into_iter()
            .for_each(|option| offer(&mut sides[Player::Right], Player::Right, option));
        Game::from_undominated(sides)
    }

    /// The value of a form whose sides were built by [`offer`].
    pub(super) fn from_undominated(mut sides: [Side; 2]) -> Game {
        let keys = match Player::each(|player| Section::of_options(&sides[player], player)) {
            [Some(left), Some(right)] if left.compare(&right).is_ge() => [left.key, right.key],
            [left, right] => return simplest_between(left, right).into(),
        };
        let mut form = Form {
            sides: &sides,
            keys,
            known: Default::default(),
        };
        let bypassed = Player::each(|player| form.bypass_reversible(player));
        for (side, bypassed) in sides.iter_mut().zip(bypassed) {
            if let Some(bypassed) = bypassed {
                *side = bypassed;
            }
            side.sort_unstable_by(|a, b| a.print_order(*b));
        }
        Nus::recognise(&sides).map_or_else(|| Game::intern_sorted(&sides), Game::from)
    }
}

/// Adds `option` to `side`, keeping only the options that are not dominated.
#[inline]
pub(super) fn offer(side: &mut Side, player: Player, option: Game) {
    if side.len() > 32 {
        budget::check();
    }
    if !side
        .iter()
        .any(|&rival| option.no_better_for(player, rival))
    {
        side.retain(|rival| !rival.no_better_for(player, option));
        side.push(option);
    }
}

/// A form that is not a number and has no handle yet, and how games compare with it.
struct Form<'a> {
    sides: &'a [Side; 2],
    keys: [i64; 2],
    known: FxHashMap<(Player, Game), bool>,
}

impl Form<'_> {
    /// `player`'s canonical options, or `None` if nothing is reversible.
    fn bypass_reversible(&mut self, player: Player) -> Option<Side> {
        let options = &self.sides[player];
        let first = options
            .iter()
            .position(|&option| self.reversing_move(player, option).is_some())?;
        let mut kept = Side::from_slice(&options[..first]);
        let mut pending = Side::from_slice(&options[first..]);
        let mut bypassed = FxHashSet::default();
        while let Some(option) = pending.pop() {
            budget::tick();
            match self.reversing_move(player, option) {
                // Paths through a shared graph can be exponentially many: remember them once they fan out.
                Some(reply)
                    if pending.len() < 4 && bypassed.is_empty() || bypassed.insert(reply) =>
                {
                    pending.extend_from_slice(reply.options(player));
                }
                Some(_) => {}
                None => offer(&mut kept, player, option),
            }
        }
        Some(kept)
    }

    /// The opponent's reply to `option` that leaves `player` no better off than the form itself.
    fn reversing_move(&mut self, player: Player, option: Game) -> Option<Game> {
        option
            .options(player.opponent())
            .iter()
            .copied()
            .find(|&reply| self.is_as_good_as(player, reply))
    }

    /// Whether `player` likes the form at least as much as `game`.
    fn is_as_good_as(&mut self, player: Player, game: Game) -> bool {
        let [low, high] = player.orient(game.node().keys, self.keys);
        if let Some(answer) = order_by_keys(low, high) {
            return answer;
        }
        let opponent = player.opponent();
        if self.sides[opponent]
            .iter()
            .any(|&option| option.no_better_for(player, game))
        {
            return false;
        }
        // Against a game that is not a number, moving in a number never helps.
        if game.as_number().is_some() {
            return true;
        }
        if let Some(&answer) = self.known.get(&(player, game)) {
            return answer;
        }
        let answer = budget::deeper(|| {
            !game
                .options(player)
                .iter()
                .any(|&option| self.is_as_good_as(opponent, option))
        });
        self.known.insert((player, game), answer);
        answer
    }
}
