//! About how wide LaTeX sets text and mathematics, and where mathematics may be broken.
//!
//! Widths are in ems of Computer Modern, and err on the wide side.

use upstar_values::budget;

use super::escape::can_be_set;

/// A run of mathematics with no comma or bar in it is broken once it is this wide.
const LONG_RUN: f64 = 6.0;
/// A number is broken only after this many digits.
const UNBROKEN_DIGITS: usize = 32;

/// The width of `text`, in the typewriter font if it `is_typed`.
pub fn of_text(text: &str, is_typed: bool) -> f64 {
    let width = |symbol: char| match symbol {
        _ if !symbol.is_ascii() && !can_be_set(symbol) => 5.3,
        _ if is_typed && symbol.is_ascii() => 0.53,
        'M' | 'W' => 1.03,
        'm' | 'w' | '%' | '#' | '&' | '+' | '=' | '<' | '>' | '@' => 0.84,
        'i' | 'j' | 'l' | '.' | ',' | ':' | ';' | '\'' | '!' | '[' | ']' => 0.3,
        'f' | 'r' | 's' | 't' | '(' | ')' | '-' | ' ' => 0.39,
        'a' | 'c' | 'e' | 'g' | 'o' | '0'..='9' => 0.5,
        _ if symbol.is_uppercase() || !symbol.is_ascii() => 0.78,
        _ => 0.56,
    };
    text.chars().map(width).sum()
}

/// Mathematics in which no line should end.
pub struct Run<'a> {
    pub latex: &'a str,
    pub width: f64,
}

/// The runs that `latex` is made of. Each has whole groups, so any first few of them compile.
pub fn runs(latex: &str) -> impl Iterator<Item = Run<'_>> {
    let mut rest = latex;
    std::iter::from_fn(move || (!rest.is_empty()).then(|| take_run(&mut rest)))
}

fn take_run<'a>(rest: &mut &'a str) -> Run<'a> {
    let start = *rest;
    let mut width = 0.0;
    let mut digits = 0;
    loop {
        let token = first_token(rest);
        width += take_atom(rest);
        digits = if is_digit(token) { digits + 1 } else { 0 };
        let next = first_token(rest.trim_start());
        let may_end = match (token, next) {
            (_, "") => true,
            (_, "^" | "_" | "," | r"\mid") => false,
            ("," | r"\mid" | "=", _) => true,
            _ if digits > 0 && is_digit(next) => digits >= UNBROKEN_DIGITS,
            _ => width > LONG_RUN,
        };
        if may_end {
            *rest = rest.trim_start();
            let latex = &start[..start.len() - rest.len()];
            return Run { latex, width };
        }
    }
}

fn is_digit(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_digit())
}

/// The command or the character that `latex` begins with.
fn first_token(latex: &str) -> &str {
    let first_length = |text: &str| text.chars().next().map_or(0, char::len_utf8);
    let Some(name) = latex.strip_prefix('\\') else {
        return &latex[..first_length(latex)];
    };
    let letters = name.bytes().take_while(u8::is_ascii_alphabetic).count();
    &latex[..1 + letters.max(first_length(name))]
}

/// Takes a symbol, a group, or a command with its arguments, and gives its width.
fn take_atom(rest: &mut &str) -> f64 {
    let token = first_token(rest);
    *rest = &rest[token.len()..];
    budget::deeper(|| match token {
        "{" => {
            let mut width = 0.0;
            while !rest.is_empty() && !rest.starts_with('}') {
                width += take_atom(rest);
            }
            *rest = rest.strip_prefix('}').unwrap_or_default();
            width
        }
        r"\frac" => 0.8 * take_atom(rest).max(take_atom(rest)) + 0.25,
        "^" | "_" => 0.8 * take_atom(rest) + 0.05,
        r"\mathrm" => take_atom(rest),
        r"\mathrel" => take_atom(rest) + 0.55,
        "" | " " => 0.0,
        "(" | ")" | "[" | "]" | "," | "." | "'" => 0.42,
        r"\mid" | r"\pm" | r"\&" | r"\#" | "+" | "-" => 0.85,
        "=" | r"\le" | r"\ge" | r"\approx" | r"\dots" | r"\infty" | r"\to" => 1.35,
        r"\{" | r"\}" | r"\ast" | r"\uparrow" | r"\downarrow" => 0.5,
        _ if is_digit(token) => 0.5,
        _ if token.starts_with(char::is_uppercase) => 0.85,
        _ => 0.62,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(latex: &str) -> Vec<&str> {
        runs(latex).map(|run| run.latex).collect()
    }

    #[test]
    fn a_game_is_broken_after_its_commas_and_bars_and_never_within_a_group() {
        let game = r"\{0,{+}_{\{1,2 \mid 0\}} \mid\mid \frac{1}{2}\}";
        let middle = r"{+}_{\{1,2 \mid 0\}} \mid\mid ";
        assert_eq!(parts(game), [r"\{0,", middle, r"\frac{1}{2}\}"]);
    }

    #[test]
    fn only_a_long_number_is_broken() {
        let digits = "1234".repeat(8);
        assert_eq!(parts(&digits), [&digits]);
        assert_eq!(parts(&format!("{digits}56")), [&digits, "56"]);
    }
}
