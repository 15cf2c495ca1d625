//! `upstar sidle`.

use std::io::{self, Write};

use serde_json::{Value, json};
use upstar::{Loopy, Player};
use upstar_values::Sidling;

use crate::arguments::{ReportFormat, Sidle};
use crate::report::{self, Bounds, Failure};
use crate::{Finished, measure};

pub fn run(arguments: &Sidle) -> Finished {
    let mut session = arguments.study.common.session();
    let read = arguments.study.within_limits(|| {
        let mut read =
            |input: &str, name| session.loopy(input).map_err(|error| Failure::of_input(&error, name, 1));
        let game = read(&arguments.game, "GAME")?;
        game.form().ok_or_else(measure::no_graph)?;
        let starts = match &arguments.from {
            Some(start) => vec![read(start, "--from")?],
            None => vec![Loopy::on(), -&Loopy::on()],
        };
        Ok((game, starts))
    });
    let (game, starts) = match read {
        Ok(read) => read,
        Err(failure) => return failure.print(arguments.study.format, Default::default()),
    };
    starts.iter().try_fold(true, |all_good, start| Ok(sidle(arguments, &game, start)? && all_good))
}

/// Prints one sequence, a term at a time.
fn sidle(arguments: &Sidle, game: &Loopy, start: &Loopy) -> Finished {
    let study = &arguments.study;
    let emit = |text: String, object: Value| {
        writeln!(
            io::stdout(),
            "{}",
            if study.format == ReportFormat::Text { text } else { object.to_string() }
        )
    };
    let from = start.to_string();
    if study.format == ReportFormat::Text {
        emit(
            format!(
                "From {from}, with each term's distance to the game ({}):",
                report::reading(arguments.metric.into(), true)
            ),
            Value::Null,
        )?;
    }
    let mut terms = Sidling::new(game.form().expect("it was checked"), start);
    let (mut reached, mut count) = (None, 0);
    while reached.is_none() && count < arguments.count {
        let step = study.within_limits(|| {
            let Some(term) = terms.next() else { return Ok(None) };
            let distance = measure::loopy(&term, game, arguments.metric.into(), &study.search_budget()).ok();
            let side = Player::BOTH.into_iter().filter(|&player| term.side(player) == game.side(player));
            Ok(Some((
                term.to_string(),
                distance.as_ref().map(Bounds::of),
                side.map(|player| ["onside", "offside"][player]).collect::<Vec<_>>(),
            )))
        });
        let (term, bounds, sides) = match step {
            Ok(Some(step)) => step,
            Ok(None) => break,
            Err(failure) => {
                return failure
                    .within(&format!("term {}", count + 1))
                    .print(study.format, Default::default());
            }
        };
        count += 1;
        reached = (!sides.is_empty()).then_some(sides);
        emit(
            format!(
                "  {count:>3}  {:<24} {}",
                report::clipped(&term),
                bounds.as_ref().map_or("none: the term has two sides and no graph".into(), Bounds::brief)
            ),
            json!({"from": from, "n": count, "term": term, "distance": bounds.as_ref().map(Bounds::fields)}),
        )?;
    }
    let text = match &reached {
        Some(sides) => format!("Term {count} is the {}.", sides.join(" and the ")),
        None if count < arguments.count => "The terms stopped changing without reaching a side.".into(),
        None => format!("No side was reached in {count} terms."),
    };
    emit(text, json!({"from": from, "terms": count, "reached": reached.unwrap_or_default()}))?;
    Ok(true)
}
