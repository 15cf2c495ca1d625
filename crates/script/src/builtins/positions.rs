//! Built-ins on moves, which take positions as well as values.

use upstar_rules::Pieces;
use upstar_study::{BestMove, PlayerAdvice};
use upstar_values::Player::{self, Left, Right};
use upstar_values::{Game, budget};

use super::{Topic, table};
use crate::eval::calls::call;
use crate::syntax::error::Fault;
use crate::value::builtin::Call;
use crate::value::records::shapes;
use crate::value::{Computed, Datum, Value};

pub(super) static POSITIONS: Topic = Topic {
    title: "Moves and positions",
    builtins: table! {
        Anything "Advise" ("components", "player") "where the hottest rule and Thermostrat play in a sum, and the best moves",
            "Advise([+-1, +-2], Left).Hottest" => "2", advise;
        Anything "Decomposition" ("g", "wall?") "positions that add up to g; or a grid's edge-connected regions between the cells that hold `wall`",
            r#"Domineering("..#.|..#.").Decomposition.Size"# => "2", decomposition;
        Anything "EnclosingObject" ("position") "the ruleset of a position, or the object that another is nested in", "Kayles(5).EnclosingObject" => "Kayles", enclosing;
        Forms "Explain" ("g") "the value, who wins, the reason for each step to the canonical form, and the winning moves",
            "Explain({0,1|}).Reasons[1]" => r#""Left's 0 is dominated, since 1 >= 0. Remove it.""#, explain;
        Anything "FollowerCount" ("g") "the number of followers", "^.FollowerCount" => "3", |a| Ok(a[0].followers()?.spliced().len().into());
        Anything "Followers" ("g") "the set of games that play can reach, with g", "^.Followers" => "{0,*,^}", |a| a[0].followers();
        Anything "grid" ("position") "the board of a position", r#"Clobber("xo|o.").grid.FindAll(2)"# => "[(1,2),(2,1)]", |a| board(&a[0]);
        Anything "GridString" ("position") "the board of a position as text", "Domineering(2,3).GridString" => r#""...|...""#, |a| a[0].board_text();
        Anything "IsLoony" ("position") "whether a Nimstring position is won by whoever moves, in any sum", r#"Nimstring("+#+#+|#o.o.|+#+#+").IsLoony"# => "true", |a| Ok(loony(&a[0])?.0.into());
        Anything "LeftOptions" ("g") "Left's options", "(^*).LeftOptions" => "{0,*}", |a| a[0].listed_options( Some(Left));
        Anything "LoonyMoves" ("position") "the Nimstring positions after each move that loses in any sum", r#"Nimstring("+#+#+|.o.o.|+#+#+").LoonyMoves.Size"# => "2", |a| Ok(loony(&a[0])?.1.into_iter().collect());
        Anything "Options" ("g", "player?") "one player's options, or both players': a set for a value, and a list for a position", "(*3).Options" => "{0,*,*2}",
            |a| a[0].listed_options( a.optional(1).map(Value::player).transpose()?);
        Anything "OutcomeClass" ("g") "who wins: `L`, `R`, `N` (next), `P` (previous), or a class with draws. A board is searched, without its value", "Domineering(5,5).OutcomeClass" => "P", |a| a[0].outcome().map(Value::from);
        Anything "Position" ("ruleset", "...") "the same as calling the ruleset", r#"Clobber.Position("xo")"# => r#"Clobber.Position("xo")"#, |a| call(a.world(), &a[0], a[1..].iter().cloned().collect());
        Anything "RightOptions" ("g") "Right's options", "(^*).RightOptions" => "{0}", |a| a[0].listed_options( Some(Right));
        Anything "SensibleLeftOptions" ("g") "`SensibleOptions(g, Left)`", r#"Clobber("xxo").SensibleLeftOptions"# => r#"[Clobber.Position("x.x")]"#, |a| sensible(&a[0], Left).map(Value::list);
        Anything "SensibleLines" ("g", "player") "for each canonical option, a line of play that reaches its value through any reversals", "'{^|*}'.SensibleLines(Left)" => "[[^]]", |a| sensible_lines(&a[0], a[1].player()?);
        Anything "SensibleOptions" ("g", "player") "for each canonical option, an option that is at least as good and is not dominated", "'{0,1|-1}'.SensibleOptions(Left)" => "[1]", |a| sensible(&a[0], a[1].player()?).map(Value::list);
        Anything "SensibleRightOptions" ("g") "`SensibleOptions(g, Right)`", "'{1|0,-1}'.SensibleRightOptions" => "[-1]", |a| sensible(&a[0], Right).map(Value::list);
        Anything "strip" ("position") "the strip of a position", r#"ToadsAndFrogs("t.f").strip.Length"# => "3", |a| board(&a[0]);
        Anything "WinningMoves" ("g", "player") "the options by which the player wins, going first", "Nim(1,2,4).WinningMoves(Left)" => "[Nim.Position(1,2,3)]", |a| a[0].winning_moves(a[1].player()?);
    },
};

