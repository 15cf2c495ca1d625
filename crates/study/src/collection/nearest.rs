//! The games of a list that are nearest a target. Nothing here uses the triangle inequality.

use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::{TimedMeasure, Unmeasured};
use upstar_distance::{Amount, Interval, Subject};

/// A game that is among the nearest, or that its bounds do not rule out.
#[derive(Clone, Debug)]
pub struct Neighbour {
    /// Its place in the list.
    pub place: usize,
    /// Its distance from the target.
    pub distance: Interval,
}

/// The result of a search for neighbours.
#[derive(Debug, Default)]
pub struct Nearest {
    /// By upper bound, and then by place. There are more than were asked for only if some are not exact.
    pub neighbours: Vec<Neighbour>,
    /// The places of the games that could not be measured, and why.
    pub failures: Vec<(usize, Unmeasured)>,
}

impl Nearest {
    /// The `count` nearest of the games that are at most `within` from `target`. Ties go to the earlier game.
    /// `progress` hears how many more games have been settled.
    pub fn find(
        target: &Subject,
        among: &[Subject],
        (count, within): (usize, &Amount),
        gauge: &TimedMeasure,
        progress: impl Fn(u64) + Sync,
    ) -> Nearest {
        let quick = |game| {
            gauge
                .run(|_| Ok(gauge.measure.quick_bound(target, game)))
                .unwrap_or_default()
        };
        let mut order: Vec<_> = among
            .par_iter()
            .map(quick)
            .enumerate()
            .map(|(place, bound)| (bound, place))
            .collect();
        order.par_sort_unstable();
        // The least upper bounds so far, each with its place.
        let shared = Mutex::new((BinaryHeap::<(Amount, usize)>::new(), Nearest::default()));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let worst = |best: &BinaryHeap<_>| {
            best.peek()
                .filter(|_| best.len() >= count)
                .cloned()
                .unwrap_or((within.clone(), usize::MAX))
        };
        let next = AtomicUsize::new(0);
        let work = || {
            while let Some(&(ref bound, place)) = order.get(next.fetch_add(1, Ordering::Relaxed)) {
                let worst = worst(&lock().0);
                if (bound.into(), place) > worst || gauge.budget.expired().is_some() {
                    return;
                }
                let measured = gauge.run(|budget| {
                    gauge
                        .measure
                        .within(target, &among[place], &worst.0, budget)
                });
                progress(1);
                match measured {
                    Ok(None) => {}
                    Ok(Some(distance)) => {
                        let (best, nearest) = &mut *lock();
                        best.extend(
                            (distance.upper <= *within).then(|| (distance.upper.clone(), place)),
                        );
                        if best.len() > count {
                            best.pop();
                        }
                        nearest.neighbours.push(Neighbour { place, distance });
                    }
                    Err(failure) => lock().1.failures.push((place, failure)),
                }
            }
        };
        super::threads::on_each(work);
        let (best, mut nearest) = std::mem::take(&mut *lock());
        let worst = worst(&best);
        nearest.neighbours.retain(|neighbour| {
            (&neighbour.distance.lower, neighbour.place) <= (&worst.0, worst.1)
        });
        nearest
            .neighbours
            .sort_by(|a, b| (&a.distance.upper, a.place).cmp(&(&b.distance.upper, b.place)));
        nearest.failures.sort_by_key(|failure| failure.0);
        nearest
    }
}
