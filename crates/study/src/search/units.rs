//! Cutting a search into units, and running them.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;
use upstar_distance::Measure;
use upstar_rules::{GameValue, Shape};
use upstar_values::{Game, Halt, Interrupt, budget};

use super::goal::{Rank, Score};
use super::{Find, FindKey, Finds, Goal, Scope, SearchEvent, SearchResult, Searchable};
use crate::{Effort, Shard, Unanswered, threads};

const BLOCK_SIZE: u64 = 2048;
const ANNEALING_STEPS: usize = 1000;

/// Each unit has the place of its size among the shapes.
enum Unit {
    Block { size: usize, positions: Range<u64> },
    Annealing { size: usize, run: u64 },
}

/// One search, which can be run in parts.
pub struct Search<'a, R: Searchable> {
    ruleset: &'a R,
    goal: Goal,
    scope: Scope,
    effort: Effort,
    shapes: Vec<Shape>,
    /// How many of the shapes are searched in full.
    in_full: usize,
    units: Vec<Unit>,
    scores: Mutex<FxHashMap<Game, Score>>,
}

impl<'a, R: Searchable> Search<'a, R> {
    /// Plans the search.
    pub fn new(
        ruleset: &'a R,
        goal: Goal,
        scope: Scope,
        effort: &Effort,
    ) -> Result<Self, R::Error> {
        let plan = effort
            .budget
            .run(|| Search::plan(ruleset, goal, scope, effort));
        plan.map_err(Unanswered::Halted)?
    }

    fn plan(
        ruleset: &'a R,
        mut goal: Goal,
        scope: Scope,
        effort: &Effort,
    ) -> Result<Self, R::Error> {
        if scope.count == 0 {
            return Err(Unanswered::OutOfRange("the count must be 1 or more").into());
        }
        let shapes = ruleset.shapes(&scope)?;
        match &mut goal {
            Goal::Nearest(_) if scope.measure == Measure::Bd => {
                return Err(Unanswered::GrowsWithNearness.into());
            }
            Goal::Nearest(target) => scope
                .measure
                .prepare(target)
                .map_err(Unanswered::Undefined)?,
            // A loopy graph may have a short value.
            Goal::Equal(target) if target.as_game().is_none() => {
                if let Some(game) = target.to_loopy().as_short() {
                    *target = game.into();
                }
            }
            Goal::Equal(_) | Goal::Hottest => {}
        }
        let mut units = Vec::new();
        let mut in_full = 0;
        let mut total = 0u64;
        for (size, shape) in shapes.iter().enumerate() {
            let count = shape.count();
            total = total.saturating_add(count);
            if total > scope.exhaustive {
                break;
            }
            in_full += 1;
            for start in (0..count).step_by(BLOCK_SIZE as usize) {
                budget::tick();
                units.push(Unit::Block {
                    size,
                    positions: start..count.min(start + BLOCK_SIZE),
                });
            }
        }
        for (size, run) in (in_full..shapes.len()).rev().cycle().zip(0..scope.runs) {
            budget::tick();
            units.push(Unit::Annealing { size, run });
        }
        Ok(Search {
            ruleset,
            goal,
            scope,
            effort: effort.clone(),
            shapes,
            in_full,
            units,
            scores: Mutex::default(),
        })
    }

    fn units_of(&self, shard: Shard) -> impl Iterator<Item = &Unit> {
        self.units
            .iter()
            .skip(shard.index as usize - 1)
            .step_by(shard.count as usize)
    }

    /// The number of units in `shard`.
    pub fn unit_count(&self, shard: Shard) -> usize {
        self.units_of(shard).count()
    }

    /// Runs the units of `shard` that follow those of `finds`, until no later one could change the best.
    pub fn run<E: From<R::Error>>(
        &self,
        shard: Shard,
        mut finds: Finds<R::Position>,
        mut progress: impl FnMut(SearchEvent<R::Position>) -> Result<(), E>,
    ) -> Result<Finds<R::Position>, E> {
        if self.is_settled(&finds) {
            return Ok(finds);
        }
        let waiting: Vec<&Unit> = self.units_of(shard).skip(finds.done).collect();
        let stop = Interrupt::default();
        let work = |unit: &&Unit| -> Result<_, R::Error> {
            self.effort
                .budget
                .run(|| self.run_unit(unit, &stop))
                .map_err(Unanswered::Halted)?
        };
        let report = |found: Result<Finds<R::Position>, R::Error>| -> Result<(), E> {
            // A unit that was under way when the search ended may have been cut short.
            if stop.is_raised() {
                return Ok(());
            }
            let found = found?;
            finds.done += 1;
            finds.skipped += found.skipped;
            finds.bounded += found.bounded;
            for find in found.best {
                if let Some(find) = finds.offer(find, self.scope.count) {
                    progress(SearchEvent::Found(find))?;
                }
            }
            if self.is_settled(&finds) {
                stop.raise();
            }
            progress(SearchEvent::UnitDone(&finds))
        };
        let threads = if self.ruleset.is_parallel() {
            rayon::current_num_threads()
        } else {
            1
        };
        threads::in_order(&waiting, threads, &stop, work, report)?;
        Ok(finds)
    }

