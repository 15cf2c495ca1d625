//! How to show a named game, in a form that a file can keep.

use serde::{Deserialize, Serialize};

use super::latex::mathematics_of;
use super::phrase::{Phrase, Piece};

/// How to show a game whose name is kept beside this.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum StoredLabel {
    /// The name is text.
    Name,
    /// The name is an expression as it was typed.
    Typed,
    /// The game is shown by this, which is for math mode.
    Latex(String),
}

/// A game whose LaTeX has more bytes than this is shown as it was typed.
const MOST_BYTES: usize = 2000;

impl StoredLabel {
    pub fn of(label: &Phrase) -> StoredLabel {
        if let [Piece::Words(_)] = label.0[..] {
            return StoredLabel::Name;
        }
        let latex = mathematics_of(label).filter(|latex| latex.len() <= MOST_BYTES);
        latex.map_or(StoredLabel::Typed, StoredLabel::Latex)
    }

    pub fn phrase(&self, name: &str) -> Phrase {
        match self {
            StoredLabel::Name => name.into(),
            StoredLabel::Typed => Phrase::typed(name),
            StoredLabel::Latex(latex) => Phrase::formula(name, latex),
        }
    }
}
