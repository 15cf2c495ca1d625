//! Working on many items at once, and reporting them in order.

use std::collections::BTreeMap;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use crate::Interrupt;

/// Applies `work` to `items` on some `threads`, and passes the results to `report`
/// in order. After `stop` is raised no item is begun. Gives the number reported.
///
/// These threads are not the rayon pool's own: one of those that waited for its search could take up another
/// whole item, and so overrun the first one's time limit.
pub fn for_each<T: Sync, R: Send>(
    items: &[T],
    threads: usize,
    stop: &Interrupt,
    work: impl Fn(&T) -> R + Sync,
    mut report: impl FnMut(R) -> io::Result<()>,
) -> io::Result<usize> {
    let next = AtomicUsize::new(0);
    std::thread::scope(|scope| {
        let (sender, receiver) = mpsc::sync_channel(1024);
        for _ in 0..threads.min(items.len()) {
            let (sender, next, work) = (sender.clone(), &next, &work);
            std::thread::Builder::new().spawn_scoped(scope, move || {
                while !stop.is_raised() {
                    let place = next.fetch_add(1, Ordering::Relaxed);
                    if items
                        .get(place)
                        .is_none_or(|item| sender.send((place, work(item))).is_err())
                    {
                        break;
                    }
                }
            })?;
        }
        drop(sender);
        let (mut early, mut reported) = (BTreeMap::new(), 0);
        for (place, result) in receiver {
            early.insert(place, result);
            while let Some(result) = early.remove(&reported) {
                report(result).inspect_err(|_| stop.raise())?;
                reported += 1;
            }
        }
        Ok(reported)
    })
}
