//! Stopping long work: interrupts, deadlines and a cap on memory.
//!
//! The mathematics calls [`tick`] or [`deeper`]. When the thread's budget is spent these unwind to
//! [`Budget::run`], which returns the reason. Nothing unwinds while it holds a lock or a half-made
//! game, so the store stays usable.

mod apart;
mod memory;
mod pulse;

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub use apart::apart;
use memory::Overdraft;
pub use pulse::start as restart_pulse;

use crate::limits::{self, Limit};

/// The budget is checked after this many steps, or sooner if the pulse beats first.
const TICKS_PER_CHECK: u32 = 1024;
/// Work that sizes itself by the memory that is left can always count on this part of the limit.
const LEAST_SHARE: usize = 64;
/// An allocation this small needs no check of its own.
const SMALL_ALLOCATION: usize = 1 << 19;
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
        Self {
            deadline: Instant::now().checked_add(time),
            ..self
        }
    }

    /// Caps the resident memory of the whole process.
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self {
            memory: Some(bytes),
            ..self
        }
    }

    /// Ends the budget when `interrupt` is raised.
    #[must_use]
    pub fn with_interrupt(self, interrupt: Interrupt) -> Self {
        Self {
            interrupt: Some(interrupt),
            ..self
        }
    }

    /// The time until the deadline, if there is one.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline
            .map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// This budget with only a `fraction` of the time that is left.
    #[doc(hidden)]
    pub fn part(&self, fraction: f64) -> Budget {
        self.time_left().map_or_else(
            || self.clone(),
            |time| self.clone().with_time(time.mul_f64(fraction)),
        )
    }

    /// This budget, ending `time` from now unless it ends sooner.
    #[doc(hidden)]
    pub fn at_most(self, time: Duration) -> Budget {
        if self.time_left().is_some_and(|left| left < time) {
            self
        } else {
            self.with_time(time)
        }
    }

    /// Whether the deadline has passed or the interrupt is raised.
    pub fn expired(&self) -> Option<Halt> {
        if self.interrupt.as_ref().is_some_and(Interrupt::is_raised) {
            return Some(Halt::Interrupted);
        }
        self.deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
            .then_some(Halt::Time)
    }

    /// How many more bytes the process may allocate.
    pub fn memory_left(&self) -> usize {
        self.memory.map_or(usize::MAX, |limit| {
            limit
                .saturating_sub(memory::measure())
                .max(limit / LEAST_SHARE)
        })
    }

    /// The tighter of this budget and `outer`, in each respect.
    fn within(&self, outer: &Budget) -> Budget {
        Budget {
            deadline: self.deadline.into_iter().chain(outer.deadline).min(),
            memory: self.memory.into_iter().chain(outer.memory).min(),
            interrupt: self.interrupt.clone().or_else(|| outer.interrupt.clone()),
        }
    }

    fn is_limited(&self) -> bool {
        self.deadline.is_some() || self.memory.is_some() || self.interrupt.is_some()
    }

    /// Runs `work` on this thread, and stops it if the budget is spent or a fixed limit is met.
    /// Inside another run it never outlasts that one.
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> Result<T, Halt> {
        let (budget, outer_ceiling) = ACTIVE.with_borrow(|outer| match outer {
            None => (self.clone(), None),
            Some(outer) => {
                let budget = self.within(&outer.budget);
                let ceiling = (budget.memory == outer.budget.memory).then_some(outer.ceiling);
                (budget, ceiling)
            }
        });
        if budget.is_limited() {
            pulse::keep_beating();
        }
        let overdraft = match (budget.memory, outer_ceiling) {
            (Some(limit), None) => Overdraft::draw(limit)?,
            _ => None,
        };
        let own_ceiling = overdraft
            .as_ref()
            .map(|overdraft| overdraft.ceiling)
            .or(budget.memory);
        let ceiling = outer_ceiling.or(own_ceiling).unwrap_or(usize::MAX);
        let outer = ACTIVE.replace(Some(Active { budget, ceiling }));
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
    /// The resident bytes past which the run halts.
    ceiling: usize,
}

impl Active {
    fn spent(&self) -> Option<Halt> {
        if !self.budget.is_limited() {
            return None;
        }
        pulse::keep_beating();
        self.budget
            .expired()
            .or_else(|| memory::resident_above(self.ceiling).map(|_| Halt::Memory))
    }
}

thread_local! {
    static ACTIVE: RefCell<Option<Active>> = const { RefCell::new(None) };
    /// The steps since the last check, less the `TICKS_PER_CHECK` for each beat before that check.
    static TICKS: Cell<u32> = const { Cell::new(0) };
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

/// The budget that this thread runs under, to hand on to other threads.
pub fn current() -> Budget {
    ACTIVE.with_borrow(|active| {
        active
            .as_ref()
            .map(|active| active.budget.clone())
            .unwrap_or_default()
    })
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
    TICKS.set(ticks_of_beats().wrapping_neg());
    if let Some(reason) = ACTIVE.with_borrow(|active| active.as_ref().and_then(Active::spent)) {
        halt(reason);
    }
}

/// Halts unless the budget has room for `bytes` that are about to be allocated at once.
pub fn reserve(bytes: usize) {
    if bytes > SMALL_ALLOCATION && current().memory_left() < bytes {
        halt(Halt::Memory);
    }
}

/// Halts unless the budget has room for one more entry in `map`. A full map doubles at once.
#[inline]
pub fn reserve_entry<K, V, S>(map: &HashMap<K, V, S>) {
    if map.len() == map.capacity() {
        reserve(2 * map.len() * (size_of::<(K, V)>() + 1));
    }
}

/// Halts unless the budget has room for one more element in `set`.
#[inline]
pub fn reserve_element<T, S>(set: &HashSet<T, S>) {
    if set.len() == set.capacity() {
        reserve(2 * set.len() * (size_of::<T>() + 1));
    }
}

/// Each beat counts as enough steps for a check, so slow steps cannot put one off.
#[inline]
fn ticks_of_beats() -> u32 {
    pulse::beats().wrapping_mul(TICKS_PER_CHECK)
}

/// Counts one step of work, and checks the budget if that is due.
#[inline]
pub fn tick() {
    tick_by(1);
}

/// Counts `steps` small steps, and at least one.
#[inline]
pub fn tick_by(steps: u32) {
    let ticks = TICKS.get().wrapping_add(steps.clamp(1, TICKS_PER_CHECK));
    TICKS.set(ticks);
    if ticks.wrapping_add(ticks_of_beats()) >= TICKS_PER_CHECK {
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
