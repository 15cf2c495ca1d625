//! `upstar help` and `upstar completions`.

use std::io::{self, Write};

use clap::Args;

use crate::command::Finished;
use crate::command::output::stdout;

#[derive(Args)]
pub struct Arguments {
    /// A command, a built-in or a ruleset
    pub name: Option<String>,
    /// List the built-ins and the rulesets
    #[arg(long, conflicts_with = "name")]
    pub names: bool,
    /// Print the whole reference, as Markdown
    #[arg(long, conflicts_with_all = ["name", "names"])]
    pub reference: bool,
}

pub fn run(
    Arguments {
        name,
        names,
        reference,
    }: &Arguments,
    mut grammar: clap::Command,
) -> Finished {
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

pub fn completions(shell: clap_complete::Shell, mut grammar: clap::Command) -> Finished {
    // The generator panics if its output fails, as a closed pipe makes it.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut grammar, "upstar", &mut script);
    stdout().write_all(&script).map(|()| true)
}
