//! The spellings of each symbol: in ASCII, in Unicode and in LaTeX.

use upstar_values::Player::{Left, Right};

use super::token::{Bracket, Kind, Relation};

/// The names of ω.
pub(crate) const OMEGA: [&str; 2] = ["omega", "ω"];

/// The symbol that `text` starts with, and its length in bytes.
pub(crate) fn symbol(text: &str) -> Option<(Kind, usize)> {
    let mut chars = text.chars();
    let first = chars.next()?;
    let rest = chars.as_str();
    let then = |tail: &str, kind| {
        rest.starts_with(tail)
            .then_some((kind, first.len_utf8() + tail.len()))
    };
    let subscripted = |kind| {
        rest.starts_with(is_subscript)
            .then_some((kind, first.len_utf8()))
    };
    let relation = |tail, relation| then(tail, Kind::Relation(relation));
    let longer = match first {
        '+' if rest.starts_with("_{") => then("_", Kind::Tiny(Left)),
        '-' | '−' if rest.starts_with("_{") => then("_", Kind::Tiny(Right)),
        '+' => then("-", Kind::PlusMinus).or_else(|| subscripted(Kind::Tiny(Left))),
        '-' | '−' => then(">", Kind::Gives).or_else(|| subscripted(Kind::Tiny(Right))),
        ':' => then("=", Kind::Assign),
        '.' => then("..", Kind::Ellipsis).or_else(|| then(".", Kind::Range)),
        '=' => then("==", Kind::Same)
            .or_else(|| relation("=", Relation::Equal))
            .or_else(|| then(">", Kind::Maps)),
        '!' => then("==", Kind::NotSame).or_else(|| relation("=", Relation::NotEqual)),
        '>' => relation("=", Relation::AtLeast),
        '|' => relation(">", Relation::GreaterOrConfused),
        '<' => then("=>", Kind::Order)
            .or_else(|| relation("=", Relation::AtMost))
            .or_else(|| relation(">", Relation::Confused))
            .or_else(|| relation("|", Relation::LessOrConfused)),
        '\\' => command(text),
        '{' => then("+}_", Kind::Tiny(Left))
            .or_else(|| then("-}_", Kind::Tiny(Right)))
            .or_else(|| grouped(rest)),
        _ => None,
    };
    longer.or_else(|| Some((single(first)?, first.len_utf8())))
}

/// The symbol that one character stands for.
fn single(symbol: char) -> Option<Kind> {
    Some(match symbol {
        '(' => Kind::Open(Bracket::Round),
        '[' => Kind::Open(Bracket::Square),
        '{' => Kind::Open(Bracket::Curly),
        ')' => Kind::Close(Bracket::Round),
        ']' => Kind::Close(Bracket::Square),
        '}' => Kind::Close(Bracket::Curly),
        '|' | '∣' | '│' => Kind::Bars(1),
        '‖' | '∥' => Kind::Bars(2),
        '⦀' => Kind::Bars(3),
        '*' => Kind::Asterisk,
        '∗' | '⋆' | '★' | '⁎' => Kind::Star,
        '^' => Kind::Carets(1),
        '↑' => Kind::Arrows(Left, 1),
        '↓' => Kind::Arrows(Right, 1),
        '⇑' | '⇈' => Kind::Arrows(Left, 2),
        '⇓' | '⇊' => Kind::Arrows(Right, 2),
        '⤊' => Kind::Arrows(Left, 3),
        '⤋' => Kind::Arrows(Right, 3),
        '⧾' => Kind::Tiny(Left),
        '⧿' => Kind::Tiny(Right),
        '+' => Kind::Plus,
        '-' | '−' | '–' | '‐' | '‑' => Kind::Minus,
        '±' => Kind::PlusMinus,
        '×' | '·' | '⋅' => Kind::Times,
        '/' | '⁄' | '∕' | '÷' => Kind::Slash,
        '%' => Kind::Percent,
        ':' => Kind::Colon,
        '&' => Kind::Ampersand,
        '.' => Kind::Dot,
        '?' => Kind::Question,
        '\'' => Kind::Apostrophe,
        ',' => Kind::Comma,
        ';' => Kind::Semicolon,
        '<' => Kind::Relation(Relation::Less),
        '>' => Kind::Relation(Relation::Greater),
        '≤' | '⩽' => Kind::Relation(Relation::AtMost),
        '≥' | '⩾' => Kind::Relation(Relation::AtLeast),
        '≠' => Kind::Relation(Relation::NotEqual),
        '≹' | '≸' => Kind::Relation(Relation::Confused),
        '⧏' => Kind::Relation(Relation::LessOrConfused),
        '⧐' => Kind::Relation(Relation::GreaterOrConfused),
        '½' => Kind::Vulgar(1, 2),
        '⅓' => Kind::Vulgar(1, 3),
        '⅔' => Kind::Vulgar(2, 3),
        '¼' => Kind::Vulgar(1, 4),
        '¾' => Kind::Vulgar(3, 4),
        '⅛' => Kind::Vulgar(1, 8),
        '⅜' => Kind::Vulgar(3, 8),
        '⅝' => Kind::Vulgar(5, 8),
        '⅞' => Kind::Vulgar(7, 8),
        _ => return None,
    })
}

