//! The text of an input, and places in it.

use std::ops::Range;
use std::sync::Arc;

/// A range of bytes in the input.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// All of `text`.
    pub fn whole(text: &str) -> Span {
        Span {
            start: 0,
            end: text.len() as u32,
        }
    }

    /// The span from the start of this one to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span {
            start: self.start,
            end: last.end,
        }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Text that was read, and the name of its file if it has one.
pub(crate) struct Source {
    pub text: Box<str>,
    pub file: Option<String>,
}

impl Source {
    /// An input that comes from no file.
    pub fn typed(text: &str) -> Arc<Source> {
        Arc::new(Source {
            text: text.into(),
            file: None,
        })
    }
}

impl std::ops::Deref for Source {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}
