//! The nodes of a tree: a board, its value under it, and under that a mark if play goes on.

use std::hash::Hash;

use rustc_hash::FxHashMap;
use upstar_rules::GameValue;
use upstar_study::{Continuation, Valuation};
use upstar_values::{Game, Outcome, Player};

use crate::drawings::boards::{Board, SMALL, exact_label, overhang, written};
use crate::picture::{BLACK, GREY, Label, Picture};

/// A longer value gets a name, which is explained under the tree.
const LETTERS_AT_NODE: usize = 16;
const LETTERS_IN_LEGEND: usize = 62;
/// A longer name is not put in a title.
const LETTERS_IN_TITLE: usize = 60;
/// The room between a board and its value.
const LEADING: f64 = 3.8;

/// What is shown of one position.
#[derive(Default)]
struct Portrait {
    board: Option<Picture>,
    has_gaps: bool,
    /// The board in one line.
    text: Option<String>,
    /// The text that names the position in a title.
    name: Option<String>,
    valuation: Option<Valuation>,
    /// Who wins, if that stands in for its value.
    outcome: Option<Outcome>,
    /// Its value, if that is short enough for the legend.
    label: Option<Label>,
}

/// The boards and the values of the positions met so far.
pub(super) struct Portraits<P>(FxHashMap<P, Portrait>);

/// What tells one long value from another. Comparing loopy values may be slow, so those go by their
/// text.
#[derive(PartialEq)]
enum Identity {
    Short(Game),
    Text(String),
    /// It is taken for no other. This is its place in the legend.
    Unwritten(usize),
}

/// The values that are too long to stand at a node, and what the nodes have shown.
#[derive(Default)]
pub(super) struct Legend {
    named: Vec<Identity>,
    /// A line for each value that has a name.
    pub lines: Vec<Label>,
    /// Each reason for which a position has no value.
    pub reasons: Vec<String>,
    pub has_values: bool,
    pub has_scores: bool,
    pub is_out_of_time: bool,
}

/// A node as it is drawn.
pub(super) struct DrawnNode {
    pub picture: Picture,
    /// Its board and its value in one line.
    pub text: String,
}

fn integer(number: i64) -> String {
    number.to_string().replace('-', "−")
}

/// What stands where a value would, with who wins if that is known.
fn lacking(mark: &str, outcome: Option<Outcome>) -> Label {
    match outcome {
        Some(outcome) => format!("{mark} (outcome {outcome})").into(),
        None => mark.into(),
    }
}

impl Legend {
    /// The name of a long value, which gets a line here when it is first met.
    fn name(&mut self, value: &GameValue, label: Option<&Label>) -> Label {
        let identity = match (value, label) {
            (GameValue::Short(game), _) => Identity::Short(*game),
            (_, Some(label)) => Identity::Text(label.text.clone()),
            (_, None) => Identity::Unwritten(self.named.len()),
        };
        let known = self.named.iter().position(|named| *named == identity);
        let number = known.unwrap_or(self.named.len()) + 1;
        let [text, latex] = [format!("G{number}"), format!("G_{{{number}}}")];
        if known.is_none() {
            self.named.push(identity);
            let (words, mathematics) = match label {
                Some(label) => {
                    let latex = label.latex.as_deref().unwrap_or_default();
                    (format!("= {}", label.text), format!("= {latex}"))
                }
                None => too_long(value),
            };
            let line = Label::formula(format!("{text} {words}"), format!("{latex} {mathematics}"));
            self.lines.push(line);
        }
        Label::formula(text, latex)
    }

    /// What is written under a board.
    fn label(&mut self, portrait: &Portrait) -> Option<Label> {
        Some(match portrait.valuation.as_ref()? {
            Valuation::Game(value) => {
                self.has_values = true;
                match &portrait.label {
                    Some(label) if label.text.chars().count() <= LETTERS_AT_NODE => label.clone(),
                    long => self.name(value, long.as_ref()),
                }
            }
            &Valuation::Scores([left, right]) => {
                self.has_scores = true;
                let (text, latex) = match left == right {
                    true => (integer(left), left.to_string()),
                    false => (
                        format!("{}, {}", integer(left), integer(right)),
                        format!("{left}, {right}"),
                    ),
                };
                Label::formula(format!("[{text}]"), format!("[{latex}]"))
            }
            Valuation::Missing(reason) => {
                if !self.reasons.contains(reason) {
                    self.reasons.push(reason.clone());
                }
                lacking("not valued", portrait.outcome)
            }
            Valuation::OutOfTime => {
                self.is_out_of_time = true;
                lacking("?", portrait.outcome)
            }
            _ => return None,
        })
    }
}

/// What can be said of a value that cannot be written, as text and as LaTeX.
fn too_long(value: &GameValue) -> (String, String) {
    const WORDS: &str = "is too long to write here";
    let stop = |player| {
        let stop = value.as_short()?.stop(player).clone();
        exact_label(&GameValue::Short(stop.into()), LETTERS_AT_NODE / 2)
    };
    let mut text = WORDS.to_owned();
    let mut latex = format!("\\mbox{{ {WORDS}}}");
    if let [Some(left), Some(right)] = Player::each(stop) {
        text += &format!("; its stops are {}, {}", left.text, right.text);
        let [left, right] = [left, right].map(|stop| stop.latex.unwrap_or_default());
        latex += &format!("\\mbox{{; its stops are }}{left}, {right}");
    }
    (text, latex)
}

