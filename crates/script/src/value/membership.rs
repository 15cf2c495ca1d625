//! The built-in classes that `is` and `as` know.

use upstar_rules::Pieces;

use super::object::Base;
use super::{Datum, Value};
use crate::syntax::symbol::symbol;

/// Whether `value` belongs to `class`. It is `None` if no built-in class has that name.
pub(crate) fn is_built_in(value: &Value, class: &str) -> Option<bool> {
    use Datum::*;
    let datum = &value.0;
    let base = match datum {
        Object(object) => Some(object.class.base),
        _ => None,
    };
    let has_board = |name| matches!(datum, Object(object) if object.field(name).is_some());
    let pieces = match datum {
        Position(position) => Some(position.rules().pieces()),
        Rules(rules) => Some(rules.pieces()),
        _ => None,
    };
    let on_grid = matches!(pieces, Some(Pieces::Grid(_)));
    let on_strip = matches!(pieces, Some(Pieces::Strip(_)));
    Some(match class {
        "Object" => true,
        "Boolean" => matches!(datum, Boolean(_)),
        "Integer" => value.integer().is_ok(),
        "DyadicRational" => value.dyadic().is_ok(),
        "Rational" => matches!(datum, Number(_)),
        "Zero" => value.as_game() == Some(upstar_values::Game::ZERO),
        "Nimber" => value
            .as_game()
            .is_some_and(|game| game.as_nimber().is_some()),
        "Uptimal" => value
            .as_game()
            .is_some_and(|game| game.uptimal_expansion().is_some()),
        "CanonicalShortGame" => value.as_game().is_some(),
        "CanonicalStopper" => {
            value.as_game().is_some()
                || value
                    .as_typed_loopy()
                    .is_some_and(|game| game.as_stopper().is_some())
        }
        "MisereCanonicalGame" => matches!(datum, Misere(_)),
        "Game" => value.check_game().is_ok(),
        "ImpartialGame" => value.is_impartial(),
        "GridGame" => value.is_position() && (on_grid || has_board(symbol!("grid"))),
        "StripGame" => value.is_position() && (on_strip || has_board(symbol!("strip"))),
        "Ruleset" => {
            matches!(datum, Rules(_))
                || matches!(
                    base,
                    Some(Base::Ruleset | Base::GridRuleset | Base::StripRuleset)
                )
        }
        "GridRuleset" => matches!(datum, Rules(_)) && on_grid || base == Some(Base::GridRuleset),
        "StripRuleset" => matches!(datum, Rules(_)) && on_strip || base == Some(Base::StripRuleset),
        "Player" => matches!(datum, Player(_)),
        "OutcomeClass" => matches!(datum, Outcome(_)),
        "Thermograph" => matches!(datum, Thermograph(_)),
        "String" => matches!(datum, Text(_)),
        "Output" => matches!(datum, Output(_)),
        "Coordinates" => matches!(datum, Point(..)),
        "Grid" => matches!(datum, Grid(_)),
        "Strip" => matches!(datum, Strip(_)),
        "List" => matches!(datum, List(_)),
        "Range" => matches!(datum, List(elements) if elements.range().is_some()),
        "Set" => matches!(datum, Set(_)),
        "Map" => matches!(datum, Map(_)),
        "MutableList" => matches!(datum, Mutable(_)),
        "Collection" => matches!(datum, List(_) | Set(_) | Mutable(_)),
        "Function" | "Procedure" => matches!(datum, Function(_) | Builtin(_)),
        _ => return None,
    })
}
