//! `upstar sidle`.

use std::io::Write;

use crate::{Loopy, Player};
use serde_json::json;
use upstar_script::clip;
use upstar_values::Sidling;

use crate::command::arguments::Sidle;
use crate::command::flags::ReportFormat;
use crate::command::output::stdout;
use crate::command::report::{self, Bounds, Failure};
use crate::command::{Finished, measure};

pub fn run(arguments: &Sidle) -> Finished {
    let mut session = arguments.study.common.session();
    let read = arguments.study.within_limits(|| {
        let mut read = |input: &str, name| {
            session
                .loopy(input)
                .map_err(|error| Failure::of_input(&error, name, 1))
        };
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
    starts.iter().try_fold(true, |all_good, start| {
        Ok(sidle(arguments, &game, start)? && all_good)
    })
}

/// Prints one sequence, a term at a time.
fn sidle(arguments: &Sidle, game: &Loopy, start: &Loopy) -> Finished {
    let (study, metric) = (&arguments.study, crate::Metric::from(arguments.metric));
    let from = start.to_string();
    if study.format == ReportFormat::Text {
        writeln!(
            stdout(),
            "From {from}, with each term's distance to the game ({}):",
            report::reading(metric.into(), true)
        )?;
    }
    let mut terms = Sidling::new(game.form().expect("it was checked"), start);
    let (mut reached, mut count) = (Vec::new(), 0);
    while reached.is_empty() && count < arguments.count {
        let step = study.within_limits(|| {
            Ok(terms.next().map(|term| {
                let sides = Player::BOTH
                    .into_iter()
                    .filter(|&player| term.side(player) == game.side(player));
                (
                    term.to_string(),
                    sides.map(|player| ["onside", "offside"][player]).collect(),
                    term,
                )
            }))
        });
        let (text, sides, term) = match step {
            Ok(Some(step)) => step,
            Ok(None) => break,
            Err(failure) => {
                return failure
                    .within(&format!("term {}", count + 1))
                    .print(study.format, Default::default());
            }
        };
        (reached, count) = (sides, count + 1);
        // The sequence is worth showing even where a term cannot be measured.
        let (brief, distance) = match study
            .within_limits(|| measure::loopy(&term, game, metric, &study.search_budget()))
        {
            Ok(distance) => (
                Bounds::of(&distance).brief(),
                Bounds::of(&distance).fields().into(),
            ),
            Err(failure) => (
                format!("not measured: {}", failure.line),
                json!({"error": failure.line}),
            ),
        };
        let row = format!("  {count:>3}  {:<24} {brief}", clip(&text));
        study.format.print(
            &row,
            &json!({"from": from, "n": count, "term": text, "distance": distance}),
        )?;
    }
    let text = match &reached[..] {
        [] if count < arguments.count => {
            "The terms stopped changing without reaching a side.".into()
        }
        [] => format!("No side was reached in {count} terms."),
        sides => format!("Term {count} is the {}.", sides.join(" and the ")),
    };
    study
        .format
        .print(
            &text,
            &json!({"from": from, "terms": count, "reached": reached}),
        )
        .map(|()| true)
}
