//! The one table of built-ins, a file for each topic. Each is both a member, `G.Birthday`, and a function, `Birthday(G)`.

mod collections;
mod distances;
mod games;
mod grids;
mod impartial;
mod numbers;
pub(crate) mod paper;
mod pictures;
mod positions;
mod system;
mod text;
mod theory;

use std::sync::Arc;

pub(crate) use collections::index;
pub(crate) use grids::directions;
use smallvec::SmallVec;
pub(crate) use text::joined;

use crate::error::Fault;
use crate::eval::{self, Arguments};
use crate::operators::Computed;
use crate::value::{Datum, Value};
use crate::world::World;

/// A function that the language provides.
pub struct Builtin {
    /// Its name, which is CGSuite's where CGSuite has it.
    pub name: &'static str,
    /// Its parameters. The first is the receiver, and one that ends in `?` may be left out. `...` stands for any number.
    pub parameters: &'static [&'static str],
    /// What it gives, in a few words.
    pub about: &'static str,
    /// An input, and what it prints.
    pub example: [&'static str; 2],
    takes: Takes,
    run: fn(&Call) -> Computed,
}

/// What is done to the arguments first.
#[derive(Clone, Copy, PartialEq)]
enum Takes {
    /// A position becomes its value.
    Values,
    /// A `MutableList` becomes a list.
    Anything,
    /// As `Anything`, and the braces and sums in them are not simplified.
    Forms,
    /// Nothing at all.
    Changeable,
}

/// Related built-ins.
pub struct Topic {
    /// Its heading.
    pub title: &'static str,
    /// In order of name.
    pub builtins: &'static [Builtin],
}

/// Every built-in.
pub static TOPICS: &[&Topic] = &[
    &games::GAMES,
    &positions::POSITIONS,
    &games::LOOPY,
    &theory::TEMPERATURE,
    &theory::INFINITESIMALS,
    &impartial::IMPARTIAL,
    &impartial::MISERE,
    &distances::DISTANCES,
    &pictures::PICTURES,
    &numbers::NUMBERS,
    &collections::COLLECTIONS,
    &text::TEXT,
    &grids::GRIDS,
    &system::SYSTEM,
];

/// Rows of `Takes name(parameters) about, example => output, function;`.
macro_rules! table {
    ($($takes:ident $name:literal ($($parameter:literal),*) $about:literal, $input:literal => $output:literal, $run:expr;)*) => {
        &[$(super::Builtin {
            name: $name,
            parameters: &[$($parameter),*],
            about: $about,
            example: [$input, $output],
            takes: super::Takes::$takes,
            run: $run,
        }),*]
    };
}

use table;

/// The arguments of one call. One that was left out is `Nothing`.
pub(crate) struct Call<'a> {
    values: SmallVec<[Value; 3]>,
    pub world: &'a Arc<World>,
}

impl std::ops::Deref for Call<'_> {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.values
    }
}

impl Call<'_> {
    fn optional(&self, place: usize) -> Option<&Value> {
        self.get(place).filter(|value| !value.is_nothing())
    }

    fn or<T>(
        &self,
        place: usize,
        default: T,
        convert: impl FnOnce(&Value) -> Result<T, Fault>,
    ) -> Result<T, Fault> {
        self.optional(place).map_or(Ok(default), convert)
    }

    /// Calls the argument at `place` on `argument`.
    fn apply(&self, place: usize, argument: &Value) -> Computed {
        eval::call(
            self.world,
            &self[place],
            [argument.clone()].into_iter().collect(),
        )
    }
}

impl Builtin {
    /// Every built-in, topic by topic.
    pub fn all() -> impl Iterator<Item = &'static Builtin> {
        TOPICS.iter().flat_map(|topic| topic.builtins)
    }

    pub(crate) fn named(name: &str) -> Option<&'static Builtin> {
        Builtin::all().find(|builtin| builtin.name == name)
    }

    /// How it is called, such as `Pow(g, x)`.
    pub fn signature(&self) -> String {
        format!("{}({})", self.name, self.parameters.join(", "))
    }

    pub(crate) fn required(&self) -> usize {
        self.parameters
            .iter()
            .take_while(|parameter| !parameter.ends_with(['?', '.']))
            .count()
    }

    pub(crate) fn is_of_games(&self) -> bool {
        matches!(
            self.parameters.first(),
            Some(&("g" | "position" | "ruleset"))
        )
    }

    pub(crate) fn is_misere(&self) -> bool {
        self.takes == Takes::Forms
    }

    pub(crate) fn call(&self, world: &Arc<World>, arguments: Arguments) -> Computed {
        let usage =
            |fault: Fault| fault.hint(format!("`{}` gives {}", self.signature(), self.about));
        let miscount = || {
            usage(Fault::new(format!(
                "wrong number of arguments for `{}`",
                self.name
            )))
        };
        let mut values = if arguments.named.is_empty() {
            let most = if self.parameters.last() == Some(&"...") {
                usize::MAX
            } else {
                self.parameters.len()
            };
            Some(arguments.given)
                .filter(|given| (self.required()..=most).contains(&given.len()))
                .ok_or_else(miscount)?
        } else {
            let placed = arguments
                .placed(
                    self.parameters
                        .iter()
                        .map(|parameter| parameter.trim_end_matches('?')),
                )
                .map_err(usage)?;
            placed[..self.required()]
                .iter()
                .all(Option::is_some)
                .then_some(())
                .ok_or_else(miscount)?;
            placed
                .into_iter()
                .map(|value| value.unwrap_or(Value::NOTHING))
                .collect()
        };
        for value in &mut values {
            if matches!(value.0, Datum::Mutable(_)) && self.takes != Takes::Changeable {
                *value = value.frozen().into_owned();
            } else if self.takes == Takes::Values && value.is_position() {
                *value = value.valued()?.into_owned();
            }
        }
        (self.run)(&Call { values, world })
    }
}
