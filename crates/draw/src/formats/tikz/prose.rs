//! Upstar's own sentences in LaTeX: titles, keys and captions. Their numbers, values, signs and
//! variables are set as mathematics.

use upstar_study::tables::latex_text;

/// These stand between two terms.
const SIGNS: [&str; 9] = ["=", "<", ">", "≤", "≥", "+", "-", "−", "→"];
/// These are variables wherever they stand. Another letter is one only beside a sign.
const VARIABLES: [&str; 5] = ["n", "m", "t", "G", "H"];
/// A value has a digit or one of these.
const ATOMS: &str = "∗↑↓⇑⇓ω";
/// A value may have these too.
const CONNECTIVES: &str = "+-−±×/.,{}|‖[]()~⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉";

const COMMENT_WIDTH: usize = 96;

/// What stands between two spaces.
struct Word<'a> {
    opening: &'a str,
    core: &'a str,
    closing: &'a str,
}

impl Word<'_> {
    fn new(text: &str) -> Word<'_> {
        let mut core = text.trim_end_matches(['.', ',', ';', ':']);
        core = core.trim_end_matches('”');
        let mut start = core.len() - core.trim_start_matches('“').len();
        core = &core[start..];
        if let Some(inner) = core.strip_prefix('(').and_then(|it| it.strip_suffix(')')) {
            core = inner;
            start += 1;
        }
        Word {
            opening: &text[..start],
            core,
            closing: &text[start + core.len()..],
        }
    }

    fn is_sign(&self) -> bool {
        SIGNS.contains(&self.core)
    }

    /// The letter and the number of the name of a vertex, such as `g2`.
    fn as_name(&self) -> Option<(&str, &str)> {
        let (letter, number) = self.core.split_at_checked(1)?;
        let is_number = !number.is_empty() && split_digits(number).1.is_empty();
        ("gGhH".contains(letter) && is_number).then_some((letter, number))
    }

    /// A value that has been cut short is not one.
    fn is_value(&self) -> bool {
        let is_atom = |symbol: char| symbol.is_ascii_digit() || ATOMS.contains(symbol);
        self.core.contains(is_atom)
            && (self.core.chars()).all(|symbol| is_atom(symbol) || CONNECTIVES.contains(symbol))
            && !self.closing.contains("..")
    }

    /// Whether this and the `next` word are parts of one formula, if both are mathematics.
    fn is_linked_to(&self, next: &Word) -> bool {
        self.closing.is_empty() && next.opening.is_empty() && self.is_sign() != next.is_sign()
    }
}

/// The digits at the start of `text`, and the rest.
fn split_digits(text: &str) -> (&str, &str) {
    let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    text.split_at(text.len() - rest.len())
}

fn in_mathematics(symbol: char) -> String {
    let latex = match symbol {
        '{' => r"\{",
        '}' => r"\}",
        '|' => r"\mid ",
        '‖' => r"\mid\mid ",
        '~' => r"{\sim}",
        '−' => "-",
        '±' => r"\pm ",
        '×' => r"\times ",
        '·' => r"\cdot ",
        '≤' => r"\le",
        '≥' => r"\ge",
        '→' => r"\to",
        '∗' => r"{\ast}",
        '↑' => r"{\uparrow}",
        '↓' => r"{\downarrow}",
        _ if symbol.is_ascii() => return symbol.into(),
        _ => return latex_text(&symbol.to_string()),
    };
    latex.to_owned()
}

/// A value, a sign or a variable, in mathematics.
fn formula(mut text: &str) -> String {
    let mut latex = String::new();
    while let Some(symbol) = text.chars().next() {
        if symbol.is_ascii_digit() {
            let (number, rest) = split_digits(text);
            let is_whole = !latex.ends_with('.');
            match rest.strip_prefix('/').map(split_digits) {
                Some((denominator, after))
                    if is_whole && !denominator.is_empty() && !after.starts_with('.') =>
                {
                    latex += &format!(r"\frac{{{number}}}{{{denominator}}}");
                    text = after;
                }
                _ => {
                    latex += number;
                    text = rest;
                }
            }
            continue;
        }
        latex += &in_mathematics(symbol);
        text = &text[symbol.len_utf8()..];
    }
    latex.trim_end().to_owned()
}

