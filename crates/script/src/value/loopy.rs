//! What the operators and built-ins do with loopy games.

use upstar_values::{Form, Game, Loopy, Player};

use super::{Computed, Value};
use crate::syntax::error::Fault;
use crate::syntax::tree::{Operator, Prefix};

pub(crate) fn prefix(prefix: Prefix, operand: &Value) -> Computed {
    Ok(match prefix {
        Prefix::Not => (!operand.boolean()?).into(),
        Prefix::Plus => operand.loopy()?.into(),
        Prefix::Minus => (-&operand.loopy()?).into(),
        Prefix::Switch => {
            let left = operand
                .spliced()
                .iter()
                .map(Value::loopy)
                .collect::<Result<Vec<_>, _>>()?;
            Loopy::from_options(
                &left,
                &left.iter().map(|option| -option).collect::<Vec<_>>(),
            )
            .into()
        }
    })
}

/// `None` if the operator has no meaning of its own for loopy games.
pub(crate) fn binary(operator: Operator, a: &Value, b: &Value) -> Result<Option<Value>, Fault> {
    let game = match operator {
        Operator::Add => &a.loopy()? + &b.loopy()?,
        Operator::Subtract => &a.loopy()? - &b.loopy()?,
        Operator::Multiply if b.as_number().is_some() => a.loopy()?.times(b.integer()?.clone()),
        Operator::Multiply => b.loopy()?.times(a.integer()?.clone()),
        Operator::OrdinalSum => b.loopy()?.atop(a.game()?),
        _ => return Ok(None),
    };
    Ok(Some(game.into()))
}

pub(crate) fn with_sides(onside: &Value, offside: &Value) -> Computed {
    let game = Loopy::with_sides(&onside.loopy()?, &offside.loopy()?);
    game.map(Value::from).ok_or_else(|| {
        Fault::new(format!(
            "`g & h` needs g >= h, but {} is not at least {}",
            onside.quoted(),
            offside.quoted()
        ))
    })
}

pub(crate) fn is_on(value: &Value) -> bool {
    value
        .as_typed_loopy()
        .is_some_and(|game| *game == Loopy::on())
}

/// The graph whose moves `Options` and `Followers` list: the simplest form of a stopper, or else as typed.
pub(crate) fn graph(game: &Loopy) -> Result<&Form, Fault> {
    let fault = || {
        Fault::new("a game given by its sides has no moves of its own")
            .hint("take its `Onside` or `Offside`")
    };
    game.as_stopper().or(game.form()).ok_or_else(fault)
}

pub(crate) fn followers(form: &Form, vertices: impl Iterator<Item = u32>) -> Value {
    Value::set(
        vertices
            .map(|vertex| Loopy::from(form.follower(vertex)).into())
            .collect(),
    )
}

pub(crate) fn side(arguments: &[Value], player: Player) -> Computed {
    Ok(arguments[0].loopy()?.side(player).into())
}

pub(crate) fn sided_sum(arguments: &[Value], player: Player) -> Computed {
    Ok(arguments[0]
        .loopy()?
        .sided_sum(&arguments[1].loopy()?, player)
        .into())
}

/// Tests a loopy game. A short game passes every such test.
pub(crate) fn test(value: &Value, passes: fn(&Loopy) -> Option<bool>) -> Result<bool, Fault> {
    let Some(game) = value.as_typed_loopy() else {
        return value.game().map(|_: Game| true);
    };
    let undecided = || {
        Fault::new(
            "undecided: no stopper was found for a side of this game, and none was ruled out",
        )
    };
    passes(game).ok_or_else(undecided)
}

pub(crate) fn is_stopper(game: &Loopy) -> Option<bool> {
    game.is_stopper_sided().map(|_| game.as_stopper().is_some())
}

pub(crate) fn is_plumtree(game: &Loopy) -> Option<bool> {
    Some(
        game.form().is_some_and(Form::is_plumtree)
            || game.as_stopper().is_some_and(Form::is_plumtree),
    )
}

pub(crate) fn degree(arguments: &[Value]) -> Computed {
    arguments[0]
        .loopy()?
        .degree()
        .map(Value::from)
        .ok_or_else(|| arguments[0].mismatch("a stopper"))
}