fn advise(arguments: &Call) -> Computed {
    let components = arguments[0].elements()?.iter().map(Value::game);
    let components = components.collect::<Result<Vec<_>, _>>()?;
    let advice = PlayerAdvice::new(&components, arguments[1].player()?);
    let record = |made: BestMove| {
        shapes::MOVE.of([
            made.component.into(),
            made.option.into(),
            made.result.into(),
        ])
    };
    Ok(shapes::PLAY_ADVICE.of([
        Value::optional(advice.hottest),
        Value::optional(advice.thermostrat),
        advice.ambient_temperature.into(),
        advice.best.into_iter().map(record).collect(),
    ]))
}

fn explain(arguments: &Call) -> Computed {
    let explanation = upstar_study::explain(&arguments[0])?;
    let steps = explanation.forms.iter().flat_map(|working| &working.steps);
    let wins = |player: Player| {
        explanation.winning_moves[player]
            .iter()
            .map(|made| made.value)
            .collect()
    };
    Ok(shapes::WORKING.of([
        arguments[0].game()?.into(),
        explanation.outcome.into(),
        steps.map(|step| step.reason.as_str()).collect(),
        wins(Left),
        wins(Right),
    ]))
}

fn decomposition(arguments: &Call) -> Computed {
    let Some(wall) = arguments.optional(1) else {
        return arguments[0].parts().map(Value::list);
    };
    Ok(arguments[0]
        .grid()?
        .regions(wall.piece()?)
        .into_iter()
        .map(|region| arguments[0].with_grid(region))
        .collect())
}

fn enclosing(arguments: &Call) -> Computed {
    match &arguments[0].0 {
        Datum::Position(position) => Ok(Value(Datum::Rules(position.rules().clone()))),
        Datum::Object(object) => Ok(object
            .outer
            .clone()
            .map_or(Value::NOTHING, |outer| Value(Datum::Object(outer)))),
        _ => Err(arguments[0].mismatch("a position")),
    }
}

fn board(value: &Value) -> Computed {
    let found = value.as_position().and_then(|position| {
        Some((
            position.layout().as_grid()?.clone(),
            position.rules().pieces(),
        ))
    });
    match found.ok_or_else(|| value.mismatch("a position on a grid or a strip"))? {
        (grid, Pieces::Strip(_)) => Value::strip(grid),
        (grid, _) => Ok(Value(Datum::Grid(grid.into()))),
    }
}

fn loony(value: &Value) -> Result<(bool, Vec<upstar_rules::Position>), Fault> {
    value
        .as_position()
        .and_then(|position| position.loony())
        .ok_or_else(|| value.mismatch("a position of Nimstring"))
}

/// `player`'s options with their values, without those that are dominated.
fn best(game: &Value, player: Player) -> Result<Vec<(Value, Game)>, Fault> {
    let mut options = game
        .options(player)?
        .into_iter()
        .map(|option| option.game().map(|value| (option, value)))
        .collect::<Result<Vec<_>, _>>()?;
    let undominated = Game::undominated(player, options.iter().map(|option| option.1));
    options.retain(|option| undominated.contains(&option.1));
    Ok(options)
}

fn sensible(game: &Value, player: Player) -> Result<Vec<Value>, Fault> {
    let (options, mut chosen) = (best(game, player)?, Vec::<&(Value, Game)>::new());
    for canonical in game.game()?.options(player) {
        let is_enough = |option: &&(Value, Game)| canonical.no_better_for(player, option.1);
        chosen.extend(
            options
                .iter()
                .find(is_enough)
                .filter(|_| !chosen.iter().any(is_enough)),
        );
    }
    Ok(chosen.into_iter().map(|option| option.0.clone()).collect())
}

fn sensible_lines(game: &Value, player: Player) -> Computed {
    /// The moves from `from` to a position worth `target`, last first.
    fn line(
        from: &Value,
        player: Player,
        [whole, target]: [Game; 2],
    ) -> Result<Option<Vec<Value>>, Fault> {
        for (option, value) in best(from, player)?
            .into_iter()
            .filter(|option| target.no_better_for(player, option.1))
        {
            if value == target {
                return Ok(Some(vec![option]));
            }
            for (reply, _) in best(&option, player.opponent())?
                .into_iter()
                .filter(|reply| reply.1.no_better_for(player, whole))
            {
                if let Some(rest) = budget::deeper(|| line(&reply, player, [whole, target]))? {
                    return Ok(Some([rest, vec![reply, option]].concat()));
                }
            }
        }
        Ok(None)
    }
    let whole = game.game()?;
    let lines = whole
        .options(player)
        .iter()
        .filter_map(|&target| line(game, player, [whole, target]).transpose());
    lines
        .map(|line| Ok(line?.into_iter().rev().collect::<Value>()))
        .collect()
}
