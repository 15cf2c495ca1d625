//! Running work under a budget, and unwinding out of it.

use std::cell::{Cell, RefCell};
use std::panic::{self, AssertUnwindSafe};

use super::allowance::Budget;
use super::halt::Halt;
use super::memory::{self, Overdraft};
use super::pulse;

/// A call of [`Budget::run`] that has not returned.
struct Run {
    budget: Budget,
    /// The resident bytes past which the run halts.
    ceiling: usize,
}

thread_local! {
    /// The innermost run of this thread.
    static ACTIVE: RefCell<Option<Run>> = const { RefCell::new(None) };
    /// The levels of recursion that this thread is in.
    pub(super) static DEPTH: Cell<u32> = const { Cell::new(0) };
}

impl Budget {
    /// Runs `work` on this thread, and stops it if the budget is spent or a fixed limit is met.
    /// Inside another run it never outlasts that one.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Budget, Game};
    /// assert_eq!(Budget::default().run(|| Game::UP.times(0)), Ok(Game::ZERO));
    /// assert!(Budget::default().run(|| Game::UP.times(u64::MAX)).is_err());
    /// ```
    pub fn run<T>(&self, work: impl FnOnce() -> T) -> Result<T, Halt> {
        let budget = ACTIVE.with_borrow(|outer| match outer {
            Some(outer) => self.within(&outer.budget),
            None => self.clone(),
        });
        // Under the same cap as the run around it, a run shares that one's ceiling.
        let shared_ceiling = ACTIVE.with_borrow(|outer| match outer {
            Some(outer) if outer.budget.memory == budget.memory => Some(outer.ceiling),
            _ => None,
        });
        if budget.is_limited() {
            pulse::keep_beating();
        }
        let overdraft = match (budget.memory, shared_ceiling) {
            (Some(limit), None) => Overdraft::draw(limit)?,
            _ => None,
        };
        let ceiling = match &overdraft {
            Some(overdraft) => overdraft.ceiling,
            None => shared_ceiling.or(budget.memory).unwrap_or(usize::MAX),
        };

        let outer = ACTIVE.replace(Some(Run { budget, ceiling }));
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

/// Why this thread's budget is spent, if it is.
pub(super) fn spent() -> Option<Halt> {
    ACTIVE.with_borrow(|active| {
        let run = active.as_ref()?;
        if !run.budget.is_limited() {
            return None;
        }
        pulse::keep_beating();
        if let Some(reason) = run.budget.expired() {
            return Some(reason);
        }
        memory::resident_above(run.ceiling).map(|_| Halt::Memory)
    })
}

/// The budget that this thread runs under, to hand on to other threads.
pub fn current() -> Budget {
    ACTIVE.with_borrow(|active| match active {
        Some(run) => run.budget.clone(),
        None => Budget::default(),
    })
}

/// Abandons the computation. Outside [`Budget::run`] this is a panic with the reason as its
/// message.
#[cold]
pub fn halt(reason: impl Into<Halt>) -> ! {
    let reason = reason.into();
    assert!(ACTIVE.with_borrow(Option::is_some), "{reason}");
    panic::resume_unwind(Box::new(reason))
}
