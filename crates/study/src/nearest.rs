//! The games of a list that are nearest a target. Nothing here uses the triangle inequality.
//!
//! The games are taken in order of a quick lower bound, and each search stops once it proves that
//! its game is too far.

use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;
use serde::Serialize;
use upstar_distance::{Amount, Measure, Subject};

use crate::{Bounds, Effort, Unanswered, text, threads};

/// Which neighbours are wanted.
#[derive(Clone, Debug)]
pub struct Wanted {
    /// The most that are wanted.
    pub count: usize,
    /// The furthest that they may be.
    pub within: Amount,
}

impl Wanted {
    /// Without a count, that is all those within the distance, or else five.
    pub fn new(count: Option<usize>, within: Option<Amount>) -> Wanted {
        let usual = if within.is_some() { usize::MAX } else { 5 };
        Wanted {
            count: count.unwrap_or(usual),
            within: within.unwrap_or(Amount::Infinite),
        }
    }
}

/// A game that is among the nearest, or that its bounds do not rule out.
#[derive(Clone, Debug, Serialize)]
pub struct Neighbour {
    /// Its place in the list, from 0.
    pub place: usize,
    /// Its distance from the target.
    #[serde(flatten)]
    pub distance: Bounds,
}

/// A game of the list that could not be measured.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Unmeasured {
    /// Its place in the list, from 0.
    pub place: usize,
    /// The cause.
    #[serde(serialize_with = "text::shown")]
    pub error: Unanswered,
}

/// The nearest games of a list.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Nearest {
    /// They go by upper bound, and then by place. There are more than were wanted only if some are
    /// not exact.
    pub neighbours: Vec<Neighbour>,
    /// The games that could not be measured, in order.
    pub failures: Vec<Unmeasured>,
}

/// A bound on a distance and then a place, since ties go to the earlier game.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Rank(Amount, usize);

/// The neighbours so far.
struct Standings<'a> {
    wanted: &'a Wanted,
    /// The least upper bounds, of which no more are kept than are wanted.
    best: BinaryHeap<Rank>,
    found: Nearest,
}

impl<'a> Standings<'a> {
    fn new(wanted: &'a Wanted) -> Standings<'a> {
        Standings {
            wanted,
            best: BinaryHeap::new(),
            found: Nearest::default(),
        }
    }

    /// A game whose lower bound ranks after this is not wanted.
    fn cutoff(&self) -> Rank {
        match self.best.peek() {
            Some(worst) if self.best.len() >= self.wanted.count => worst.clone(),
            _ => Rank(self.wanted.within.clone(), usize::MAX),
        }
    }

    fn add(&mut self, neighbour: Neighbour) {
        if neighbour.distance.upper <= self.wanted.within {
            self.best
                .push(Rank(neighbour.distance.upper.clone(), neighbour.place));
        }
        if self.best.len() > self.wanted.count {
            self.best.pop();
        }
        self.found.neighbours.push(neighbour);
    }

    fn finish(mut self) -> Nearest {
        let cutoff = self.cutoff();
        let neighbours = &mut self.found.neighbours;
        neighbours.retain(|near| Rank(near.distance.lower.clone(), near.place) <= cutoff);
        neighbours.sort_by_cached_key(|near| Rank(near.distance.upper.clone(), near.place));
        self.found.failures.sort_by_key(|failure| failure.place);
        self.found
    }
}

impl Nearest {
    /// The nearest of the `neighbours` that were found in the parts of one list.
    pub fn among(neighbours: impl IntoIterator<Item = Neighbour>, wanted: &Wanted) -> Nearest {
        if wanted.count == 0 {
            return Nearest::default();
        }
        let mut standings = Standings::new(wanted);
        for neighbour in neighbours {
            standings.add(neighbour);
        }
        standings.finish()
    }
}

/// The games of `among` that are nearest `target`. `progress` hears of each game that is measured.
pub fn nearest(
    target: &Subject,
    among: &[Subject],
    wanted: &Wanted,
    measure: Measure,
    effort: &Effort,
    progress: impl Fn() + Sync,
) -> Result<Nearest, Unanswered> {
    if measure == Measure::Bd {
        return Err(Unanswered::GrowsWithNearness);
    } else if wanted.count == 0 {
        return Err(Unanswered::OutOfRange("the count must be 1 or more"));
    }
    effort.run(|| measure.prepare(target))??;
    let quick_bound = |(place, game)| {
        let bound = effort.measure(|_| Ok(measure.quick_bound(target, game)));
        (bound.unwrap_or_default(), place)
    };
    let mut order: Vec<_> = among.par_iter().enumerate().map(quick_bound).collect();
    order.par_sort_unstable();

    let standings = Mutex::new(Standings::new(wanted));
    let lock = || standings.lock().unwrap_or_else(PoisonError::into_inner);
    let next = AtomicUsize::new(0);
    threads::on_each(|| {
        while let Some(&(ref bound, place)) = order.get(next.fetch_add(1, Ordering::Relaxed)) {
            let cutoff = lock().cutoff();
            if Rank(bound.into(), place) > cutoff || effort.check().is_err() {
                return;
            }
            let game = &among[place];
            match effort.measure(|search| measure.within(target, game, &cutoff.0, search)) {
                Ok(None) => {}
                Ok(Some(interval)) => {
                    let is_loopy = target.as_game().is_none() || game.as_game().is_none();
                    lock().add(Neighbour {
                        place,
                        distance: Bounds::new(measure, interval, is_loopy),
                    });
                }
                Err(error) => lock().found.failures.push(Unmeasured { place, error }),
            }
            progress();
        }
    });
    effort.check()?;
    let standings = standings.into_inner();
    Ok(standings.unwrap_or_else(PoisonError::into_inner).finish())
}
