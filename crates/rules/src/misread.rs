//! Why a ruleset does not take some input.

/// A cause, and the place in a board or a code where it shows.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Misread {
    /// In one line.
    pub cause: String,
    /// The text, and the byte in it.
    pub place: Option<(String, usize)>,
}

impl Misread {
    pub(crate) fn new(cause: impl Into<String>) -> Misread {
        Misread {
            cause: cause.into(),
            place: None,
        }
    }

    pub(crate) fn at(text: &str, byte: usize, cause: impl Into<String>) -> Misread {
        Misread {
            cause: cause.into(),
            place: Some((text.into(), byte)),
        }
    }
}