    /// The best of the positions with these `keys`, which are judged again.
    /// It fails if one is no position of this search, or now meets a limit.
    pub fn recall(
        &self,
        keys: impl IntoIterator<Item = FindKey>,
    ) -> Result<Finds<R::Position>, R::Error> {
        let lost = Unanswered::OutOfRange(
            "a position that was found is not of this search, or now meets a limit",
        );
        let mut finds = Finds::default();
        for FindKey(size, digits) in keys {
            let radices = &self.shapes.get(size).ok_or(lost.clone())?.radices;
            if radices.len() != digits.len()
                || digits
                    .iter()
                    .zip(radices)
                    .any(|(digit, radix)| digit >= radix)
            {
                return Err(lost.into());
            }
            let mut alone = Finds::default();
            self.effort
                .budget
                .run(|| self.judge(size, &digits, &mut alone))
                .map_err(Unanswered::Halted)??;
            finds.offer(alone.best.pop().ok_or(lost.clone())?, self.scope.count);
        }
        Ok(finds)
    }

    /// What the `finds` of all the units of `shard` show.
    pub fn conclude(&self, finds: Finds<R::Position>, shard: Shard) -> SearchResult<R::Position> {
        let names = |shapes: &[Shape]| {
            shapes
                .iter()
                .map(|shape| shape.name.clone())
                .collect::<Vec<_>>()
        };
        let is_settled = self.is_settled(&finds);
        let annealed = if is_settled {
            Vec::new()
        } else {
            names(&self.shapes[self.in_full..])
        };
        let Finds {
            best,
            skipped,
            bounded,
            ..
        } = finds;
        SearchResult {
            best,
            proved_best: annealed.is_empty() && skipped + bounded == 0 && shard == Shard::WHOLE,
            in_full: names(&self.shapes[..self.in_full]),
            annealed,
            skipped,
            bounded,
            is_settled,
            shard,
        }
    }

    /// Whether no later unit could change the best.
    fn is_settled(&self, finds: &Finds<R::Position>) -> bool {
        let last = finds.best.get(self.scope.count - 1);
        last.is_some_and(|find| find.rank.is_perfect() && find.key.0 < self.in_full)
    }

    fn run_unit(&self, unit: &Unit, stop: &Interrupt) -> Result<Finds<R::Position>, R::Error> {
        let mut finds = Finds::default();
        match *unit {
            Unit::Block {
                size,
                ref positions,
            } => {
                let shape = &self.shapes[size];
                for index in positions.clone().take_while(|_| !stop.is_raised()) {
                    let digits = shape.digits(index);
                    if shape.is_first(&digits) {
                        self.judge(size, &digits, &mut finds)?;
                    }
                }
            }
            Unit::Annealing { size, run } => {
                let shape = &self.shapes[size];
                let mut failure = None;
                shape.anneal(
                    self.scope.seed.rotate_left(32) ^ run,
                    ANNEALING_STEPS,
                    |digits| {
                        if failure.is_some() || stop.is_raised() {
                            return None;
                        }
                        self.judge(size, &shape.earliest(digits), &mut finds)
                            .unwrap_or_else(|error| {
                                failure = Some(error);
                                None
                            })
                    },
                );
                if let Some(error) = failure {
                    return Err(error);
                }
            }
        }
        Ok(finds)
    }

    /// Judges one position, offers it to `finds`, and gives its energy.
    fn judge(
        &self,
        size: usize,
        digits: &[u32],
        finds: &mut Finds<R::Position>,
    ) -> Result<Option<f64>, R::Error> {
        budget::tick();
        let arguments = self.shapes[size].arguments(digits);
        let scored = match budget::current()
            .at_most(self.scope.time)
            .run(|| self.ruleset.valued(arguments))
        {
            Ok(valued) => {
                let Some((position, value)) = valued? else {
                    return Ok(None);
                };
                self.score(&value).map(|score| (position, value, score))
            }
            Err(halt) => Err(halt),
        };
        let Ok((position, value, score)) = scored else {
            // The limit that was met may be that of the whole search.
            budget::check();
            finds.skipped += 1;
            return Ok(None);
        };
        let Some(Score {
            rank,
            energy,
            distance,
        }) = score
        else {
            return Ok(None);
        };
        if distance.as_ref().is_some_and(|distance| !distance.is_exact) {
            finds.bounded += 1;
        }
        if let Some(rank) = rank {
            let temperature = match &rank {
                Rank::Temperature(Reverse(temperature)) => Some(temperature.clone()),
                _ => None,
            };
            let key = FindKey(size, digits.to_vec());
            finds.offer(
                Find {
                    position,
                    value,
                    distance,
                    temperature,
                    key,
                    rank,
                },
                self.scope.count,
            );
        }
        Ok(Some(energy))
    }

    /// Many positions share a value, so the scores of short ones are remembered.
    fn score(&self, value: &GameValue) -> Result<Option<Score>, Halt> {
        let scores = || self.scores.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = value
            .as_short()
            .and_then(|game| scores().get(&game).cloned())
        {
            return Ok(Some(known));
        }
        let score = self.goal.score(value, self.scope.measure, &self.effort)?;
        if let (Some(game), Some(score)) = (value.as_short(), &score) {
            scores().insert(game, score.clone());
        }
        Ok(score)
    }
}
