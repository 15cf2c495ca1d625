//! Noticing that play has returned to a position.
//!
//! This is Brent's method (*An improved Monte Carlo factorization algorithm*, 1980): each position
//! is compared with the one at the last depth that was a power of two.

use super::parallel::Stop;

/// The line of play that a depth-first search is following.
pub(super) struct Line<T> {
    depth: usize,
    /// The positions at depths 1, 2, 4, 8 and so on.
    marks: Vec<T>,
}

impl<T: Clone + PartialEq> Line<T> {
    pub fn new() -> Line<T> {
        Line {
            depth: 0,
            marks: Vec::new(),
        }
    }

    /// Goes one move deeper, to `position`.
    #[inline]
    pub fn enter(&mut self, position: &T) -> Result<(), Stop> {
        self.depth += 1;
        if self.marks.last() == Some(position) {
            return Err(Stop::Cycle);
        }
        if self.depth.is_power_of_two() {
            self.marks.push(position.clone());
        }
        Ok(())
    }

    /// Takes back the last move.
    #[inline]
    pub fn leave(&mut self) {
        if self.depth.is_power_of_two() {
            self.marks.pop();
        }
        self.depth -= 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cycle_is_noticed_within_three_times_the_moves_to_close_it() {
        for tail in 0..12 {
            for cycle in 1..12 {
                let position = |depth: usize| {
                    if depth < tail {
                        depth
                    } else {
                        tail + (depth - tail) % cycle
                    }
                };
                let mut line = Line::new();
                let noticed =
                    (0..=3 * (tail + cycle)).find(|&depth| line.enter(&position(depth)).is_err());
                assert!(noticed.is_some_and(|depth| depth >= tail + cycle));
            }
        }
    }
}
