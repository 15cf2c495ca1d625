//! Built-in rulesets as users meet them.
//!
//! A [`Family`] has a name and parameters. Choosing the parameters gives [`Rules`], and describing
//! a board, a graph or some heaps to those gives a [`Position`]. Behind the rules stands a
//! [`Definition`], which reads positions and hands them to a [`LayoutSolver`].

mod argument;
mod definition;
mod layout_solver;
mod position;
mod read;
mod rules;

pub use argument::Argument;
pub(crate) use definition::{Definition, OneSolver};
pub(crate) use layout_solver::{Encoding, LayoutSolver};
pub use position::Position;
pub(crate) use read::{GRAPH_SYNTAX, Reading, check_size, read_grid, read_layout};
pub use rules::Rules;

use crate::misread::Misread;

type Build = fn(&[Argument]) -> Result<Box<dyn Definition>, Misread>;

/// A built-in ruleset, or several that differ by parameters.
///
/// ```
/// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
/// use upstar::rulesets::Family;
///
/// let family = Family::named("TakeAndBreak").unwrap();
/// assert_eq!(family.path, "heap.TakeAndBreak");
/// assert_eq!(family.parameters, [("code", None)]);
/// ```
pub struct Family {
    /// Its package and its name, as in `grid.Domineering`.
    pub path: &'static str,
    /// Each parameter, and its default if it has one.
    pub parameters: &'static [(&'static str, Option<Argument>)],
    /// How it is played.
    pub rules: &'static str,
    /// How a position is written.
    pub syntax: &'static str,
    /// A position, and its value.
    pub example: [&'static str; 2],
    /// This makes the ruleset from one argument for each parameter.
    pub(crate) build: Build,
}

impl Family {
    /// Its name without the package.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
    /// use upstar::rulesets::FAMILIES;
    ///
    /// assert!(FAMILIES.iter().any(|family| family.name() == "Amazons"));
    /// ```
    pub fn name(&self) -> &'static str {
        self.path.rsplit('.').next().unwrap_or_default()
    }
}