pub(super) fn prose(sentence: &str) -> String {
    let words: Vec<Word> = sentence.split(' ').map(Word::new).collect();
    let is_linked = |place: usize| {
        let next = words.get(place + 1);
        next.is_some_and(|next| words[place].is_linked_to(next))
    };
    let is_mathematics = |place: usize| {
        let word = &words[place];
        let is_letter = word.core.len() == 1 && word.core.as_bytes()[0].is_ascii_alphabetic();
        let is_beside_sign = is_linked(place) || (place > 0 && is_linked(place - 1));
        word.is_sign()
            || word.is_value()
            || word.as_name().is_some()
            || matches!(word.core, "~" | "·")
            || VARIABLES.contains(&word.core)
            || (is_letter && is_beside_sign)
    };
    let goes_on = |place| is_linked(place) && is_mathematics(place) && is_mathematics(place + 1);

    let mut parts = Vec::new();
    for (place, word) in words.iter().enumerate() {
        let core = if is_mathematics(place) {
            let open = if place > 0 && goes_on(place - 1) {
                ""
            } else {
                "$"
            };
            let close = if goes_on(place) { "" } else { "$" };
            match word.as_name() {
                Some((letter, number)) => format!("{open}{letter}_{{{number}}}{close}"),
                None => format!("{open}{}{close}", formula(word.core)),
            }
        } else {
            latex_text(word.core)
        };
        parts.push(format!(
            "{}{core}{}",
            word.opening,
            latex_text(word.closing)
        ));
    }
    parts.join(" ")
}

/// The title and the key as a `\caption`, in comments.
pub(super) fn caption_in_comments(title: &str, key: &[String]) -> String {
    let mut title = prose(title);
    // The name of a measure keeps its small letter.
    if ["a ", "an ", "the ", "one ", "games "]
        .iter()
        .any(|word| title.starts_with(word))
    {
        title[..1].make_ascii_uppercase();
    }
    let mut caption = format!("\\caption{{{title}.");
    for sentence in key {
        caption += " ";
        caption += &prose(sentence);
    }
    caption += "}";

    let mut comments = String::from("%");
    let mut width = 0;
    for word in caption.split(' ') {
        if width > 0 && width + word.len() > COMMENT_WIDTH {
            comments += "\n%";
            width = 0;
        }
        comments += " ";
        comments += word;
        width += 1 + word.len();
    }
    comments + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_values_and_variables_are_mathematics() {
        let cases = [
            ("wd-l1 = 3/4", r"wd-l1 $= \frac{3}{4}$"),
            ("term n to term n + 1", "term $n$ to term $n + 1$"),
            ("cost 0 and −1/4.", r"cost $0$ and $-\frac{1}{4}$."),
            ("heaps 1 2, or (+)", "heaps $1$ $2$, or ($+$)"),
            ("a box a → b", r"a box $a \to b$"),
            ("of {7|↑∗}", r"of $\{7\mid {\uparrow}{\ast}\}$"),
            ("17% of 1/2... a_1", r"17\% of 1/2... a\_1"),
            ("“a → g12”, h", r"“$a \to g_{12}$”, h"),
            ("0.5/2", "$0.5/2$"),
        ];
        for (sentence, latex) in cases {
            assert_eq!(prose(sentence), latex);
        }
    }

    #[test]
    fn a_line_break_does_not_end_the_comments() {
        let comments = caption_in_comments("a\nb", &["word ".repeat(50)]);
        assert!(comments.starts_with(r"% \caption{A b. word"));
        assert!(comments.lines().all(|line| line.starts_with('%')));
        assert_eq!(comments.lines().count(), 3);
    }
}
