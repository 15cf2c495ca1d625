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

/// A block has this many positions, before those that a symmetry repeats are left out.
const BLOCK_SIZE: u64 = 2048;
/// A search with more units than this could never end.
const MOST_UNITS: u64 = u32::MAX as u64;
const ANNEALING_STEPS: usize = 1000;

/// Each unit has the place of its size among the shapes.
enum Unit {
    Block { size: usize, positions: Range<u64> },
    Annealing { size: usize, run: u64 },
}

/// One search, which can be run in parts.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
/// use upstar::rulesets::Family;
/// use upstar::study::{Effort, Finds, Goal, Scope, Search, Unanswered};
/// use upstar::Dyadic;
///
/// let rules = Family::named("Domineering").unwrap().with(vec![])?;
/// let scope = Scope { size: [2, 2], count: 1, ..Scope::default() };
/// let search = Search::new(&rules, Goal::Hottest, scope, &Effort::default())?;
/// let mut keys = Vec::new();
/// for shard in ["1/2".parse()?, "2/2".parse()?] {
///     let finds = search.run(shard, Finds::default(), |_| Ok::<_, Unanswered>(()))?;
///     keys.extend(finds.best.into_iter().map(|find| find.key));
/// }
/// assert_eq!(search.recall(keys)?.best[0].temperature, Some(Dyadic::ONE));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Search<'a, R: Searchable> {
    ruleset: &'a R,
    goal: Goal,
    scope: Scope,
    effort: Effort,
    shapes: Vec<Shape>,
    /// How many of the shapes are searched in full.
    in_full: usize,
    /// The number of blocks before each of those shapes, and then the number of all the blocks.
    blocks_before: Vec<u64>,
    /// The number of runs of annealing, which follow the blocks.
    runs: u64,
    scores: Mutex<FxHashMap<Game, Score>>,
}

