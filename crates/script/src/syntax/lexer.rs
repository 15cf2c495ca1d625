//! Finding the token at a place in the input. No list of tokens is kept, since an input may be 64 MB.

use upstar_values::Player;

use super::glyphs;
use super::source::Span;
use super::token::{Keyword, Kind, Token};

const ESCAPES: [(char, char); 5] = [
    ('"', '"'),
    ('\\', '\\'),
    ('n', '\n'),
    ('r', '\r'),
    ('t', '\t'),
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

fn span_of(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|symbol| !belongs(symbol)).unwrap_or(text.len())
}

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
    let mut small = [glyphs::superscript, glyphs::subscript].into_iter();
    match small.find(|digit| digit(first).is_some()) {
        Some(digit) => (
            Kind::SmallDigits,
            span_of(text, |symbol| digit(symbol).is_some()),
        ),
        None => (
            Kind::Unknown,
            glyphs::command_text(text).map_or(first.len_utf8(), str::len),
        ),
    }
}

fn number(text: &str) -> (Kind, usize) {
    let digits = |text| span_of(text, |symbol| symbol.is_ascii_digit());
    let whole = digits(text);
    match text[whole..].strip_prefix('.').map(digits) {
        Some(places @ 1..) => (Kind::Decimal, whole + 1 + places),
        _ => (Kind::Integer, whole),
    }
}

fn string(text: &str) -> (Kind, usize) {
    let mut is_escaped = false;
    let end = text.bytes().skip(1).position(|byte| {
        let was_escaped = is_escaped;
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b'"' && !was_escaped
    });
    end.map_or((Kind::Unknown, 1), |length| (Kind::Text, length + 2))
}

/// What a string stands for. A backslash that begins no escape stays.
pub(crate) fn unquoted(string: &str) -> String {
    let (mut text, mut symbols) = (String::new(), string[1..string.len() - 1].chars());
    while let Some(symbol) = symbols.next() {
        let escape = ESCAPES
            .iter()
            .find(|escape| symbol == '\\' && symbols.as_str().starts_with(escape.0));
        text.push(
            escape
                .and_then(|escape| symbols.next().and(Some(escape.1)))
                .unwrap_or(symbol),
        );
    }
    text
}

/// The string that stands for `text`.
pub fn quoted(text: &str) -> String {
    let written = |symbol| {
        ESCAPES
            .iter()
            .find(|escape| escape.1 == symbol)
            .map_or([None, Some(symbol)], |escape| [Some('\\'), Some(escape.0)])
    };
    format!(
        "\"{}\"",
        text.chars().flat_map(written).flatten().collect::<String>()
    )
}

fn word(text: &str) -> (Kind, usize) {
    let word = &text[..span_of(text, |symbol| {
        symbol == '_' || symbol.is_alphabetic() || symbol.is_ascii_digit()
    })];
    let after_downs = word.trim_start_matches('v');
    let downs = word.len() - after_downs.len();
    if after_downs.is_empty() || downs == 1 && after_downs.bytes().all(|byte| byte.is_ascii_digit())
    {
        return (Kind::Arrows(Player::Right, downs as u32), downs);
    }
    (
        Keyword::of(word).map_or(Kind::Name, Kind::Keyword),
        word.len(),
    )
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
