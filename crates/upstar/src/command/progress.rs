//! Progress bars, which show only when standard error is a terminal.

use std::io::{self, IsTerminal};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressFinish, ProgressStyle};

const PATIENCE: Duration = Duration::from_millis(500);

/// The count of positions, while it shows.
static COUNTER: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Takes the count off the screen while `write` runs.
pub fn aside<T>(write: impl FnOnce() -> T) -> T {
    let mut counter = COUNTER.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(bar) = counter.take() {
        bar.finish_and_clear();
    }
    write()
}

/// Runs `work`, and counts the positions that are searched if that takes a while.
pub fn while_solving<T>(work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() {
        return work();
    }
    let (running, ended) = mpsc::channel::<()>();
    let start = upstar_rules::positions_solved();
    let watch = move || {
        while ended.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            if let count @ 1.. = upstar_rules::positions_solved() - start {
                let mut counter = COUNTER.lock().unwrap_or_else(PoisonError::into_inner);
                counter
                    .get_or_insert_with(ProgressBar::new_spinner)
                    .set_message(format!("{} positions searched", HumanCount(count)));
            }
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

pub fn bar(total: u64, unit: &'static str) -> ProgressBar {
    let template = "{wide_bar} {human_pos}/{human_len} {msg}, about {eta} left";
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    ProgressBar::new(total)
        .with_style(style)
        .with_message(unit)
        .with_finish(ProgressFinish::AndClear)
}
