//! The witness of a distance: the edits that cost as much, or the games that count.

use std::fmt;
use std::sync::Arc;

use serde::{Serialize, Serializer};
use upstar_distance::{Fraction, Measure};
use upstar_values::{Dyadic, Form, Game, Player};

use super::spelling::{NamedFollower, Spelling};
use crate::text;

/// A cost below 2^-this is written with a power, as `1/2^70`.
const PLAIN_DEPTH: usize = 64;

/// What shows a distance. Each line of its text follows a line end.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, Witness, distance};
/// use upstar::{Game, Measure, Subject};
///
/// let [g, h] = [Game::ZERO, Game::STAR].map(Subject::from);
/// let found = distance(&g, &h, Measure::Wd, true, &Effort::default())?;
/// let Some(Witness::Edits(list)) = found.witness else { panic!("wd counts edits") };
/// assert_eq!(list.edits.len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Witness {
    /// The measure counts edits.
    Edits(Box<EditList>),
    /// The measure counts games.
    Games {
        /// The games that count.
        witnesses: Vec<WitnessGame>,
    },
}

/// A game that counts towards a distance.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, Witness, distance};
/// use upstar::{Game, Measure, Subject};
///
/// let [g, h] = [Game::ZERO, Game::STAR].map(Subject::from);
/// let found = distance(&g, &h, Measure::Bs, true, &Effort::default())?;
/// let Some(Witness::Games { witnesses }) = found.witness else { panic!("bs counts games") };
/// assert_eq!(witnesses[0].game.game, Some(Game::STAR));
/// assert_eq!(witnesses[0].role, "follows only H");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct WitnessGame {
    /// The game.
    pub game: Follower,
    /// Its birthday.
    pub birthday: usize,
    /// Why it counts.
    pub role: &'static str,
}

/// A vertex of a game's graph. It displays as its value, or as a name such as `g5` if that is long.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, Witness, distance};
/// use upstar::{Game, Measure, Subject};
///
/// let [g, h] = [Game::ZERO, Game::STAR].map(Subject::from);
/// let found = distance(&g, &h, Measure::Wd, true, &Effort::default())?;
/// let Some(Witness::Edits(list)) = found.witness else { panic!("wd counts edits") };
/// assert_eq!(list.alignment[0].g.to_string(), "0");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Follower {
    pub(super) label: Arc<str>,
    pub(super) spelling: Spelling,
    /// The game that it follows, where a list of edits has those of both.
    pub(super) side: Option<char>,
    /// Its value, unless it is loopy, temporary, or one of several copies in an unfolding.
    pub game: Option<Game>,
}

/// An alignment of two graphs, and the edits that turn the first into the second.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, Witness, distance};
/// use upstar::{Game, Measure, Subject};
///
/// let [g, h] = [Game::ZERO, Game::STAR].map(Subject::from);
/// let found = distance(&g, &h, Measure::Wd, true, &Effort::default())?;
/// let Some(Witness::Edits(list)) = found.witness else { panic!("wd counts edits") };
/// assert_eq!(list.measure, Measure::Wd);
/// assert!(list.tails.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct EditList {
    /// The measure that prices the edits.
    #[serde(skip)]
    pub measure: Measure,
    /// The paired followers. There are none if two loopy graphs have an unfolding in common.
    pub alignment: Vec<AlignedPair>,
    /// The edits, in order. A tail is removed before them, and added after them.
    pub edits: Vec<Edit>,
    /// Each name of a follower, with the options that it stands for.
    #[serde(serialize_with = "as_map")]
    pub names: Vec<(String, String)>,
    #[serde(skip)]
    pub(super) named: Vec<NamedFollower>,
    /// What two loopy games keep of their tails.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shared_tail: Option<SharedTail>,
    /// The infinite parts of the unfoldings of loopy games.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tails: Vec<TailEdit>,
}

/// A follower of G, and the follower of H that it becomes.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, Witness, distance};
/// use upstar::{Game, Measure, Subject};
///
/// let [g, h] = [Game::ZERO, Game::STAR].map(Subject::from);
/// let found = distance(&g, &h, Measure::Wd, true, &Effort::default())?;
/// let Some(Witness::Edits(list)) = found.witness else { panic!("wd counts edits") };
/// assert_eq!(list.alignment[0].g.game, Some(Game::ZERO));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
pub struct AlignedPair {
    /// The follower of G.
    pub g: Follower,
    /// The follower of H.
    pub h: Follower,
}

