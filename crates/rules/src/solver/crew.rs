//! Several threads on one position.
//!
//! Each runs the same depth-first search over a shared table. One that meets a position that another has begun leaves
//! it until last, and then joins in (Weill's ABDADA). The first to finish stops the rest.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use upstar_values::{Halt, budget};

use super::Solver;
use crate::Ruleset;

/// Positions between looks at the other threads.
const STRIDE: u64 = 256;
/// Threads start only once this many positions have not been enough.
const SOLO: u64 = 8 * STRIDE;

static SOLVED: AtomicU64 = AtomicU64::new(0);

/// About how many positions this process has searched, for showing progress.
pub fn positions_solved() -> u64 {
    SOLVED.load(Relaxed)
}

/// Why a search gave up.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    Cycle,
    /// It is time to start the other threads, or one of them has finished.
    Relieved,
}

pub(super) struct Pace<'a> {
    steps: u64,
    quota: u64,
    /// `None` on a single thread.
    finished: Option<&'a AtomicBool>,
}

impl Pace<'_> {
    pub fn is_shared(&self) -> bool {
        self.finished.is_some()
    }

    #[inline]
    pub fn step(&mut self) -> Result<(), Stop> {
        self.steps += 1;
        if !self.steps.is_multiple_of(STRIDE) {
            return Ok(());
        }
        SOLVED.fetch_add(STRIDE, Relaxed);
        let is_over = self.steps >= self.quota
            || self.finished.is_some_and(|finished| finished.load(Relaxed));
        if is_over { Err(Stop::Relieved) } else { Ok(()) }
    }
}

/// Finds a cycle along the line of play by Brent's method: each position is compared with the one at the last depth
/// that was a power of two.
pub(super) struct Line<T> {
    depth: usize,
    marks: Vec<T>,
}

impl<T: Clone + PartialEq> Line<T> {
    pub fn new() -> Line<T> {
        Line {
            depth: 0,
            marks: Vec::new(),
        }
    }

    #[inline]
    pub fn enter(&mut self, position: &T) -> Result<(), Stop> {
        self.depth += 1;
        if self.marks.last() == Some(position) {
            return Err(Stop::Cycle);
        } else if self.depth.is_power_of_two() {
            self.marks.push(position.clone());
        }
        Ok(())
    }

    #[inline]
    pub fn leave(&mut self) {
        if self.depth.is_power_of_two() {
            self.marks.pop();
        }
        self.depth -= 1;
    }
}

/// What `search` finds, or `None` if it meets a cycle. Values are forgotten if they fill the memory.
pub(super) fn run<R: Ruleset, T: Send>(
    solver: &Solver<R>,
    search: impl Fn(Pace) -> Result<T, Stop> + Sync,
) -> Option<T> {
    let limits = budget::current();
    // A thread of the pool is one of many that are busy already.
    let may_share = solver.rules.is_parallel() && rayon::current_thread_index().is_none();
    let alone = |quota| {
        limits.run(|| {
            search(Pace {
                steps: 0,
                quota,
                finished: None,
            })
        })
    };
    let mut result = alone(if may_share { SOLO } else { u64::MAX });
    if matches!(result, Ok(Err(Stop::Relieved))) && rayon::current_num_threads() == 1 {
        result = alone(u64::MAX);
    } else if matches!(result, Ok(Err(Stop::Relieved))) {
        let finished = AtomicBool::new(false);
        let work = || {
            let _relieves = Relief(&finished);
            limits.run(|| {
                search(Pace {
                    steps: 0,
                    quota: u64::MAX,
                    finished: Some(&finished),
                })
            })
        };
        result = std::thread::scope(|scope| {
            let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
            let helpers: Vec<_> = (1..rayon::current_num_threads())
                .filter_map(spawn)
                .collect();
            let own = work();
            let theirs = helpers.into_iter().map(|helper| {
                helper
                    .join()
                    .unwrap_or_else(|fault| std::panic::resume_unwind(fault))
            });
            theirs.fold(own, |best, next| {
                if matches!(best, Ok(Err(Stop::Relieved))) {
                    next
                } else {
                    best
                }
            })
        });
    }
    let stopped = |halt| {
        if halt == Halt::Memory {
            solver.forget();
        }
        budget::halt(halt)
    };
    result.unwrap_or_else(stopped).ok()
}

/// Stops the other threads however this one ends.
struct Relief<'a>(&'a AtomicBool);

impl Drop for Relief<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}
