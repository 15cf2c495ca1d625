//! Built-ins on temperature and on infinitesimals.

use std::sync::Arc;

use dashu_int::IBig;
use upstar_values::Player::{self, Left, Right};
use upstar_values::{Advice, BestMove, Dyadic, Game, Smallness, Thermograph, Uptimal};

use super::{Topic, table};
use crate::syntax::error::Fault;
use crate::value::builtin::Call;
use crate::value::records::shapes;
use crate::value::{Computed, Datum, Value, infinitesimals};

/// How many copies `InfinitelySmaller` tries.
const USUAL_COPIES: u8 = 16;

pub(super) static TEMPERATURE: Topic = Topic {
    title: "Temperature",
    builtins: table! {
        Anything "BestMoves" ("components", "player") "the moves in a sum that no other move beats", "BestMoves([+-1,{5|0}], Left)" => "[Move(Component => 2, Option => 5, Result => {6|4})]", best_moves;
        Values "Chill" ("g") "g cooled by 1", "{3|0}.Chill" => "{2|1}", |a| a[0].cool(&Dyadic::ONE.into());
        Values "Cool" ("g", "t") "g with each move taxed by t, which is -1 or more", "{10|-2} Cool 6" => "4*", |a| a[0].cool(&a[1]);
        Values "Freeze" ("g") "g cooled by its temperature; a number stays as it is", "{3|2||1}.Freeze" => "7/4*", |a| Ok(a[0].game()?.freeze().into());
        Values "Heat" ("g", "t") "g with t added to what each move gains, down to the numbers", "* Heat 2" => "+-2", |a| Ok(a[0].game()?.heat(a[1].game()?).into());
        Anything "HottestComponent" ("components", "player") "the place of the hottest component in which the player can move", "HottestComponent([+-1,{5|0}], Left)" => "2", |a| advice(a, |advice| advice.hottest);
        Values "Incentives" ("g") "the greatest gains of a move by either player", "(1/2).Incentives" => "{-1/2}", |a| a[0].incentives(&Player::BOTH);
        Values "LeftIncentives" ("g") "the greatest gains of Left's moves", "^.LeftIncentives" => "{v}", |a| a[0].incentives(&[Left]);
        Values "Mean" ("g") "the number that one copy is worth in a sum of many", "{7|3||-1}.Mean" => "2", |a| a[0].mean();
        Values "Overheat" ("g", "s", "t") "g with t added to what each move gains, down to the integers, where n becomes n copies of s", "(1/2).Overheat(1*, 1)" => "{1|*}",
            |a| Ok(a[0].game()?.overheat(a[1].game()?, a[2].game()?).into());
        Values "RightIncentives" ("g") "the greatest gains of Right's moves", "^.RightIncentives" => "{^*}", |a| a[0].incentives(&[Right]);
        Values "Temperature" ("g") "how urgent a move is: -1 for an integer, and -1/2^n for another number", "{7|3||-1}.Temperature" => "3", |a| a[0].temperature();
        Values "Thermograph" ("g", "...") "both walls, each as the mean, the corners and the slopes from the top down; those six read back", "{3|0}.Thermograph" => "Thermograph(3/2,[3/2],[0,-1],3/2,[3/2],[0,1])", thermograph;
        Anything "Thermostrat" ("components", "player") "the place of the component that is widest at the ambient temperature", "Thermostrat([+-1,{5|0}], Left)" => "2", |a| advice(a, |advice| advice.thermostrat);
        Values "Wall" ("g", "player") "the corners `[t, stop]` of one wall, from t = -1 up; it is vertical above the last", "{3|0}.Wall(Left)" => "[[-1,4],[3/2,3/2]]", wall;
    },
};

