//! Distances and failures, in words and in JSON.

use serde_json::{Map, Value, json};
use upstar::{Budget, Distance, Dyadic, Error, Halt};

const DECIMAL_DIGITS: usize = 10;
const READING: &str = "each edge priced by its depth in its own game";

/// Why an input has no result.
pub struct Failure {
    /// In one line, for JSON.
    pub line: String,
    /// For people, with the place shown.
    pub report: String,
}

impl Failure {
    pub fn new(message: String) -> Failure {
        Failure { report: format!("error: {message}"), line: message }
    }

    /// An error in the input called `name`, which begins on line `line` of its source.
    pub fn of_input(error: &Error, name: &str, line: usize) -> Failure {
        let advice = error.halt().and_then(advice);
        let prefix = if name.is_empty() { String::new() } else { format!("{name}: ") };
        Failure {
            line: format!(
                "{prefix}{error}{}",
                advice.map(|advice| format!("; {advice}")).unwrap_or_default()
            ),
            report: error.report(name, line)
                + &advice.map(|advice| format!("\nhelp: {advice}")).unwrap_or_default(),
        }
    }

    /// Runs `work` under `budget`, and makes a failure of any limit that it meets.
    pub fn catch<T>(budget: &Budget, work: impl FnOnce() -> Result<T, Failure>) -> Result<T, Failure> {
        budget.run(work).unwrap_or_else(|halt| {
            Err(Failure::new(
                advice(halt).map_or_else(|| halt.to_string(), |advice| format!("{halt}; {advice}")),
            ))
        })
    }

    /// Says where a failure happened, unless its report shows that already.
    pub fn within(self, place: &str) -> Failure {
        if self.report.contains('\n') { self } else { Failure::new(format!("{place}: {}", self.line)) }
    }
}

fn advice(halt: Halt) -> Option<&'static str> {
    match halt {
        Halt::Time => Some("raise it with --time-limit"),
        Halt::Memory => Some("raise it with --memory-limit"),
        _ => None,
    }
}

/// `3/16 = 0.1875`, with `≈` if the decimal is rounded.
fn with_decimal(number: &Dyadic) -> String {
    match number.to_decimal(DECIMAL_DIGITS) {
        (decimal, true) if number.is_integer() => format!("{number} = {decimal}.0"),
        (decimal, true) => format!("{number} = {decimal}"),
        (decimal, false) => format!("{number} ≈ {decimal}"),
    }
}

/// `stopped` is why the search ended, if its budget ran out.
pub fn text(distance: &Distance, stopped: Option<Halt>) -> String {
    let metric = distance.metric();
    let Some(exact) = distance.exact() else {
        let reason =
            stopped.map_or_else(|| "the graphs are too large to search".to_owned(), |halt| halt.to_string());
        let (lower, upper) = (with_decimal(distance.lower()), with_decimal(distance.upper()));
        return format!(
            "bounds, not exact ({reason}): at least {lower}, at most {upper} ({metric}: {READING})"
        );
    };
    format!("{} ({metric}: {READING})", with_decimal(exact))
}

pub fn fields(distance: &Distance) -> Map<String, Value> {
    Map::from_iter([
        ("metric".into(), json!(distance.metric().to_string())),
        ("lower".into(), json!(distance.lower().to_string())),
        ("upper".into(), json!(distance.upper().to_string())),
        ("exact".into(), json!(distance.exact().is_some())),
    ])
}
