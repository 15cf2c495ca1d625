//! Built-in rulesets as users meet them.
//!
//! A [`Family`] has a name and parameters. Choosing the parameters gives [`Rules`], and describing
//! a board, a graph or some heaps to those gives a [`Position`]. Behind the rules stands a
//! [`Definition`], which reads positions and hands them to a [`LayoutSolver`].

mod argument;
mod definition;
mod function;
mod general;
mod graphs;
mod layout_solver;
mod legend;
mod moves;
mod parameter;
mod position;
mod read;
mod rules;
mod sums;
mod tables;

pub use argument::Argument;
pub(crate) use definition::{Definition, OneSolver};
pub use function::{Callback, Function};
pub(crate) use general::Kind;
pub(crate) use graphs::{WEIGHTS, graph_text, letter_of, relisted};
pub(crate) use layout_solver::{Encoding, LayoutSolver};
pub use legend::{Legend, Look, Meaning, Surface};
pub(crate) use moves::{COORDINATES, HEAP, Moves, catch_failure, cycle, list_moves, or_fail};
pub use parameter::{Colour, Parameter};
pub use position::Position;
pub(crate) use read::{GRAPH_SYNTAX, Reading, check_size, read_grid, read_layout};
pub use rules::Rules;

use upstar_values::Player;

use crate::layout::Layout;
use crate::misread::Misread;

type Build = fn(&[Parameter]) -> Result<Box<dyn Definition>, Misread>;
type Listing = fn(&[Parameter], &Layout, Player) -> Vec<Layout>;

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
    /// Each parameter, and its default if that is an argument. [`Family::default_of`] has them all.
    pub parameters: &'static [(&'static str, Option<Argument>)],
    /// How it is played.
    pub rules: &'static str,
    /// How a position is written.
    pub syntax: &'static str,
    /// A position, and its value, or in a scoring game its score.
    pub example: [&'static str; 2],
    /// The names of the arguments of a position, which are also its fields.
    pub fields: &'static [&'static str],
    /// This makes the ruleset from its parameters.
    pub(crate) build: Build,
    /// Whether it is a case of a more general family.
    pub(crate) kind: Kind,
    /// The family whose class its own extends, as `TakeAndBreak` extends `HeapRuleset`.
    pub(crate) parent: Option<&'static Family>,
    /// This puts the parameters in their usual form, before anything else sees them.
    pub(crate) prepare: fn(&mut Vec<Parameter>) -> Result<(), Misread>,
    /// The defaults that cannot be written in `parameters`.
    pub(crate) defaults: fn() -> Vec<(&'static str, Parameter)>,
    /// The moves in CGSuite's order and with repeats, if the solver lists them otherwise.
    pub(crate) listing: Option<Listing>,
    /// A position's text in CGSuite, if that is not [`Position::board_text`].
    pub(crate) cgsuite_text: Option<fn(&[Parameter], &Layout) -> String>,
    /// The value of each of the `fields`, if they are not just a heap or coordinates.
    pub(crate) field_values: Option<fn(&Layout) -> Vec<Parameter>>,
    /// What its letters and numbers stand for. A case has the legend of its general family.
    pub(crate) legend: Legend,
}

impl Family {
    /// What a family has unless it says otherwise.
    pub(crate) const PLAIN: Family = Family {
        path: "",
        parameters: &[],
        rules: "",
        syntax: "",
        example: ["", ""],
        fields: &[],
        build: |_| Err(Misread::new("this family has no rules of its own")),
        kind: Kind::General,
        parent: None,
        prepare: |_| Ok(()),
        defaults: Vec::new,
        listing: None,
        cgsuite_text: None,
        field_values: None,
        legend: Legend::USUAL,
    };

    /// The default of the parameter at `place`, if it has one.
    pub fn default_of(&self, place: usize) -> Option<Parameter> {
        let (name, default) = self.parameters.get(place)?;
        if let Some(argument) = default {
            return Some(argument.clone().into());
        }
        let (_, default) = (self.defaults)().into_iter().find(|(own, _)| own == name)?;
        Some(default)
    }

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
