//! `upstar help` and `upstar completions`.

use std::io::{self, Write};

use crate::command::Finished;
use crate::command::arguments::{self, Help};
use crate::command::output::stdout;

pub fn run(
    Help {
        name,
        names,
        reference,
    }: &Help,
) -> Finished {
    let mut grammar = arguments::grammar();
    let text = match name.as_deref() {
        _ if *reference => upstar_script::reference(),
        _ if *names => upstar_script::help("").unwrap_or_default(),
        None => grammar.render_long_help().to_string(),
        Some(name) => match grammar.find_subcommand_mut(name) {
            Some(command) => command.render_long_help().to_string(),
            None => upstar_script::help(name).map_err(io::Error::other)?,
        },
    };
    writeln!(stdout(), "{}", text.trim_end()).map(|()| true)
}

pub fn completions(shell: clap_complete::Shell) -> Finished {
    // The generator panics if its output fails, as a closed pipe makes it.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut arguments::grammar(), "upstar", &mut script);
    stdout().write_all(&script).map(|()| true)
}
