//! Whether play can come back to a position after a move from it.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};
use upstar_values::{Player, budget};

use super::TreeRules;

/// The search for a way back gives up after this many positions.
const MOST_SEARCHED: usize = 10_000;

/// Whether play must end in each part that has been met.
pub(super) struct Cycles<R: TreeRules>(FxHashMap<R::Position, bool>);

fn options<R: TreeRules>(rules: &mut R, of: &R::Position) -> Result<Vec<R::Position>, R::Error> {
    let mut options = Vec::new();
    for player in Player::BOTH {
        budget::tick();
        let moves = rules.moves(of, player)?;
        options.extend(moves.into_iter().map(|made| made.position));
    }
    Ok(options)
}

impl<R: TreeRules> Cycles<R> {
    pub fn new() -> Cycles<R> {
        Cycles(FxHashMap::default())
    }

    /// Whether every line of play is known to end, even if the players do not alternate.
    fn must_end(&mut self, rules: &mut R, position: &R::Position) -> Result<bool, R::Error> {
        for part in rules.parts_that_may_loop(position)? {
            if !self.part_must_end(rules, part)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn part_must_end(&mut self, rules: &mut R, part: R::Position) -> Result<bool, R::Error> {
        if let Some(&known) = self.0.get(&part) {
            return Ok(known);
        }
        // If the part is met again below, it is on a cycle.
        budget::reserve_entry(&self.0);
        self.0.insert(part.clone(), false);
        for option in options(rules, &part)? {
            if !budget::deeper(|| self.must_end(rules, &option))? {
                return Ok(false);
            }
        }
        self.0.insert(part, true);
        Ok(true)
    }

    /// Whether no moves lead from `option` back to `parent`. There is no answer if the search gives
    /// up.
    pub fn is_one_way(
        &mut self,
        rules: &mut R,
        parent: &R::Position,
        option: &R::Position,
    ) -> Result<Option<bool>, R::Error> {
        if self.must_end(rules, option)? {
            return Ok(Some(true));
        }
        let mut seen = FxHashSet::from_iter([option.clone()]);
        let mut waiting = VecDeque::from([option.clone()]);
        while let Some(next) = waiting.pop_front() {
            if seen.contains(parent) {
                return Ok(Some(false));
            }
            if seen.len() > MOST_SEARCHED {
                return Ok(None);
            }
            for follower in options(rules, &next)? {
                if seen.insert(follower.clone()) {
                    waiting.push_back(follower);
                }
            }
        }
        Ok(Some(true))
    }
}
