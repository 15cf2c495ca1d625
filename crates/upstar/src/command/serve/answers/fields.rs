//! Reading what was typed into the page's fields, so that an error is put on the right one.

use super::Refusal;
use crate::command::report::Failure;
use crate::{Error, Session, Value};

/// How much of a picture is wanted.
pub(super) enum Size {
    Usual,
    Given(usize),
    All,
}

impl Size {
    pub fn typed(input: &Option<String>, field: &'static str) -> Result<Size, Refusal> {
        match typed(input) {
            None => Ok(Size::Usual),
            Some(text) if text.eq_ignore_ascii_case("all") => Ok(Size::All),
            Some(text) => text.parse().map(Size::Given).map_err(|_| {
                Refusal::of_field(field, Refusal::new("expected a whole number, or `all`"))
            }),
        }
    }
}

/// What was typed into a field that may be left blank.
pub(super) fn typed(input: &Option<String>) -> Option<&str> {
    let text = input.as_deref()?.trim();
    (!text.is_empty()).then_some(text)
}

/// Evaluates what was typed into the page's `field`.
pub(super) fn evaluate(
    session: &mut Session,
    input: &Option<String>,
    field: &'static str,
) -> Result<Value, Refusal> {
    let input = input.as_deref().unwrap_or_default();
    typed_in(field, session.evaluate(input))
}

/// The value that the page's `field` gave, or else a refusal that blames the field.
pub(super) fn typed_in(
    field: &'static str,
    result: Result<Option<Value>, Error>,
) -> Result<Value, Refusal> {
    let error = match result {
        Ok(Some(value)) => return Ok(value),
        Ok(None) => "type a game".into(),
        Err(error) => Failure::of_input(&error, "", 1).report,
    };
    Err(Refusal { error, field })
}
