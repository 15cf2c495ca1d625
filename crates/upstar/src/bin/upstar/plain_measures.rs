//! The measures that need no alignment: bs, bd, bd-ultra, rd and discrete.

use serde_json::{Map, Value, json};
use upstar::{Budget, Dyadic, Game, Style};
use upstar_distance::{FollowerDifference, Fraction, Resolution};
use upstar_values::{Writer, limits};

use crate::report::with_decimal;

/// Followers with a longer text are shown as a listing.
const LABEL_BYTES: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum PlainMeasure {
    BirthdaySum,
    LeastBirthday,
    Ultrametric,
    Resolution,
    Discrete,
}

/// A distance, and the games that show it, each with what it is. `None` is infinite.
pub struct Measured {
    measure: PlainMeasure,
    bounds: [Option<Dyadic>; 2],
    witnesses: Vec<(Game, usize, &'static str)>,
}

impl PlainMeasure {
    /// Its name, and its meaning in a few words.
    pub fn reading(self) -> [&'static str; 2] {
        match self {
            PlainMeasure::BirthdaySum => ["bs", "the sum of 2^-birthday over the followers of just one game"],
            PlainMeasure::LeastBirthday => ["bd", "the least birthday of a follower of just one game"],
            PlainMeasure::Ultrametric => ["bd-ultra", "2^-birthday of the oldest follower of just one game"],
            PlainMeasure::Resolution => {
                ["rd", "2^-birthday of the simplest game that compares differently with the two"]
            }
            PlainMeasure::Discrete => ["discrete", "0 for equal games and otherwise 1"],
        }
    }

    /// Only rd is a search, and gives bounds when `budget` runs out.
    pub fn between(self, g: Game, h: Game, budget: &Budget) -> Measured {
        let power = |day: usize| if day > limits::NUMBER_BITS { Dyadic::ZERO } else { Dyadic::new(1, day) };
        let exactly = |value: Option<Dyadic>, witnesses| Measured {
            measure: self,
            bounds: [value.clone(), value],
            witnesses,
        };
        if self == PlainMeasure::Discrete {
            return exactly(Some(i64::from(g != h).into()), Vec::new());
        }
        if self == PlainMeasure::Resolution {
            let Some(Resolution { earliest, witness, latest }) = Resolution::between(g, h, budget) else {
                return exactly(Some(Dyadic::ZERO), Vec::new());
            };
            let witnesses = vec![(witness, latest, "compares differently with G and H")];
            return Measured {
                measure: self,
                bounds: [latest, earliest].map(|day| Some(power(day))),
                witnesses,
            };
        }
        let difference = FollowerDifference::between(g, h);
        let least = difference.least_birthday();
        let shown = difference
            .0
            .iter()
            .filter(|follower| self == PlainMeasure::BirthdaySum || Some(follower.birthday) == least);
        let roles = ["follows only G", "follows only H"];
        let witnesses =
            shown.map(|follower| (follower.game, follower.birthday as usize, roles[follower.side])).collect();
        let value = match self {
            PlainMeasure::BirthdaySum => Some(difference.birthday_sum()),
            PlainMeasure::LeastBirthday => least.map(|day| i64::from(day).into()),
            _ => Some(least.map_or(Dyadic::ZERO, |day| power(day as usize))),
        };
        exactly(value, witnesses)
    }
}

impl Measured {
    fn witnesses(&self) -> impl Iterator<Item = (String, usize, &'static str)> {
        let mut writer = Writer::new(Style::Text);
        self.witnesses.iter().map(move |&(game, birthday, role)| {
            (writer.write(game, LABEL_BYTES).unwrap_or_else(|_| game.to_listing()), birthday, role)
        })
    }

    pub fn text(&self, explain: bool) -> String {
        let [name, meaning] = self.measure.reading();
        let [lower, upper] = self
            .bounds
            .each_ref()
            .map(|bound| bound.as_ref().map_or("inf".into(), |bound| with_decimal(&Fraction::from(bound))));
        let value = if lower == upper {
            upper
        } else {
            format!("bounds, not exact: at least {lower}, at most {upper}")
        };
        let lines = self
            .witnesses()
            .take(if explain { usize::MAX } else { 0 })
            .map(|(game, birthday, role)| format!("\n  {game}, born on day {birthday}, {role}"));
        format!("{value} ({name}: {meaning}){}", lines.collect::<String>())
    }

    pub fn add_fields(&self, object: &mut Map<String, Value>, explain: bool) {
        let [lower, upper] =
            self.bounds.each_ref().map(|bound| bound.as_ref().map_or("inf".into(), Dyadic::to_string));
        let fields = [
            ("metric", json!(self.measure.reading()[0])),
            ("lower", json!(lower)),
            ("upper", json!(upper)),
            ("exact", json!(lower == upper)),
        ];
        object.extend(fields.map(|(name, value)| (name.to_owned(), value)));
        if explain {
            let witnesses = self
                .witnesses()
                .map(|(game, birthday, role)| json!({"game": game, "birthday": birthday, "role": role}));
            object.insert("witnesses".into(), witnesses.collect());
        }
    }
}