impl<P> Default for Portraits<P> {
    fn default() -> Self {
        Portraits(FxHashMap::default())
    }
}

impl<P: Clone + Eq + Hash> Portraits<P> {
    pub fn has_board(&self, position: &P) -> bool {
        self.0.contains_key(position)
    }

    pub fn set_board(&mut self, position: &P, board: Option<Board>) {
        let portrait = Portrait {
            board: board.as_ref().map(Board::small),
            text: board.as_ref().map(Board::text),
            name: board.as_ref().and_then(name),
            has_gaps: board.as_ref().is_some_and(Board::has_gaps),
            ..Portrait::default()
        };
        self.0.insert(position.clone(), portrait);
    }

    pub fn set_valuation(&mut self, position: &P, valuation: Valuation, outcome: Option<Outcome>) {
        let portrait = self.0.entry(position.clone()).or_default();
        if matches!(portrait.valuation, None | Some(Valuation::OutOfTime)) {
            if let Valuation::Game(value) = &valuation {
                portrait.label = exact_label(value, LETTERS_IN_LEGEND);
            }
            portrait.valuation = Some(valuation);
            portrait.outcome = outcome;
        }
    }

    /// What a title calls the position.
    pub fn name(&self, position: &P) -> Option<String> {
        let portrait = &self.0[position];
        let by_value = |label: &Label| format!("a game of value {}", label.text);
        (portrait.name.clone()).or_else(|| portrait.label.as_ref().map(by_value))
    }

    /// Whether the position has a board, and so can be framed.
    pub fn shows_board(&self, position: &P) -> bool {
        self.0[position].board.is_some()
    }

    /// Whether its board could run together with the one beside it.
    pub fn has_gaps(&self, position: &P) -> bool {
        self.0[position].has_gaps
    }

    /// The room that its value needs above and below its letters.
    pub fn overhang(&self, position: &P) -> f64 {
        let label = self.0[position].label.clone();
        let at_node = label.filter(|label| label.text.chars().count() <= LETTERS_AT_NODE);
        at_node.map_or(0.0, |label| overhang(&label.scaled(SMALL)))
    }

    /// The node for a position. With neither a board nor a value it is a dot. Its value has
    /// this much `room` above and below.
    pub fn node(&self, position: &P, room: f64, legend: &mut Legend) -> DrawnNode {
        let portrait = &self.0[position];
        let label = legend.label(portrait);
        let texts = [portrait.text.as_ref(), label.as_ref().map(|it| &it.text)];
        let texts: Vec<&str> = texts.into_iter().flatten().map(String::as_str).collect();
        let text = texts.join(" : ");

        let mut picture = Picture::default();
        if let Some(board) = &portrait.board {
            let [width, height] = board.size;
            picture.include(board.clone(), [-width / 2.0, -height - LEADING - room]);
        }
        match label {
            Some(label) => {
                let mut value = written(label.scaled(SMALL));
                value.role("value");
                let width = value.size[0];
                picture.include(value, [-width / 2.0, 0.0]);
            }
            None if portrait.board.is_none() => {
                picture.disc([0.0; 2], 2.0, None, BLACK);
                picture.role("position");
            }
            None => {}
        }
        let mut picture = picture.trimmed();
        if portrait.board.is_none() {
            let [width, height] = picture.size;
            let value = std::mem::take(&mut picture);
            picture.include(value, [0.0, room]);
            picture.size = [width, height + room];
        }
        picture.size[1] += room;
        DrawnNode { picture, text }
    }
}

/// What a title calls the position that has this board.
fn name(board: &Board) -> Option<String> {
    let (text, ruleset) = match board {
        Board::Position(position) => {
            let rules = position.rules();
            let text = format!("{rules}({})", position.arguments_text());
            (text, Some(rules.family().name()))
        }
        Board::Grid { ruleset, .. } => return Some(format!("a position of {ruleset}")),
        Board::Picture(_) => (board.text(), None),
        _ => (format!("the position {}", board.text()), None),
    };
    match text.chars().count() <= LETTERS_IN_TITLE {
        true => Some(text),
        false => ruleset.map(|ruleset| format!("a position of {ruleset}")),
    }
}

/// The mark under a node whose moves are not drawn, with the middle of its top at the origin.
pub(super) fn continuation_mark(continuation: Continuation) -> Picture {
    let mut picture = Picture::default();
    let word = match continuation {
        Continuation::Drawn => return picture,
        Continuation::Repeated => "repeats",
        Continuation::Unlisted(_) => "unlisted",
        Continuation::Pending | Continuation::Unfollowed => {
            for dot in 0..3 {
                picture.disc([0.0, 4.0 + 2.4 * f64::from(dot)], 0.55, None, BLACK);
                picture.role("more");
            }
            return picture;
        }
    };
    picture.text([0.0, 5.5], 0.5, Label::from(word).scaled(0.6), GREY);
    picture.role("remark");
    picture
}
