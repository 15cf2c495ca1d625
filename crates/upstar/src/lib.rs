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
//! Arithmetic on a [`Game`] returns no `Result`. To stop it after a time, or to get a passed limit as an
//! error and not as a panic, run it under a [`Budget`]:
//!
//! ```
//! use upstar::{Budget, Game, Graph, Halt, Limit};
//!
//! let graph = Budget::default().run(|| Graph::new(Game::integer(1_000_000_000_000)));
//! assert_eq!(graph.err(), Some(Halt::Limit(Limit::GraphEdges)));
//! ```

#[doc(hidden)]
pub mod command;

pub use upstar_distance::{
    Amount, Distance, Edge, Edit, EditKind, Fraction, Graph, Interval, Measure, Metric, Subject,
    Undefined,
};
pub use upstar_draw::{Format, Picture};
pub use upstar_rules::{GameValue, GameValue as Worth, Ruleset, Sign, Solver};
pub use upstar_script::{Dialect, Error, Session, Value};
pub use upstar_values::{
    Budget, Dyadic, Form, Game, Genus, Halt, IBig, Interrupt, Limit, Loopy, Misere, Outcome,
    Player, Smallness, Style, Thermograph, TooLong, Uptimal, Wall,
};

/// The short game that an expression gives, such as `{1|*} + ^`.
pub fn parse(expression: &str) -> Result<Game, Error> {
    Session::default().game(expression)
}
