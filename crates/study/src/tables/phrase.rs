//! What stands in a cell or in a sentence: words, games, numbers and bounds, each with its type.

use std::fmt;

use upstar_distance::{Amount, Fraction, Interval, Subject};
use upstar_values::{Dyadic, Form, Game, Loopy, Player, clip};

use crate::{Bounds, bounds, text};

/// A cell of a table, or a sentence. It displays as plain text.
///
/// It is made with `into` from a string, a game, a graph, an exact number or [`Bounds`].
#[derive(Clone, Debug, Default)]
pub struct Phrase(pub(super) Vec<Piece>);

#[derive(Clone, Debug)]
pub(super) enum Piece {
    /// Text, none of whose characters means anything to LaTeX.
    Words(String),
    /// An expression as it is typed, such as a position.
    Typed(String),
    Game(Game),
    /// The value of a loopy game.
    Loopy(Loopy),
    /// The graph of a game, with no simplification.
    Graph(Form),
    Number(Dyadic),
    Amount(Amount),
    /// Bounds on a distance, which meet if it is exact.
    Bounds(Box<Interval>),
    /// Other mathematics, as plain text and for math mode.
    Formula {
        text: String,
        latex: String,
    },
    /// What is put in one way at a terminal, and in another in a paper.
    Reworded {
        text: String,
        in_paper: Phrase,
    },
    /// What is shown only as far as its beginning, if it is long.
    Clipped(Phrase),
}

/// The [`Phrase`] that has these parts, one after another.
macro_rules! phrase {
    ($($part:expr),* $(,)?) => {
        $crate::tables::Phrase::default()$(.then($part))*
    };
}

pub(crate) use phrase;

impl Phrase {
    /// An expression as it is typed, which is set in the typewriter font.
    pub fn typed(expression: impl Into<String>) -> Phrase {
        Phrase(vec![Piece::Typed(expression.into())])
    }

    /// Mathematics, as plain text and for LaTeX's math mode.
    pub fn formula(text: impl Into<String>, latex: impl Into<String>) -> Phrase {
        let (text, latex) = (text.into(), latex.into());
        Phrase(vec![Piece::Formula { text, latex }])
    }

    /// Words of Upstar's own, in which mathematics stands between dollars.
    pub(crate) fn with_formulas(marked: &str) -> Phrase {
        let mut phrase = Phrase::default();
        for (place, part) in marked.split('$').enumerate() {
            phrase = match place % 2 {
                0 => phrase.then(part),
                _ => phrase.then(Phrase::formula(part, part)),
            };
        }
        phrase
    }

    /// A message, which quotes what was typed between backticks.
    pub fn message(message: impl fmt::Display) -> Phrase {
        let message = message.to_string();
        let mut in_paper = Phrase::default();
        for (place, part) in message.split('`').enumerate() {
            in_paper = match place % 2 {
                0 => in_paper.then(part),
                _ => in_paper.then(Phrase::typed(part)),
            };
        }
        Phrase::reworded(message, in_paper)
    }

    /// What displays as `text`, and is set as `in_paper`.
    pub(crate) fn reworded(text: impl Into<String>, in_paper: impl Into<Phrase>) -> Phrase {
        let (text, in_paper) = (text.into(), in_paper.into());
        Phrase(vec![Piece::Reworded { text, in_paper }])
    }

    /// How to show a game that has no name, and was typed as `expression`.
    ///
    /// That is its `value`, unless the expression calls something by name, as `Domineering(3,3)`
    /// and `Chi(4)` do. The expression then tells a reader more.
    pub fn of_expression(expression: &str, value: impl Into<Phrase>) -> Phrase {
        let value = value.into();
        let unspaced = |text: &str| text.replace(' ', "");
        let has_name = expression.contains(char::is_uppercase);
        if has_name && unspaced(expression) != unspaced(&value.to_string()) {
            Phrase::typed(expression)
        } else {
            value
        }
    }

    /// This phrase, and then `next`.
    #[must_use]
    pub fn then(mut self, next: impl Into<Phrase>) -> Phrase {
        self.0.extend(next.into().0);
        self
    }

    /// The items, with `separator` between them.
    pub(crate) fn joined(items: impl IntoIterator<Item: Into<Phrase>>, separator: &str) -> Phrase {
        let mut joined = Phrase::default();
        for (place, item) in items.into_iter().enumerate() {
            if place > 0 {
                joined = joined.then(separator);
            }
            joined = joined.then(item);
        }
        joined
    }

    /// A game's options between braces. A line may end after any of them.
    pub(crate) fn braces([left, right]: [Vec<Phrase>; 2]) -> Phrase {
        let options = |options| Phrase::joined(options, ", ");
        phrase![
            Phrase::formula("{", r"\{"),
            options(left),
            Phrase::formula(" | ", r"\mid"),
            options(right),
            Phrase::formula("}", r"\}"),
        ]
    }

    /// The same phrase, of which only the beginning is shown if it is long.
    pub(crate) fn clipped(self) -> Phrase {
        Phrase(vec![Piece::Clipped(self)])
    }
}

/// Each of these types becomes a phrase of one piece.
macro_rules! one_piece {
    ($($source:ty => $piece:expr),* $(,)?) => {
        $(impl From<$source> for Phrase {
            fn from(source: $source) -> Phrase {
                Phrase(vec![$piece(source)])
            }
        })*
    };
}

one_piece!(
    String => Piece::Words,
    &str => |words: &str| Piece::Words(words.into()),
    usize => |count: usize| Piece::Words(count.to_string()),
    u32 => |count: u32| Piece::Words(count.to_string()),
    Player => |player: Player| Piece::Words(player.to_string()),
    Game => Piece::Game,
    &Loopy => |game: &Loopy| Piece::Loopy(game.clone()),
    &Form => |graph: &Form| Piece::Graph(graph.clone()),
    &Dyadic => |number: &Dyadic| Piece::Number(number.clone()),
    &Fraction => |number: &Fraction| Piece::Amount(Amount::Finite(number.clone())),
    Interval => |bounds| Piece::Bounds(Box::new(bounds)),
    &Bounds => |bounds: &Bounds| Piece::Bounds(Box::new(bounds.interval())),
);

/// A loopy game is shown by its graph, since its distances depend on that.
impl From<&Subject> for Phrase {
    fn from(subject: &Subject) -> Phrase {
        if let Some(game) = subject.as_game() {
            return game.into();
        }
        let game = subject.to_loopy();
        game.form().map_or_else(|| (&game).into(), Phrase::from)
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for piece in &self.0 {
            match piece {
                Piece::Words(text)
                | Piece::Typed(text)
                | Piece::Formula { text, .. }
                | Piece::Reworded { text, .. } => f.write_str(text),
                Piece::Game(game) => write!(f, "{game}"),
                Piece::Loopy(game) => write!(f, "{game}"),
                Piece::Graph(graph) => f.write_str(&text::of_form(graph)),
                Piece::Number(number) => write!(f, "{number}"),
                Piece::Amount(amount) => write!(f, "{amount}"),
                Piece::Bounds(bounds) => f.write_str(&bounds::brief(bounds)),
                Piece::Clipped(phrase) => f.write_str(&clip(&phrase.to_string())),
            }?;
        }
        Ok(())
    }
}
