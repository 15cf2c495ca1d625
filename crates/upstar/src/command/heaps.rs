//! `upstar heaps`.

use std::time::Duration;

use serde_json::{Map, Value, json};
use upstar_rules::{Argument, Family, HeapGame, Quotient, Rules};

use crate::command::Finished;
use crate::command::arguments::Heaps;
use crate::command::report::Failure;

const USUAL_REACH: u64 = 1 << 20;
const USUAL_TIME: Duration = Duration::from_secs(10);

pub fn run(arguments: &Heaps) -> Finished {
    let Heaps {
        asking,
        to,
        misere,
        values,
        ..
    } = arguments;
    let limited = || {
        asking
            .common
            .budget(asking.time_limit.unwrap_or(USUAL_TIME))
    };
    let found = Failure::catch(&asking.common.budget(Duration::MAX), || {
        let rules = read(arguments)?;
        let game = rules
            .as_heap_game()
            .ok_or_else(|| Failure::new(format!("{rules} is not an impartial heap game")))?;
        if *misere {
            return Ok(quotient(&Quotient::new(
                game.rules(),
                to.unwrap_or(u64::MAX),
                &limited(),
            )));
        }
        let shown = Failure::catch(&limited(), || {
            Ok((0..*values).map(|heap| game.nim_value(heap)).collect())
        })?;
        Ok(sequence(game, shown, to.unwrap_or(USUAL_REACH), &limited()))
    });
    found.map_or_else(
        |failure| failure.print(asking.format, Map::new()),
        |(text, object)| asking.format.print(&text, &object).map(|()| true),
    )
}

/// A code, or any expression that gives a ruleset.
fn read(Heaps { rules, asking, .. }: &Heaps) -> Result<Rules, Failure> {
    if rules
        .trim_start()
        .starts_with(|first: char| first.is_ascii_digit() || first == '.')
    {
        let family = Family::named("TakeAndBreak").expect("it is built in");
        let place = |at: Option<(String, usize)>| {
            at.map(|(text, byte)| format!(" (character {})", text[..byte].chars().count() + 1))
                .unwrap_or_default()
        };
        return family
            .with(vec![Argument::Text(rules.clone())])
            .map_err(|misread| Failure::new(misread.cause + &place(misread.place)));
    }
    let value = asking
        .common
        .session()
        .evaluate(rules)
        .map_err(|error| Failure::of_input(&error, "", 1))?;
    value
        .and_then(|value| value.as_rules().cloned())
        .ok_or_else(|| {
            Failure::new(
                "expected a code such as 0.137, or a ruleset such as 'Subtraction([1,3])'".into(),
            )
        })
}

fn sequence(
    game: &HeapGame,
    values: Vec<u64>,
    largest: u64,
    budget: &crate::Budget,
) -> (String, Value) {
    let (mut checked, mut period) = (0, None);
    let has_theorem = game.rules().has_periodicity_theorem();
    let ended = budget.run(|| {
        while has_theorem && period.is_none() && checked < largest {
            let next = (checked + checked / 4 + 64).min(largest);
            (period, checked) = (game.period(next), next);
        }
    });
    let verdict = match (period, ended) {
        (Some(found), _) => format!(
            "Period {} from heap {}, both least. This is proved by the periodicity theorem.",
            found.period, found.preperiod
        ),
        _ if !has_theorem => {
            "No period is sought: the periodicity theorem does not cover this game.".into()
        }
        (None, Ok(())) => format!("Period: none found up to {checked}."),
        (None, Err(halt)) => format!("Period: none found up to {checked}, where {halt}."),
    };
    let text = format!(
        "Values from heap 0: {}\n{verdict}",
        values
            .iter()
            .map(u64::to_string)
            .collect::<Vec<_>>()
            .join(" ")
    );
    (
        text,
        json!({"values": values, "checked_to": checked, "period": period.map(|found| found.period), "preperiod": period.map(|found| found.preperiod)}),
    )
}

fn quotient(quotient: &Quotient) -> (String, Value) {
    let (presentation, period) = (quotient.presentation(), quotient.period);
    let status = period.map_or_else(
        || format!("Partial: this is the quotient for heaps up to {}. Larger heaps may change it.", quotient.largest_heap()),
        |found| format!("Complete: the heaps repeat with period {} from heap {}. This is proved by the periodicity theorem.", found.period, found.preperiod),
    );
    let growth: Vec<String> = quotient
        .growth
        .iter()
        .map(|(heap, order, p_order)| format!("{heap}:{order}/{p_order}"))
        .collect();
    let lines = [
        status,
        format!("Q = {presentation}, of order {}", quotient.order()),
        format!("P = {{{}}}", presentation.p_elements.join(", ")),
        format!("Heaps from 1: {}", presentation.heaps.join(" ")),
        format!("Growth, as heap:order/P-elements: {}", growth.join(" ")),
    ];
    let object = json!({"complete": period.is_some(), "largest_heap": quotient.largest_heap(), "period": period.map(|found| found.period),
        "preperiod": period.map(|found| found.preperiod), "order": quotient.order(), "generators": presentation.generators, "relations": presentation.relations,
        "p_portion": presentation.p_elements, "heaps": presentation.heaps, "growth": quotient.growth});
    (lines.join("\n"), object)
}
