//! Threads that each take up many searches in turn.
//!
//! They are not rayon's own: one of those that waited for its search could take up another, and so
//! overrun the first one's time limit.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread::Scope;

use upstar_values::Interrupt;

/// Threads wait once this many results are on their way to be reported.
const WAITING_RESULTS: usize = 1024;

/// Starts `count` threads that run `work`, or as many as can be had.
fn start<'scope>(
    scope: &'scope Scope<'scope, '_>,
    count: usize,
    work: impl Fn() + Clone + Send + 'scope,
) {
    // A caller with a pool of its own may have no other: a fork has none of the global pool's
    // threads.
    let avoids_global_pool = rayon::current_thread_index().is_some();
    let in_thread = move || {
        if avoids_global_pool {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
            // Without a pool this thread leaves the work to the others, as if it had not started.
            if let Ok(pool) = pool {
                pool.install(work);
            }
        } else {
            work();
        }
    };
    for _ in 0..count {
        let spawned = std::thread::Builder::new().spawn_scoped(scope, in_thread.clone());
        if spawned.is_err() {
            break;
        }
    }
}

/// Runs `work` on as many threads as the current pool has, of which this is one.
pub(crate) fn on_each(work: impl Fn() + Sync) {
    std::thread::scope(|scope| {
        start(scope, rayon::current_num_threads() - 1, &work);
        work();
    });
}

/// Applies `work` to `items` on some `threads`, and passes the results to `report` in order.
/// No item is begun after `stop` is raised, as it is when `report` fails. Gives the number
/// reported.
pub fn in_order<T: Sync, R: Send, E>(
    items: &[T],
    threads: usize,
    stop: &Interrupt,
    work: impl Fn(&T) -> R + Sync,
    report: impl FnMut(R) -> Result<(), E>,
) -> Result<usize, E> {
    places_in_order(
        0..items.len(),
        threads,
        stop,
        |place| work(&items[place]),
        report,
    )
}

/// As [`in_order`], for items that are known by their `places` and need not be listed.
pub(crate) fn places_in_order<R: Send, E>(
    places: Range<usize>,
    threads: usize,
    stop: &Interrupt,
    work: impl Fn(usize) -> R + Sync,
    mut report: impl FnMut(R) -> Result<(), E>,
) -> Result<usize, E> {
    let count = places.len();
    let next = AtomicUsize::new(0);
    let work_on_next = || {
        if stop.is_raised() {
            return None;
        }
        let turn = next.fetch_add(1, Ordering::Relaxed);
        if turn >= count {
            return None;
        }
        Some((turn, work(places.start + turn)))
    };
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(WAITING_RESULTS);
        let work_on_next = &work_on_next;
        let workers = if threads > 1 { threads.min(count) } else { 0 };
        start(scope, workers, move || {
            while let Some(done) = work_on_next() {
                if sender.send(done).is_err() {
                    break;
                }
            }
        });
        let mut early = BTreeMap::new();
        let mut reported = 0;
        // This thread does whatever no other has done, which is all if it is alone.
        let left_over = std::iter::from_fn(work_on_next);
        for (turn, result) in receiver.into_iter().chain(left_over) {
            early.insert(turn, result);
            while let Some(result) = early.remove(&reported) {
                if let Err(error) = report(result) {
                    stop.raise();
                    return Err(error);
                }
                reported += 1;
            }
        }
        Ok(reported)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_until_one_is_refused() {
        let items: Vec<usize> = (0..5000).collect();
        for threads in [1, 3] {
            let mut seen = Vec::new();
            let report = |square| {
                seen.push(square);
                if seen.len() == 3000 { Err(()) } else { Ok(()) }
            };
            let ended = in_order(&items, threads, &Interrupt::default(), |n| n * n, report);
            assert_eq!(ended, Err(()));
            assert!(seen.into_iter().eq((0..3000).map(|n| n * n)));
        }
    }
}
