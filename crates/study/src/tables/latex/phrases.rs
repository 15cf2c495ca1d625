//! Setting one cell or sentence, and keeping count of what a reader must be told about it.

use unicode_normalization::UnicodeNormalization;
use upstar_distance::{Amount, Interval};
use upstar_values::{Dyadic, Form, IBig, Style, TooLong};

use super::escape::{can_be_set, escaped, latex_spaced};
use super::widths;
use crate::tables::phrase::{Phrase, Piece};

/// A cell, or a value in a note, is cut short at this width, in ems. That is about ten full lines.
const LONGEST: f64 = 350.0;
/// In a narrow column it is cut short after this many lines, so that its row fits a page.
const MOST_LINES: f64 = 24.0;
/// A clipped value, such as a term of a sequence, is cut short at this width.
const LONGEST_CLIPPED: f64 = 26.0;
/// Mathematics that cannot be broken is left out if it is wider than this, or has more bytes.
const WIDEST_RUN: f64 = 24.0;
const MOST_BYTES_IN_RUN: usize = 400;
/// Text is cut short after this many characters.
const MOST_CHARACTERS: usize = 1000;
/// A word that is too long for its line may be broken after each run of this many characters.
const CHARACTERS_IN_RUN: usize = 4;

/// A line may end within a number only at this, which then leaves a backslash.
const BREAK_IN_NUMBER: &str = r"\discretionary{\hbox{$\backslash$}}{}{}";

/// A number is rounded if its numerator, or a denominator that is no power of 2, has more digits.
const MOST_DIGITS: usize = 20;
const ROUNDED_DIGITS: usize = 6;
/// A denominator past 2^this is written as a power.
const PLAIN_EXPONENT: usize = 16;

/// What has been set that needs a note.
#[derive(Default)]
pub struct Caveats {
    pub has_parts: bool,
    pub has_bounds: bool,
    pub has_rounding: bool,
    pub has_cuts: bool,
    pub has_broken_numbers: bool,
    pub has_codes: bool,
}

/// A phrase as LaTeX, with its widths in ems.
#[derive(Default)]
pub struct Setting {
    pub latex: String,
    /// Its width on one line.
    pub width: f64,
    /// The width of the widest mathematics that cannot be broken.
    pub least_width: f64,
}

/// Sets a cell for lines that are `room` wide. Anything wider gets places to break. No page can end
/// within a cell, so a long one is cut short as a whole.
pub fn set_cell(cell: &Phrase, room: f64, caveats: &mut Caveats) -> Setting {
    set(cell, room, LONGEST.min(MOST_LINES * room), caveats)
}

/// Sets a title or a note for lines that are `room` wide. Only its values are cut short.
pub fn set_sentence(sentence: &Phrase, room: f64, caveats: &mut Caveats) -> Setting {
    set(sentence, room, f64::INFINITY, caveats)
}

fn set(phrase: &Phrase, room: f64, most_width: f64, caveats: &mut Caveats) -> Setting {
    let mut setter = Setter {
        setting: Setting::default(),
        room,
        most_width,
        is_ended: false,
        caveats,
    };
    setter.phrase(phrase, LONGEST);
    setter.setting
}

struct Setter<'a> {
    setting: Setting,
    room: f64,
    /// The whole phrase is cut short at this width.
    most_width: f64,
    /// Whether it has been.
    is_ended: bool,
    caveats: &'a mut Caveats,
}

