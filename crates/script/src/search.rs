//! Searching the positions of a ruleset, built in or scripted, for those that are nearest a game, equal to it, or hottest.
//!
//! The work is a list of units, each with a result of its own, so that threads, shards and restarts change nothing.

use std::ops::Range;
use std::sync::Mutex;
use std::time::Duration;

use rustc_hash::FxHashMap;
use upstar_distance::{Interval, Measure, Subject};
use upstar_rules::{Argument, Pieces, Shape};
use upstar_study::TimedMeasure;
use upstar_values::{Dyadic, Game, Halt, budget};

use crate::error::Fault;
use crate::eval::Base;
use crate::lock;
use crate::number::Number;
use crate::value::{Datum, Value};

const UNIT_SIZE: u64 = 2048;
const ANNEALING_STEPS: usize = 1000;

/// What is sought.
pub enum Goal {
    /// The least distance to a game.
    Nearest(Value, TimedMeasure),
    /// A value.
    Equal(Value),
    /// The greatest temperature.
    Hottest,
}

/// Where and how hard to look.
#[derive(Clone, Debug)]
pub struct Scope {
    /// The most rows and columns.
    pub size: [usize; 2],
    /// The pieces that may be used, if not all.
    pub pieces: Option<String>,
    /// How many positions to keep.
    pub count: usize,
    /// The sizes are searched in full while they have at most this many positions between them.
    pub most: u64,
    /// Runs of annealing, shared among the larger sizes.
    pub runs: u64,
    /// For the annealing.
    pub seed: u64,
    /// For the value of one position.
    pub time: Duration,
}

impl Default for Scope {
    fn default() -> Scope {
        Scope {
            size: [3, 3],
            pieces: None,
            count: 5,
            most: 4_000_000,
            runs: 64,
            seed: 0,
            time: Duration::from_secs(10),
        }
    }
}

#[derive(Clone)]
struct Score {
    /// Less is better. `None` is no match.
    rank: Option<Number>,
    energy: f64,
    shown: Value,
    distance: Option<Interval>,
}

/// A position that is among the best.
#[derive(Clone)]
pub struct Find {
    /// Its shape and its digits, which also break ties.
    pub key: (usize, Vec<u32>),
    /// The position.
    pub position: Value,
    /// Its value.
    pub value: Value,
    /// Its distance or its temperature, or `Nothing`.
    pub score: Value,
    /// Bounds on its distance.
    pub distance: Option<Interval>,
    rank: Number,
}

/// The best so far, in order.
#[derive(Default)]
pub struct Finds {
    /// The positions.
    pub best: Vec<Find>,
    /// How many positions met a limit, and so were not judged.
    pub skipped: u64,
    /// How many had only bounds on their distance, and were ranked by the upper one.
    pub bounded: u64,
}

enum Unit {
    Whole(usize, Range<u64>),
    Annealed(usize, u64),
}

/// One search.
pub struct Search {
    ruleset: Value,
    goal: Goal,
    target: Option<Subject>,
    scope: Scope,
    shapes: Vec<Shape>,
    /// How many of the shapes are searched in full.
    whole: usize,
    units: Vec<Unit>,
    scores: Mutex<FxHashMap<Game, Score>>,
}

impl Search {
    pub(crate) fn plan(ruleset: &Value, mut goal: Goal, scope: Scope) -> Result<Search, Fault> {
        let (pieces, letters, rules) = match &ruleset.0 {
            Datum::Rules(rules) => (rules.pieces(), rules.pieces().letters().into(), Some(rules)),
            Datum::Object(object) if object.class.base == Base::GridRuleset => {
                (Pieces::Grid(""), object.char_map()?, None)
            }
            Datum::Object(object) if object.class.base == Base::StripRuleset => {
                (Pieces::Strip(""), object.char_map()?, None)
            }
            Datum::Object(object) if object.class.base == Base::Ruleset => {
                (Pieces::Numbers(1), "".into(), None)
            }
            _ => {
                return Err(ruleset.mismatch("a ruleset, such as `Konane` or `Subtraction([1,3])`"));
            }
        };
        let mut target = None;
        if let Goal::Nearest(game, _) | Goal::Equal(game) = &mut goal {
            *game = game.any_game()?;
        }
        if let Goal::Nearest(game, gauge) = &goal {
            if gauge.measure == Measure::Bd {
                return Err(Fault::new("bd grows as games get nearer; use bd-ultra"));
            }
            gauge
                .measure
                .prepare(target.insert(game.subject()?))
                .map_err(|cause| Fault::new(cause.to_string()))?;
        }
        let shapes = Shape::all(pieces, &letters, rules, scope.size, scope.pieces.as_deref())?;
        let totals = shapes.iter().scan(0u64, |total, shape| {
            *total = total.saturating_add(shape.count());
            Some(*total)
        });
        let whole = totals.take_while(|&total| total <= scope.most).count();
        let blocks = |place: usize| {
            let count = shapes[place].count();
            (0..count.div_ceil(UNIT_SIZE)).map(move |block| {
                Unit::Whole(place, block * UNIT_SIZE..count.min((block + 1) * UNIT_SIZE))
            })
        };
        let runs = (whole..shapes.len())
            .rev()
            .cycle()
            .zip(0..scope.runs)
            .map(|(place, run)| Unit::Annealed(place, run));
        let units = (0..whole)
            .flat_map(blocks)
            .chain(runs)
            .inspect(|_| budget::tick())
            .collect();
        Ok(Search {
            ruleset: ruleset.clone(),
            goal,
            target,
            scope,
            shapes,
            whole,
            units,
            scores: Mutex::default(),
        })
    }

