//! Errors that point at their cause.
//!
//! Code that works on values gives a [`Fault`], which has no place. The evaluator knows which
//! expression it was working on, and makes an [`Error`] of it.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use upstar_rules::Misread;
use upstar_values::{Halt, clip, limits};

use super::source::{Source, Span};

/// When a line is long, this many characters are shown before the place at fault.
const CONTEXT: usize = 40;
/// A report shows at most this many of the calls that led to an error.
const SHOWN_CALLS: usize = 8;

/// What went wrong, before it is known where.
#[derive(Clone, Debug)]
pub struct Fault(Box<Cause>);

#[derive(Clone, Debug, Default)]
struct Cause {
    message: String,
    hint: Option<String>,
    halt: Option<Halt>,
    inside: Option<InString>,
    /// An error in a function that was called knows its own place.
    called: Option<Error>,
}

/// A board or a code, and the byte in it that is at fault.
#[derive(Clone, Debug)]
struct InString {
    text: String,
    byte: usize,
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

    /// Whether this is a limit or an interruption, and not a mistake.
    pub(crate) fn is_halt(&self) -> bool {
        self.halt().is_some()
    }

    /// The limit or the interruption that this is, if it is one.
    pub(crate) fn halt(&self) -> Option<Halt> {
        let called = self.0.called.as_ref();
        self.0.halt.or(called.and_then(Error::halt))
    }

    /// Whether this arose in a function that a script wrote.
    pub(crate) fn is_in_script(&self) -> bool {
        self.0.called.is_some()
    }

    /// The error, where there is no input but `subject` to point at.
    pub fn about(self, subject: &str) -> Error {
        self.at(&Source::typed(subject), Span::whole(subject))
    }

