//! What stands for a position in a larger picture: its board, made small, or the boards of a sum.

mod graph;
mod graph_places;
mod heaps;
mod notation;

use upstar_rules::{GameValue, Grid, LabelledGraph, Layout, Pieces, Position};
use upstar_values::{Writer, budget};

use self::notation::in_braces;
use crate::picture::{BLACK, Label, Picture};

/// Small letters have this part of the usual size.
pub(super) const SMALL: f64 = 0.8;
/// A longer line of text is cut short, and so is a text with more lines.
const MOST_LETTERS: usize = 40;
const MOST_LINES: usize = 20;
/// A row stops after this many boards and signs.
const MOST_IN_ROW: usize = 2 * Board::MOST_TERMS;

/// How a position looks at a node of a tree, or as a term of a sum.
#[derive(Clone)]
#[non_exhaustive]
pub enum Board {
    /// A position of a built-in ruleset.
    Position(Position),
    /// A grid, as [`Picture::of_grid`] takes it.
    Grid {
        /// Its cells are places in `letters`.
        grid: Grid,
        /// In these, `.` is empty and `#` is blocked.
        letters: String,
        /// The name of its ruleset.
        ruleset: String,
    },
    /// A graph, as [`Picture::of_labelled_graph`] takes it.
    Graph(LabelledGraph<String>),
    /// Text, which may have several lines.
    Text(String),
    /// Any picture, at its own size.
    Picture(Picture),
    /// A value, which is written as mathematics.
    Value(GameValue),
    /// A sign between boards, as text and as LaTeX.
    #[doc(hidden)]
    Sign(&'static str, &'static str),
    /// Boards and signs side by side.
    #[doc(hidden)]
    Row(Vec<Board>),
    /// Left's options and Right's, in braces.
    #[doc(hidden)]
    Braces([Vec<Board>; 2]),
}

/// The exact text of a value, unless it has more than `letters` letters.
pub(super) fn exact_label(value: &GameValue, letters: usize) -> Option<Label> {
    let write = |style| match value {
        GameValue::Short(game) => Writer::new(style).write(*game, 16 * letters).ok(),
        GameValue::Loopy(game) => game.to_text_within(style, 16 * letters).ok(),
    };
    super::labels::mathematics(letters, write)
}

/// How much further than its letters a label reaches up and down in LaTeX, which stacks fractions.
pub(super) fn overhang(label: &Label) -> f64 {
    let is_stacked = label.latex.iter().any(|latex| latex.contains(r"\frac"));
    if is_stacked {
        0.3 * label.height()
    } else {
        0.0
    }
}

/// One label as a picture.
pub(super) fn written(label: Label) -> Picture {
    let mut picture = Picture::default();
    picture.text([0.0; 2], 0.5, label, BLACK);
    picture.role("symbol");
    picture.trimmed()
}

fn clipped(line: &str) -> String {
    match line.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", &line[..end]),
        None => line.to_owned(),
    }
}

/// Text. Several lines are taken for a board, so each letter keeps its column in any font.
fn lines(text: &str, scale: f64) -> Picture {
    if text.lines().nth(1).is_none() {
        return written(Label::from(clipped(text.trim())).scaled(scale));
    }
    let mut picture = Picture::default();
    for (row, line) in text.lines().take(MOST_LINES + 1).enumerate() {
        let line = if row == MOST_LINES { "…" } else { line };
        for (column, letter) in clipped(line).chars().enumerate() {
            let centre = [7.0 * scale * column as f64, 10.0 * scale * row as f64];
            if !letter.is_whitespace() {
                picture.text(centre, 0.5, Label::from(letter).scaled(scale), BLACK);
            }
        }
    }
    picture.trimmed()
}

/// The first of `parts` side by side, `gap` apart. Each has the point at `level` of its height on
/// one line.
fn row(mut parts: impl Iterator<Item = Picture>, gap: f64, level: f64) -> Picture {
    let mut shown: Vec<Picture> = parts.by_ref().take(MOST_IN_ROW).collect();
    shown.extend(parts.next().map(|_| written("…".into())));
    let mut row = Picture::default();
    let mut left = 0.0;
    for part in shown {
        let [width, height] = part.size;
        row.include(part, [left, -level * height]);
        left += width + gap;
    }
    row.trimmed()
}

/// The picture of a grid with cells of about 10 points, or of 7 if it has many.
fn shrunk(picture: Picture, grid: &Grid) -> Picture {
    let is_large = grid.rows().min(grid.columns()) > 5;
    let factor = if is_large { 0.34 } else { 0.44 };
    picture.scaled(factor, 1.5 * factor).trimmed()
}

fn small_position(position: &Position) -> Picture {
    match position.layout() {
        _ if position.as_xiangqi().is_some() => {
            Picture::of_position(position).scaled(0.38, 0.55).trimmed()
        }
        Layout::Grid(grid) | Layout::Scored(grid, _) => {
            let rules = position.rules();
            let letters = rules.pieces().letters();
            let board = small_grid(grid, letters, rules.family().name());
            match position.layout() {
                Layout::Scored(_, lead) if *lead != 0 => {
                    let lead = format!("{lead:+}");
                    let lead = written(Label::formula(&lead, &lead).scaled(SMALL));
                    let sentence = "A number beside a board is Black's lead in prisoners.";
                    row([board, lead].into_iter(), 2.0, 0.5).explained(sentence)
                }
                _ => board,
            }
        }
        Layout::Network(network) => graph::of_network(network, position.rules()),
        Layout::Numbers(numbers) => heaps::of_numbers(numbers, position.rules()),
    }
}

