//! Running long work without the interpreter's lock and under limits, so that Ctrl-C stops it and
//! no panic escapes.

use std::cell::RefCell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use upstar::{Budget, Interrupt};

use crate::failure::{Failure, Fallible};

/// Work that is done sooner than this is not worth a thread.
const MOMENT: Duration = Duration::from_millis(2);
const POLL: Duration = Duration::from_millis(50);
const STACK_BYTES: usize = 16 << 20;

pub fn duration(seconds: f64) -> Fallible<Duration> {
    if seconds >= 0.0 {
        Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    } else {
        Err(Failure::new("a time limit must be 0 or more"))
    }
}

/// What one call may spend, and who hears how it is going.
#[pyclass(frozen, module = "upstar._core")]
pub struct Limits {
    time: Duration,
    memory: Option<usize>,
    /// This is called with the count of things done, and with `None` at the end.
    progress: Py<PyAny>,
}

#[pymethods]
impl Limits {
    #[new]
    fn new(seconds: f64, memory: Option<usize>, progress: Py<PyAny>) -> Fallible<Limits> {
        Ok(Limits {
            time: duration(seconds)?,
            memory,
            progress,
        })
    }
}

/// The count of things done, which a long call shows.
#[derive(Default)]
pub struct Progress(AtomicU64);

impl Progress {
    pub fn add(&self, count: u64) {
        self.0.fetch_add(count, Ordering::Relaxed);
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
                .unwrap_or_else(|_| Err(Failure::new("the calling thread has gone").0))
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
    if IS_FORK.load(Ordering::Relaxed)
        && let Ok(pool) = rayon::ThreadPoolBuilder::new()
            .stack_size(STACK_BYTES)
            .build()
    {
        return pool.install(work);
    }
    work()
}

/// Runs `work` under `budget`, and catches what unwinds. That may be a user's own exception.
fn caught<T>(budget: &Budget, work: impl FnOnce() -> Fallible<T>) -> Fallible<T> {
    match panic::catch_unwind(AssertUnwindSafe(|| budget.run(work))) {
        Ok(result) => result?,
        Err(payload) => match payload.downcast::<PyErr>() {
            Ok(error) => Err(Failure(*error)),
            Err(_) => Err(Failure::new(
                "a fault in Upstar; please report it with your input",
            )),
        },
    }
}

impl Limits {
    /// The limits that `upstar.limits` has set in this context.
    fn current(py: Python<'_>) -> PyResult<Bound<'_, Limits>> {
        static CURRENT: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
        let current = CURRENT.import(py, "upstar._limits", "current")?;
        Ok(current.call0()?.cast_into()?)
    }

    fn budget(&self) -> Budget {
        let budget = Budget::default().with_time(self.time);
        match self.memory {
            Some(bytes) => budget.with_memory(bytes),
            None => budget,
        }
    }

    /// Handles any signal, and shows the count.
    fn report(&self, count: Option<u64>) -> PyResult<()> {
        Python::attach(|py| {
            py.check_signals()?;
            self.progress.call1(py, (count,))?;
            Ok(())
        })
    }

    fn run<T: Send>(
        &self,
        py: Python,
        work: impl FnOnce(&Progress) -> Fallible<T> + Send,
    ) -> Fallible<T> {
        let interrupt = Interrupt::default();
        let budget = self.budget().with_interrupt(interrupt.clone());
        let progress = Progress::default();
        let solved_before = upstar_rules::positions_solved();
        let mut signal = None;
        let poll = || {
            if signal.is_none() {
                let count = match progress.0.load(Ordering::Relaxed) {
                    0 => upstar_rules::positions_solved() - solved_before,
                    count => count,
                };
                signal = self.report(Some(count)).err();
            }
            if signal.is_some() {
                interrupt.raise();
            }
        };
        let result = py.detach(|| {
            std::thread::scope(|scope| {
                let (caller, errands) = mpsc::channel();
                let work_for_caller = || {
                    CALLER.set(Some(caller));
                    let result = caught(&budget, || work(&progress));
                    CALLER.take();
                    result
                };
                let builder = std::thread::Builder::new().stack_size(STACK_BYTES);
                let worker = builder.spawn_scoped(scope, || in_live_pool(work_for_caller));
                let worker = worker.map_err(PyErr::from)?;
                run_errands(&errands, poll);
                worker
                    .join()
                    .unwrap_or_else(|_| Err(Failure::new("the work ended without a result")))
            })
        });
        self.report(None)?;
        match signal {
            Some(signal) => Err(signal.into()),
            None => result,
        }
    }
}

/// Runs `work` on another thread, while this one watches for signals.
pub fn run<T: Send>(py: Python, work: impl FnOnce() -> Fallible<T> + Send) -> Fallible<T> {
    Limits::current(py)?.get().run(py, |_| work())
}

/// As [`run`], for work that counts its own `unit`, such as pairs, up to any known `total`.
pub fn run_counting<T: Send>(
    py: Python,
    unit: &str,
    total: Option<u64>,
    work: impl FnOnce(&Progress) -> Fallible<T> + Send,
) -> Fallible<T> {
    let limits = py
        .import("upstar._limits")?
        .call_method1("counting", (unit, total))?;
    let limits = limits.cast_into::<Limits>().map_err(PyErr::from)?;
    limits.get().run(py, work)
}

/// Tries `work` for a moment on this thread, and starts it again with [`run`] if that is too short.
/// It must change nothing, and must fail rather than settle for less when time is short.
pub fn run_pure<T: Send>(py: Python, work: impl Fn() -> Fallible<T> + Sync) -> Fallible<T> {
    let limits = Limits::current(py)?;
    let limits = limits.get();
    match caught(&limits.budget().at_most(MOMENT), &work) {
        Err(failure) if failure.is_limit(py) => limits.run(py, |_| work()),
        result => result,
    }
}
