//! Stopping long work: interrupts, deadlines and a cap on memory.
//!
//! The mathematics calls [`tick`] or [`deeper`]. When the thread's budget is spent these unwind to
//! [`Budget::run`], which returns the reason. Nothing unwinds while it holds a lock or a half-made
//! game, so the store stays usable.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use crate::limits::{self, Limit};

const TICKS_PER_CHECK: u32 = 1024;
/// Asking the system for the memory in use costs a system call.
const MEMORY_CHECK_INTERVAL: Duration = Duration::from_millis(4);
/// The store never shrinks, so after one run has filled the memory the next still gets this part of it.
const LEAST_SHARE: usize = 64;
const STACK_RED_ZONE: usize = 128 << 10;
const STACK_SEGMENT: usize = 8 << 20;

/// Why a computation stopped before its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Halt {
    /// An [`Interrupt`] was raised.
    #[error("interrupted")]
    Interrupted,
    /// The time limit passed.
    #[error("the time limit was reached")]
    Time,
    /// The memory limit was reached.
    #[error("the memory limit was reached")]
    Memory,
    /// A fixed limit would have been passed.
    #[error(transparent)]
    Limit(#[from] Limit),
}

/// A flag that any thread, or a signal handler, may raise to stop the work that watches it.
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// Asks the work to stop.
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Lets later work run again.
    pub fn clear(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    /// Whether the flag is up.
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// How much time and memory a computation may use. The default is unlimited.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    deadline: Option<Instant>,
    memory: Option<usize>,
    interrupt: Option<Interrupt>,
}

impl Budget {
    /// Ends the budget `time` from now.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..self }
    }

    /// Caps the resident memory of the whole process.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Ends the budget when `interrupt` is raised.
    #[must_use]
    pub fn with_interrupt(self, interrupt: Interrupt) -> Self {
        Self { interrupt: Some(interrupt), ..self }
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// This budget with only a `fraction` of the time that is left.
    #[doc(hidden)]
    pub fn part(&self, fraction: f64) -> Budget {
        self.time_left().map_or_else(|| self.clone(), |time| self.clone().with_time(time.mul_f64(fraction)))
    }

    /// This budget, ending `time` from now unless it ends sooner.
    #[doc(hidden)]
    pub fn at_most(self, time: Duration) -> Budget {
        if self.time_left().is_some_and(|left| left < time) { self } else { self.with_time(time) }
    }

    /// Whether the deadline has passed or the interrupt is raised.
    pub fn expired(&self) -> Option<Halt> {
        if self.interrupt.as_ref().is_some_and(Interrupt::is_raised) {
            return Some(Halt::Interrupted);
        }
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline).then_some(Halt::Time)
    }

    /// How many more bytes the process may allocate.
    pub fn memory_left(&self) -> usize {
        self.memory
            .map_or(usize::MAX, |limit| limit.saturating_sub(resident_bytes()).max(limit / LEAST_SHARE))
    }

    /// Runs `work` on this thread, and stops it if the budget is spent or a fixed limit is met.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> Result<T, Halt> {
        let outer = ACTIVE.replace(Some(Active { budget: self.clone(), memory_checked: None, floor: None }));
        let depth = DEPTH.get();
        let result = panic::catch_unwind(AssertUnwindSafe(work));
        DEPTH.set(depth);
        ACTIVE.set(outer);
        result.map_err(|payload| match payload.downcast::<Halt>() {
            Ok(halt) => *halt,
            Err(other) => panic::resume_unwind(other),
        })
    }
}

struct Active {
    budget: Budget,
    memory_checked: Option<Instant>,
    /// The memory in use when this run was first measured.
    floor: Option<usize>,
}

impl Active {
    fn spent(&mut self) -> Option<Halt> {
        self.budget.expired().or_else(|| self.out_of_memory().then_some(Halt::Memory))
    }

    fn out_of_memory(&mut self) -> bool {
        let Some(limit) = self.budget.memory else { return false };
        let now = Instant::now();
        if now - *self.memory_checked.get_or_insert(now) < MEMORY_CHECK_INTERVAL {
            return false;
        }
        self.memory_checked = Some(now);
        let resident = resident_bytes();
        resident > limit.max(*self.floor.get_or_insert(resident) + limit / LEAST_SHARE)
    }
}

thread_local! {
    static ACTIVE: RefCell<Option<Active>> = const { RefCell::new(None) };
    static TICKS: Cell<u32> = const { Cell::new(0) };
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

fn resident_bytes() -> usize {
    memory_stats::memory_stats().map_or(0, |stats| stats.physical_mem)
}

/// The budget that this thread runs under, to hand on to other threads.
pub fn current() -> Budget {
    ACTIVE.with_borrow(|active| active.as_ref().map(|active| active.budget.clone()).unwrap_or_default())
}

/// Abandons the computation. Outside [`Budget::run`] this is a panic with the reason as its message.
#[cold]
pub fn halt(reason: impl Into<Halt>) -> ! {
    let reason = reason.into();
    assert!(ACTIVE.with_borrow(Option::is_some), "{reason}");
    panic::resume_unwind(Box::new(reason))
}

/// Halts if the budget is spent.
#[cold]
pub fn check() {
    if let Some(reason) = ACTIVE.with_borrow_mut(|active| active.as_mut().and_then(Active::spent)) {
        halt(reason);
    }
}

/// Halts unless the budget has room for `bytes` that are about to be allocated at once.
pub fn reserve(bytes: usize) {
    if bytes > 1 << 20 && current().memory_left() < bytes {
        halt(Halt::Memory);
    }
}

/// Counts one small step of work, and now and then checks the budget.
#[inline]
pub fn tick() {
    let ticks = TICKS.get().wrapping_add(1);
    TICKS.set(ticks);
    if ticks.is_multiple_of(TICKS_PER_CHECK) {
        check();
    }
}

/// Counts `steps` small steps, and at least one.
#[inline]
pub fn tick_by(steps: u32) {
    let (before, steps) = (TICKS.get(), steps.clamp(1, TICKS_PER_CHECK));
    TICKS.set(before.wrapping_add(steps));
    if before % TICKS_PER_CHECK + steps >= TICKS_PER_CHECK {
        check();
    }
}

/// How many more levels of recursion are allowed.
pub fn levels_left() -> u32 {
    limits::RECURSION.saturating_sub(DEPTH.get())
}

/// Runs one level of a recursion, on a fresh piece of stack if this one is nearly used up.
#[inline]
pub fn deeper<T>(work: impl FnOnce() -> T) -> T {
    tick();
    let depth = DEPTH.get();
    if depth >= limits::RECURSION {
        too_deep();
    }
    DEPTH.set(depth + 1);
    let result = with_stack(work);
    DEPTH.set(depth);
    result
}

#[cold]
fn too_deep() -> ! {
    // A caller may catch the panic without a `Budget::run` to restore the count.
    DEPTH.set(0);
    halt(Limit::Recursion)
}

/// Like [`deeper`] but never halts, for recursion in destructors.
#[inline]
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_RED_ZONE, STACK_SEGMENT, work)
}