impl Setter<'_> {
    /// Sets `phrase`, each value of which is cut short at the width `longest`.
    fn phrase(&mut self, phrase: &Phrase, longest: f64) {
        for piece in &phrase.0 {
            if self.is_full() {
                return;
            }
            let latex = match piece {
                Piece::Words(words) => {
                    self.text(words, false);
                    continue;
                }
                Piece::Typed(expression) => {
                    self.setting.latex += r"\texttt{";
                    self.text(expression, true);
                    self.setting.latex += "}";
                    continue;
                }
                Piece::Reworded { in_paper, .. } => {
                    self.phrase(in_paper, longest);
                    continue;
                }
                Piece::Clipped(phrase) => {
                    self.phrase(phrase, LONGEST_CLIPPED);
                    continue;
                }
                Piece::Game(game) => match game.as_number() {
                    Some(number) if number.exponent() > PLAIN_EXPONENT => Ok(self.number(number)),
                    _ => game.to_text(Style::Latex),
                },
                Piece::Loopy(game) => game.to_text(Style::Latex),
                Piece::Graph(graph) => graph.name_or(Form::to_text, Style::Latex),
                Piece::Number(number) => Ok(self.number(number)),
                Piece::Amount(amount) => Ok(self.amount(amount)),
                Piece::Bounds(bounds) => Ok(self.bounds(bounds)),
                Piece::Formula { latex, .. } => Ok(latex.clone()),
            };
            if latex.and_then(|it| self.mathematics(&it, longest)).is_err() {
                self.text("(too long to print)", false);
            }
        }
    }

    fn text(&mut self, text: &str, is_typed: bool) {
        // LaTeX sets an accented letter only as one character.
        let text: &str = &text.nfc().collect::<String>();
        let end = text.char_indices().nth(MOST_CHARACTERS);
        let shown = end.map_or(text, |(end, _)| &text[..end]);
        self.caveats.has_codes |= !shown.chars().all(|it| it.is_ascii() || can_be_set(it));
        for word in shown.split_inclusive(' ') {
            let parts = match widths::of_text(word, is_typed) > self.room {
                true => parts_of_word(word),
                false => vec![word.to_owned()],
            };
            for (place, part) in parts.iter().enumerate() {
                if self.is_full() {
                    return;
                }
                if place > 0 {
                    let gap = self.break_between(&parts[place - 1], part, r"\allowbreak{}");
                    self.setting.latex += gap;
                }
                self.setting.width += widths::of_text(part, is_typed);
                self.setting.latex += &escaped(part, is_typed);
            }
        }
        if end.is_some() {
            self.caveats.has_cuts = true;
            self.setting.latex += r"\dots{}";
        }
    }

    /// Whether there is no room for more. The first time that is so, the phrase gets its dots.
    fn is_full(&mut self) -> bool {
        if !self.is_ended && self.setting.width > self.most_width {
            self.is_ended = true;
            self.caveats.has_cuts = true;
            self.setting.latex += r"\dots{}";
        }
        self.is_ended
    }

    /// What lets a line end between two runs. It is the `usual`, unless they are of one number.
    fn break_between(&mut self, before: &str, after: &str, usual: &'static str) -> &'static str {
        let is_digit = |symbol: char| symbol.is_ascii_digit();
        if before.ends_with(is_digit) && after.starts_with(is_digit) {
            self.caveats.has_broken_numbers = true;
            BREAK_IN_NUMBER
        } else {
            usual
        }
    }

    fn mathematics(&mut self, latex: &str, longest: f64) -> Result<(), TooLong> {
        let mut runs = Vec::new();
        let mut width = 0.0;
        let mut widest: f64 = 0.0;
        let latex = latex_spaced(latex);
        for run in widths::runs(&latex) {
            self.is_ended = self.setting.width + width > self.most_width;
            if self.is_ended || width > longest {
                self.caveats.has_cuts = true;
                runs.push(r"{\dots}");
                break;
            }
            if run.width > WIDEST_RUN || run.latex.len() > MOST_BYTES_IN_RUN {
                return Err(TooLong);
            }
            runs.push(run.latex);
            width += run.width;
            widest = widest.max(run.width);
        }
        // Two dollars in a row would begin a display, so neighbouring formulas become one.
        match self.setting.latex.strip_suffix('$') {
            Some(open) if !open.ends_with('\\') => {
                self.setting.latex.pop();
                self.setting.latex += " ";
            }
            _ => self.setting.latex += "$",
        }
        for (place, run) in runs.iter().enumerate() {
            if place > 0 && width > self.room / 2.0 {
                let gap = self.break_between(runs[place - 1], run, r"\allowbreak ");
                self.setting.latex += gap;
            }
            self.setting.latex += run;
        }
        self.setting.latex += "$";
        self.setting.width += width;
        self.setting.least_width = self.setting.least_width.max(widest);
        Ok(())
    }

    fn bounds(&mut self, bounds: &Interval) -> String {
        if let Some(exact) = bounds.exact() {
            return self.amount(exact);
        }
        self.caveats.has_bounds = true;
        let [lower, upper] = [&bounds.lower, &bounds.upper].map(|bound| self.amount(bound));
        format!("[{lower}, {upper}]")
    }

    fn amount(&mut self, amount: &Amount) -> String {
        let Amount::Finite(fraction) = amount else {
            return r"\infty".into();
        };
        let (near, is_dyadic) = fraction.to_dyadic();
        if is_dyadic {
            return self.number(&near);
        }
        let (numerator, denominator) = fraction.clone().into_parts();
        if is_long(&numerator) || is_long(&denominator) {
            return self.rounded(&near);
        }
        Style::Latex.fraction(false, &numerator.to_string(), &denominator.to_string())
    }

    fn number(&mut self, number: &Dyadic) -> String {
        let size = number.abs();
        if is_long(size.numerator()) {
            return self.rounded(number);
        }
        let denominator = match number.exponent() {
            exponent @ ..=PLAIN_EXPONENT => (1 << exponent).to_string(),
            exponent => format!("2^{{{exponent}}}"),
        };
        let numerator = size.numerator().to_string();
        Style::Latex.fraction(number.is_negative(), &numerator, &denominator)
    }

    fn rounded(&mut self, number: &Dyadic) -> String {
        self.caveats.has_rounding = true;
        let (decimal, _) = number.to_decimal(ROUNDED_DIGITS);
        match decimal.split_once('e') {
            Some((digits, power)) => format!(r"{{\approx}}{digits} \cdot 10^{{{power}}}"),
            None => format!(r"{{\approx}}{decimal}"),
        }
    }
}

fn is_long(natural: &IBig) -> bool {
    *natural >= IBig::from(10).pow(MOST_DIGITS)
}

/// The LaTeX of `phrase` for math mode, if it is one game that is short enough to print.
pub fn mathematics_of(phrase: &Phrase) -> Option<String> {
    match &phrase.0[..] {
        [Piece::Game(game)] => game.to_text(Style::Latex).ok(),
        [Piece::Loopy(game)] => game.to_text(Style::Latex).ok(),
        [Piece::Graph(graph)] => graph.name_or(Form::to_text, Style::Latex).ok(),
        _ => None,
    }
}

/// The parts of a long word, between which a line may end.
fn parts_of_word(word: &str) -> Vec<String> {
    let characters: Vec<char> = word.chars().collect();
    let runs = characters.chunks(CHARACTERS_IN_RUN);
    // The code of a character is as wide as a word.
    let parts = runs.flat_map(|run| run.split_inclusive(|&symbol| !can_be_set(symbol)));
    parts.map(String::from_iter).collect()
}