fn small_grid(grid: &Grid, letters: &str, ruleset: &str) -> Picture {
    let picture = Picture::of_grid(grid, letters, ruleset);
    match ruleset {
        // Half the rows and columns of these are only lines.
        "Nimstring" | "DotsAndBoxes" => picture.scaled(0.34, 1.0).trimmed(),
        _ => shrunk(picture, grid),
    }
}

impl Board {
    /// No more of the terms of a sum than this are drawn.
    #[doc(hidden)]
    pub const MOST_TERMS: usize = 24;

    /// The board in one line of text.
    #[doc(hidden)]
    pub fn text(&self) -> String {
        if let Some(formula) = self.formula() {
            return formula.text;
        }
        match self {
            Board::Position(position) => position.arguments_text().replace('"', ""),
            Board::Grid { grid, letters, .. } => grid.to_text(letters).unwrap_or_default(),
            Board::Graph(graph) => graph.to_text(String::clone, String::clone),
            Board::Text(text) => text.lines().collect::<Vec<_>>().join(" | "),
            Board::Picture(picture) => picture.title.clone(),
            Board::Value(value) => value_label(value).text,
            Board::Sign(text, _) => (*text).to_owned(),
            Board::Braces(sides) => Board::Row(in_braces(sides)).text(),
            Board::Row(parts) => {
                let texts = parts.iter().map(|part| budget::deeper(|| part.text()));
                texts.collect::<Vec<_>>().join(" ")
            }
        }
    }

    /// Whether it is a position of Hackenbush, which the textbooks draw standing on a line.
    #[doc(hidden)]
    pub fn is_stalk(&self) -> bool {
        let Board::Position(position) = self else {
            return false;
        };
        position.rules().family().name().ends_with("Hackenbush")
            && matches!(position.layout(), Layout::Network(it) if graph::stands_on_ground(it))
    }

    /// Whether it may have gaps that could be taken for the gap between two positions.
    pub(super) fn has_gaps(&self) -> bool {
        match self {
            Board::Position(position) => match position.layout() {
                Layout::Network(_) => !self.is_stalk(),
                Layout::Numbers(numbers) => match position.rules().pieces() {
                    Pieces::Numbers(group) => numbers.len() > group,
                    _ => true,
                },
                Layout::Scored(_, lead) => *lead != 0,
                Layout::Grid(_) => false,
            },
            Board::Text(text) => text.trim().contains(char::is_whitespace),
            Board::Graph(_) | Board::Row(_) | Board::Braces(_) => true,
            Board::Grid { .. } | Board::Picture(_) | Board::Value(_) | Board::Sign(..) => false,
        }
    }

    /// Its marks, small enough that several fit across a page.
    pub(super) fn small(&self) -> Picture {
        if let Some(formula) = self.formula() {
            return written(formula.scaled(SMALL));
        }
        let mut picture = match self {
            Board::Position(position) => small_position(position),
            Board::Grid {
                grid,
                letters,
                ruleset,
            } => small_grid(grid, letters, ruleset),
            Board::Graph(graph) => graph::of_labelled(graph),
            Board::Text(text) => lines(text, SMALL),
            Board::Value(value) => written(value_label(value).scaled(SMALL)),
            Board::Sign(text, latex) => written(Label::formula(*text, *latex).scaled(SMALL)),
            Board::Braces(sides) => Board::Row(in_braces(sides)).small(),
            Board::Row(parts) => {
                let pictures = parts.iter().map(|part| budget::deeper(|| part.small()));
                row(pictures, 3.0, level(parts))
            }
            Board::Picture(_) => self.full_size(),
        };
        picture.diagrams.clear();
        picture
    }

    fn full_size(&self) -> Picture {
        if let Some(formula) = self.formula() {
            return written(formula.scaled(1.4));
        }
        let picture = match self {
            _ if self.is_stalk() => self.small().scaled(2.0, 1.6),
            Board::Position(position) => Picture::of_position(position),
            Board::Grid {
                grid,
                letters,
                ruleset,
            } => Picture::of_grid(grid, letters, ruleset),
            Board::Graph(graph) => Picture::of_labelled_graph(graph, ""),
            Board::Text(text) => lines(text, 1.0),
            Board::Picture(picture) => picture.clone(),
            Board::Value(value) => written(value_label(value).scaled(1.4)),
            Board::Sign(text, latex) => written(Label::formula(*text, *latex).scaled(1.4)),
            Board::Braces(sides) => Board::Row(in_braces(sides)).full_size(),
            Board::Row(parts) => {
                let pictures = parts.iter().map(|part| budget::deeper(|| part.full_size()));
                row(pictures, 8.0, level(parts))
            }
        };
        picture.trimmed()
    }
}

/// The part of its height at which each of `parts` lines up with the others. Stalks share a ground.
fn level(parts: &[Board]) -> f64 {
    let mut boards = parts.iter().filter(|part| !matches!(part, Board::Sign(..)));
    if boards.all(Board::is_stalk) {
        1.0
    } else {
        0.5
    }
}

fn value_label(value: &GameValue) -> Label {
    exact_label(value, MOST_LETTERS).unwrap_or_else(|| "(a long value)".into())
}

impl Picture {
    /// The boards of a sum side by side, with the signs between them.
    #[doc(hidden)]
    pub fn of_boards(boards: &Board, title: &str) -> Picture {
        let mut picture = boards.full_size();
        // DOT could show only the graphs among the boards, and none of the signs.
        picture.diagrams.clear();
        let mut picture = picture.finished(title);
        if matches!(boards, Board::Row(parts) if parts.len() > MOST_IN_ROW) {
            let notice = format!("Cut at the limit of {} terms.", Board::MOST_TERMS);
            picture = picture.with_notice(notice);
        }
        picture
    }
}
