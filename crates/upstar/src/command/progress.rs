//! Progress bars, which show only when standard error is a terminal.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

use crate::{Aim, Amount, Interval, Measure};

const PATIENCE: Duration = Duration::from_millis(500);
const DIGITS: usize = 6;

/// The line of [`while_solving`], while that shows.
static COUNTER: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// The best bounds so far on the distance that is being searched for.
static BOUNDS: Mutex<Option<(Measure, Interval)>> = Mutex::new(None);

/// Takes that line off the screen while `write` runs.
pub fn aside<T>(write: impl FnOnce() -> T) -> T {
    let mut counter = COUNTER.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(bar) = counter.take() {
        bar.finish_and_clear();
    }
    write()
}

/// Runs `work`, and if that takes a while, shows the memory in use, with the positions that
/// have been searched or the bounds of [`showing_bounds`].
pub fn while_solving<T>(work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (running, ended) = mpsc::channel::<()>();
    let start = upstar_rules::positions_solved();
    let watch = move || {
        while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            let count = upstar_rules::positions_solved() - start;
            let positions =
                (count > 0).then(|| format!("{} positions searched", HumanCount(count)));
            let done = bounds_so_far().or(positions);
            let parts: Vec<String> = done.into_iter().chain(memory_in_use()).collect();
            let mut counter = COUNTER.lock().unwrap_or_else(PoisonError::into_inner);
            counter
                .get_or_insert_with(ProgressBar::new_spinner)
                .set_message(parts.join(", "));
        }
        aside(|| ());
    };
    std::thread::scope(|scope| {
        // The watcher ends when this is dropped, even if the work unwinds.
        let _running = running;
        // Without a thread there is no count, and the work goes on all the same.
        _ = std::thread::Builder::new().spawn_scoped(scope, watch);
        work()
    })
}

/// Runs a `search` toward `aim`. Within [`while_solving`], its bounds show as they move.
pub fn showing_bounds<T>(measure: Measure, aim: Aim, search: impl FnOnce(&Aim) -> T) -> T {
    if !io::stderr().is_terminal() {
        return search(&aim);
    }
    let lock = || BOUNDS.lock().unwrap_or_else(PoisonError::into_inner);
    let keep_best = move |heard: &Interval| {
        let mut bounds = lock();
        // The reports of several threads may come in any order.
        let (_, best) = bounds.get_or_insert_with(|| (measure, heard.clone()));
        best.narrow(heard);
    };
    let found = search(&aim.with_watcher(keep_best));
    *lock() = None;
    found
}

fn memory_in_use() -> Option<String> {
    let bytes = upstar_values::budget::resident_bytes() as u64;
    (bytes > 0).then(|| format!("{} of memory", HumanBytes(bytes)))
}

fn bounds_so_far() -> Option<String> {
    let (measure, bounds) = BOUNDS
        .lock()
        .unwrap_or_else(PoisonError::into_inner)
        .clone()?;
    let rounded = |amount: &Amount| match amount {
        Amount::Finite(number) => number.to_dyadic().0.to_decimal(DIGITS).0,
        Amount::Infinite => amount.to_string(),
    };
    let [lower, upper] = [&bounds.lower, &bounds.upper].map(rounded);
    let percent = 100.0 * bounds.gap().fraction().to_dyadic().0.to_f64();
    Some(format!(
        "bounds on {measure} so far: {lower} to {upper}, gap {percent:.2}%"
    ))
}

pub fn bar(total: u64, unit: &'static str) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} {msg}, about {eta} left";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(total)
        .with_style(style)
        .with_message(unit)
        .with_finish(ProgressFinish::AndClear)
}