impl<'a, R: Searchable> Search<'a, R> {
    /// Plans the search.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
    /// use upstar::rulesets::Family;
    /// use upstar::study::{Effort, Goal, Scope, Search};
    ///
    /// let rules = Family::named("Domineering").unwrap().with(vec![])?;
    /// let scope = Scope { size: [2, 2], count: 1, ..Scope::default() };
    /// let none = Scope { count: 0, ..scope };
    /// assert!(Search::new(&rules, Goal::Hottest, none, &Effort::default()).is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn new(
        ruleset: &'a R,
        goal: Goal,
        scope: Scope,
        effort: &Effort,
    ) -> Result<Self, R::Error> {
        effort.run(|| Search::plan(ruleset, goal, scope, effort))?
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
        let mut blocks_before = vec![0];
        let mut blocks = 0;
        let mut positions = 0u64;
        for shape in &shapes {
            positions = positions.saturating_add(shape.count());
            if positions > scope.exhaustive {
                break;
            }
            blocks += shape.count().div_ceil(BLOCK_SIZE);
            blocks_before.push(blocks);
            if blocks > MOST_UNITS {
                break;
            }
        }
        let in_full = blocks_before.len() - 1;
        let runs = if in_full < shapes.len() {
            scope.runs
        } else {
            0
        };
        if blocks.saturating_add(runs) > MOST_UNITS {
            let cause =
                "the search would never end; ask for fewer positions in full, or fewer runs";
            return Err(Unanswered::OutOfRange(cause).into());
        }
        Ok(Search {
            ruleset,
            goal,
            scope,
            effort: effort.clone(),
            shapes,
            in_full,
            blocks_before,
            runs,
            scores: Mutex::default(),
        })
    }

    /// The unit at `place` among those of `shard`.
    fn unit(&self, shard: Shard, place: usize) -> Unit {
        let number = shard.item(place as u64);
        let size = self
            .blocks_before
            .partition_point(|&before| before <= number)
            - 1;
        let past = number - self.blocks_before[size];
        if size < self.in_full {
            let start = past * BLOCK_SIZE;
            let end = self.shapes[size].count().min(start + BLOCK_SIZE);
            return Unit::Block {
                size,
                positions: start..end,
            };
        }
        // The runs go round the remaining sizes, from the largest.
        let annealed_sizes = (self.shapes.len() - self.in_full) as u64;
        let size = self.shapes.len() - 1 - (past % annealed_sizes) as usize;
        Unit::Annealing { size, run: past }
    }

    /// The number of units in `shard`.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
    /// use upstar::rulesets::Family;
    /// use upstar::study::{Effort, Goal, Scope, Search};
    ///
    /// let rules = Family::named("Domineering").unwrap().with(vec![])?;
    /// let scope = Scope { size: [2, 2], count: 1, ..Scope::default() };
    /// let search = Search::new(&rules, Goal::Hottest, scope, &Effort::default())?;
    /// assert_eq!(search.unit_count("99/100".parse()?), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn unit_count(&self, shard: Shard) -> usize {
        shard.share_of(self.blocks_before[self.in_full] + self.runs) as usize
    }

    /// Runs the units of `shard` that follow those of `finds`, until no later one could change the
    /// best.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
    /// use upstar::rulesets::Family;
    /// use upstar::study::{Effort, Finds, Goal, Scope, Search, Shard, Unanswered};
    ///
    /// let rules = Family::named("Domineering").unwrap().with(vec![])?;
    /// let scope = Scope { size: [2, 2], count: 1, ..Scope::default() };
    /// let search = Search::new(&rules, Goal::Hottest, scope, &Effort::default())?;
    /// let finds = search.run(Shard::WHOLE, Finds::default(), |_| Ok::<_, Unanswered>(()))?;
    /// assert_eq!(finds.done, search.unit_count(Shard::WHOLE));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn run<E: From<R::Error>>(
        &self,
        shard: Shard,
        mut finds: Finds<R::Position>,
        mut progress: impl FnMut(SearchEvent<R::Position>) -> Result<(), E>,
    ) -> Result<Finds<R::Position>, E> {
        self.effort.check().map_err(R::Error::from)?;
        if self.is_settled(&finds) {
            return Ok(finds);
        }
        let waiting = finds.done..self.unit_count(shard);
        let stop = Interrupt::default();
        let work = |place| -> Result<_, R::Error> {
            let unit = self.unit(shard, place);
            self.effort.run(|| self.run_unit(&unit, &stop))?
        };
        let report = |found: Result<Finds<R::Position>, R::Error>| -> Result<(), E> {
            // A unit that was under way when the search ended may have been cut short.
            if stop.is_raised() {
                return Ok(());
            }
            let found = found?;
            self.effort.check_not_cancelled().map_err(R::Error::from)?;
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
        threads::places_in_order(waiting, threads, &stop, work, report)?;
        Ok(finds)
    }

    /// Merges the `keys` of the best positions of all the shards, so its result counts every unit
    /// as done. The positions are judged again. It fails if one is no position of this search, or
    /// now meets a limit.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
    /// use upstar::rulesets::Family;
    /// use upstar::study::{Effort, Finds, Goal, Scope, Search, Shard, Unanswered};
    ///
    /// let rules = Family::named("Domineering").unwrap().with(vec![])?;
    /// let scope = Scope { size: [2, 2], count: 1, ..Scope::default() };
    /// let search = Search::new(&rules, Goal::Hottest, scope, &Effort::default())?;
    /// let finds = search.run(Shard::WHOLE, Finds::default(), |_| Ok::<_, Unanswered>(()))?;
    /// let again = search.recall([finds.best[0].key.clone()])?;
    /// assert!(again.best[0].position == finds.best[0].position);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn recall(
        &self,
        keys: impl IntoIterator<Item = FindKey>,
    ) -> Result<Finds<R::Position>, R::Error> {
        let lost = Unanswered::OutOfRange(
            "a position that was found is not of this search, or now meets a limit",
        );
        let mut finds = Finds {
            done: self.unit_count(Shard::WHOLE),
            ..Finds::default()
        };
        for FindKey(size, digits) in keys {
            let radices = &self.shapes.get(size).ok_or(lost.clone())?.radices;
            let are_digits = digits
                .iter()
                .zip(radices)
                .all(|(digit, radix)| digit < radix);
            if radices.len() != digits.len() || !are_digits {
                return Err(lost.into());
            }
            let mut alone = Finds::default();
            self.effort
                .run(|| self.judge(size, &digits, &mut alone))??;
            let find = alone.best.pop().ok_or(lost.clone())?;
            finds.offer(find, self.scope.count);
        }
        Ok(finds)
    }

    /// What the `finds` of the units of `shard` show. Nothing is proved best unless they are
    /// settled, or [`Finds::done`] counts all those units.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; }
    /// #     pub use {upstar_distance::*, upstar_rules as rulesets, upstar_values::*}; }
    /// use upstar::rulesets::Family;
    /// use upstar::study::{Effort, Finds, Goal, Scope, Search, Shard, Unanswered};
    ///
    /// let rules = Family::named("Domineering").unwrap().with(vec![])?;
    /// let scope = Scope { size: [2, 2], count: 1, ..Scope::default() };
    /// let search = Search::new(&rules, Goal::Hottest, scope, &Effort::default())?;
    /// let finds = search.run(Shard::WHOLE, Finds::default(), |_| Ok::<_, Unanswered>(()))?;
    /// assert!(search.conclude(finds, Shard::WHOLE).proved_best);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
        let is_finished = is_settled || finds.done >= self.unit_count(shard);
        let Finds {
            best,
            skipped,
            bounded,
            ..
        } = finds;
        let is_certain = skipped == 0 && bounded == 0 && annealed.is_empty();
        SearchResult {
            best,
            proved_best: is_finished && is_certain && shard == Shard::WHOLE,
            in_full: names(&self.shapes[..self.in_full]),
            annealed,
            skipped,
            bounded,
            is_settled,
            shard,
            goal: self.goal.clone(),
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
                let energy = |digits: &[u32]| {
                    if failure.is_some() || stop.is_raised() {
                        return None;
                    }
                    match self.judge(size, &shape.earliest(digits), &mut finds) {
                        Ok(energy) => energy,
                        Err(error) => {
                            failure = Some(error);
                            None
                        }
                    }
                };
                let seed = self.scope.seed.rotate_left(32) ^ run;
                shape.anneal(seed, ANNEALING_STEPS, energy);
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
        let for_value = budget::current().at_most(self.scope.time);
        let scored = match for_value.run(|| self.ruleset.valued(arguments)) {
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
        if let Some(game) = value.as_short()
            && let Some(known) = scores().get(&game).cloned()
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

#[cfg(test)]
mod tests {
    use upstar_rules::{Family, Rules};

    use super::*;

    fn domineering() -> Rules {
        Family::named("Domineering").unwrap().with(vec![]).unwrap()
    }

    fn small() -> Scope {
        Scope {
            size: [2, 3],
            ..Scope::default()
        }
    }

    fn quiet<P>(_: SearchEvent<P>) -> Result<(), Unanswered> {
        Ok(())
    }

    #[test]
    fn shards_find_together_what_the_whole_does() {
        let rules = domineering();
        let scope = Scope {
            exhaustive: 10,
            runs: 3,
            ..small()
        };
        let search = Search::new(&rules, Goal::Hottest, scope, &Effort::default()).unwrap();
        let keys_of = |shard| {
            let finds = search.run(shard, Finds::default(), quiet).unwrap();
            finds.best.into_iter().map(|find| find.key)
        };
        // The last of these shards have no units.
        let keys = (1..=20).flat_map(|index| keys_of(Shard::new(index, 20).unwrap()));
        let merged = search.recall(keys).unwrap();
        assert_eq!(merged.done, search.unit_count(Shard::WHOLE));
        let merged = merged.best;
        assert!(
            merged
                .into_iter()
                .map(|find| find.key)
                .eq(keys_of(Shard::WHOLE))
        );
    }

    #[test]
    fn an_unfinished_search_proves_nothing() {
        let rules = domineering();
        let search = Search::new(&rules, Goal::Hottest, small(), &Effort::default()).unwrap();
        assert!(!search.conclude(Finds::default(), Shard::WHOLE).proved_best);
    }

    #[test]
    fn a_search_that_could_never_end_is_refused() {
        let rules = domineering();
        let all = Scope {
            size: [8, 8],
            exhaustive: u64::MAX,
            ..small()
        };
        let many_runs = Scope {
            exhaustive: 0,
            runs: u64::MAX,
            ..small()
        };
        for scope in [all, many_runs] {
            let search = Search::new(&rules, Goal::Hottest, scope, &Effort::default());
            assert!(matches!(search, Err(Unanswered::OutOfRange(_))));
        }
    }

    #[test]
    fn a_search_that_is_cancelled_on_its_way_has_no_answer() {
        let rules = domineering();
        let (effort, cancel) = Effort::cancellable();
        let search = Search::new(&rules, Goal::Hottest, small(), &effort).unwrap();
        let found = search.run(Shard::WHOLE, Finds::default(), |event| {
            cancel.raise();
            quiet(event)
        });
        assert!(matches!(found, Err(Unanswered::Halted(Halt::Interrupted))));
    }
}
