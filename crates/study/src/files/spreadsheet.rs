//! What a spreadsheet does to text: it makes dates of fractions, times of ordinal sums, and
//! formulas of signs.

use std::borrow::Cow;

const MONTHS: [&str; 12] = [
    "january",
    "february",
    "march",
    "april",
    "may",
    "june",
    "july",
    "august",
    "september",
    "october",
    "november",
    "december",
];
/// A spreadsheet keeps this many digits of a number.
const KEPT_DIGITS: usize = 15;

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_month(word: &str) -> bool {
    word.len() >= 3
        && MONTHS
            .iter()
            .any(|month| month.starts_with(&word.to_ascii_lowercase()))
}

/// Whether `part` is a number of one or two digits, from 1 to `most`.
fn is_in(part: &str, most: u8) -> bool {
    part.len() <= 2
        && is_digits(part)
        && part
            .parse()
            .is_ok_and(|number| (1..=most).contains(&number))
}

/// Nobody who types arithmetic writes 02 for 2.
fn is_padded(part: &str) -> bool {
    part.len() == 2 && part.starts_with('0') && is_digits(part)
}

/// Whether `parts` are a day, a month and a year, or two of those, in any usual order.
fn is_day(parts: &[&str]) -> bool {
    let is_year = |part: &str| is_digits(part) && matches!(part.len(), 2 | 4);
    let is_day_and_month = |a, b| is_in(a, 31) && is_in(b, 12) || is_in(a, 12) && is_in(b, 31);
    let is_named = parts.iter().filter(|part| is_month(part)).count() == 1
        && parts.iter().all(|part| is_month(part) || is_digits(part));
    match *parts {
        [_, _] | [_, _, _] if is_named => true,
        [a, b] => is_digits(a) && is_digits(b) && (is_padded(a) || is_padded(b)),
        [a, b, c] => {
            is_day_and_month(a, b) && is_year(c) || is_year(a) && is_in(b, 12) && is_in(c, 31)
        }
        _ => false,
    }
}

fn is_time(text: &str) -> bool {
    let parts: Vec<&str> = text.splitn(4, ':').collect();
    match parts[..] {
        [hours, minutes] => {
            is_digits(hours) && is_digits(minutes) && (is_padded(hours) || is_padded(minutes))
        }
        [hours, minutes, seconds] => {
            is_digits(hours)
                && [minutes, seconds]
                    .iter()
                    .all(|part| part.len() == 2 && is_digits(part))
        }
        _ => false,
    }
}

/// Whether a cell is a date or a time, such as 2026/1/2, 02-01-2026, 2-Jan or 1:02, and not
/// arithmetic.
pub(super) fn is_date(cell: &str) -> bool {
    // A time of day may follow the date.
    let (day, time) = cell.split_once([' ', 'T']).unwrap_or((cell, ""));
    let is_day_with = |separator| is_day(&day.splitn(4, separator).collect::<Vec<_>>());
    let has_only_time = time.is_empty() || time.starts_with(|first: char| first.is_ascii_digit());
    // With one point it is a decimal.
    let is_dotted = day.matches('.').count() == 2 && is_day_with('.');
    is_time(cell) || has_only_time && (is_day_with('-') || is_day_with('/') || is_dotted)
}

/// Whether a spreadsheet would turn this text into something that it shows otherwise.
fn is_converted(text: &str) -> bool {
    let text = text.trim();
    let digits = text.strip_prefix('-').unwrap_or(text);
    if is_digits(digits) {
        return digits.len() > KEPT_DIGITS || digits.starts_with('0') && text != "0";
    }
    let is_formula = text.starts_with(['=', '+', '-', '@']);
    let is_truth_value = text.eq_ignore_ascii_case("true") || text.eq_ignore_ascii_case("false");
    is_formula || is_truth_value || looks_numeric(text)
}

/// Whether `text` could be a number, a sum of money, a date or a time.
fn looks_numeric(text: &str) -> bool {
    if !text.contains(|symbol: char| symbol.is_ascii_digit()) {
        return false;
    }
    let begins_with_month = text.get(..3).is_some_and(is_month);
    if text.starts_with(char::is_alphabetic) && !begins_with_month {
        return false;
    }
    let is_mark = |symbol: char| symbol.is_ascii_digit() || " /-+.,:%()$€£".contains(symbol);
    let is_numeric_word = |word: &str| {
        let units = ["", "e", "t", "a", "p", "am", "pm"];
        is_month(word) || units.iter().any(|unit| word.eq_ignore_ascii_case(unit))
    };
    text.split(is_mark).all(is_numeric_word)
}

/// `text` as a cell that a spreadsheet keeps as it is, which may take an apostrophe before it.
///
/// ```
/// # mod upstar { pub mod study { pub use upstar_study::*; } }
/// use upstar::study::files;
///
/// assert_eq!(files::as_text_cell("3/16"), "'3/16");
/// assert_eq!(files::as_text_cell("*2"), "*2");
/// ```
pub fn as_text_cell(text: &str) -> Cow<'_, str> {
    if is_converted(text) {
        format!("'{text}").into()
    } else {
        text.into()
    }
}

/// The text of a cell without the apostrophe of [`as_text_cell`]. A quoted form has its apostrophes
/// in pairs.
pub(super) fn without_text_mark(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|text| is_converted(text) && !text.contains('\''))
        .unwrap_or(cell)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dates_are_told_from_arithmetic() {
        let dates = "2026/1/2,02-01-2026,2026-01-02,1/2/2048,1-2-26,16.3.2026,2-Jan,Mar-16,\
                     3-MAR-26,02/01,2026-03,1:02,01:02:00,2026-01-02 00:00:00,\
                     2026-01-02T00:00:00,1/2/2026 0:00";
        for cell in dates.split(',') {
            assert!(is_date(cell), "{cell}");
        }
        for cell in "1/2,3/16,1-2-3,64/32/16,1/2/4,1:2,1:-1,1:10,0.05,10-1,1/2 + *,0,2 Max 3,1/1024"
            .split(',')
        {
            assert!(!is_date(cell), "{cell}");
        }
    }

    #[test]
    fn only_text_that_would_be_converted_is_marked() {
        for text in
            "3/16,1-2,-1/2,+-1,=1,@a,1e5,007,1:2,Mar-16,2 Jan,(1),50%,TRUE,0.5,12345678901234567"
                .split(',')
        {
            assert_eq!(as_text_cell(text), format!("'{text}"));
            assert_eq!(without_text_mark(&as_text_cell(text)), text);
        }
        for text in "0,-3,12,*2,1*,{1|0},Tiny(2),up,a1,e5,#12,march".split(',') {
            assert_eq!(as_text_cell(text), text);
        }
    }
}
