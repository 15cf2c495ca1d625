//! Running long work without the interpreter's lock, under limits, so that Ctrl-C stops it and no panic escapes.

use std::panic::{self, AssertUnwindSafe};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::prelude::*;
use upstar::{Budget, Halt, Interrupt};

pyo3::import_exception!(upstar._errors, UpstarError);
pyo3::import_exception!(upstar._errors, LimitError);

/// Work that is done sooner than this is not worth a thread.
const MOMENT: Duration = Duration::from_millis(2);
const POLL: Duration = Duration::from_millis(50);
const STACK_BYTES: usize = 16 << 20;

pub fn failure(cause: impl ToString) -> PyErr {
    UpstarError::new_err(cause.to_string())
}

pub fn halted(halt: Halt) -> PyErr {
    LimitError::new_err(halt.to_string())
}

/// With `shows_input` the message points into the text that was typed.
pub fn script_error(error: &upstar::Error, shows_input: bool) -> PyErr {
    error.halt().map_or_else(
        || {
            failure(if shows_input {
                error.report("", 1).trim_start_matches("error: ").into()
            } else {
                error.cause()
            })
        },
        halted,
    )
}

pub fn duration(seconds: f64) -> PyResult<Duration> {
    if seconds >= 0.0 {
        Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    } else {
        Err(failure("a time limit must be 0 or more"))
    }
}

/// What one call may spend, and who hears how it is going.
#[pyclass(frozen)]
pub struct Limits {
    time: Duration,
    memory: Option<usize>,
    /// Called with the count of things done, or with none at the end.
    progress: Py<PyAny>,
}

#[pymethods]
impl Limits {
    #[new]
    fn new(seconds: f64, memory: Option<usize>, progress: Py<PyAny>) -> PyResult<Limits> {
        Ok(Limits { time: duration(seconds)?, memory, progress })
    }
}

/// A fork has none of the global pool's threads, so it needs a pool of its own.
fn in_live_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    static FIRST_PROCESS: OnceLock<u32> = OnceLock::new();
    let is_fork = *FIRST_PROCESS.get_or_init(std::process::id) != std::process::id();
    match is_fork.then(|| rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().ok()).flatten() {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

/// An exception in a user's ruleset comes this way too.
fn caught<T>(work: impl FnOnce() -> Result<PyResult<T>, Halt>) -> PyResult<T> {
    let fault = |payload: Box<dyn std::any::Any + Send>| {
        payload
            .downcast::<PyErr>()
            .map_or_else(|_| failure("a fault in Upstar; please report it with your input"), |error| *error)
    };
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(fault)?.map_err(halted)?
}

impl Limits {
    fn budget(&self) -> Budget {
        self.memory.into_iter().fold(Budget::default().with_time(self.time), Budget::with_memory)
    }

    /// Runs `work` on another thread, while this one watches for signals. It may add to the count that is shown.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&AtomicU64) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let (interrupt, done, positions) =
            (Interrupt::default(), AtomicU64::new(0), upstar_rules::positions_solved());
        let (budget, mut signal) = (self.budget().with_interrupt(interrupt.clone()), None);
        let report = |count: Option<u64>| {
            Python::attach(|py| py.check_signals().and_then(|()| self.progress.call1(py, (count,)).map(drop)))
        };
        let result = py.detach(|| {
            std::thread::scope(|scope| {
                let ((sender, receiver), done) = (mpsc::channel(), &done);
                let worker =
                    move || sender.send(caught(|| in_live_pool(|| budget.run(|| work(done))))).is_ok();
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, worker)?;
                loop {
                    match receiver.recv_timeout(POLL) {
                        Err(RecvTimeoutError::Timeout) if signal.is_none() => {
                            let count = Some(done.load(Ordering::Relaxed)).filter(|&count| count > 0);
                            signal = report(count.or(Some(upstar_rules::positions_solved() - positions)))
                                .err()
                                .inspect(|_| interrupt.raise());
                        }
                        Err(RecvTimeoutError::Timeout) => {}
                        ended => {
                            return ended.unwrap_or_else(|_| Err(failure("the work ended without a result")));
                        }
                    }
                }
            })
        });
        report(None)?;
        signal.map_or(result, Err)
    }

    /// For work that changes nothing, and that fails rather than settle for less when time is short.
    pub fn run_pure<T: Send>(&self, py: Python, work: impl Fn() -> PyResult<T> + Sync) -> PyResult<T> {
        match caught(|| self.budget().at_most(MOMENT).run(&work)) {
            Err(error) if error.is_instance_of::<LimitError>(py) => self.run(py, |_| work()),
            result => result,
        }
    }
}
