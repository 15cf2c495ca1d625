//! Waiting for work that cannot be stopped, such as one operation on a huge number.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use super::allowance::Budget;
use super::run::{current, halt};
use super::steps::check;

/// The budget is checked this often while the work goes on.
const WAIT: Duration = Duration::from_millis(2);

/// Runs `work`, which never checks the budget, so that a spent budget halts the caller even so.
///
/// Under a limited budget the work has a thread of its own. If the caller halts, that thread goes
/// on to the end of the work and drops the result.
pub fn apart<T, W>(work: W) -> T
where
    T: Send + 'static,
    W: FnOnce() -> T + Send + 'static,
{
    if !current().is_limited() {
        return work();
    }
    check();
    // The work is handed over only once there is a thread, so that it is not lost if there is none.
    let (work_sender, work_receiver) = mpsc::channel::<W>();
    let (result_sender, result_receiver) = mpsc::channel();
    let spawned = thread::Builder::new().spawn(move || {
        if let Ok(work) = work_receiver.recv() {
            _ = result_sender.send(Budget::default().run(work));
        }
    });
    let Ok(worker) = spawned else {
        return work();
    };
    _ = work_sender.send(work);
    loop {
        match result_receiver.recv_timeout(WAIT) {
            Ok(Ok(result)) => return result,
            Ok(Err(limit)) => halt(limit),
            Err(RecvTimeoutError::Timeout) => check(),
            Err(RecvTimeoutError::Disconnected) => {
                let payload = worker.join().expect_err("only a panic leaves no result");
                panic::resume_unwind(payload)
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Halt, Interrupt};
    use super::*;
    use crate::limits::Limit;

    fn limited() -> Budget {
        Budget::default().with_interrupt(Interrupt::default())
    }

    #[test]
    fn only_a_limited_budget_takes_another_thread() {
        let here = thread::current().id();
        let stays = move || apart(move || thread::current().id() == here);
        assert!(stays());
        assert_eq!(Budget::default().run(stays), Ok(true));
        assert_eq!(limited().run(stays), Ok(false));
    }

    #[test]
    fn an_interrupt_halts_the_caller_before_the_work_ends() {
        let interrupt = Interrupt::default();
        let budget = Budget::default().with_interrupt(interrupt.clone());
        let (_release, released) = mpsc::channel::<()>();
        let work = move || {
            interrupt.raise();
            _ = released.recv();
        };
        assert_eq!(budget.run(|| apart(work)), Err(Halt::Interrupted));
    }

    #[test]
    fn limits_and_panics_reach_the_caller() {
        let passes_limit = limited().run(|| apart(|| -> u8 { halt(Limit::NumberBits) }));
        assert_eq!(passes_limit, Err(Halt::Limit(Limit::NumberBits)));
        let panics = || limited().run(|| apart(|| -> u8 { panic!("a fault") }));
        let payload = panic::catch_unwind(panics).unwrap_err();
        assert_eq!(payload.downcast_ref(), Some(&"a fault"));
    }
}
