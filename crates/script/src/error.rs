//! Errors that point at their cause.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use upstar_values::Halt;

/// Characters shown on each side of the place, and of the place itself, when the input is long.
const CONTEXT: usize = 40;

/// A range of bytes in the input.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// What went wrong, before it is known where.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    message: String,
    hint: Option<String>,
    halt: Option<Halt>,
}

impl Fault {
    pub fn new(message: impl Into<String>) -> Fault {
        Fault { message: message.into(), hint: None, halt: None }
    }

    pub fn hint(self, hint: impl Into<String>) -> Fault {
        Fault { hint: Some(hint.into()), ..self }
    }

    pub fn at(self, source: &Arc<str>, span: Span) -> Error {
        Error(Box::new(Located { fault: self, source: source.clone(), span }))
    }
}

impl From<Halt> for Fault {
    fn from(halt: Halt) -> Fault {
        Fault { halt: Some(halt), ..Fault::new(halt.to_string()) }
    }
}

/// Text that could not be read or evaluated. It displays as one line; [`Error::report`] shows the place.
#[derive(Clone)]
pub struct Error(Box<Located>);

#[derive(Clone)]
struct Located {
    fault: Fault,
    source: Arc<str>,
    span: Span,
}

impl Error {
    /// The cause.
    pub fn message(&self) -> &str {
        &self.0.fault.message
    }

    /// The bytes at fault: in the input, or in the earlier input that defined a function it called.
    pub fn span(&self) -> Range<usize> {
        self.0.span.range()
    }

    /// The limit or interrupt that stopped the evaluation, if one did.
    pub fn halt(&self) -> Option<Halt> {
        self.0.fault.halt
    }

    /// Several lines that show the input, point at the place and suggest a fix.
    /// `origin` names where the input came from, and `first_line` is the number of its first line there.
    pub fn report(&self, origin: &str, first_line: usize) -> String {
        let (excerpt, place) = self.excerpt();
        let line = first_line + self.0.source[..self.span().start].matches('\n').count();
        let label = format!("{origin}, column {}", self.column());
        let pointer = AnnotationKind::Primary.span(place).label(label.trim_start_matches(", "));
        let snippet = Snippet::source(&excerpt).line_start(line).annotation(pointer);
        let mut group = Level::ERROR.primary_title(self.message()).element(snippet);
        if let Some(hint) = &self.0.fault.hint {
            group = group.element(Level::HELP.message(hint));
        }
        Renderer::plain().term_width(8 * CONTEXT).render(&[group])
    }

    fn line_before(&self) -> &str {
        self.0.source[..self.span().start].rsplit('\n').next().unwrap_or_default()
    }

    fn column(&self) -> usize {
        self.line_before().chars().count() + 1
    }

    /// The line at fault, cut down around the place, and the place within it.
    fn excerpt(&self) -> (String, Range<usize>) {
        let line = self.0.source[self.span().start..].lines().next().unwrap_or_default();
        let (place, after) = line.split_at(self.span().len().min(line.len()));
        let before = self.line_before();
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("...{}", &before[cut..]),
            None => before.to_owned(),
        };
        let after = if place.chars().nth(CONTEXT).is_some() { String::new() } else { clip(after) };
        let place = clip(place);
        (format!("{before}{place}{after} "), before.len()..before.len() + place.len())
    }
}

/// The start of `text`, short enough to quote in a message or a table.
pub fn clip(text: &str) -> String {
    text.char_indices()
        .nth(CONTEXT)
        .map_or_else(|| text.to_owned(), |(cut, _)| format!("{}...", &text[..cut]))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} (column {})", self.message(), self.column())?;
        self.0.fault.hint.iter().try_for_each(|hint| write!(f, "; {hint}"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report("", 1))
    }
}

impl std::error::Error for Error {}