    /// The number of units of work.
    pub fn unit_count(&self) -> usize {
        self.units.len()
    }

    /// The names of the sizes that are searched in full, and of those that are annealed.
    pub fn sizes(&self) -> [Vec<&str>; 2] {
        <[_; 2]>::from(self.shapes.split_at(self.whole))
            .map(|shapes| shapes.iter().map(|shape| &*shape.name).collect())
    }

    /// Whether units may run at once. A script's run in turn.
    pub fn is_parallel(&self) -> bool {
        matches!(self.ruleset.0, Datum::Rules(_))
    }

    /// Whether no later unit could change `finds`.
    pub fn is_settled(&self, finds: &Finds) -> bool {
        let is_perfect = |find: &Find| {
            !matches!(self.goal, Goal::Hottest)
                && find.rank == Number::Dyadic(Dyadic::ZERO)
                && find.key.0 < self.whole
        };
        finds.best.get(self.scope.count - 1).is_some_and(is_perfect)
    }

    /// Puts `find` among `finds`, and gives whether it was good enough.
    pub fn offer(&self, finds: &mut Finds, find: Find) -> bool {
        let order = |other: &Find| {
            (&other.rank, other.key.0)
                .cmp(&(&find.rank, find.key.0))
                .then_with(|| other.key.1.iter().rev().cmp(find.key.1.iter().rev()))
        };
        let place = finds
            .best
            .binary_search_by(order)
            .err()
            .filter(|&place| place < self.scope.count);
        let place = place.filter(|_| {
            finds
                .best
                .iter()
                .all(|other| other.position != find.position)
        });
        place
            .into_iter()
            .for_each(|place| finds.best.insert(place, find.clone()));
        finds.best.truncate(self.scope.count);
        place.is_some()
    }

    fn score(&self, value: &Value) -> Option<Result<Score, Halt>> {
        let game = value.as_game();
        if let Some(score) = game.and_then(|game| lock(&self.scores).get(&game).cloned()) {
            return Some(Ok(score));
        }
        let score = match &self.goal {
            Goal::Hottest => {
                let heat = game?.temperature();
                Score {
                    energy: -heat.to_f64(),
                    rank: Some(Number::Dyadic(-&heat)),
                    shown: heat.into(),
                    distance: None,
                }
            }
            Goal::Equal(target) => {
                let apart = |of: fn(Game) -> Dyadic| {
                    game.zip(target.as_game())
                        .map_or(1.0, |(g, h)| (&of(g) - &of(h)).abs().to_f64())
                };
                let energy = f64::from(value != target) / 4.0
                    + apart(Game::mean)
                    + apart(Game::temperature)
                    + apart(|game| game.birthday().into()) / 8.0;
                Score {
                    rank: (value == target).then_some(Number::Dyadic(Dyadic::ZERO)),
                    energy,
                    shown: Value::NOTHING,
                    distance: None,
                }
            }
            Goal::Nearest(_, gauge) => match gauge.run(|budget| {
                gauge.measure.between(
                    self.target.as_ref().expect("it was prepared"),
                    &value.subject().expect("it is a value"),
                    budget,
                )
            }) {
                Ok(distance) => {
                    let rank = Value::from(distance.upper.clone()).as_number().cloned();
                    Score {
                        rank,
                        energy: distance.upper.to_f64(),
                        shown: distance.clone().into(),
                        distance: Some(distance),
                    }
                }
                Err(upstar_study::Unmeasured::Halted(halt)) => return Some(Err(halt)),
                Err(_) => return None,
            },
        };
        lock(&self.scores).extend(game.map(|game| (game, score.clone())));
        Some(Ok(score))
    }

