//! Labels in the document's font.
//!
//! A picture has room for its labels in a monospaced font. The document's letters are narrower on
//! the whole, but a few are wider, so a label that has many of those is shrunk to fit.

use upstar_study::tables::{can_be_set, latex_spaced, latex_text};

use super::prose::prose;
use super::{Writer, decimal};
use crate::picture::Label;

/// A node that is scaled down if it is wider than so many points.
const AT_MOST: &str = r"at most/.style={execute at begin node={\setbox0\hbox\bgroup},
    execute at end node={\egroup\ifdim\wd0>#1pt\resizebox{#1pt}{!}{\usebox0}\else\usebox0\fi}}";

const USUAL_POINTS: f64 = 9.0;

/// One letter is never shrunk.
const LEAST_ROOM: f64 = 10.0;

/// How to set a label that is not a formula.
#[derive(Clone, Copy)]
pub(super) enum Setting {
    /// As it stands, since it may be a user's.
    Literal,
    /// As a sentence of Upstar's, whose numbers and values are mathematics.
    Prose,
}

fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|it| it.is_ascii_digit());
    digits.splitn(2, '.').all(is_digits)
}

/// A formula between dollar signs. Any words that it has in an `\mbox` are taken out as text, which
/// is easier to edit.
fn with_words_outside(latex: &str) -> String {
    let mut contents = String::new();
    let mut rest = latex;
    while let Some((formula, after)) = rest.split_once(r"\mbox{")
        && let Some((words, after)) = after.split_once('}')
    {
        contents += &between_dollars(formula);
        contents += &prose(words);
        rest = after;
    }
    contents + &between_dollars(rest)
}

/// The spaces at either end of the formula stay outside.
fn between_dollars(formula: &str) -> String {
    let spaces = [r"\ ", " "];
    if let Some(rest) = spaces.iter().find_map(|it| formula.strip_prefix(it)) {
        format!(" {}", between_dollars(rest))
    } else if let Some(rest) = spaces.iter().find_map(|it| formula.strip_suffix(it)) {
        format!("{} ", between_dollars(rest))
    } else if formula.is_empty() {
        String::new()
    } else {
        format!("${formula}$")
    }
}

impl Setting {
    /// The contents of a node.
    pub fn latex(self, label: &Label) -> String {
        match (&label.latex, self) {
            (Some(latex), _) => with_words_outside(&latex_spaced(latex)).trim().to_owned(),
            (None, _) if is_number(&label.text) => format!("${}$", label.text.replace('−', "-")),
            (None, Setting::Literal) => latex_text(&label.text),
            (None, Setting::Prose) => prose(&label.text),
        }
    }
}

/// No less than the width of a label, in points, in Computer Modern or a font of its build.
fn generous_width(label: &Label) -> f64 {
    let is_formula = label.latex.is_some();
    let is_stacked = label.latex.iter().any(|latex| latex.contains(r"\frac"));
    let mut width = 0.0;
    for (place, symbol) in label.text.chars().enumerate() {
        width += match symbol {
            // A fraction stands in less room than its two numbers.
            '/' if is_stacked => 0.0,
            // Signs between terms have space around them.
            '+' | '-' | '−' | '=' | '‖' if is_formula && place > 0 => 11.5,
            '|' if is_formula => 8.0,
            'M' | 'W' | '…' | '→' | '—' | 'Æ' | 'Œ' => 9.6,
            'm' | '%' | '@' | '&' | '#' | 'A'..='Z' | '+' | '=' | '<' | '>' | 'w' => 7.7,
            'f' | 'i' | 'j' | 'l' | 'r' | 't' | ' ' | '.' | ',' | '(' | ')' | '[' | ']' => 3.8,
            '0'..='9' | '{' | '}' | '∗' | '↑' | '↓' | '*' | '^' => 4.8,
            _ if symbol.is_ascii() => 5.3,
            _ if is_formula || can_be_set(symbol) => 7.7,
            // It is written by its code.
            _ => 45.0,
        };
    }
    width * points(label) / USUAL_POINTS
}

/// The size of a label's letters. It is whole, since many fonts come in no other sizes.
fn points(label: &Label) -> f64 {
    match label.scale {
        1.0 => USUAL_POINTS,
        _ => label.height().round(),
    }
}

/// The options that give `label` its size, unless that is the usual one.
pub(super) fn type_size(label: &Label) -> Vec<String> {
    let points = points(label);
    if points == USUAL_POINTS {
        return Vec::new();
    }
    vec![
        format!(r"font=\fontsize{{{points}}}{{{points}}}\selectfont"),
        format!("text height={}pt", decimal(0.72 * points, 1)),
        format!("text depth={}pt", decimal(0.22 * points, 1)),
    ]
}

impl Writer<'_> {
    /// The option that keeps `label` within `room`, if it may need one.
    pub(super) fn fitting(&mut self, label: &Label, room: f64) -> Option<String> {
        let room = room.max(LEAST_ROOM);
        if generous_width(label) <= room {
            return None;
        }
        self.styles.require(AT_MOST);
        Some(format!("at most={}", decimal(room, 1)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_number_is_mathematics_in_a_name() {
        let texts = ["-3", "0.25", "1/2", "-", "1.2.3"];
        let set = texts.map(|text| Setting::Literal.latex(&text.into()));
        assert_eq!(set, ["$-3$", "$0.25$", "1/2", "-", "1.2.3"]);
    }

    #[test]
    fn the_words_in_a_formula_become_text() {
        let latex = r"h_{2}\ \mbox{is}\ \mbox{born on day 3}\mbox{.}";
        assert_eq!(with_words_outside(latex), "$h_{2}$ is born on day $3$.");
        assert_eq!(with_words_outside(r"\mbox{wd} = 1"), "wd $= 1$");
    }

    #[test]
    fn wide_letters_pass_their_room() {
        let is_wide = |label: Label| generous_width(&label) > label.width();
        assert!(is_wide("WWW".into()) && !is_wide("Right has 12".into()));
    }
}