/// What an edit does.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Action, Effort, Witness, distance};
/// use upstar::{Game, Measure, Subject};
///
/// let [g, h] = [Game::ZERO, Game::STAR].map(Subject::from);
/// let found = distance(&g, &h, Measure::Wd, true, &Effort::default())?;
/// let Some(Witness::Edits(list)) = found.witness else { panic!("wd counts edits") };
/// assert!(list.edits.iter().all(|edit| edit.action == Action::Add));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Action {
    /// It removes something of G.
    Remove,
    /// It adds something of H.
    Add,
    /// It keeps a move, and pays for its change of weight.
    Reweigh,
}

/// One edit.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, Witness, distance};
/// use upstar::{Dyadic, Game, Measure, Subject};
///
/// let [g, h] = [Game::ZERO, Game::STAR].map(Subject::from);
/// let found = distance(&g, &h, Measure::Wd, true, &Effort::default())?;
/// let Some(Witness::Edits(list)) = found.witness else { panic!("wd counts edits") };
/// assert_eq!(list.edits[0].cost, Dyadic::ONE);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Edit {
    /// What it does.
    #[serde(rename = "edit")]
    pub action: Action,
    /// What it does that to.
    #[serde(flatten)]
    pub edited: Edited,
    /// What it costs.
    #[serde(serialize_with = "as_weight")]
    pub cost: Dyadic,
}

/// What an edit changes.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Edited, Effort, Witness, distance};
/// use upstar::{Game, Measure, Subject};
///
/// let [g, h] = [Game::ZERO, Game::STAR].map(Subject::from);
/// let found = distance(&g, &h, Measure::Wd, true, &Effort::default())?;
/// let Some(Witness::Edits(list)) = found.witness else { panic!("wd counts edits") };
/// assert!(matches!(list.edits[0].edited, Edited::Move { .. }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Edited {
    /// An edge.
    Move {
        /// Whose move it is.
        #[serde(serialize_with = "text::shown")]
        player: Player,
        /// Its tail.
        from: Follower,
        /// Its head.
        to: Follower,
    },
    /// A vertex, which only ed pays for.
    Vertex {
        /// The vertex.
        vertex: Follower,
    },
}

/// The removal or the addition of the layers of an unfolding that repeat for ever.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Action, Effort, Witness, distance};
/// use upstar::{Game, Loopy, Measure, Subject};
///
/// let on = Subject::from(Loopy::on());
/// let found = distance(&Game::ZERO.into(), &on, Measure::Wd, true, &Effort::default())?;
/// let Some(Witness::Edits(list)) = found.witness else { panic!("wd counts edits") };
/// assert_eq!(list.tails[0].action, Action::Add);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TailEdit {
    /// Whether the tail is removed or added.
    #[serde(rename = "edit")]
    pub action: Action,
    /// The graph that was unfolded.
    pub graph: String,
    #[serde(skip)]
    pub(super) form: Form,
    /// The depth at which the tail begins.
    pub depth: u32,
    /// The number of layers before they repeat. It is 0, since any such are among the edits.
    pub lead: usize,
    /// How much deeper each repeat is than the one before.
    pub period: usize,
    /// What its edges cost in all the repeats together.
    #[serde(serialize_with = "text::shown")]
    pub cost: Fraction,
    /// The vertices that repeat. In their options, `h5'` is `h5` in the next repeat.
    pub block: Vec<Follower>,
    /// The vertices that are put off, of which the first stand for those of the block. They take
    /// the place of the rest after any number of repeats, and the cost is the limit as that grows.
    /// In their options, `...` is an unfolding that shares nothing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ending: Vec<Follower>,
}

/// An alignment of two tails, repeat by repeat.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; }
/// #     pub use {upstar_distance::*, upstar_values::*}; }
/// use upstar::study::{Effort, Witness, distance};
/// use upstar::{Loopy, Measure, Subject};
///
/// let [on, dud] = ["on", "dud"].map(|name| Subject::from(Loopy::named(name).unwrap()));
/// let found = distance(&on, &dud, Measure::Wd, true, &Effort::default())?;
/// let Some(Witness::Edits(list)) = found.witness else { panic!("wd counts edits") };
/// assert_eq!(list.shared_tail.unwrap().period, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct SharedTail {
    /// The number of layers before it repeats, which is 0.
    pub lead: usize,
    /// The period of the tail of G.
    pub period: usize,
    /// The weight that the tail of G keeps.
    #[serde(serialize_with = "text::shown")]
    pub weight: Fraction,
    /// The weight that the tail of H keeps.
    #[serde(serialize_with = "text::shown")]
    pub weight_in_h: Fraction,
}

