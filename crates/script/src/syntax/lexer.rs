//! Finding the token at a place in the input. No list of tokens is kept, since an input may be 64
//! MB.

use upstar_values::Player;

use super::glyphs;
use super::source::Span;
use super::token::{Keyword, Kind, Token};

/// The character that is written after a backslash, and the one that it stands for.
struct Escape {
    written: char,
    meant: char,
}

const ESCAPES: [Escape; 5] = [
    Escape {
        written: '"',
        meant: '"',
    },
    Escape {
        written: '\\',
        meant: '\\',
    },
    Escape {
        written: 'n',
        meant: '\n',
    },
    Escape {
        written: 'r',
        meant: '\r',
    },
    Escape {
        written: 't',
        meant: '\t',
    },
];

/// The first token at or after byte `position`.
pub(crate) fn token_at(source: &str, position: u32) -> Token {
    let rest = &source[position as usize..];
    let text = skip_blanks(rest);
    let (kind, length) = leading_token(text);
    let start = (source.len() - text.len()) as u32;
    Token {
        kind,
        span: Span {
            start,
            end: start + length as u32,
        },
        spaced: text.len() < rest.len(),
    }
}

/// What is left of `text` after any space and comments.
fn skip_blanks(mut text: &str) -> &str {
    loop {
        text = if let Some(length) = glyphs::blank(text) {
            &text[length..]
        } else if text.starts_with("//") {
            text.split_once('\n').map_or("", |(_, rest)| rest)
        } else if let Some((_, rest)) = text
            .strip_prefix("/*")
            .and_then(|comment| comment.split_once("*/"))
        {
            rest
        } else {
            return text;
        };
    }
}

/// The length in bytes of the longest start of `text` whose characters all belong.
fn leading_length(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|symbol| !belongs(symbol)).unwrap_or(text.len())
}

/// The kind and the length in bytes of the token that `text` starts with.
fn leading_token(text: &str) -> (Kind, usize) {
    let Some(first) = text.chars().next() else {
        return (Kind::End, 0);
    };
    if first.is_ascii_digit() {
        return number(text);
    }
    if first == '_' || first.is_alphabetic() {
        return word(text);
    }
    if first == '"' {
        return string(text);
    }
    if let Some((word, length)) = glyphs::upright_word(text) {
        return (Keyword::of(word).map_or(Kind::Name, Kind::Keyword), length);
    }
    if text.starts_with("/*") {
        return (Kind::Unknown, 2);
    }
    if let Some((kind, length)) = glyphs::symbol(text) {
        return extend_run(text, kind, length);
    }
    for digit in [glyphs::superscript, glyphs::subscript] {
        if digit(first).is_some() {
            let length = leading_length(text, |symbol| digit(symbol).is_some());
            return (Kind::SmallDigits, length);
        }
    }
    let length = glyphs::command_text(text).map_or(first.len_utf8(), str::len);
    (Kind::Unknown, length)
}

fn number(text: &str) -> (Kind, usize) {
    let digits = |text| leading_length(text, |symbol| symbol.is_ascii_digit());
    let whole = digits(text);
    match text[whole..].strip_prefix('.').map(digits) {
        Some(places @ 1..) => (Kind::Decimal, whole + 1 + places),
        _ => (Kind::Integer, whole),
    }
}

/// The string that `text` starts with. If that is never closed, its quote is an unknown token.
fn string(text: &str) -> (Kind, usize) {
    let mut is_escaped = false;
    for (place, byte) in text.bytes().enumerate().skip(1) {
        if byte == b'"' && !is_escaped {
            return (Kind::Text, place + 1);
        }
        is_escaped = byte == b'\\' && !is_escaped;
    }
    (Kind::Unknown, 1)
}

/// What a string stands for. A backslash that begins no escape stays.
pub(crate) fn unquoted(string: &str) -> String {
    let mut text = String::new();
    let mut symbols = string[1..string.len() - 1].chars().peekable();
    while let Some(symbol) = symbols.next() {
        if symbol == '\\'
            && let Some(next) = symbols.peek()
            && let Some(escape) = ESCAPES.iter().find(|escape| escape.written == *next)
        {
            symbols.next();
            text.push(escape.meant);
        } else {
            text.push(symbol);
        }
    }
    text
}

/// The string that stands for `text`.
///
/// ```
/// assert_eq!(upstar_script::quoted("a\"b"), r#""a\"b""#);
/// ```
pub fn quoted(text: &str) -> String {
    let mut string = String::from('"');
    for symbol in text.chars() {
        match ESCAPES.iter().find(|escape| escape.meant == symbol) {
            Some(escape) => string.extend(['\\', escape.written]),
            None => string.push(symbol),
        }
    }
    string.push('"');
    string
}

