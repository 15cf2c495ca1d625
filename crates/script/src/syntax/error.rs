//! Errors that point at their cause.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use upstar_rules::Misread;
use upstar_values::{Halt, clip, limits};

use super::source::{Source, Span};

/// Characters shown on each side of the place, and of the place itself, when the input is long.
const CONTEXT: usize = 40;
const SHOWN_CALLS: usize = 8;

/// What went wrong, before it is known where.
#[derive(Clone, Debug)]
pub struct Fault(Box<Cause>);

#[derive(Clone, Debug, Default)]
struct Cause {
    message: String,
    hint: Option<String>,
    halt: Option<Halt>,
    /// A board or a code, and the byte in it that is at fault.
    inside: Option<(String, usize)>,
    /// The error in a function that was called, which knows its own place.
    called: Option<Error>,
}

impl Fault {
    /// A fault with this cause.
    pub fn new(message: impl Into<String>) -> Fault {
        Fault(Box::new(Cause {
            message: message.into(),
            ..Cause::default()
        }))
    }

    /// The same fault, with a fix to suggest.
    pub fn hint(mut self, hint: impl Into<String>) -> Fault {
        self.0.hint = Some(hint.into());
        self
    }

    /// The error, where there is no input but `subject` to point at.
    pub fn about(self, subject: &str) -> Error {
        self.at(&Source::typed(subject), Span::whole(subject))
    }

    pub(crate) fn at(mut self, source: &Arc<Source>, mut span: Span) -> Error {
        if let Some(mut error) = self.0.called.take() {
            error.0.depth += 1;
            if error.0.calls.len() >= SHOWN_CALLS {
                error.0.calls.remove(SHOWN_CALLS / 2);
            }
            error.0.calls.push((source.clone(), span));
            return error;
        }
        if let Some((text, byte)) = self.0.inside.take() {
            match source[span.range()].find(&format!("\"{text}\"")) {
                Some(quote) => {
                    let start = span.start + (quote + 1 + byte) as u32;
                    span = Span {
                        start,
                        end: start + text[byte..].chars().next().map_or(1, char::len_utf8) as u32,
                    };
                }
                None => {
                    self = self.hint(format!(
                        "see character {} of {:?}",
                        text[..byte].chars().count() + 1,
                        clip(&text)
                    ))
                }
            }
        }
        Error(Box::new(Located {
            fault: *self.0,
            source: source.clone(),
            span,
            calls: Vec::new(),
            depth: 0,
        }))
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Fault {
        Fault(Box::new(Cause {
            called: Some(error),
            ..Cause::default()
        }))
    }
}

impl From<Misread> for Fault {
    fn from(Misread { cause, place }: Misread) -> Fault {
        Fault(Box::new(Cause {
            message: cause,
            inside: place,
            ..Cause::default()
        }))
    }
}

impl From<Halt> for Fault {
    fn from(halt: Halt) -> Fault {
        Fault(Box::new(Cause {
            halt: Some(halt),
            message: halt.to_string(),
            ..Cause::default()
        }))
    }
}

/// Text that could not be read or evaluated. It displays as one line; [`Error::report`] shows the place.
#[derive(Clone)]
pub struct Error(Box<Located>);

#[derive(Clone)]
struct Located {
    fault: Cause,
    source: Arc<Source>,
    span: Span,
    /// The calls that led there, innermost first. Some in the middle of a long chain are left out.
    calls: Vec<(Arc<Source>, Span)>,
    depth: usize,
}

impl Error {
    /// The cause.
    pub fn message(&self) -> &str {
        &self.0.fault.message
    }

    /// The cause and any hint, without the place.
    pub fn cause(&self) -> String {
        self.0.fault.hint.as_ref().map_or_else(
            || self.message().into(),
            |hint| format!("{}; {hint}", self.message()),
        )
    }

    /// The bytes at fault: in the input, or in the earlier input that defined a function it called.
    pub fn span(&self) -> Range<usize> {
        self.0.span.range()
    }

    /// The limit or interrupt that stopped the evaluation, if one did.
    pub fn halt(&self) -> Option<Halt> {
        self.0.fault.halt
    }

