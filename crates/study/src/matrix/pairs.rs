//! All the pairs of a list, measured on every thread and reported in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::{Shard, threads};

/// A thread takes about this much work at a time, and hands in what it has done at least this
/// often.
const BATCH_TIME: Duration = Duration::from_millis(20);
const LARGEST_BATCH: u64 = 2048;
/// Threads run no further than this many pairs past one that is slow, which bounds the memory.
const LEAD: u64 = 1 << 20;

/// The pairs (i, j) with i < j of a list of games, in lexicographic order, or one shard of them.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::Pairs;
///
/// assert!(Pairs::all(3).at(0..3).eq([(0, 1), (0, 2), (1, 2)]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Pairs {
    games: u64,
    shard: Shard,
}

impl Pairs {
    /// All the pairs of `games` games.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// use upstar::study::Pairs;
    ///
    /// assert_eq!(Pairs::all(4).count(), 6);
    /// ```
    pub fn all(games: usize) -> Pairs {
        Pairs {
            games: games as u64,
            shard: Shard::WHOLE,
        }
    }

    /// One part of all the pairs.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// use upstar::study::Pairs;
    ///
    /// let pairs = Pairs::all(3).shard("1/2".parse()?);
    /// assert!(pairs.at(0..pairs.count()).eq([(0, 1), (1, 2)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn shard(self, shard: Shard) -> Pairs {
        Pairs { shard, ..self }
    }

    /// The place among all the pairs of that of two games, unless they are the same or one is past
    /// the end of the list.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// use upstar::study::Pairs;
    ///
    /// assert_eq!(Pairs::all(3).place_of(2, 1), Some(2));
    /// assert_eq!(Pairs::all(3).place_of(1, 1), None);
    /// ```
    pub fn place_of(self, i: usize, j: usize) -> Option<usize> {
        if i == j || i.max(j) as u64 >= self.games {
            return None;
        }
        let before_row = usize::try_from(self.before_row(i.min(j) as u64)).ok()?;
        before_row.checked_add(i.abs_diff(j) - 1)
    }

    /// How many there are. Pairs past the first 2^64 - 1 of a list are left out.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// use upstar::study::Pairs;
    ///
    /// assert_eq!(Pairs::all(100).shard("1/2".parse()?).count(), 2475);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(self) -> u64 {
        self.shard.share_of(self.before_row(self.games))
    }

    /// Whether these are pairs of a list of this many games.
    pub(super) fn are_of(self, games: usize) -> bool {
        self.games == games as u64
    }

    /// The number of all the pairs (i, j) with i < `row`.
    fn before_row(self, row: u64) -> u64 {
        let games = u128::from(self.games);
        let row = u128::from(row);
        let count = row * (2 * games - row).saturating_sub(1) / 2;
        u64::try_from(count).unwrap_or(u64::MAX)
    }

    /// The row of the pair with this `number` among all the pairs.
    fn row_of(self, number: u64) -> u64 {
        let mut row = 0;
        let mut end = self.games;
        while end - row > 1 {
            let middle = row.midpoint(end);
            if self.before_row(middle) <= number {
                row = middle;
            } else {
                end = middle;
            }
        }
        row
    }

    /// The pairs at `places`, as far as there are any.
    ///
    /// ```
    /// # mod upstar { pub mod study { pub use upstar_study::*; } }
    /// use upstar::study::Pairs;
    ///
    /// assert!(Pairs::all(4).at(4..99).eq([(1, 3), (2, 3)]));
    /// ```
    pub fn at(self, places: Range<u64>) -> impl Iterator<Item = (usize, usize)> {
        let places = places.start..places.end.min(self.count());
        let mut row = 0;
        let mut numbers_in_row = 0..0;
        if !places.is_empty() {
            row = self.row_of(self.shard.item(places.start));
            numbers_in_row = self.before_row(row)..self.before_row(row + 1);
        }
        places.map(move |place| {
            let number = self.shard.item(place);
            while number >= numbers_in_row.end {
                row += 1;
                numbers_in_row = numbers_in_row.end..self.before_row(row + 1);
            }
            let column = row + 1 + (number - numbers_in_row.start);
            (row as usize, column as usize)
        })
    }

    /// Has `measure` add each pair from place `start` on to a batch, and gives `report` the batches
    /// in order, each with its number of pairs. It ends at the first error from `report`.
    pub(super) fn in_batches<B: Default + Send, E: Send>(
        self,
        start: u64,
        measure: impl Fn(usize, usize, &mut B) + Sync,
        report: impl FnMut(B, u64) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let queue = Queue::new(start, report);
        let next_to_take = AtomicU64::new(start);
        let count = self.count();
        let thread_count = rayon::current_num_threads() as u64;
        threads::on_each(|| {
            // A thread that unwinds must not leave the others waiting for its pairs.
            let _release = scopeguard::guard_on_unwind((), |()| queue.stop());
            let mut size = 1;
            loop {
                let first = next_to_take.fetch_add(size, Ordering::Relaxed);
                let end = count.min(first + size);
                queue.wait_until_near(first);
                if first >= end || queue.has_stopped() {
                    return;
                }
                let mut batch = B::default();
                let mut batch_start = first;
                let mut begun = Instant::now();
                for (done, (i, j)) in (first + 1..).zip(self.at(first..end)) {
                    measure(i, j, &mut batch);
                    if done < end && begun.elapsed() <= BATCH_TIME {
                        continue;
                    }
                    queue.hand_in(batch_start..done, std::mem::take(&mut batch));
                    if queue.has_stopped() {
                        return;
                    }
                    let was_one_batch = batch_start == first && done == end;
                    size = if was_one_batch {
                        2 * size
                    } else {
                        done - batch_start
                    };
                    batch_start = done;
                    begun = Instant::now();
                }
                // Short batches near the end keep every thread busy.
                let fair_size = 1 + (count - end) / (8 * thread_count);
                size = size.min(LARGEST_BATCH).min(fair_size);
            }
        });
        match queue.lock().failure.take() {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }
}

