//! `upstar explain`.

use crate::{Game, Outcome, Player};
use serde_json::{Map, Value, json};
use upstar_script::Explanation;
use upstar_values::Simplification;

use crate::command::Finished;
use crate::command::arguments::Explain;
use crate::command::report::Failure;

pub fn run(Explain { game, asking }: &Explain) -> Finished {
    let explained = asking.answer(|| {
        Ok(describe(
            &asking
                .common
                .session()
                .explain(game)
                .map_err(|error| Failure::of_input(&error, "", 1))?,
        ))
    });
    explained.map_or_else(
        |failure| failure.print(asking.format, Map::new()),
        |(text, object)| asking.format.print(&text, &object).map(|()| true),
    )
}

fn braces(sides: &[Vec<Game>; 2]) -> String {
    let [left, right] = sides.each_ref().map(|side| {
        side.iter()
            .map(Game::to_string)
            .collect::<Vec<_>>()
            .join(", ")
    });
    format!("{{{left} | {right}}}")
}

fn reason(step: &Simplification, before: &[Vec<Game>; 2], value: Game) -> (&'static str, String) {
    let at_least = |player: Player| [">=", "<="][player];
    match *step {
        Simplification::Dominated { player, option, by } if option == by => (
            "dominated",
            format!("{player} has {option} twice, and one is enough."),
        ),
        Simplification::Dominated { player, option, by } => (
            "dominated",
            format!(
                "{player}'s {option} is dominated, since {by} {} {option}. Remove it.",
                at_least(player)
            ),
        ),
        Simplification::Reversed {
            player,
            option,
            through,
        } => {
            let options: Vec<String> = through
                .options(player)
                .iter()
                .map(Game::to_string)
                .collect();
            let bypass = if options.is_empty() {
                format!("{player} has no move from {through}, so it goes")
            } else {
                format!(
                    "Replace it by {player}'s moves from {through}: {}",
                    options.join(", ")
                )
            };
            (
                "reversible",
                format!(
                    "{player}'s {option} is reversible: {} replies {through}, and {through} {} the whole game. {bypass}.",
                    player.opponent(),
                    at_least(player.opponent())
                ),
            )
        }
        Simplification::SimplestNumber => {
            let bounds = [
                before[0].first().map(|low| format!("above {low}")),
                before[1].first().map(|high| format!("below {high}")),
            ];
            (
                "simplest number",
                format!(
                    "The options are numbers, and the simplest number {} is {value}.",
                    bounds
                        .into_iter()
                        .flatten()
                        .collect::<Vec<_>>()
                        .join(" and ")
                ),
            )
        }
    }
}

fn describe(
    Explanation {
        workings,
        outcome,
        winning_moves,
    }: &Explanation,
) -> (String, Value) {
    let (mut lines, mut forms) = (Vec::new(), Vec::new());
    for working in workings {
        let (typed, start) = (
            working.form.to_string().replace('\'', ""),
            braces(&working.sides),
        );
        lines.push(if typed == start.replace(' ', "") {
            start.clone()
        } else {
            format!("{typed} = {start}")
        });
        let (mut before, mut steps) = (&working.sides, Vec::new());
        for (step, after) in &working.steps {
            let (rule, reason) = reason(step, before, working.value);
            lines.extend([format!("  {reason}"), format!("    = {}", braces(after))]);
            steps.push(json!({"rule": rule, "reason": reason, "result": braces(after)}));
            before = after;
        }
        lines.push(format!(
            "  No option is dominated or reversible now. The value is {}.",
            working.value
        ));
        forms.push(
            json!({"form": typed, "options": start, "steps": steps, "value": working.value.to_string()}),
        );
    }
    let winner = match outcome {
        Outcome::L => "Left wins, whoever starts",
        Outcome::R => "Right wins, whoever starts",
        Outcome::N => "whoever starts wins",
        _ => "whoever starts loses",
    };
    lines.push(format!("Outcome {outcome}: {winner}."));
    let moves = Player::BOTH.map(|player| {
        let shown = |(option, value): &(crate::Value, Game)| {
            (option.to_string().replace('\'', ""), value.to_string())
        };
        let (options, values): (Vec<_>, Vec<_>) = winning_moves[player].iter().map(shown).unzip();
        let each = options.iter().zip(&values).map(|(option, value)| {
            if option == value {
                option.clone()
            } else {
                format!("{option} = {value}")
            }
        });
        let each = each.collect::<Vec<_>>().join(", or to ");
        lines.push(if options.is_empty() {
            format!("{player}, going first, has no winning move.")
        } else {
            format!("{player}, going first, wins by moving to {each}.")
        });
        options
    });
    (
        lines.join("\n"),
        json!({"forms": forms, "outcome": outcome.to_string(), "winning_moves": {"Left": moves[0], "Right": moves[1]}}),
    )
}
