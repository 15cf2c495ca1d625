//! All the pairs of a list, measured on every thread and reported in order.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use crate::{Shard, threads};

/// A thread takes about this much work at a time, and hands in what it has done at least this often.
const BATCH_TIME: Duration = Duration::from_millis(20);
const LARGEST_BATCH: u64 = 2048;
/// Threads run no further than this many pairs past one that is slow, which bounds the memory.
const LEAD: u64 = 1 << 20;

/// Every `step`-th pair (i, j) with i < j < `games`, in lexicographic order, from number `offset`.
#[derive(Clone, Copy, Debug)]
pub struct Pairs {
    games: u64,
    offset: u64,
    step: u64,
}

struct Inbox<B, F, E> {
    /// The first pair that has not been reported.
    next: u64,
    early: BTreeMap<u64, (u64, B)>,
    report: F,
    failure: Option<E>,
}

impl Pairs {
    /// All the pairs of `games` games.
    pub fn all(games: usize) -> Pairs {
        Pairs {
            games: games as u64,
            offset: 0,
            step: 1,
        }
    }

    /// One part of all the pairs.
    #[must_use]
    pub fn shard(self, shard: Shard) -> Pairs {
        Pairs {
            offset: u64::from(shard.index) - 1,
            step: shard.count.into(),
            ..self
        }
    }

    /// The place among all the pairs of that of two games, unless they are the same.
    pub fn place_of(self, i: usize, j: usize) -> Option<usize> {
        let before_in_row = i.abs_diff(j).checked_sub(1)?;
        Some(self.before_row(i.min(j) as u64) as usize + before_in_row)
    }

    /// How many there are.
    pub fn count(self) -> u64 {
        self.before_row(self.games)
            .saturating_sub(self.offset)
            .div_ceil(self.step)
    }

    fn before_row(self, row: u64) -> u64 {
        row * (2 * self.games - row).saturating_sub(1) / 2
    }

    /// The pairs at `places`.
    pub fn at(self, places: Range<u64>) -> impl Iterator<Item = (usize, usize)> {
        let number = move |place| self.offset + place * self.step;
        let (mut row, mut end) = (0, self.games);
        while end - row > 1 {
            let middle = row.midpoint(end);
            *(if self.before_row(middle) <= number(places.start) {
                &mut row
            } else {
                &mut end
            }) = middle;
        }
        places.map(move |place| {
            while self.before_row(row + 1) <= number(place) {
                row += 1;
            }
            (
                row as usize,
                (row + 1 + number(place) - self.before_row(row)) as usize,
            )
        })
    }

    /// Has `measure` add each pair from place `start` on to a batch, and gives `report` the batches in order,
    /// each with its number of pairs. It ends at the first error from `report`.
    pub(super) fn for_each<B: Default + Send, E: Send>(
        self,
        start: u64,
        measure: impl Fn(usize, usize, &mut B) + Sync,
        report: impl FnMut(B, u64) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let (next, failed, moved) = (
            AtomicU64::new(start),
            AtomicBool::new(false),
            Condvar::new(),
        );
        let inbox = Mutex::new(Inbox {
            next: start,
            early: BTreeMap::new(),
            report,
            failure: None,
        });
        let lock = || inbox.lock().unwrap_or_else(PoisonError::into_inner);
        let hand_in = |places: Range<u64>, batch: B| {
            let inbox = &mut *lock();
            inbox
                .early
                .insert(places.start, (places.end - places.start, batch));
            while let Some((count, batch)) = inbox
                .early
                .remove(&inbox.next)
                .filter(|_| inbox.failure.is_none())
            {
                inbox.next += count;
                inbox.failure = (inbox.report)(batch, count).err();
            }
            failed.fetch_or(inbox.failure.is_some(), Ordering::Relaxed);
            moved.notify_all();
        };
        let thread_count = rayon::current_num_threads();
        let work = || {
            // A thread that unwinds must not leave the others waiting for its pairs.
            let _release = scopeguard::guard_on_unwind((), |()| {
                failed.store(true, Ordering::Relaxed);
                drop(lock());
                moved.notify_all();
            });
            let mut size = 1;
            loop {
                let first = next.fetch_add(size, Ordering::Relaxed);
                let end = (first + size).min(self.count());
                let is_far_ahead = |inbox: &mut Inbox<_, _, _>| first > inbox.next + LEAD;
                drop(moved.wait_while(lock(), |inbox| {
                    is_far_ahead(inbox) && !failed.load(Ordering::Relaxed)
                }));
                if first >= end || failed.load(Ordering::Relaxed) {
                    return;
                }
                let (mut batch, mut from, mut since) = (B::default(), first, Instant::now());
                for (done, (i, j)) in (first + 1..).zip(self.at(first..end)) {
                    measure(i, j, &mut batch);
                    if done == end || since.elapsed() > BATCH_TIME {
                        hand_in(from..done, std::mem::take(&mut batch));
                        size = if from == first && done == end {
                            2 * size
                        } else {
                            done - from
                        };
                        (from, since) = (done, Instant::now());
                        if failed.load(Ordering::Relaxed) {
                            return;
                        }
                    }
                }
                // Short batches near the end keep every thread busy.
                size = size
                    .min(LARGEST_BATCH)
                    .min(1 + (self.count() - end) / (8 * thread_count as u64));
            }
        };
        threads::on_each(work);
        lock().failure.take().map_or(Ok(()), Err)
    }
}
