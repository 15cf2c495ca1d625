//! Combinatorial game theory: canonical forms, and the distance between two games.
//!
//! ```
//! use std::time::Duration;
//! use upstar::{Budget, Distance, Game, Graph, Metric, Outcome};
//!
//! let tiny = upstar::parse("{0||0|-2}")?;
//! assert_eq!(tiny.to_string(), "Tiny(2)");
//! assert_eq!((tiny + Game::STAR).outcome(), Outcome::N);
//! assert!(Game::ZERO < tiny && tiny < Game::UP);
//!
//! let (g, h) = (Graph::new(upstar::parse("1/8")?), Graph::new(upstar::parse("1/16")?));
//! let budget = Budget::default().with_time(Duration::from_secs(10));
//! let distance = Distance::between(&g, &h, Metric::Wd, &budget);
//! assert_eq!(distance.exact().unwrap().to_string(), "3/16");
//! # Ok::<(), upstar::Error>(())
//! ```
//!
//! Each question that the `upstar` command answers is a function of [`study`], and the rulesets are
//! in [`rulesets`]. With `default-features = false` the command itself is left out, and with it the
//! reading of arguments, the line editor and the server.
//!
//! Arithmetic on a [`Game`] returns no `Result`. To stop it after a time, or to get a passed
//! limit as an error and not as a panic, run it under a [`Budget`]:
//!
//! ```
//! use upstar::{Budget, Game, Graph, Halt, Limit};
//!
//! let graph = Budget::default().run(|| Graph::new(Game::integer(1_000_000_000_000)));
//! assert_eq!(graph.err(), Some(Halt::Limit(Limit::GraphEdges)));
//! ```

#[cfg(feature = "command")]
#[doc(hidden)]
pub mod command;

// The file is a link to the book's page on this library, whose programs are run as doc tests.
#[cfg(doctest)]
#[doc = include_str!("../how-to.md")]
mod how_to {}

#[doc(inline)]
pub use upstar_study as study;

/// The rulesets that are built in, their positions, and their boards.
///
/// ```
/// use upstar::rulesets::{Argument, Family};
///
/// let domineering = Family::named("Domineering").unwrap().with(Vec::new())?;
/// let board = domineering.position(&[Argument::Text("..|..".into())])?;
/// assert_eq!(board.value()?.as_short().unwrap().to_string(), "+-1");
/// # Ok::<(), upstar::rulesets::Misread>(())
/// ```
pub mod rulesets {
    pub use upstar_rules::{AdvisedMove, NimstringAdvice};
    pub use upstar_rules::{
        Argument, Callback, Colour, FAMILIES, Family, Function, Grid, HeapGame, Layout, Link,
        Misread, Network, Parameter, Pieces, Position, Rules, Shape, subtraction_code,
    };
    pub use upstar_rules::{BoardSymmetries, FoxCell, Reflection};

    #[doc(inline)]
    pub use upstar_rules::xiangqi;
}

pub use upstar_distance::{
    Agreement, Aim, Amount, BadGap, Distance, Edge, Edit, EditKind, Fraction, Gap, Graph, Interval,
    Measure, Metric, Subject, Undefined,
};
pub use upstar_draw::{Board, Detail, DrawnDistance, Format, Picture, Step, Undrawn};
pub use upstar_rules::{Claim, Misdeclaration, check_declarations};
pub use upstar_rules::{EndlessPlay, MoveScore, ScoringMove, ScoringRuleset, ScoringSolver};
pub use upstar_rules::{GameValue, GameValue as Worth, Ruleset, Sign, Solver};
pub use upstar_rules::{LabelledEdge, LabelledGraph, Orientation};
pub use upstar_rules::{VariantPosition, VariantRuleset};
#[doc(hidden)]
pub use upstar_script::TypedSequence;
pub use upstar_script::{Dialect, Error, Fault, NoFormula, Session, Value};
pub use upstar_values::{
    Budget, Dyadic, Flaw, FlawKind, Form, Game, Genus, Halt, IBig, Interrupt, Limit, Loopy,
    LoopyError, Misere, Outcome, Parity, Player, Pseudonumber, Smallness, Style, Tameness,
    Thermograph, TooLong, Trajectory, Uptimal, Variant, Wall,
};
pub use upstar_values::{FirstOptions, SignBlock, SignExpansion, SignRun, SurrealSum};
pub use upstar_values::{
    GeneralizedOrdinal, OrdinalTerm, OutOfDomain, Surreal, TransfiniteNimber, integers,
};
pub use upstar_values::{KoAnalysis, KoError, KoThermograph, RBig};

/// The short game that an expression gives.
///
/// ```
/// assert_eq!(upstar::parse("{0|*} + ^")?.to_string(), "^^");
/// assert!(upstar::parse("1/3").is_err());
/// # Ok::<(), upstar::Error>(())
/// ```
pub fn parse(expression: &str) -> Result<Game, Error> {
    Session::default().game(expression)
}