    /// `None` if the ruleset does not take this position, or gives it no value.
    fn valued(&self, shape: usize, digits: &[u32]) -> Result<Option<(Value, Value)>, Fault> {
        let arguments = self.shapes[shape].arguments(digits);
        let Datum::Object(object) = &self.ruleset.0 else {
            let position = self
                .ruleset
                .as_rules()
                .and_then(|rules| rules.position(&arguments).ok());
            return Ok(position.and_then(|position| {
                position
                    .value()
                    .ok()
                    .map(|worth| (position.into(), worth.into()))
            }));
        };
        let convert = |argument| match argument {
            Argument::Grid(grid) => Value(Datum::Grid(grid.into())),
            Argument::Integer(size) => size.into(),
            _ => Value::NOTHING,
        };
        let position = object.eval(arguments.into_iter().map(convert).collect())?;
        Ok(Some((position.clone(), position.any_game()?)))
    }

    /// Judges one position, offers it to `finds`, and gives its energy.
    fn judge(&self, shape: usize, digits: &[u32], finds: &mut Finds) -> Result<Option<f64>, Fault> {
        let judged = budget::current()
            .at_most(self.scope.time)
            .run(|| self.valued(shape, digits));
        let scored = match judged {
            Ok(valued) => valued?.and_then(|(position, value)| {
                Some(self.score(&value)?.map(|score| (position, value, score)))
            }),
            Err(halt) => Some(Err(halt)),
        };
        budget::tick_by(if matches!(scored, Some(Err(_))) {
            u32::MAX
        } else {
            1
        });
        finds.skipped += u64::from(matches!(scored, Some(Err(_))));
        let Some(Ok((
            position,
            value,
            Score {
                rank,
                energy,
                shown,
                distance,
            },
        ))) = scored
        else {
            return Ok(None);
        };
        finds.bounded += u64::from(
            distance
                .as_ref()
                .is_some_and(|distance| distance.exact().is_none()),
        );
        if let Some(rank) = rank {
            self.offer(
                finds,
                Find {
                    key: (shape, digits.to_vec()),
                    position,
                    value,
                    score: shown,
                    distance,
                    rank,
                },
            );
        }
        Ok(Some(energy))
    }

    pub(crate) fn unit(&self, unit: usize) -> Result<Finds, Fault> {
        let mut finds = Finds::default();
        match self.units[unit] {
            Unit::Whole(place, ref indices) => {
                for digits in indices
                    .clone()
                    .map(|index| self.shapes[place].digits(index))
                    .filter(|digits| self.shapes[place].is_first(digits))
                {
                    self.judge(place, &digits, &mut finds)?;
                }
            }
            Unit::Annealed(place, run) => {
                let (shape, mut fault) = (&self.shapes[place], None);
                shape.anneal(
                    self.scope.seed.rotate_left(32) ^ run,
                    ANNEALING_STEPS,
                    |digits| {
                        fault.is_none().then(|| {
                            self.judge(place, &shape.earliest(digits), &mut finds)
                                .map_err(|found| fault = Some(found))
                                .ok()
                        })??
                    },
                );
                fault.map_or(Ok(()), Err)?;
            }
        }
        Ok(finds)
    }

    /// What one unit finds. It fails only by an error in a user's ruleset.
    pub fn run(&self, unit: usize) -> Result<Finds, crate::Error> {
        self.unit(unit)
            .map_err(|fault| fault.about(&self.ruleset.to_string()))
    }

    /// The find with this key, judged again.
    pub fn recall(&self, (shape, digits): (usize, Vec<u32>)) -> Option<Find> {
        let radices = &self.shapes.get(shape)?.radices;
        let (fits, mut finds) = (
            radices.len() == digits.len()
                && digits
                    .iter()
                    .zip(radices)
                    .all(|(digit, radix)| digit < radix),
            Finds::default(),
        );
        fits.then(|| self.judge(shape, &digits, &mut finds))
            .and_then(|_| finds.best.pop())
    }

    /// Plans a search of `ruleset`.
    pub fn new(ruleset: &Value, goal: Goal, scope: Scope) -> Result<Search, crate::Error> {
        Search::plan(ruleset, goal, scope).map_err(|fault| fault.about(&ruleset.to_string()))
    }
}
