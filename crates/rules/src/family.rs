//! The built-in rulesets by name, and how their positions are read and written.

use std::fmt;
use std::sync::{Arc, Mutex};

use crate::logic::Logic;
use crate::{FAMILIES, Grid, HeapGame, Layout, Misread, Position, lock};

/// What a ruleset or a position is made from.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Argument {
    /// A size or an amount.
    Integer(i64),
    /// A choice.
    Boolean(bool),
    /// A board, a graph or a code.
    Text(String),
    /// A board by the numbers of its pieces.
    Grid(Grid),
    /// Coordinates, from 1.
    Pair(i64, i64),
    /// Several.
    List(Vec<Argument>),
}

impl Argument {
    pub(crate) fn size(&self) -> Result<u64, Misread> {
        match *self {
            Argument::Integer(size @ 0..) => Ok(size as u64),
            _ => Err(Misread::new(format!(
                "expected an integer that is 0 or more, found {self}"
            ))),
        }
    }

    pub(crate) fn sizes(&self) -> Result<Vec<u64>, Misread> {
        match self {
            Argument::List(elements) => elements.iter().map(Argument::size).collect(),
            &Argument::Pair(a, b) => [a, b]
                .iter()
                .map(|&size| Argument::Integer(size).size())
                .collect(),
            _ => Ok(vec![self.size()?]),
        }
    }

    pub(crate) fn choice(&self) -> Result<bool, Misread> {
        if let Argument::Boolean(choice) = *self {
            Ok(choice)
        } else {
            Err(Misread::new(format!(
                "expected true or false, found {self}"
            )))
        }
    }
}

impl fmt::Display for Argument {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Argument::Integer(integer) => integer.fmt(f),
            Argument::Boolean(choice) => choice.fmt(f),
            Argument::Text(text) => write!(f, "{text:?}"),
            Argument::Grid(_) => f.write_str("a grid"),
            Argument::Pair(row, column) => write!(f, "({row},{column})"),
            Argument::List(elements) => write!(f, "[{}]", between_commas(elements)),
        }
    }
}

pub(crate) fn between_commas(items: &[impl ToString]) -> String {
    items
        .iter()
        .map(ToString::to_string)
        .collect::<Vec<_>>()
        .join(",")
}

/// What the positions of a ruleset are made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pieces {
    /// The characters of a board's cells.
    Grid(&'static str),
    /// Those of a strip's.
    Strip(&'static str),
    /// The letters of vertices, those of edges, and whether edges have a direction.
    Network(&'static str, &'static str, bool),
    /// Heaps, of which this many make one part.
    Numbers(usize),
}

impl Pieces {
    /// The characters of the cells, if there are cells.
    pub fn letters(self) -> &'static str {
        if let Pieces::Grid(letters) | Pieces::Strip(letters) = self {
            letters
        } else {
            ""
        }
    }
}

/// Each choice of reversing the rows, reversing the columns, and exchanging the two.
pub(crate) fn reflections(may_transpose: bool) -> Vec<[bool; 3]> {
    (1..if may_transpose { 8 } else { 4 })
        .map(|bits| [1, 2, 4].map(|bit| bits & bit != 0))
        .collect()
}

/// One ruleset, with its parameters chosen.
pub(crate) trait Kind: Send + Sync {
    fn pieces(&self) -> Pieces;

    /// `None` if the arguments have no form that it takes.
    fn read(&self, arguments: &[Argument]) -> Option<Result<Layout, Misread>>;

    /// Refuses a layout that the rules cannot start from.
    fn check(&self, _layout: &Layout) -> Result<(), Misread> {
        Ok(())
    }

    /// A solver with room for all of `layouts`.
    fn logic(&self, layouts: &[&Layout]) -> Arc<dyn Logic>;

    fn is_impartial(&self) -> bool;

    /// Those that keep the value of a board.
    fn reflections(&self) -> Vec<[bool; 3]> {
        Vec::new()
    }

    fn as_heap_game(&self) -> Option<&HeapGame> {
        None
    }

    fn forget(&self) {
        self.logic(&[]).forget();
    }
}

type Build = fn(&[Argument]) -> Result<Box<dyn Kind>, Misread>;

/// A built-in ruleset, or several that differ by parameters.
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
    pub(crate) build: Build,
}

/// Rulesets are kept, so that what one position taught helps with the next.
static BUILT: Mutex<Vec<Rules>> = Mutex::new(Vec::new());
/// The oldest is dropped past this many, as when a script tries thousands of octal codes.
const MOST_KEPT: usize = 64;

impl Family {
    /// Its name without the package.
    pub fn name(&self) -> &'static str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    /// The family with this name.
    pub fn named(name: &str) -> Option<&'static Family> {
        FAMILIES
            .iter()
            .copied()
            .find(|family| family.name() == name)
    }

    /// The ruleset with these parameters.
    pub fn with(&'static self, arguments: Vec<Argument>) -> Result<Rules, Misread> {
        if arguments.len() != self.parameters.len() {
            return Err(Misread::new(format!(
                "{} has {} parameter(s)",
                self.name(),
                self.parameters.len()
            )));
        } else if let Some(rules) = lock(&BUILT)
            .iter()
            .find(|rules| rules.key() == (self.path, &arguments))
        {
            return Ok(rules.clone());
        }
        let rules = Rules(Arc::new(Chosen {
            family: self,
            kind: (self.build)(&arguments)?,
            arguments,
        }));
        let mut built = lock(&BUILT);
        built.truncate(MOST_KEPT);
        built.insert(0, rules.clone());
        Ok(rules)
    }
}

/// A built-in ruleset.
#[derive(Clone)]
pub struct Rules(Arc<Chosen>);

struct Chosen {
    family: &'static Family,
    arguments: Vec<Argument>,
    kind: Box<dyn Kind>,
}

impl Rules {
    /// What tells it from others: its family's path and its parameters.
    pub fn key(&self) -> (&'static str, &[Argument]) {
        (self.0.family.path, &self.0.arguments)
    }

    pub(crate) fn kind(&self) -> &dyn Kind {
        &*self.0.kind
    }

    /// Its family.
    pub fn family(&self) -> &'static Family {
        self.0.family
    }

    /// What its positions are made of.
    pub fn pieces(&self) -> Pieces {
        self.kind().pieces()
    }

    /// Whether both players always have the same moves.
    pub fn is_impartial(&self) -> bool {
        self.kind().is_impartial()
    }

    /// The heap game that it is, if it is an impartial one.
    pub fn as_heap_game(&self) -> Option<&HeapGame> {
        self.kind().as_heap_game()
    }

    /// The position that `arguments` describe.
    pub fn position(&self, arguments: &[Argument]) -> Result<Position, Misread> {
        let family = self.family();
        let usage = || {
            Misread::new(format!(
                "this is not a position of {}; write one as in `{}`",
                family.name(),
                family.example[0]
            ))
        };
        self.checked(self.kind().read(arguments).ok_or_else(usage)??)
    }

    pub(crate) fn checked(&self, layout: Layout) -> Result<Position, Misread> {
        self.kind()
            .check(&layout)
            .map(|()| Position::new(self.clone(), layout))
    }

    /// Frees what all rulesets have found.
    pub fn forget_all() {
        lock(&BUILT)
            .clone()
            .iter()
            .for_each(|rules| rules.kind().forget());
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.family().name())?;
        if self.0.arguments.is_empty() {
            Ok(())
        } else {
            write!(f, "({})", between_commas(&self.0.arguments))
        }
    }
}
