//! Built-ins on the values of short and loopy games.

use dashu_int::IBig;
use rustc_hash::FxHashMap;
use upstar_values::Player::{self, Left, Right};
use upstar_values::{Game, Loopy, budget};

use super::{Topic, table};
use crate::syntax::error::Fault;
use crate::value::builtin::Call;
use crate::value::games::listed_day;
use crate::value::{Computed, Datum, Value, loopy};

pub(super) static GAMES: Topic = Topic {
    title: "Games",
    builtins: table! {
        Values "AtResolution" ("g", "day") "the paper's G^n, for day 0, 1, 2 or 3", "(1/8).AtResolution(1)" => "1/2",
            |a| Ok(listed_day(&a[1], |day| a[0].game().map(|g| g.at_resolution(day)).transpose())??.into());
        Values "Birthday" ("g") "the longest run of moves in the canonical form", "(3/4).Birthday" => "3",
            |a| Ok(if let Datum::Misere(game) = a[0].0 { game.birthday().into() } else { a[0].game()?.birthday() }.into());
        Values "BornBy" ("day") "the list of games born by day 0, 1, 2 or 3", "BornBy(1)" => "[0,-1,1,*]", |a| Value::born_by(&a[0]);
        Anything "CanonicalForm" ("g") "the simplest equal game; a user's position must not be loopy", "'{1/4|2}'.CanonicalForm" => "1", canonical_form;
        Anything "ConjunctiveSum" ("g", "h") "the game in which a player must move in both", "*5 ConjunctiveSum *3" => "*3", |a| Ok(a[0].literal()?.conjunctive_sum(&a[1].literal()?).into());
        Anything "ConwayProduct" ("g", "h") "Conway's product of the two forms", "*2 ConwayProduct *3" => "*", |a| Ok(a[0].literal()?.conway_product(&a[1].literal()?).into());
        Values "GameValue" ("g") "the simplest equal game, short or loopy", "FoxAndGeese({(2,2)},(3,3)).GameValue" => "off", |a| a[0].simplest();
        Values "IsInfinitesimal" ("g") "whether both stops are 0", "Tiny(2).IsInfinitesimal" => "true", |a| a[0].is_infinitesimal().map(Value::from);
        Values "IsInteger" ("g") "whether g is an integer", "{1|3}.IsInteger" => "true", |a| a[0].is_integer().map(Value::from);
        Values "IsNimber" ("g") "whether g is 0, `*`, `*2`, ...", "{0|0}.IsNimber" => "true", |a| a[0].is_nimber().map(Value::from);
        Values "IsNumber" ("g") "whether g is a number", "{1|0}.IsNumber" => "false", |a| a[0].is_number().map(Value::from);
        Values "LeftStop" ("g") "the number reached when Left starts", "{3|2||1}.LeftStop" => "2", |a| Ok(a[0].game()?.stop(Left).clone().into());
        Values "NortonProduct" ("g", "unit") "g copies of a positive unit", "(1/2).NortonProduct(^)" => "{^^*|v*}", |a| a[0].norton_product(&a[1]);
        Anything "OrdinalSum" ("g", "h") "`g:h`, which keeps the form of a quoted game or a position as its base", "1 OrdinalSum -1" => "1/2", |a| a[0].ordinal_sum(&a[1]);
        Values "RightStop" ("g") "the number reached when Right starts", "{3|2||1}.RightStop" => "1", |a| Ok(a[0].game()?.stop(Right).clone().into());
        Anything "SelectiveSum" ("g", "h") "the game in which a player moves in one or in both", "1/2 SelectiveSum 1/2" => "1", |a| Ok(a[0].literal()?.selective_sum(&a[1].literal()?).into());
        Values "StopCount" ("g") "the number of lines of play that end at a number", "{3|2||1}.StopCount" => "3", |a| Ok(stop_count(a[0].game()?, &mut FxHashMap::default()).into());
    },
};

pub(super) static LOOPY: Topic = Topic {
    title: "Loopy games",
    builtins: table! {
        Values "Degree" ("g") "a stopper's degree of loopiness, the upsum of g and -g", "over.Degree" => "over", degree;
        Values "Downsum" ("g", "h") "the offside of the sum", "on Downsum off" => "off", |a| sided_sum(a, Right);
        Values "IsEnder" ("g") "whether g equals a game in which all play ends, which is a short one", "on.IsEnder" => "false", |a| loopy::test(&a[0], |g| Some(g.as_short().is_some())).map(Value::from);
        Values "IsPlumtree" ("g") "whether the only cycles are passes, as typed or in simplest form", "dud.IsPlumtree" => "true", |a| loopy::test(&a[0], loopy::is_plumtree).map(Value::from);
        Values "IsStopper" ("g") "whether g equals a game in which alternating play ends", "dud.IsStopper" => "false", |a| a[0].is_stopper().map(Value::from);
        Values "IsStopperSided" ("g") "whether both sides are stoppers", "carousel.IsStopperSided" => "false", |a| loopy::test(&a[0], Loopy::is_stopper_sided).map(Value::from);
        Values "Offside" ("g") "the value when endless play is a win for Right", "dud.Offside" => "off", |a| side(a, Right);
        Values "Onside" ("g") "the value when endless play is a win for Left", "dud.Onside" => "on", |a| side(a, Left);
        Values "Upsum" ("g", "h") "the onside of the sum", "on Upsum off" => "on", |a| sided_sum(a, Left);
    },
};

fn canonical_form(arguments: &Call) -> Computed {
    match arguments[0].simplest()? {
        Value(Datum::Loopy(_)) if matches!(arguments[0].0, Datum::Object(_)) => Err(Fault::new(
            format!("play in {} can go round a cycle", arguments[0].quoted()),
        )
        .hint("`GameValue` gives its loopy value")),
        value => Ok(value),
    }
}

fn stop_count(game: Game, known: &mut FxHashMap<Game, IBig>) -> IBig {
    if game.as_number().is_some() {
        return IBig::ONE;
    }
    known.get(&game).cloned().unwrap_or_else(|| {
        let count = game
            .moves()
            .map(|(_, option)| budget::deeper(|| stop_count(option, known)))
            .sum();
        known.entry(game).or_insert(count).clone()
    })
}

/// The value of the game when endless play is a win for `player`.
fn side(arguments: &Call, player: Player) -> Computed {
    Ok(arguments[0].loopy()?.side(player).into())
}

fn sided_sum(arguments: &Call, player: Player) -> Computed {
    let g = arguments[0].loopy()?;
    let h = arguments[1].loopy()?;
    Ok(g.sided_sum(&h, player).into())
}

fn degree(arguments: &Call) -> Computed {
    match arguments[0].loopy()?.degree() {
        Some(degree) => Ok(degree.into()),
        None => Err(arguments[0].mismatch("a stopper")),
    }
}
