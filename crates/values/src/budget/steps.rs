//! Counting steps of work and levels of recursion, and checking the budget when that is due.

use std::cell::Cell;

use super::pulse;
use super::run::{DEPTH, halt, spent};
use crate::limits::{self, Limit};

/// The budget is checked after this many steps, or sooner if the pulse beats first.
const TICKS_PER_CHECK: u32 = 1024;
/// A recursion moves to a fresh piece of stack when fewer bytes than this are left.
const STACK_RED_ZONE: usize = 128 << 10;
/// A fresh piece of stack has this many bytes.
const STACK_SEGMENT: usize = 8 << 20;

thread_local! {
    /// The steps since the last check, less the `TICKS_PER_CHECK` for each beat before that check.
    static TICKS: Cell<u32> = const { Cell::new(0) };
}

/// Halts if the budget is spent.
#[cold]
pub fn check() {
    TICKS.set(ticks_of_beats().wrapping_neg());
    if let Some(reason) = spent() {
        halt(reason);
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

#[cfg(test)]
mod tests {
    use super::super::{Budget, Halt, Interrupt};
    use super::*;

    #[test]
    fn steps_notice_the_interrupt_of_an_outer_budget() {
        let interrupt = Interrupt::default();
        interrupt.raise();
        let work = || {
            for _ in 0..TICKS_PER_CHECK {
                tick();
            }
        };
        let outer = Budget::default().with_interrupt(interrupt);
        assert_eq!(
            outer.run(|| Budget::default().run(work)),
            Ok(Err(Halt::Interrupted))
        );
    }

    #[test]
    fn a_halt_gives_back_the_levels_that_it_unwinds() {
        let before = levels_left();
        let result: Result<(), Halt> = Budget::default().run(|| {
            deeper(|| {
                assert_eq!(levels_left(), before - 1);
                halt(Limit::Range)
            })
        });
        assert_eq!(result, Err(Halt::Limit(Limit::Range)));
        assert_eq!(levels_left(), before);
    }
}
