//! How a game simplifies, and who wins it, for a learner.

use rustc_hash::FxHashSet;
use upstar_values::{Game, Outcome, Player, Simplification, budget};

use crate::error::Fault;
use crate::value::{Datum, Value};

/// One form, and the steps from it to its canonical form.
pub struct Working {
    /// As it was typed.
    pub form: Value,
    /// The values of its options.
    pub sides: [Vec<Game>; 2],
    /// Each step, with the options after it.
    pub steps: Vec<(Simplification, [Vec<Game>; 2])>,
    /// Its value.
    pub value: Game,
}

/// What `upstar explain` shows.
pub struct Explanation {
    /// Inner forms first, and the whole game last.
    pub workings: Vec<Working>,
    /// Who wins.
    pub outcome: Outcome,
    /// For each player going first, the options that win, and their values.
    pub winning_moves: [Vec<(Value, Game)>; 2],
}

impl Explanation {
    pub(crate) fn of(game: &Value) -> Result<Explanation, Fault> {
        let (mut workings, outcome) = (Vec::new(), game.game()?.outcome());
        work(game, true, &mut workings, &mut FxHashSet::default())?;
        let winning = |player: Player| -> Result<Vec<_>, Fault> {
            let options = game
                .options(player)?
                .into_iter()
                .map(|option| option.game().map(|value| (option, value)));
            options
                .filter(|option| {
                    !option
                        .as_ref()
                        .is_ok_and(|option| !option.1.outcome().is_won_going_second(player))
                })
                .collect()
        };
        Ok(Explanation {
            workings,
            outcome,
            winning_moves: [winning(Player::Left)?, winning(Player::Right)?],
        })
    }
}

fn work(
    game: &Value,
    is_whole: bool,
    workings: &mut Vec<Working>,
    seen: &mut FxHashSet<Value>,
) -> Result<(), Fault> {
    if !seen.insert(game.clone()) {
        return Ok(());
    }
    if let Datum::Form(inner) | Datum::Compound(inner) = &game.0 {
        inner
            .iter()
            .flat_map(|side| side.iter())
            .try_for_each(|part| budget::deeper(|| work(part, false, workings, seen)))?;
    }
    if let Datum::Ordinal(parts) = &game.0 {
        budget::deeper(|| work(&parts[1], false, workings, seen))?;
    }
    if is_whole || matches!(game.0, Datum::Form(_)) {
        let side = |player| {
            game.options(player)?
                .iter()
                .map(Value::game)
                .collect::<Result<Vec<_>, _>>()
        };
        let sides = [side(Player::Left)?, side(Player::Right)?];
        let steps = Simplification::steps(sides.clone());
        if is_whole || !steps.is_empty() {
            workings.push(Working {
                form: game.clone(),
                sides,
                steps,
                value: game.game()?,
            });
        }
    }
    Ok(())
}
