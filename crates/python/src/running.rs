//! Running long work without the interpreter's lock, under limits, so that Ctrl-C stops it and no panic escapes.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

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
        Ok(Limits {
            time: duration(seconds)?,
            memory,
            progress,
        })
    }
}

static IS_FORK: AtomicBool = AtomicBool::new(false);

/// The package calls this in a forked child, which has none of its parent's threads.
#[pyfunction]
pub fn after_fork() {
    IS_FORK.store(true, Ordering::Relaxed);
    upstar_values::budget::restart_pulse();
}

/// Python code that the work wants run.
type Errand = Box<dyn FnOnce(Python) + Send>;

thread_local! {
    /// On a thread that does the work of a call, the way to the thread that made the call.
    static CALLER: RefCell<Option<Sender<Errand>>> = const { RefCell::new(None) };
}

/// Runs a user's Python on the thread that called Upstar. There Ctrl-C reaches it, it has its own stack and its
/// limit on recursion, and it sees its context. The solver has no way to fail, so an exception unwinds through it.
pub fn on_calling_thread<T: Send + 'static>(
    errand: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
) -> T {
    let result = match CALLER.with_borrow(Clone::clone) {
        None => Python::attach(errand),
        Some(caller) => {
            let (sender, receiver) = mpsc::sync_channel(1);
            _ = caller.send(Box::new(move |py| _ = sender.send(errand(py))));
            receiver
                .recv()
                .unwrap_or_else(|_| Err(failure("the calling thread has gone")))
        }
    };
    result.unwrap_or_else(|error| panic::resume_unwind(Box::new(error)))
}

/// Runs errands until the work ends, and calls `poll` now and then.
fn run_errands(errands: &Receiver<Errand>, mut poll: impl FnMut()) {
    let mut polled = Instant::now();
    loop {
        match errands.recv_timeout(POLL) {
            Ok(errand) => Python::attach(errand),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if polled.elapsed() >= POLL {
            poll();
            polled = Instant::now();
        }
    }
}

/// A fork has none of the global pool's threads, so it needs a pool of its own.
fn in_live_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let is_fork = IS_FORK.load(Ordering::Relaxed);
    match is_fork
        .then(|| {
            rayon::ThreadPoolBuilder::new()
                .stack_size(STACK_BYTES)
                .build()
                .ok()
        })
        .flatten()
    {
        Some(pool) => pool.install(work),
        None => work(),
    }
}

/// An exception in a user's ruleset comes this way too.
fn caught<T>(work: impl FnOnce() -> Result<PyResult<T>, Halt>) -> PyResult<T> {
    let fault = |payload: Box<dyn std::any::Any + Send>| {
        payload.downcast::<PyErr>().map_or_else(
            |_| failure("a fault in Upstar; please report it with your input"),
            |error| *error,
        )
    };
    panic::catch_unwind(AssertUnwindSafe(work))
        .map_err(fault)?
        .map_err(halted)?
}

impl Limits {
    fn budget(&self) -> Budget {
        self.memory
            .into_iter()
            .fold(Budget::default().with_time(self.time), Budget::with_memory)
    }

    /// Runs `work` on another thread, while this one watches for signals. It may add to the count that is shown.
    pub fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&AtomicU64) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        let (interrupt, done, positions) = (
            Interrupt::default(),
            AtomicU64::new(0),
            upstar_rules::positions_solved(),
        );
        let (budget, mut signal) = (self.budget().with_interrupt(interrupt.clone()), None);
        let report = |count: Option<u64>| {
            Python::attach(|py| {
                py.check_signals()
                    .and_then(|()| self.progress.call1(py, (count,)).map(drop))
            })
        };
        let result = py.detach(|| {
            std::thread::scope(|scope| {
                let (caller, errands) = mpsc::channel();
                let work_for_caller = || {
                    CALLER.set(Some(caller));
                    let result = caught(|| budget.run(|| work(&done)));
                    CALLER.take();
                    result
                };
                let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
                let worker = builder.spawn_scoped(scope, || in_live_pool(work_for_caller))?;
                run_errands(&errands, || {
                    if signal.is_none() {
                        let count = Some(done.load(Ordering::Relaxed)).filter(|&count| count > 0);
                        signal =
                            report(count.or(Some(upstar_rules::positions_solved() - positions)))
                                .err();
                    }
                    if signal.is_some() {
                        interrupt.raise();
                    }
                });
                worker
                    .join()
                    .unwrap_or_else(|_| Err(failure("the work ended without a result")))
            })
        });
        report(None)?;
        signal.map_or(result, Err)
    }

    /// For work that changes nothing, and that fails rather than settle for less when time is short.
    pub fn run_pure<T: Send>(
        &self,
        py: Python,
        work: impl Fn() -> PyResult<T> + Sync,
    ) -> PyResult<T> {
        match caught(|| self.budget().at_most(MOMENT).run(&work)) {
            Err(error) if error.is_instance_of::<LimitError>(py) => self.run(py, |_| work()),
            result => result,
        }
    }
}
