//! What a budget allows: a deadline, a cap on memory and an interrupt.

use std::time::{Duration, Instant};

use super::halt::{Halt, Interrupt};
use super::memory;

/// Work that sizes itself by the memory that is left can always count on this part of the limit.
const LEAST_SHARE: usize = 64;

/// How much time and memory a computation may use. The default is unlimited.
///
/// ```
/// # use upstar_values as upstar;
/// use upstar::{Budget, Game};
/// let budget = Budget::default().with_time(std::time::Duration::from_secs(60));
/// assert_eq!(budget.run(|| Game::STAR + Game::STAR), Ok(Game::ZERO));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Budget {
    deadline: Option<Instant>,
    pub(super) memory: Option<usize>,
    interrupt: Option<Interrupt>,
}

impl Budget {
    /// Ends the budget `time` from now.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Budget, Halt};
    /// let budget = Budget::default().with_time(std::time::Duration::ZERO);
    /// assert_eq!(budget.expired(), Some(Halt::Time));
    /// ```
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self {
            deadline: Instant::now().checked_add(time),
            ..self
        }
    }

    /// Caps the resident memory of the whole process.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Budget;
    /// let budget = Budget::default().with_memory(1 << 30);
    /// assert!(budget.memory_left() <= 1 << 30);
    /// ```
    #[must_use]
    pub fn with_memory(self, bytes: usize) -> Self {
        Self {
            memory: Some(bytes),
            ..self
        }
    }

    /// Ends the budget when `interrupt` is raised.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::{Budget, Halt, Interrupt};
    /// let interrupt = Interrupt::default();
    /// let budget = Budget::default().with_interrupt(interrupt.clone());
    /// interrupt.raise();
    /// assert_eq!(budget.expired(), Some(Halt::Interrupted));
    /// ```
    #[must_use]
    pub fn with_interrupt(self, interrupt: Interrupt) -> Self {
        Self {
            interrupt: Some(interrupt),
            ..self
        }
    }

    /// The time until the deadline, if there is one.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Budget;
    /// assert_eq!(Budget::default().time_left(), None);
    /// ```
    pub fn time_left(&self) -> Option<Duration> {
        Some(self.deadline?.saturating_duration_since(Instant::now()))
    }

    /// This budget with only a `fraction` of the time that is left.
    #[doc(hidden)]
    pub fn part(&self, fraction: f64) -> Budget {
        match self.time_left() {
            Some(time) => self.clone().with_time(time.mul_f64(fraction)),
            None => self.clone(),
        }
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
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Budget;
    /// assert_eq!(Budget::default().expired(), None);
    /// ```
    pub fn expired(&self) -> Option<Halt> {
        if self.interrupt.as_ref().is_some_and(Interrupt::is_raised) {
            return Some(Halt::Interrupted);
        }
        if self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
        {
            return Some(Halt::Time);
        }
        None
    }

    /// How many more bytes the process may allocate.
    ///
    /// ```
    /// # use upstar_values as upstar;
    /// use upstar::Budget;
    /// assert_eq!(Budget::default().memory_left(), usize::MAX);
    /// ```
    pub fn memory_left(&self) -> usize {
        let Some(limit) = self.memory else {
            return usize::MAX;
        };
        limit
            .saturating_sub(memory::measure())
            .max(limit / LEAST_SHARE)
    }

    /// The tighter of this budget and `outer`, in each respect.
    pub(super) fn within(&self, outer: &Budget) -> Budget {
        Budget {
            deadline: self.deadline.into_iter().chain(outer.deadline).min(),
            memory: self.memory.into_iter().chain(outer.memory).min(),
            interrupt: self.interrupt.clone().or_else(|| outer.interrupt.clone()),
        }
    }

    pub(super) fn is_limited(&self) -> bool {
        self.deadline.is_some() || self.memory.is_some() || self.interrupt.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_inner_budget_takes_the_tighter_of_each_limit() {
        let inner = Budget::default()
            .with_time(Duration::from_secs(3600))
            .with_memory(1);
        let outer = Budget::default().with_time(Duration::ZERO).with_memory(2);
        let both = inner.within(&outer);
        assert_eq!(both.expired(), Some(Halt::Time));
        assert_eq!(both.memory, Some(1));
        assert_eq!(Budget::default().within(&outer).memory, Some(2));
    }
}
