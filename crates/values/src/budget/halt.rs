//! The reasons for which work stops early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::limits::Limit;

/// Why a computation stopped before its end.
///
/// ```
/// # use upstar_values as upstar;
/// use upstar::{Budget, Game, Halt, Limit};
/// let halt = Budget::default().run(|| Game::nimber(u64::MAX)).unwrap_err();
/// assert_eq!(halt, Halt::Limit(Limit::Multiplicity));
/// ```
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
///
/// ```
/// # use upstar_values as upstar;
/// use upstar::{Budget, Halt, Interrupt};
/// let interrupt = Interrupt::default();
/// let budget = Budget::default().with_interrupt(interrupt.clone());
/// std::thread::spawn(move || interrupt.raise()).join().unwrap();
/// assert_eq!(budget.expired(), Some(Halt::Interrupted));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Interrupt(Arc<AtomicBool>);

impl Interrupt {
    /// Asks the work to stop.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Interrupt;
    /// let interrupt = Interrupt::default();
    /// interrupt.clone().raise();
    /// assert!(interrupt.is_raised());
    /// ```
    pub fn raise(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Lets later work run again.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Interrupt;
    /// let interrupt = Interrupt::default();
    /// interrupt.raise();
    /// interrupt.clear();
    /// assert!(!interrupt.is_raised());
    /// ```
    pub fn clear(&self) {
        self.0.store(false, Ordering::Relaxed);
    }

    /// Whether the flag is up.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Interrupt;
    /// assert!(!Interrupt::default().is_raised());
    /// ```
    pub fn is_raised(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
