//! The canonical form of a position: the sum of those of its parts, each from its options.

use upstar_values::{Game, Options, Player, budget, mex};

use super::Solver;
use super::crew::{Line, Pace, Stop};
use super::table::{Found, hash_of};
use crate::Ruleset;

pub(super) struct Valuer<'a, R: Ruleset> {
    solver: &'a Solver<R>,
    pub pace: Pace<'a>,
    line: Line<R::Position>,
    /// The options and parts that wait along the line of play.
    waiting: Vec<R::Position>,
}

impl<'a, R: Ruleset> Valuer<'a, R> {
    pub fn new(solver: &'a Solver<R>, pace: Pace<'a>) -> Self {
        Valuer { solver, pace, line: Line::new(), waiting: Vec::new() }
    }

    pub fn sum(&mut self, position: R::Position) -> Result<Game, Stop> {
        self.sum_unless_begun(position, false).map(|sum| sum.expect("nothing was put off"))
    }

    /// With `may_wait`, gives `None` if another thread has begun one of the parts.
    #[inline]
    fn sum_unless_begun(&mut self, position: R::Position, may_wait: bool) -> Result<Option<Game>, Stop> {
        let (start, waiting) = (self.waiting.len(), &mut self.waiting);
        self.solver.rules.split(position, &mut |part| waiting.push(part));
        let mut sum = Some(Game::ZERO);
        while self.waiting.len() > start {
            let part = self.waiting.pop().expect("it was counted");
            sum = match (sum, self.part(part, may_wait)?) {
                (Some(Game::ZERO), value) => value,
                (sum, value) => sum.zip(value).map(|(sum, value)| sum + value),
            };
        }
        Ok(sum)
    }

    #[inline]
    pub fn part(&mut self, part: R::Position, may_wait: bool) -> Result<Option<Game>, Stop> {
        let (part, sign) = self.solver.rules.normalize(part);
        let hash = hash_of(&part);
        let value = match self.solver.values.find(hash, &part) {
            Found::Done(value) => value,
            Found::Begun if may_wait => return Ok(None),
            _ => budget::deeper(|| self.solve(hash, part))?,
        };
        Ok(Some(sign.of(value)))
    }

    #[inline(never)]
    fn solve(&mut self, hash: u64, part: R::Position) -> Result<Game, Stop> {
        let value = self.solver.rules.known(&part).map_or_else(|| self.by_options(hash, &part), Ok)?;
        self.solver.values.insert(hash, part, Some(value), usize::MAX);
        Ok(value)
    }

    fn by_options(&mut self, hash: u64, part: &R::Position) -> Result<Game, Stop> {
        self.pace.step()?;
        self.line.enter(part)?;
        if self.pace.is_shared() {
            self.solver.values.insert(hash, part.clone(), None, usize::MAX);
        }
        let value = if self.solver.rules.is_impartial() {
            let mut sizes = Vec::new();
            self.visit_options(part, &[Player::Left], |_, option| sizes.extend(option.as_nimber()))?;
            Game::nimber(mex(sizes))
        } else {
            let mut options = Options::default();
            self.visit_options(part, &Player::BOTH, |player, option| options.add(player, option))?;
            options.value()
        };
        self.line.leave();
        Ok(value)
    }

    #[inline]
    fn visit_options(
        &mut self,
        part: &R::Position,
        players: &[Player],
        mut visit: impl FnMut(Player, Game),
    ) -> Result<(), Stop> {
        let mut put_off = Vec::new();
        for &player in players {
            let (start, waiting) = (self.waiting.len(), &mut self.waiting);
            self.solver.rules.options(part, player, &mut |option| waiting.push(option));
            budget::tick_by((self.waiting.len() - start) as u32 / 4);
            while self.waiting.len() > start {
                let option = self.waiting.pop().expect("it was counted");
                let copy = self.pace.is_shared().then(|| option.clone());
                match self.sum_unless_begun(option, copy.is_some())? {
                    Some(value) => visit(player, value),
                    None => put_off.extend(copy.map(|option| (player, option))),
                }
            }
        }
        put_off
            .into_iter()
            .try_for_each(|(player, option)| self.sum(option).map(|value| visit(player, value)))
    }
}