    /// Whether more text could complete the input.
    pub fn is_unfinished(&self) -> bool {
        self.0.calls.is_empty()
            && self.0.source.file.is_none()
            && ["never closed", "found the end of the input"]
                .iter()
                .any(|cause| self.message().ends_with(cause))
    }

    /// Several lines that show the input, point at the place and suggest a fix.
    /// `origin` names where the input came from, and `first_line` is the number of its first line there.
    pub fn report(&self, origin: &str, first_line: usize) -> String {
        let (excerpt, place) = self.excerpt();
        let outermost = self.0.calls.last().map_or(&self.0.source, |call| &call.0);
        let line_of = |source: &Arc<Source>, span: Span| {
            let is_input = source.file.is_none() && Arc::ptr_eq(source, outermost);
            source[..span.start as usize].matches('\n').count()
                + if is_input { first_line } else { 1 }
        };
        let line = line_of(&self.0.source, self.0.span);
        let origin = self.0.source.file.as_deref().unwrap_or(origin);
        let label = format!("{origin}, column {}", self.column());
        let pointer = AnnotationKind::Primary
            .span(place)
            .label(label.trim_start_matches(", "));
        let snippet = Snippet::source(&excerpt)
            .line_start(line)
            .annotation(pointer);
        let mut group = Level::ERROR.primary_title(self.message()).element(snippet);
        if let Some(hint) = &self.0.fault.hint {
            group = group.element(Level::HELP.message(hint));
        }
        for (place, (source, span)) in self.0.calls.iter().enumerate() {
            if place == SHOWN_CALLS / 2 && self.0.depth > SHOWN_CALLS {
                group = group.element(
                    Level::NOTE
                        .message(format!("... {} more calls ...", self.0.depth - SHOWN_CALLS)),
                );
            }
            let file = source
                .file
                .as_ref()
                .map(|file| format!("{file}, "))
                .unwrap_or_default();
            let call = clip(source[span.range()].lines().next().unwrap_or_default());
            group = group.element(Level::NOTE.message(format!(
                "called from {file}line {}: {call}",
                line_of(source, *span)
            )));
        }
        Renderer::plain().term_width(8 * CONTEXT).render(&[group])
    }

    fn line_before(&self) -> &str {
        self.0.source[..self.span().start]
            .rsplit('\n')
            .next()
            .unwrap_or_default()
    }

    fn column(&self) -> usize {
        self.line_before().chars().count() + 1
    }

    /// The line at fault, cut down around the place, and the place within it.
    fn excerpt(&self) -> (String, Range<usize>) {
        let line = self.0.source[self.span().start..]
            .lines()
            .next()
            .unwrap_or_default();
        let (place, after) = line.split_at(self.span().len().min(line.len()));
        let before = self.line_before();
        let before = match before.char_indices().nth_back(CONTEXT) {
            Some((cut, _)) => format!("...{}", &before[cut..]),
            None => before.to_owned(),
        };
        let after = if place.chars().nth(CONTEXT).is_some() {
            String::new()
        } else {
            clip(after)
        };
        let place = clip(place);
        (
            format!("{before}{place}{after} "),
            before.len()..before.len() + place.len(),
        )
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = || self.0.source[..self.span().start].matches('\n').count() + 1;
        let file = self
            .0
            .source
            .file
            .as_ref()
            .map(|file| format!("{file}, line {}, ", line()))
            .unwrap_or_default();
        write!(f, "{} ({file}column {})", self.message(), self.column())?;
        self.0
            .fault
            .hint
            .iter()
            .try_for_each(|hint| write!(f, "; {hint}"))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report("", 1))
    }
}

impl std::error::Error for Error {}

pub(crate) fn transfinite() -> Fault {
    Fault::new("ω is a transfinite game, and those are not supported")
        .hint("`on` is greater than every short game")
}

pub(crate) fn too_long() -> Fault {
    Fault::new(format!(
        "the input passes the limit of {} MiB",
        limits::INPUT_BYTES >> 20
    ))
}