/// The LaTeX command that `text` starts with: a backslash, and letters or one other character.
pub(crate) fn command_text(text: &str) -> Option<&str> {
    let name = text.strip_prefix('\\')?;
    let length = match name.bytes().take_while(u8::is_ascii_alphabetic).count() {
        0 => name.chars().next()?.len_utf8(),
        letters => letters,
    };
    Some(&text[..1 + length])
}

/// The symbol that the LaTeX command at the start of `text` stands for, and its length.
fn command(text: &str) -> Option<(Kind, usize)> {
    let command = command_text(text)?;
    let same_as = match &command[1..] {
        "frac" | "tfrac" | "dfrac" => return Some((Kind::Frac, command.len())),
        "{" | "lbrace" => '{',
        "}" | "rbrace" => '}',
        "mid" | "vert" => '|',
        "|" | "Vert" | "parallel" => '‖',
        "ast" | "star" => '∗',
        "uparrow" => '↑',
        "downarrow" => '↓',
        "Uparrow" | "upuparrows" => '⇑',
        "Downarrow" | "downdownarrows" => '⇓',
        "&" => '&',
        "pm" => '±',
        "times" | "cdot" => '×',
        "le" | "leq" | "leqslant" => '≤',
        "ge" | "geq" | "geqslant" => '≥',
        "ne" | "neq" => '≠',
        _ => return None,
    };
    Some((single(same_as)?, command.len()))
}

/// The word in `\mathrm{word}` or the like at the start of `text`, and the length of it all.
/// `\omega` counts as the word `ω`.
pub(crate) fn upright_word(text: &str) -> Option<(&str, usize)> {
    if let Some(command @ r"\omega") = command_text(text) {
        return Some(("ω", command.len()));
    }
    let fonts = [
        "mathrm",
        "mathbf",
        "mathsf",
        "text",
        "textrm",
        "textbf",
        "textsc",
        "operatorname",
    ];
    let command = command_text(text).filter(|command| fonts.contains(&&command[1..]))?;
    let inside = text[command.len()..].strip_prefix('{')?;
    let (word, rest) = inside.split_at(inside.bytes().take_while(u8::is_ascii_alphabetic).count());
    (!word.is_empty() && rest.starts_with('}')).then_some((word, command.len() + word.len() + 2))
}

/// The input with the text itself in place of each `\mbox{\texttt{...}}`, which is how LaTeX shows
/// a position or a string that has special characters.
pub(crate) fn without_typed_boxes(input: &str) -> String {
    const OPENING: &str = r"\mbox{";
    let mut plain = String::new();
    let mut rest = input;
    while let Some((before, inside)) = rest.split_once(OPENING) {
        plain += before;
        let typed = upstar_study::tables::read_latex_typed(inside);
        let boxed = typed.and_then(|(text, after)| Some((text, after.strip_prefix('}')?)));
        let (text, after) = boxed.unwrap_or((OPENING.into(), inside));
        plain += &text;
        rest = after;
    }
    plain + rest
}

/// A name without any LaTeX font around it.
pub(crate) fn plain_name(name: &str) -> &str {
    upright_word(name).map_or(name, |(word, _)| word)
}

/// Reads `{\ast}` and `{\uparrow}`, whose braces only tell LaTeX how to space them.
fn grouped(after_brace: &str) -> Option<(Kind, usize)> {
    let (kind, length) = command(after_brace)?;
    (matches!(kind, Kind::Star | Kind::Arrows(..)) && after_brace[length..].starts_with('}'))
        .then_some((kind, length + 2))
}

/// The length of the white space, or LaTeX spacing or sizing, that `text` starts with.
pub(crate) fn blank(text: &str) -> Option<usize> {
    let first = text.chars().next()?;
    if first.is_whitespace()
        || matches!(
            first,
            '$' | '~' | '\u{200b}' | '\u{2060}' | '\u{feff}' | '\u{ad}'
        )
    {
        return Some(first.len_utf8());
    }
    let command = command_text(text)?;
    let size = command[1..].trim_end_matches(['l', 'r', 'm']);
    let is_blank = matches!(
        &command[1..],
        "," | ";" | ":" | "!" | " " | "(" | ")" | "[" | "]" | "quad" | "qquad"
    ) || matches!(&command[1..], "left" | "right" | "middle" | "displaystyle")
        || matches!(size, "big" | "Big" | "bigg" | "Bigg");
    is_blank.then_some(command.len())
}

/// The value of a raised digit.
pub(crate) fn superscript(symbol: char) -> Option<usize> {
    "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().position(|digit| digit == symbol)
}

/// The value of a lowered digit.
pub(crate) fn subscript(symbol: char) -> Option<usize> {
    "₀₁₂₃₄₅₆₇₈₉".chars().position(|digit| digit == symbol)
}

fn is_subscript(symbol: char) -> bool {
    !symbol.is_ascii() && subscript(symbol).is_some()
}