pub(super) static INFINITESIMALS: Topic = Topic {
    title: "Infinitesimals",
    builtins: table! {
        Values "AtomicWeight" ("g") "how many ups g is worth beside a remote star", "(^^*).AtomicWeight" => "2", |a| a[0].atomic_weight();
        Values "Companion" ("g") "Norton's companion", "^.Companion" => "^*", |a| Ok(a[0].game()?.companion().into());
        Values "InfinitelySmaller" ("g", "h", "copies?") "whether every multiple of g is below h: \"proved\", \"refuted\" by the least multiple that is not, or \"holds up to\" some copies (16)",
            "InfinitelySmaller(^, ^^^).Copies" => "3", smallness;
        Values "IsAllSmall" ("g") "whether in every follower both players can move or neither can", "Tiny(1).IsAllSmall" => "false", |a| Ok(a[0].game()?.is_all_small().into());
        Values "IsAtomic" ("g") "whether g has an atomic weight", "Tiny(1).IsAtomic" => "true", |a| Ok(a[0].game()?.atomic_weight().is_some().into());
        Values "Miny" ("g") "the negative of `Tiny(g)`", "Miny(0)" => "v", |a| infinitesimals::favouring(Right, infinitesimals::tiny(&a[0])?);
        Values "Pow" ("g", "x") "g to the power x", "^.Pow(2)" => "^<2>", |a| infinitesimals::pow(a[0].game()?, &a[1]);
        Values "PowTo" ("g", "x") "the sum of g's powers up to x", "^.PowTo(2)" => "^[2]", |a| infinitesimals::pow_to(a[0].game()?, &a[1]);
        Values "ReducedCanonicalForm" ("g") "the simplest game that differs from g by an infinitesimal", "{2*|^}.ReducedCanonicalForm" => "{2|0}", |a| Ok(a[0].game()?.reduced_canonical_form().into());
        Values "Tiny" ("g") "the infinitesimal in which Right threatens -g", "Tiny(2) == {0||0|-2}" => "true", |a| infinitesimals::tiny(&a[0]);
        Values "Uptimal" ("text") "the game with these multiples of the powers of up; a minus follows its digit", r#"Uptimal("0.11").CanonicalForm"# => "^[2]",
            |a| Uptimal::parse(a[0].text()?).map(uptimal).ok_or_else(|| a[0].mismatch("an uptimal such as \"0.11\" or \"1/2*.12-\""));
        Values "UptimalExpansion" ("g") "g in powers of up, or `Nothing`", "(^[2] + *).UptimalExpansion" => r#"Uptimal("*.11")"#, |a| Ok(a[0].game()?.uptimal_expansion().map_or(Value::NOTHING, uptimal));
    },
};

fn uptimal(uptimal: Uptimal) -> Value {
    Value(Datum::Uptimal(Arc::new(uptimal)))
}

fn thermograph(arguments: &Call) -> Computed {
    let numbers = |list: &Value| {
        list.elements()?
            .iter()
            .map(|number| number.dyadic().cloned())
            .collect::<Result<Vec<_>, _>>()
    };
    let graph = match &arguments[..] {
        [game] => Some(game.thermograph()?),
        [mean, a, b, other, c, d] if mean == other => Thermograph::from_slopes(
            mean.dyadic()?,
            [(&numbers(a)?, &numbers(b)?), (&numbers(c)?, &numbers(d)?)],
        )
        .map(Arc::new),
        _ => None,
    };
    graph
        .map(|graph| Value(Datum::Thermograph(graph)))
        .ok_or_else(|| Fault::new("`Thermograph` needs a game, or the six parts of a thermograph"))
}

fn wall(arguments: &Call) -> Computed {
    let corners = arguments[0]
        .thermograph()?
        .wall(arguments[1].player()?)
        .corners()
        .to_vec();
    Ok(corners
        .into_iter()
        .map(|(t, stop)| Value::from_iter([t, stop]))
        .collect())
}

fn components(list: &Value) -> Result<Vec<Game>, Fault> {
    list.elements()?.iter().map(Value::game).collect()
}

fn advice(arguments: &Call, rule: fn(Advice) -> Option<usize>) -> Computed {
    Ok(rule(Advice::new(
        &components(&arguments[0])?,
        arguments[1].player()?,
    ))
    .map_or(Value::NOTHING, |place| (place + 1).into()))
}

fn best_moves(arguments: &Call) -> Computed {
    let moves = BestMove::all(&components(&arguments[0])?, arguments[1].player()?);
    Ok(moves
        .into_iter()
        .map(|made| {
            shapes::MOVE.of([
                (made.component + 1).into(),
                made.option.into(),
                made.result.into(),
            ])
        })
        .collect())
}

fn smallness(arguments: &Call) -> Computed {
    let most = arguments.or(2, IBig::from(USUAL_COPIES), |copies| {
        copies.integer().cloned()
    })?;
    let found = arguments[0]
        .game()?
        .infinitely_smaller_than(arguments[1].game()?, &most);
    Ok(shapes::SMALLNESS.of(
        match found.ok_or_else(|| Fault::new("both games must be positive"))? {
            Smallness::Proved(reason) => ["proved".into(), Value::NOTHING, reason.into()],
            Smallness::Refuted(copies) => [
                "refuted".into(),
                copies.into(),
                "this many copies of G are not less than H".into(),
            ],
            Smallness::HoldsUpTo(copies) => [
                "holds up to".into(),
                copies.into(),
                "this many copies of G are less than H, which is no proof".into(),
            ],
        },
    ))
}