/// It takes batches in any order, and reports them in the order of their pairs.
struct Queue<B, F, E> {
    state: Mutex<QueueState<B, F, E>>,
    has_advanced: Condvar,
    has_stopped: AtomicBool,
}

struct QueueState<B, F, E> {
    /// The first pair that has not been reported.
    next: u64,
    /// The batches that wait for an earlier one, by their first pair, with their numbers of pairs.
    early: BTreeMap<u64, (B, u64)>,
    report: F,
    failure: Option<E>,
}

impl<B, F: FnMut(B, u64) -> Result<(), E>, E> Queue<B, F, E> {
    fn new(next: u64, report: F) -> Self {
        let state = QueueState {
            next,
            early: BTreeMap::new(),
            report,
            failure: None,
        };
        Queue {
            state: Mutex::new(state),
            has_advanced: Condvar::new(),
            has_stopped: AtomicBool::new(false),
        }
    }

    fn lock(&self) -> MutexGuard<'_, QueueState<B, F, E>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn has_stopped(&self) -> bool {
        self.has_stopped.load(Ordering::Relaxed)
    }

    fn stop(&self) {
        let _state = self.lock();
        self.has_stopped.store(true, Ordering::Relaxed);
        self.has_advanced.notify_all();
    }

    /// Waits while `place` is far ahead of the pairs that have been reported.
    fn wait_until_near(&self, place: u64) {
        let must_wait =
            |state: &mut QueueState<B, F, E>| place > state.next + LEAD && !self.has_stopped();
        drop(self.has_advanced.wait_while(self.lock(), must_wait));
    }

    /// Takes the `batch` of the pairs at `places`, and reports every batch whose turn has come.
    fn hand_in(&self, places: Range<u64>, batch: B) {
        let state = &mut *self.lock();
        state
            .early
            .insert(places.start, (batch, places.end - places.start));
        while state.failure.is_none()
            && let Some((batch, count)) = state.early.remove(&state.next)
        {
            state.next += count;
            state.failure = (state.report)(batch, count).err();
        }
        if state.failure.is_some() {
            self.has_stopped.store(true, Ordering::Relaxed);
        }
        self.has_advanced.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_are_listed_as_two_loops_list_them() {
        for games in 0..9 {
            let all: Vec<_> = (0..games)
                .flat_map(|i| (i + 1..games).map(move |j| (i, j)))
                .collect();
            for (place, &(i, j)) in all.iter().enumerate() {
                assert_eq!(Pairs::all(games).place_of(j, i), Some(place));
            }
            for (index, count) in [(1, 1), (2, 3), (7, 7), (50, 60)] {
                let pairs = Pairs::all(games).shard(Shard::new(index, count).unwrap());
                let own = all
                    .iter()
                    .copied()
                    .skip(index as usize - 1)
                    .step_by(count as usize);
                for start in 0..30 {
                    assert!(
                        pairs
                            .at(start..u64::MAX)
                            .eq(own.clone().skip(start as usize))
                    );
                }
            }
        }
    }

    #[test]
    fn places_past_the_end_and_huge_lists_do_not_overflow() {
        assert_eq!(Pairs::all(3).place_of(0, 3), None);
        assert_eq!(Pairs::all(3).at(u64::MAX - 1..u64::MAX).count(), 0);
        let huge = Pairs::all(usize::MAX);
        assert!(huge.at(0..2).eq([(0, 1), (0, 2)]));
        assert_eq!(huge.at(huge.count() - 1..u64::MAX).count(), 1);
    }

    #[test]
    fn batches_come_in_order_until_one_is_refused() {
        let pairs = Pairs::all(120);
        let measure = |i, j, batch: &mut Vec<_>| batch.push((i, j));
        let mut seen = Vec::new();
        let keep = |batch: Vec<_>, count| {
            assert_eq!(batch.len() as u64, count);
            seen.extend(batch);
            Ok::<(), ()>(())
        };
        assert_eq!(pairs.in_batches(10, measure, keep), Ok(()));
        assert!(pairs.at(10..pairs.count()).eq(seen));
        assert_eq!(pairs.in_batches(0, measure, |_, _| Err(7)), Err(7));
    }
}