fn as_map<S: Serializer>(names: &[(String, String)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(names.iter().map(|(name, options)| (name, options)))
}

fn weight(cost: &Dyadic) -> String {
    if cost.exponent() > PLAIN_DEPTH {
        format!("{}/2^{}", cost.numerator(), cost.exponent())
    } else {
        cost.to_string()
    }
}

fn as_weight<S: Serializer>(cost: &Dyadic, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(&weight(cost))
}

impl Serialize for Follower {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.label)
    }
}

impl fmt::Display for Follower {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.label)
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Action::Remove => "remove",
            Action::Add => "add",
            Action::Reweigh => "reweigh",
        })
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "cost {:<8} {} ", weight(&self.cost), self.action)?;
        match &self.edited {
            Edited::Move { player, from, to } => write!(f, "{player}'s move from {from} to {to}"),
            Edited::Vertex { vertex } => write!(f, "the vertex {vertex}"),
        }
    }
}

impl EditList {
    fn title(&self) -> &'static str {
        if self.edits.is_empty() && self.tails.is_empty() {
            "No edits."
        } else if self.measure == Measure::WdLive {
            "Edits, in order; a paired follower goes by its name in G, and t1, t2, ... are \
             temporary:"
        } else {
            "Edits, in order; removed moves are G's and added ones are H's:"
        }
    }

    fn write_tail(&self, action: Action, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let which = if self.shared_tail.is_some() {
            "unkept "
        } else {
            ""
        };
        for tail in self.tails.iter().filter(|tail| tail.action == action) {
            let TailEdit {
                graph,
                depth,
                period,
                cost,
                ..
            } = tail;
            write!(f, "\n  cost {cost:<8} {action} the tail of {graph}: ")?;
            write!(
                f,
                "its {which}moves that repeat from depth {depth} down, with period {period}"
            )?;
        }
        Ok(())
    }
}

impl TailEdit {
    /// Says how to read the names of its vertices.
    fn write_names(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let span = |vertices: &[Follower]| match vertices {
            [first, .., last] => format!("{first} to {last}"),
            _ => text::joined(vertices, ""),
        };
        let block = span(&self.block);
        write!(f, "\nWhat repeats is {block}, and ' marks the next repeat.")?;
        if let Some(last_copy) = self.ending.get(..self.block.len()) {
            write!(
                f,
                "\nWhat is put off is {}, where ... is an unfolding that shares nothing. \
                 After any number of repeats,\n{} may stand for {block}, and the cost is the \
                 limit as that number grows.",
                span(&self.ending),
                span(last_copy)
            )?;
        }
        Ok(())
    }
}

impl fmt::Display for EditList {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(width) = self.alignment.iter().map(|pair| pair.g.label.len()).max() else {
            return write!(f, "\nThe two graphs have an unfolding in common. No edits.");
        };
        write!(f, "\nAlignment, a follower of G with a follower of H:")?;
        for AlignedPair { g, h } in &self.alignment {
            write!(f, "\n  {g:<width$}  with  {h}")?;
        }
        write!(f, "\n{}", self.title())?;
        self.write_tail(Action::Remove, f)?;
        for edit in &self.edits {
            write!(f, "\n  {edit}")?;
        }
        self.write_tail(Action::Add, f)?;
        for tail in &self.tails {
            tail.write_names(f)?;
        }
        if let Some(shared) = &self.shared_tail {
            write!(f, "\nThe tails are aligned repeat by repeat. ")?;
            write!(
                f,
                "G's keeps weight {}, and H's {}.",
                shared.weight, shared.weight_in_h
            )?;
        }
        if !self.names.is_empty() {
            write!(f, "\nNamed followers:")?;
        }
        for (name, options) in &self.names {
            write!(f, "\n  {name} := {options}")?;
        }
        Ok(())
    }
}

impl fmt::Display for Witness {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Witness::Edits(edits) => write!(f, "{edits}"),
            Witness::Games { witnesses } => {
                for WitnessGame {
                    game,
                    birthday,
                    role,
                } in witnesses
                {
                    write!(f, "\n  {game}, born on day {birthday}, {role}")?;
                }
                Ok(())
            }
        }
    }
}
