//! What the positions of a ruleset are made of.

/// What the positions of a ruleset are made of.
///
/// ```
/// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
/// use upstar::rulesets::{Family, Pieces};
///
/// let clobber = Family::named("Clobber").unwrap().with(vec![]).unwrap();
/// assert_eq!(clobber.pieces(), Pieces::Grid(".xo"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pieces {
    /// A position is a board whose cells have these characters.
    Grid(&'static str),
    /// A position is one row whose cells have these characters.
    Strip(&'static str),
    /// A position is a graph. These are the letters of vertices, those of edges, and whether edges
    /// have a direction.
    Network(&'static str, &'static str, bool),
    /// A position is a list of numbers, of which this many make one part.
    Numbers(usize),
}

impl Pieces {
    /// The characters of the cells, if there are cells.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
    /// use upstar::rulesets::Pieces;
    ///
    /// assert_eq!(Pieces::Strip(".tf").letters(), ".tf");
    /// assert_eq!(Pieces::Numbers(1).letters(), "");
    /// ```
    pub fn letters(self) -> &'static str {
        match self {
            Pieces::Grid(letters) | Pieces::Strip(letters) => letters,
            Pieces::Network(..) | Pieces::Numbers(_) => "",
        }
    }
}
