//! Threads that each take up many searches in turn.
//!
//! They are not rayon's own: one of those that waited for its search could take up another, and so
//! overrun the first one's time limit.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread::Scope;

use upstar_values::Interrupt;

/// Threads wait once this many results are on their way to be reported.
const WAITING_RESULTS: usize = 1024;

/// Starts `count` threads that run `work`, and gives how many could be had.
fn start<'scope>(
    scope: &'scope Scope<'scope, '_>,
    count: usize,
    work: impl Fn() + Clone + Send + 'scope,
) -> usize {
    // A caller with a pool of its own may have no other: a fork has none of the global pool's threads.
    let avoids_global_pool = rayon::current_thread_index().is_some();
    let help = move || {
        if !avoids_global_pool {
            return work();
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build();
        pool.expect("a thread cannot be started").install(work);
    };
    let spawn = |_: &usize| {
        std::thread::Builder::new()
            .spawn_scoped(scope, help.clone())
            .is_ok()
    };
    (0..count).filter(spawn).count()
}

/// Runs `work` on as many threads as the current pool has, of which this is one.
pub(crate) fn on_each(work: impl Fn() + Sync) {
    std::thread::scope(|scope| {
        start(scope, rayon::current_num_threads() - 1, &work);
        work();
    });
}

/// Applies `work` to `items` on some `threads`, and passes the results to `report` in order.
/// No item is begun after `stop` is raised, as it is when `report` fails. Gives the number reported.
pub fn in_order<T: Sync, R: Send, E>(
    items: &[T],
    threads: usize,
    stop: &Interrupt,
    work: impl Fn(&T) -> R + Sync,
    mut report: impl FnMut(R) -> Result<(), E>,
) -> Result<usize, E> {
    let next = AtomicUsize::new(0);
    let take = || {
        if stop.is_raised() {
            return None;
        }
        let place = next.fetch_add(1, Ordering::Relaxed);
        Some((place, work(items.get(place)?)))
    };
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(WAITING_RESULTS);
        let take = &take;
        let helpers = if threads > 1 {
            threads.min(items.len())
        } else {
            0
        };
        start(scope, helpers, move || {
            while take().is_some_and(|done| sender.send(done).is_ok()) {}
        });
        let mut early = BTreeMap::new();
        let mut reported = 0;
        // This thread does whatever no other has done, which is all if it is alone.
        for (place, result) in receiver.into_iter().chain(std::iter::from_fn(take)) {
            early.insert(place, result);
            while let Some(result) = early.remove(&reported) {
                report(result).inspect_err(|_| stop.raise())?;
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
