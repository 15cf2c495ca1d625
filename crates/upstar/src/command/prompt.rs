//! `upstar` by itself.

use std::borrow::Cow;
use std::io::{self, Write};
use std::path::PathBuf;

use crate::{Interrupt, Session};
use anstyle::{AnsiColor, Style};
use etcetera::base_strategy::{BaseStrategy, Xdg};
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Config, Editor};

use crate::command::Finished;
use crate::command::eval::{EvalFlags, Evaluator};
use crate::command::output::stdout;

const KEYS: &str = "Type an expression, such as {3|2||1} + ^ or Domineering(4,4).CanonicalForm.
Tab completes a name, the arrow keys recall earlier lines, \
and an unfinished line goes on until it is whole or two are blank.
Ctrl-C stops a computation and keeps the variables. `quit` or Ctrl-D ends. \
`help NAME` describes one of these:";
const HISTORY_LINES: usize = 5000;
const PROMPT: Style = AnsiColor::Blue.on_default().bold();
const ERROR: Style = AnsiColor::Red.on_default().bold();

struct Typing {
    names: Vec<&'static str>,
    /// This session only parses, to tell whether a line is whole.
    reader: Session,
}

/// Standard error drops the colour where it is not wanted.
fn complain(report: String) {
    let report = report.replacen("error", &format!("{ERROR}error{ERROR:#}"), 1);
    _ = writeln!(anstream::stderr(), "{report}");
}

/// What follows `help`, if the line asks for it.
fn topic(line: &str) -> Option<&str> {
    let line = line.trim();
    let rest = line
        .strip_prefix("help")
        .or_else(|| line.strip_prefix('?'))?;
    let name = rest.trim().trim_matches(['(', ')', '"', ';']);
    // A line such as `helper + 1` or `help := 3` is an expression.
    let is_name = name
        .chars()
        .all(|symbol| symbol.is_alphanumeric() || symbol == '.');
    let asks = line.starts_with('?') || is_name && !rest.starts_with(char::is_alphanumeric);
    asks.then_some(name)
}

impl Completer for Typing {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        place: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..place]
            .trim_end_matches(|symbol: char| symbol.is_alphanumeric() || symbol == '_')
            .len();
        let names = self.names.iter().filter_map(|name| name.rsplit('.').next());
        let found: std::collections::BTreeSet<&str> = names
            .filter(|name| start < place && name.starts_with(&line[start..place]))
            .collect();
        Ok((start, found.into_iter().map(String::from).collect()))
    }
}

impl Validator for Typing {
    fn validate(&self, context: &mut ValidationContext) -> rustyline::Result<ValidationResult> {
        let input = context.input();
        let goes_on =
            topic(input).is_none() && !input.ends_with("\n\n") && self.reader.is_unfinished(input);
        Ok(if goes_on {
            ValidationResult::Incomplete
        } else {
            ValidationResult::Valid(None)
        })
    }
}

impl Highlighter for Typing {
    fn highlight_prompt<'b, 's: 'b, 'p: 'b>(&'s self, prompt: &'p str, _: bool) -> Cow<'b, str> {
        match anstream::AutoStream::choice(&io::stdout()) {
            anstream::ColorChoice::Never => prompt.into(),
            _ => format!("{PROMPT}{prompt}{PROMPT:#}").into(),
        }
    }
}

impl rustyline::hint::Hinter for Typing {
    type Hint = String;
}

impl rustyline::Helper for Typing {}

fn history_file() -> Option<PathBuf> {
    let folder = Xdg::new().ok()?.state_dir()?.join("upstar");
    std::fs::create_dir_all(&folder).ok()?;
    Some(folder.join("history"))
}

pub fn run(flags: &EvalFlags) -> Finished {
    let config = Config::builder()
        .completion_type(CompletionType::List)
        .max_history_size(HISTORY_LINES)
        .map_err(io::Error::other)?;
    let mut editor = Editor::with_config(config.build()).map_err(io::Error::other)?;
    let history = history_file();
    // The prompt works as well without a history, or without a handler for Ctrl-C.
    if let Some(file) = &history {
        _ = editor.load_history(file);
    }
    let interrupt = Interrupt::default();
    let raised = interrupt.clone();
    _ = ctrlc::set_handler(move || raised.raise());
    let mut evaluator = Evaluator::new(flags, interrupt.clone());
    writeln!(
        stdout(),
        "Upstar {}. Type `help` for help.",
        env!("CARGO_PKG_VERSION")
    )?;
    loop {
        editor.set_helper(Some(Typing {
            names: evaluator.session.names(),
            reader: flags.common.session(),
        }));
        let line = match editor.readline("> ") {
            Ok(line) if matches!(line.trim(), "quit" | "exit") => return Ok(true),
            Ok(line) => line,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => return Ok(true),
            Err(error) => return Err(io::Error::other(error)),
        };
        _ = editor.add_history_entry(line.trim_end());
        if let Some(file) = &history {
            _ = editor.append_history(file);
        }
        interrupt.clear();

        match topic(&line).map(|name| (name, upstar_script::help(name))) {
            Some(("", Ok(names))) => writeln!(stdout(), "{KEYS}\n{names}")?,
            Some((_, Ok(entry))) => writeln!(stdout(), "{entry}")?,
            Some((_, Err(cause))) => complain(format!("error: {cause}")),
            None => _ = evaluator.show(&line, 1, |session| session.evaluate(&line), complain)?,
        }
    }
}
