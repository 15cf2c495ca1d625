//! The names that need no assignment, and what to say of one that is unknown.

use dashu_base::Sign;
use upstar_rules::{FAMILIES, Family};
use upstar_values::{Loopy, Outcome, Player};

use crate::builtins::Builtin;
use crate::error::{Fault, clip};

use crate::number::Number;
use crate::operators::Computed;
use crate::symbol::Symbol;
use crate::value::{Datum, SHAPES, Value};
use crate::world::World;

const OUTCOMES: [(&str, Outcome); 9] = [
    ("L", Outcome::L),
    ("N", Outcome::N),
    ("P", Outcome::P),
    ("R", Outcome::R),
    ("D", Outcome::D),
    ("NHat", Outcome::NHat),
    ("PHat", Outcome::PHat),
    ("NCheck", Outcome::NCheck),
    ("PCheck", Outcome::PCheck),
];

/// Names whose members are looked up as names in their turn.
const SPACES: [&str; 7] = [
    "Coordinates",
    "Grid",
    "Icon",
    "Player",
    "Strip",
    "System",
    "game",
];
const PACKAGES: [&str; 5] = ["graph", "grid", "heap", "strip", "variant"];

/// Parts of CGSuite's library that Upstar does not have.
const ABSENT: [&str; 8] = [
    "Explorer",
    "Graph",
    "DirectedGraph",
    "MutableMap",
    "MutableSet",
    "Plot",
    "Worksheet",
    "Polynomial",
];

pub(crate) fn constant(name: Symbol) -> Option<Value> {
    let text = name.text();
    Some(Value(match text {
        "Left" => Datum::Player(Player::Left),
        "Right" => Datum::Player(Player::Right),
        "Nothing" => Datum::Nothing,
        "inf" => Datum::Number(Number::Infinite(Sign::Positive)),
        "error" => Datum::Builtin(Builtin::named("Error")?),
        _ if SPACES.contains(&text) => Datum::Space(text),
        _ => {
            let outcome = || {
                OUTCOMES
                    .iter()
                    .find(|entry| entry.0 == text)
                    .map(|entry| Datum::Outcome(entry.1))
            };
            let shape = || {
                SHAPES
                    .iter()
                    .find(|shape| shape.name == text)
                    .map(|shape| Datum::Shape(shape))
            };
            let ruleset = || {
                Family::named(text).map(|family| {
                    family
                        .with(Vec::new())
                        .map_or(Datum::Family(family), Datum::Rules)
                })
            };
            // `Col` is a ruleset by itself, and a column as a member.
            let builtin = name.builtin().filter(|_| text != "Col").map(Datum::Builtin);
            return builtin
                .or_else(outcome)
                .or_else(ruleset)
                .or_else(shape)
                .map(Value)
                .or_else(|| Loopy::named(text).map(Value::from));
        }
    }))
}

/// `Grid.Empty`, `System.Print`, `game.grid` or `game.grid.Clobber`.
pub(crate) fn in_space(space: &'static str, name: Symbol) -> Computed {
    let own = || {
        Builtin::all().find(|builtin| {
            builtin
                .name
                .strip_suffix(name.text())
                .and_then(|start| start.strip_suffix('.'))
                == Some(space)
        })
    };
    let found = match space {
        "Icon" => Some(Value::output(format!("Icon.{}", name.text()))),
        "game" if PACKAGES.contains(&name.text()) => Some(Value(Datum::Space("game"))),
        "Coordinates" => crate::builtins::directions(name.text()),
        "Grid" | "Strip" => own().map(|builtin| Value(Datum::Builtin(builtin))),
        _ => constant(name),
    };
    found.ok_or_else(|| unknown(&format!("member of `{space}`,"), name.text(), &[]))
}

pub(crate) fn all(world: &World) -> Vec<&'static str> {
    let mut names = world.names();
    names.extend(fixed());
    names.sort_unstable();
    names.dedup();
    names
}

fn fixed() -> impl Iterator<Item = &'static str> {
    let constants = ["Left", "Right", "Nothing", "inf"]
        .into_iter()
        .chain(SPACES)
        .chain(Loopy::names());
    Builtin::all()
        .map(|builtin| builtin.name)
        .chain(FAMILIES.iter().map(|family| family.name()))
        .chain(constants)
}

pub(crate) fn transfinite() -> Fault {
    Fault::new("ω is a transfinite game, and those are not supported")
        .hint("`on` is greater than every short game")
}

/// The known name that `name` is most likely a slip for.
pub fn likeliest<'a>(name: &str, own: &[&'a str]) -> Option<&'a str> {
    let lower = clip(name).to_lowercase();
    let scored = own
        .iter()
        .copied()
        .chain(fixed().map(|name| -> &'a str { name }))
        .map(|known| (strsim::osa_distance(&lower, &known.to_lowercase()), known));
    scored
        .filter(|&(slips, known)| slips <= (lower.len() / 4).min(2) && known != name)
        .min()
        .map(|(_, known)| known)
}

pub(crate) fn unknown(role: &str, name: &str, own: &[&str]) -> Fault {
    if ["omega", "ω"].contains(&name) {
        return transfinite();
    } else if ABSENT.contains(&name) {
        return Fault::new(format!("CGScript's `{name}` is not supported"));
    }
    let fault = Fault::new(format!("unknown {role} `{}`", clip(name)));
    match likeliest(name, own) {
        Some(known) => fault.hint(format!(
            "did you mean `{}`?",
            Builtin::named(known).map_or(known.into(), Builtin::signature)
        )),
        None => fault,
    }
}
