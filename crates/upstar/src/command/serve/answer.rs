//! The answers to the explorer's questions. Each reads one JSON object and writes one.

use std::io::{self, Write};

use serde_json::{Value as Json, json};
use upstar_rules::{FAMILIES, Pieces};
use upstar_script::clip;

use super::Limits;
use crate::command::output::stdout;
use crate::command::report::Failure;
use crate::command::{Finished, claims};
use crate::{Budget, Format, Game, Player, Session, Value};

const MOST_MOVES: usize = 200;
const MOST_TERMS: u64 = 24;
const SEARCH_SECONDS: usize = 3;

/// The input at fault, and the cause.
type Answer<T = Json> = Result<T, (&'static str, String)>;

struct Desk {
    session: Session,
    question: Json,
}

pub fn run(limits: &Limits) -> Finished {
    let mut desk = Desk {
        session: Session::default(),
        question: serde_json::from_reader(io::stdin().lock()).unwrap_or_default(),
    };
    desk.session.on_print(|_| {});
    let budget = Budget::default()
        .with_time(limits.time_limit)
        .with_memory(limits.memory_limit);
    let answer = budget
        .run(|| desk.answer())
        .unwrap_or_else(|halt| Err(("", halt.to_string())));
    writeln!(
        stdout(),
        "{}",
        answer.unwrap_or_else(|(field, error)| json!({"error": error, "field": field}))
    )
    .map(|()| true)
}

impl Desk {
    fn input(&mut self, field: &'static str) -> Answer<Value> {
        let value = self
            .session
            .evaluate(self.question[field].as_str().unwrap_or_default())
            .map_err(|error| (field, Failure::of_input(&error, "", 1).report))?;
        value.ok_or((field, "type a game".into()))
    }

    fn call(&self, name: &str, arguments: &[&Value]) -> Answer<Value> {
        self.session
            .call(name, arguments.iter().copied().cloned().collect())
            .map_err(|error| ("", error.cause()))
    }

    /// SVG, or the bytes of the file if this is the picture that the page wants to save.
    fn picture(&self, key: &str, name: &str, arguments: &[&Value]) -> Answer {
        let drawn = self.call(name, arguments)?;
        let picture = drawn.as_picture().expect("it was drawn");
        let format = self.question["format"]
            .as_str()
            .filter(|_| self.question["save"] == key);
        let file = format
            .map(|name| Format::named(name).and_then(|format| picture.render(format)))
            .transpose()
            .map_err(|cause| ("", cause.into()))?;
        Ok(json!({"key": key, "title": picture.title(), "svg": picture.to_svg(), "file": file}))
    }

    fn answer(&mut self) -> Answer {
        self.session
            .evaluate(claims::DEFINITIONS)
            .map_err(|error| ("", error.cause()))?;
        match self.question["ask"].as_str() {
            Some("game") => self.game(),
            Some("compare") => self.compare(),
            Some("sequence") => self.sequence(),
            Some("rulesets") => Ok(rulesets()),
            _ => Err(("", "there is no such question".into())),
        }
    }

    fn game(&mut self) -> Answer {
        let game = self.input("game")?;
        let value = if game.as_typed_loopy().is_some() {
            game.clone()
        } else {
            self.call("GameValue", &[&game])?
        };
        let facts = [
            ("Value", "GameValue"),
            ("Outcome", "OutcomeClass"),
            ("Temperature", "Temperature"),
            ("Mean", "Mean"),
            ("Atomic weight", "AtomicWeight"),
            ("Birthday", "Birthday"),
        ];
        let facts = facts.into_iter().filter_map(|(title, name)| {
            Some([title.into(), self.call(name, &[&value]).ok()?.to_string()])
        });
        let mut answer = json!({"facts": facts.collect::<Vec<[String; 2]>>()});
        let board = game
            .as_position()
            .map(|_| self.picture("board", "Draw", &[&game]));
        let graph = value
            .as_typed_loopy()
            .is_none_or(|game| game.form().is_some())
            .then(|| self.picture("graph", "Draw", &[&value]));
        let heat = self
            .call("Thermograph", &[&value])
            .ok()
            .map(|graph| self.picture("thermograph", "Draw", &[&graph]));
        answer["pictures"] = [board, graph, heat]
            .into_iter()
            .flatten()
            .collect::<Answer>()?;
        if let Some(position) = game
            .as_position()
            .filter(|position| position.layout().as_grid().is_some())
        {
            answer["board"] =
                json!({"ruleset": position.rules().to_string(), "text": position.board_text()});
        }
        for player in Player::BOTH {
            let options = self
                .call("Options", &[&game, &player.into()])
                .unwrap_or_default();
            let options = options.as_elements().unwrap_or_default();
            let describe = |option: &Value| {
                let worth = self.call("GameValue", &[option])?;
                let outcome = worth
                    .as_game()
                    .map(Game::outcome)
                    .or_else(|| Some(worth.as_loopy()?.outcome()));
                let wins = outcome.is_some_and(|outcome| outcome.is_won_going_second(player));
                let board = option
                    .as_position()
                    .and_then(|_| self.picture("", "Draw", &[option]).ok())
                    .map(|picture| picture["svg"].clone());
                Ok(
                    json!({"game": option.to_string(), "value": clip(&worth.to_string()), "wins": wins, "svg": board}),
                )
            };
            answer[player.to_string()] = json!({"count": options.len(), "moves": options.iter().take(MOST_MOVES).map(describe).collect::<Answer>()?});
        }
        Ok(answer)
    }

    fn compare(&mut self) -> Answer {
        let [g, h] = [self.input("g")?, self.input("h")?];
        let measure = crate::Measure::named(self.question["metric"].as_str().unwrap_or("wd"))
            .ok_or(("", "there is no such metric".into()))?;
        let subject = |(game, field): (&Value, &'static str)| {
            let value = if game.is_position() {
                self.call("GameValue", &[game])?
            } else {
                game.clone()
            };
            value
                .as_typed_loopy()
                .cloned()
                .map(crate::Subject::from)
                .or(value.as_game().map(Into::into))
                .ok_or((
                    field,
                    format!("`{}` is not a game", clip(&value.to_string())),
                ))
        };
        let (g, h) = (subject((&g, "g"))?, subject((&h, "h"))?);
        // One search gives the distance, its edits and the picture, so that they agree even if it is cut short.
        let budget = upstar_values::budget::current()
            .part(0.5)
            .at_most(std::time::Duration::from_secs(SEARCH_SECONDS as u64));
        let (distance, evidence) = measure
            .explain(&g, &h, &budget)
            .map_err(|cause| ("", cause.to_string()))?;
        let bounds = crate::command::report::Bounds::new(
            measure,
            distance.clone(),
            g.as_game().and(h.as_game()).is_none(),
        );
        let (picture, note) = match crate::Picture::of_alignment(measure, &distance, &evidence) {
            Ok(picture) => (
                Some(self.picture("alignment", "Draw", &[&picture.into()])?),
                None,
            ),
            Err(cause) => (None, Some(cause)),
        };
        let edits = picture
            .as_ref()
            .and_then(|_| crate::command::evidence::show(&evidence).1.remove("edits"));
        Ok(
            json!({"distance": bounds.text(), "edits": edits, "pictures": Vec::from_iter(picture), "note": note}),
        )
    }

    fn sequence(&mut self) -> Answer {
        let count = self.question["count"]
            .as_u64()
            .unwrap_or(10)
            .clamp(2, MOST_TERMS);
        let mut term = |n: u64| {
            self.session.assign("n", n);
            self.input("term")
                .and_then(|term| self.call("GameValue", &[&term]))
                .map_err(|(_, cause)| ("term", cause))
        };
        let terms = (1..=count).map(&mut term).collect::<Answer<Value>>()?;
        let evidence = self
            .call("Limit", &[&terms])?
            .as_entries()
            .unwrap_or_default();
        let (verdict, limit) = (
            evidence[0].1.as_text(),
            Some(&evidence[1].1).filter(|limit| !limit.is_nothing()),
        );
        let show = |(n, term): (usize, &Value)| {
            Ok(
                json!({"value": clip(&term.to_string()), "picture": self.picture(&format!("term-{n}"), "Draw", &[term])?}),
            )
        };
        let plot = self.picture(
            "distances",
            "DrawDistances",
            &[&terms, &limit.cloned().unwrap_or_default()],
        );
        Ok(json!({
            "verdict": verdict,
            "limit": limit.map(Value::to_string),
            "terms": (1..).zip(terms.as_elements().unwrap_or_default()).map(show).collect::<Answer>()?,
            "pictures": limit.map(|limit| self.picture("limit", "Draw", &[limit])).into_iter().chain([plot]).collect::<Answer>()?,
        }))
    }
}

/// Those whose boards can be clicked together.
fn rulesets() -> Json {
    let describe = |family: &&'static upstar_rules::Family| {
        let pieces = family.with(Vec::new()).ok()?.pieces();
        let start = Session::default()
            .evaluate(family.example[0])
            .ok()??
            .as_position()?
            .board_text();
        let object = json!({"name": family.name(), "pieces": pieces.letters(), "strip": matches!(pieces, Pieces::Strip(_)), "start": start, "about": format!("{} {}", family.rules, family.syntax).replace('`', "")});
        (!pieces.letters().is_empty()).then_some(object)
    };
    json!({"rulesets": FAMILIES.iter().filter_map(describe).collect::<Json>()})
}