    /// The error at `span`. If the fault is an error in a function, `span` is added as its call.
    pub(crate) fn at(mut self, source: &Arc<Source>, mut span: Span) -> Error {
        if let Some(mut error) = self.0.called.take() {
            error.add_call(Place {
                source: source.clone(),
                span,
            });
            return error;
        }
        // A fault inside a string is pointed at if the string is written out in the expression.
        if let Some(InString { text, byte }) = self.0.inside.take() {
            if let Some(quote) = source[span.range()].find(&format!("\"{text}\"")) {
                let length = text[byte..].chars().next().map_or(1, char::len_utf8);
                span.start += (quote + 1 + byte) as u32;
                span.end = span.start + length as u32;
            } else {
                let character = text[..byte].chars().count() + 1;
                self = self.hint(format!("see character {character} of {:?}", clip(&text)));
            }
        }
        Error(Box::new(Located {
            fault: *self.0,
            place: Place {
                source: source.clone(),
                span,
            },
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

thread_local! {
    /// The fault of a script's function that is passing through a built-in ruleset, with the cause
    /// that stands for it there.
    static IN_TRANSIT: RefCell<Option<(String, Fault)>> = const { RefCell::new(None) };
}

impl Fault {
    /// The fault as a ruleset can pass it on. It gets its place back when it is a fault again.
    pub(crate) fn into_misread(self) -> Misread {
        let cause = self.clone().about("").cause();
        IN_TRANSIT.set(Some((cause.clone(), self)));
        Misread { cause, place: None }
    }
}

impl From<Misread> for Fault {
    fn from(Misread { cause, place }: Misread) -> Fault {
        if let Some((_, fault)) = IN_TRANSIT.take().filter(|(sent, _)| *sent == cause) {
            return fault;
        }
        Fault(Box::new(Cause {
            message: cause,
            inside: place.map(|(text, byte)| InString { text, byte }),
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

/// Text that could not be read or evaluated. It displays as one line; [`Error::report`] shows the
/// place.
///
/// ```
/// use upstar_script::Session;
/// let mut session = Session::default();
/// let error = session.evaluate("1 + true").unwrap_err();
/// assert_eq!(error.to_string(), "expected a game, found `true` (column 1)");
/// ```
#[derive(Clone)]
pub struct Error(Box<Located>);

#[derive(Clone)]
struct Located {
    fault: Cause,
    place: Place,
    /// These calls led there, innermost first. Some in the middle of a long chain are left out.
    calls: Vec<Place>,
    /// This counts all the calls, with those that are left out.
    depth: usize,
}

/// A span, and the input that it is a span of.
#[derive(Clone)]
struct Place {
    source: Arc<Source>,
    span: Span,
}

impl Place {
    /// The number of its line, from 1.
    fn line(&self) -> usize {
        self.source[..self.span.start as usize]
            .matches('\n')
            .count()
            + 1
    }
}

impl Error {
    /// The cause.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let error = session.evaluate("{1|0").unwrap_err();
    /// assert_eq!(error.message(), "this `{` is never closed");
    /// ```
    pub fn message(&self) -> &str {
        &self.0.fault.message
    }

    /// The cause and any hint, without the place.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let error = session.evaluate("{1|0").unwrap_err();
    /// assert_eq!(error.cause(), "this `{` is never closed; add a `}`");
    /// ```
    pub fn cause(&self) -> String {
        match &self.0.fault.hint {
            Some(hint) => format!("{}; {hint}", self.message()),
            None => self.message().to_owned(),
        }
    }

    /// The bytes at fault: in the input, or in the earlier input that defined a function it called.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let input = "1 + nowhere";
    /// let error = session.evaluate(input).unwrap_err();
    /// assert_eq!(&input[error.span()], "nowhere");
    /// ```
    pub fn span(&self) -> Range<usize> {
        self.0.place.span.range()
    }

    /// The limit or interrupt that stopped the evaluation, if one did.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let error = session.evaluate("1..10^12").unwrap_err();
    /// assert!(error.halt().is_some());
    /// let error = session.evaluate("1 +").unwrap_err();
    /// assert!(error.halt().is_none());
    /// ```
    pub fn halt(&self) -> Option<Halt> {
        self.0.fault.halt
    }

    /// Whether more text could complete the input.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// assert!(session.evaluate("1 +").unwrap_err().is_unfinished());
    /// assert!(!session.evaluate("1 + )").unwrap_err().is_unfinished());
    /// ```
    pub fn is_unfinished(&self) -> bool {
        self.0.calls.is_empty()
            && self.0.place.source.file.is_none()
            && ["never closed", "found the end of the input"]
                .iter()
                .any(|cause| self.message().ends_with(cause))
    }

    /// Several lines that show the input, point at the place and suggest a fix.
    /// `origin` names where the input came from, and `first_line` is the number of its first line
    /// there.
    ///
    /// ```
    /// use upstar_script::Session;
    /// let mut session = Session::default();
    /// let report = session.evaluate("1 + nowhere").unwrap_err().report("notes", 7);
    /// assert!(report.contains("7 | 1 + nowhere"));
    /// assert!(report.contains("^^^^^^^ notes, column 5"));
    /// ```
    pub fn report(&self, origin: &str, first_line: usize) -> String {
        let Located {
            fault,
            place,
            calls,
            depth,
        } = &*self.0;
        let outermost = calls.last().unwrap_or(place);
        let line_of = |place: &Place| {
            let is_input =
                place.source.file.is_none() && Arc::ptr_eq(&place.source, &outermost.source);
            if is_input {
                place.line() - 1 + first_line
            } else {
                place.line()
            }
        };
        let (excerpt, marked) = self.excerpt();
        let origin = place.source.file.as_deref().unwrap_or(origin);
        let label = format!("{origin}, column {}", self.column());
        let pointer = AnnotationKind::Primary
            .span(marked)
            .label(label.trim_start_matches(", "));
        let snippet = Snippet::source(&excerpt)
            .line_start(line_of(place))
            .annotation(pointer);
        let mut group = Level::ERROR.primary_title(self.message()).element(snippet);
        if let Some(hint) = &fault.hint {
            group = group.element(Level::HELP.message(hint));
        }
        for (index, call) in calls.iter().enumerate() {
            if index == SHOWN_CALLS / 2 && *depth > SHOWN_CALLS {
                let note = format!("... {} more calls ...", depth - SHOWN_CALLS);
                group = group.element(Level::NOTE.message(note));
            }
            let text = &call.source[call.span.range()];
            let text = clip(text.lines().next().unwrap_or_default());
            let line = line_of(call);
            let note = match &call.source.file {
                Some(file) => format!("called from {file}, line {line}: {text}"),
                None => format!("called from line {line}: {text}"),
            };
            group = group.element(Level::NOTE.message(note));
        }
        Renderer::plain().term_width(8 * CONTEXT).render(&[group])
    }

    fn add_call(&mut self, call: Place) {
        self.0.depth += 1;
        if self.0.calls.len() >= SHOWN_CALLS {
            self.0.calls.remove(SHOWN_CALLS / 2);
        }
        self.0.calls.push(call);
    }

    /// The part of the line at fault that comes before the place.
    fn line_before(&self) -> &str {
        self.0.place.source[..self.span().start]
            .rsplit('\n')
            .next()
            .unwrap_or_default()
    }

    fn column(&self) -> usize {
        self.line_before().chars().count() + 1
    }

    /// The line at fault, cut down around the place, and the place within it.
    fn excerpt(&self) -> (String, Range<usize>) {
        let line = self.0.place.source[self.span().start..]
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
        write!(f, "{} (", self.message())?;
        if let Some(file) = &self.0.place.source.file {
            write!(f, "{file}, line {}, ", self.0.place.line())?;
        }
        write!(f, "column {})", self.column())?;
        if let Some(hint) = &self.0.fault.hint {
            write!(f, "; {hint}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.report("", 1))
    }
}

impl std::error::Error for Error {}

/// The fault for an input that passes the limit on its size.
pub(crate) fn too_long() -> Fault {
    Fault::new(format!(
        "the input passes the limit of {} MiB",
        limits::INPUT_BYTES >> 20
    ))
}