/// The name or keyword that `text` starts with. `v`, `vv` and the `v` of `v3` are downs instead.
fn word(text: &str) -> (Kind, usize) {
    let is_in_word =
        |symbol: char| symbol == '_' || symbol.is_alphabetic() || symbol.is_ascii_digit();
    let word = &text[..leading_length(text, is_in_word)];
    let after_downs = word.trim_start_matches('v');
    let downs = word.len() - after_downs.len();
    let is_counted_down = downs == 1 && after_downs.bytes().all(|byte| byte.is_ascii_digit());
    if after_downs.is_empty() || is_counted_down {
        return (Kind::Arrows(Player::Right, downs as u32), downs);
    }
    let kind = Keyword::of(word).map_or(Kind::Name, Kind::Keyword);
    (kind, word.len())
}

/// Joins `|‖` into three bars and `\uparrow \uparrow` into two ups.
fn extend_run(text: &str, mut kind: Kind, mut length: usize) -> (Kind, usize) {
    while matches!(kind, Kind::Bars(_) | Kind::Carets(_) | Kind::Arrows(..)) {
        let rest = &text[length..];
        // LaTeX ignores the spaces after a command's name.
        let after_command = text[..length].ends_with(|symbol: char| symbol.is_ascii_alphabetic());
        let next = if after_command {
            rest.trim_start_matches(' ')
        } else {
            rest
        };
        let Some((more, more_length)) = glyphs::symbol(next) else {
            break;
        };
        kind = match (kind, more) {
            (Kind::Bars(a), Kind::Bars(b)) => Kind::Bars(a + b),
            (Kind::Carets(a), Kind::Carets(b)) => Kind::Carets(a + b),
            (Kind::Arrows(ours, a), Kind::Arrows(theirs, b)) if ours == theirs => {
                Kind::Arrows(ours, a + b)
            }
            _ => break,
        };
        length = text.len() - next.len() + more_length;
    }
    (kind, length)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kinds(source: &str) -> Vec<Kind> {
        let mut kinds = Vec::new();
        let mut token = token_at(source, 0);
        while token.kind != Kind::End {
            kinds.push(token.kind);
            token = token_at(source, token.span.end);
        }
        kinds
    }

    #[test]
    fn a_point_is_decimal_only_between_digits() {
        assert_eq!(kinds("1.5"), [Kind::Decimal]);
        assert_eq!(kinds("1..5"), [Kind::Integer, Kind::Range, Kind::Integer]);
        assert_eq!(kinds("1.Mean"), [Kind::Integer, Kind::Dot, Kind::Name]);
    }

    #[test]
    fn only_some_words_in_v_are_downs() {
        let downs = |count| Kind::Arrows(Player::Right, count);
        assert_eq!(kinds("vvv"), [downs(3)]);
        assert_eq!(kinds("v12"), [downs(1), Kind::Integer]);
        assert_eq!(kinds("vv2 value"), [Kind::Name, Kind::Name]);
        assert_eq!(kinds("var"), [Kind::Keyword(Keyword::Var)]);
    }

    #[test]
    fn a_run_may_mix_spellings() {
        assert_eq!(kinds("|‖"), [Kind::Bars(3)]);
        assert_eq!(kinds("| |"), [Kind::Bars(1), Kind::Bars(1)]);
        assert_eq!(kinds(r"\uparrow ⇑"), [Kind::Arrows(Player::Left, 3)]);
        assert_eq!(kinds(r"\left\{ 0 \mid 1 \right\}"), kinds("{0|1}"));
    }

    #[test]
    fn a_comment_counts_as_space() {
        let source = "/* one */// two\nx";
        let token = token_at(source, 0);
        assert!(token.spaced);
        assert_eq!(&source[token.span.range()], "x");
    }

    #[test]
    fn what_is_never_closed_is_unknown() {
        assert_eq!(token_at("/* x", 0).kind, Kind::Unknown);
        assert_eq!(token_at(r#""x\""#, 0).kind, Kind::Unknown);
    }

    #[test]
    fn a_quoted_text_is_one_token_that_reads_back() {
        for text in ["", "plain", "\"", "\\", "\\n", "a\tb\r\n", "↑\\\""] {
            let string = quoted(text);
            assert_eq!(kinds(&string), [Kind::Text], "{string}");
            assert_eq!(unquoted(&string), text);
        }
        assert_eq!(unquoted(r#""\frac""#), r"\frac");
    }
}
