//! `upstar advise`.

use crate::{Game, Player};
use serde_json::{Map, Value, json};
use upstar_values::{Advice, BestMove};

use crate::command::Finished;
use crate::command::arguments::Advise;
use crate::command::report::Failure;

pub fn run(Advise { components, asking }: &Advise) -> Finished {
    let advised = asking.answer(|| {
        let mut session = asking.common.session();
        let read = |(place, input): (usize, &String)| {
            session
                .game(input)
                .map_err(|error| Failure::of_input(&error, &format!("component {place}"), 1))
        };
        Ok(describe(
            &(1..)
                .zip(components)
                .map(read)
                .collect::<Result<Vec<_>, _>>()?,
        ))
    });
    advised.map_or_else(
        |failure| failure.print(asking.format, Map::new()),
        |(text, object)| asking.format.print(&text, &object).map(|()| true),
    )
}

fn describe(games: &[Game]) -> (String, Value) {
    let (mut lines, mut parts) = (Vec::new(), Vec::new());
    for (place, game) in (1..).zip(games) {
        let (mean, temperature) = (game.mean().to_string(), game.temperature().to_string());
        lines.push(format!(
            "Component {place}: {game}, with mean {mean} and temperature {temperature}."
        ));
        parts.push(json!({"value": game.to_string(), "mean": mean, "temperature": temperature}));
    }
    let mut object = json!({"components": parts});
    for player in Player::BOTH {
        let (advice, best) = (Advice::new(games, player), BestMove::all(games, player));
        let stop = |game: Game| game.stop(player.opponent()).to_string();
        let rule = |place: Option<usize>| match place {
            None => "has no move".to_owned(),
            Some(place) if best.iter().any(|made| made.component == place) => {
                format!("plays in {}", place + 1)
            }
            Some(place) => format!("plays in {}, where no move is best", place + 1),
        };
        lines.push(format!(
            "{player}: the hottest rule {}. Thermostrat {}.",
            rule(advice.hottest),
            rule(advice.thermostrat)
        ));
        let verdict = |made: &BestMove| {
            if made.result.outcome().is_won_going_second(player) {
                "wins"
            } else {
                "loses"
            }
        };
        lines.extend(best.iter().map(|made| {
            format!(
                "  Best: in {} to {}, which {}; play then stops at {}.",
                made.component + 1,
                made.option,
                verdict(made),
                stop(made.result)
            )
        }));
        let best = best.iter().map(|made| json!({"component": made.component + 1, "option": made.option.to_string(), "wins": verdict(made) == "wins", "stop": stop(made.result)}));
        let [hottest, thermostrat] =
            [advice.hottest, advice.thermostrat].map(|place| place.map(|place| place + 1));
        object[player.to_string()] = json!({"hottest": hottest, "thermostrat": thermostrat, "ambient_temperature": advice.ambient.to_string(), "best": best.collect::<Value>()});
    }
    (lines.join("\n"), object)
}
