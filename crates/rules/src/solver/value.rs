//! The canonical form of a position: the sum of those of its parts, each from its options.

use smallvec::SmallVec;
use upstar_values::{Game, Options, Player, budget, mex};

use super::Solver;
use super::crew::{Line, Pace, Stop};
use super::table::{Found, hash_of};
use crate::{Ruleset, Sign};

/// A part of an option, in its normal form.
struct Part<P> {
    position: P,
    sign: Sign,
    hash: u64,
    value: Option<Game>,
    /// On the part of an option that is valued last: whose option it is.
    completes: Option<Player>,
}

pub(super) struct Valuer<'a, R: Ruleset> {
    solver: &'a Solver<R>,
    pub pace: Pace<'a>,
    line: Line<R::Position>,
    /// Room for the options of one position.
    options: Vec<R::Position>,
    /// The parts that wait along the line of play.
    waiting: Vec<Part<R::Position>>,
}

impl<P: std::hash::Hash> Part<P> {
    #[inline]
    fn new((position, sign): (P, Sign)) -> Self {
        Part {
            hash: hash_of(&position),
            position,
            sign,
            value: None,
            completes: None,
        }
    }
}

#[inline]
fn plus(sum: Game, value: Game) -> Game {
    if sum == Game::ZERO {
        value
    } else {
        sum + value
    }
}

impl<'a, R: Ruleset> Valuer<'a, R> {
    pub fn new(solver: &'a Solver<R>, pace: Pace<'a>) -> Self {
        Valuer {
            solver,
            pace,
            line: Line::new(),
            options: Vec::new(),
            waiting: Vec::new(),
        }
    }

    pub fn sum(&mut self, position: R::Position) -> Result<Game, Stop> {
        let mut parts = SmallVec::<[R::Position; 4]>::new();
        self.solver
            .rules
            .split(position, &mut |part| parts.push(part));
        parts
            .into_iter()
            .try_fold(Game::ZERO, |sum, part| Ok(plus(sum, self.part(part)?)))
    }

    pub fn part(&mut self, part: R::Position) -> Result<Game, Stop> {
        self.finish(Part::new(self.solver.rules.normalize(part)))
    }

    fn finish(&mut self, part: Part<R::Position>) -> Result<Game, Stop> {
        let value = match self.solver.values.find(part.hash, &part.position) {
            Found::Done(value) => value,
            _ => budget::deeper(|| self.solve(part.hash, part.position))?,
        };
        Ok(part.sign.of(value))
    }

    #[inline(never)]
    fn solve(&mut self, hash: u64, part: R::Position) -> Result<Game, Stop> {
        let value = self
            .solver
            .rules
            .known(&part)
            .map_or_else(|| self.by_options(hash, &part), Ok)?;
        self.solver
            .values
            .insert(hash, part, Some(value), usize::MAX);
        Ok(value)
    }

    fn by_options(&mut self, hash: u64, part: &R::Position) -> Result<Game, Stop> {
        self.pace.step()?;
        self.line.enter(part)?;
        if self.pace.is_shared() {
            self.solver
                .values
                .insert(hash, part.clone(), None, usize::MAX);
        }
        let value = if self.solver.rules.is_impartial() {
            let mut sizes = Vec::new();
            self.visit_options(part, &[Player::Left], |_, option| {
                sizes.extend(option.as_nimber())
            })?;
            Game::nimber(mex(sizes))
        } else {
            let mut options = Options::default();
            self.visit_options(part, &Player::BOTH, |player, option| {
                options.add(player, option)
            })?;
            options.value()
        };
        self.line.leave();
        Ok(value)
    }

    /// Puts the parts of the options on `waiting`, with the values that are known. An option without parts is 0.
    #[inline]
    fn queue_options(
        &mut self,
        part: &R::Position,
        players: &[Player],
        visit: &mut impl FnMut(Player, Game),
    ) {
        let Valuer {
            solver,
            options,
            waiting,
            ..
        } = self;
        let start = waiting.len();
        for &player in players.iter().rev() {
            solver
                .rules
                .options(part, player, &mut |option| options.push(option));
            for (count, option) in options.drain(..).enumerate() {
                if count % 4 == 3 {
                    budget::tick();
                }
                let first = waiting.len();
                solver.rules.split(option, &mut |part| {
                    waiting.push(Part::new(solver.rules.normalize(part)))
                });
                match waiting.get_mut(first) {
                    Some(part) => part.completes = Some(player),
                    None => visit(player, Game::ZERO),
                }
            }
        }
        // Lookups that follow each other closely wait for memory at the same time.
        for part in &mut waiting[start..] {
            if let Found::Done(value) = solver.values.find(part.hash, &part.position) {
                part.value = Some(value);
            }
        }
    }

    /// An option is put off until last if another thread has begun one of its parts.
    #[inline]
    fn visit_options(
        &mut self,
        part: &R::Position,
        players: &[Player],
        mut visit: impl FnMut(Player, Game),
    ) -> Result<(), Stop> {
        let start = self.waiting.len();
        self.queue_options(part, players, &mut visit);
        let (mut sum, mut begun, mut put_off) = (Game::ZERO, Vec::new(), Vec::new());
        while self.waiting.len() > start {
            let part = self.waiting.pop().expect("it was counted");
            let completes = part.completes;
            match part.value {
                Some(value) => sum = plus(sum, part.sign.of(value)),
                None if self.pace.is_shared()
                    && matches!(
                        self.solver.values.find(part.hash, &part.position),
                        Found::Begun
                    ) =>
                {
                    begun.push(part);
                }
                None => sum = plus(sum, self.finish(part)?),
            }
            if let Some(player) = completes {
                if begun.is_empty() {
                    visit(player, sum);
                } else {
                    put_off.push((player, sum, std::mem::take(&mut begun)));
                }
                sum = Game::ZERO;
            }
        }
        for (player, sum, parts) in put_off {
            visit(
                player,
                parts
                    .into_iter()
                    .try_fold(sum, |sum, part| Ok(plus(sum, self.finish(part)?)))?,
            );
        }
        Ok(())
    }
}
