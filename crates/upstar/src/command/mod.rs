//! The `upstar` command.

mod advise;
mod approximate;
mod arguments;
mod census;
mod check;
mod distance;
mod draw;
mod eval;
mod explain;
mod flags;
mod heaps;
mod help;
mod interrupt;
mod latex_tables;
mod limit;
mod list;
mod matrix;
mod nearest;
mod negative;
mod output;
mod paper;
mod progress;
mod prompt;
mod reading;
mod report;
mod search;
mod serve;
mod sidle;

use std::ffi::OsString;
use std::io::{self, Write};
use std::panic;

use arguments::Command;

/// Whether every input was good. An `Err` ends the command at once.
type Finished = io::Result<bool>;

/// Writes a line to standard error. If that fails there is nobody left to tell.
fn say(message: impl std::fmt::Display) {
    let _ = progress::aside(|| writeln!(io::stderr(), "{message}"));
}

fn run(command: &Command, itself: &[OsString]) -> Finished {
    let threads = command
        .common()
        .and_then(|common| common.threads)
        .map_or(0, usize::from);
    // Starting the default pool is left until a search needs it.
    if threads > 0 {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build_global()
            .map_err(io::Error::other)?;
    }
    match command {
        Command::Eval(arguments) => eval::run(arguments),
        Command::Run(arguments) => eval::script(arguments),
        Command::Prompt(flags) => prompt::run(flags),
        Command::Explain(arguments) => explain::run(arguments),
        Command::Advise(arguments) => advise::run(arguments),
        Command::Heaps(arguments) => heaps::run(arguments),
        Command::Search(arguments) => search::run(arguments),
        Command::Help(arguments) => help::run(arguments, arguments::grammar()),
        Command::Completions { shell } => help::completions(*shell, arguments::grammar()),
        Command::Draw(arguments) => draw::run(arguments),
        Command::Serve(arguments) => serve::run(arguments, itself),
        Command::Answer(limits) => serve::answers::run(limits),
        Command::Distance(arguments) => distance::run(arguments),
        Command::Matrix(arguments) => matrix::run(arguments),
        Command::Merge(arguments) => matrix::merge(arguments),
        Command::Nearest(arguments) => nearest::run(arguments),
        Command::Sidle(arguments) => sidle::run(arguments),
        Command::Limit(arguments) => limit::run(arguments),
        Command::Approximate(arguments) => approximate::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Paper(arguments) => paper::run(arguments),
        Command::Census(arguments) => census::run(arguments),
    }
}

/// Runs the command, and gives its exit status. `itself` is the words that start it again.
pub fn main(words: impl Iterator<Item = OsString>, itself: &[OsString]) -> u8 {
    panic::set_hook(Box::new(|fault| {
        say(format_args!(
            "error: a fault in Upstar; please report it with your input\n{fault}"
        ))
    }));
    let command = arguments::parse(words);
    if let Some(misuse) = command.as_ref().err().filter(|error| error.use_stderr()) {
        _ = misuse.print();
        return 2;
    }
    let work = || {
        let finished = match &command {
            Ok(command) => run(command, itself),
            Err(help) => help.print().map(|()| true).map_err(output::named),
        };
        // Nothing else flushes when Python has started the command.
        let flushed = output::stdout().flush();
        finished.and_then(|all_good| flushed.map(|()| all_good))
    };
    match panic::catch_unwind(panic::AssertUnwindSafe(work)) {
        Ok(Ok(true)) => 0,
        Ok(Err(error)) if error.kind() == io::ErrorKind::BrokenPipe => 0,
        Ok(Err(error)) => {
            say(format_args!("error: {error}"));
            1
        }
        Ok(Ok(false)) | Err(_) => 1,
    }
}
