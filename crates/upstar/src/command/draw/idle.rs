//! Remarks on the flags of `upstar draw` that do not bear on the picture that was asked for.

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command, Error, FromArgMatches};

use crate::command::say;

/// The flags that only some pictures heed. Those that require another flag are here too, since clap
/// waives that when the other would conflict with the rest of the line.
const OCCASIONAL: [&str; 14] = [
    "depth",
    "graph",
    "thermograph",
    "count",
    "distances",
    "to",
    "column",
    "map",
    "metric",
    "time_limit",
    "dominated",
    "share",
    "no_values",
    "max_nodes",
];

/// Which of those flags were typed, as against having their defaults. It adds no flag of its own.
pub struct Typed(Vec<&'static str>);

impl Typed {
    pub fn has(&self, flag: &str) -> bool {
        self.0.contains(&flag)
    }

    /// Says of each that was typed and is not `heeded` that it has no effect on this `picture`.
    pub fn remark_unless(&self, heeded: &[&str], picture: &str) {
        for flag in self.0.iter().filter(|flag| !heeded.contains(flag)) {
            let flag = flag.replace('_', "-");
            say(format_args!("note: --{flag} has no effect on {picture}"));
        }
    }
}

impl FromArgMatches for Typed {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Typed, Error> {
        let is_typed = |flag: &&str| matches.value_source(flag) == Some(ValueSource::CommandLine);
        Ok(Typed(OCCASIONAL.into_iter().filter(is_typed).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        *self = Typed::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Args for Typed {
    fn augment_args(command: Command) -> Command {
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        command
    }
}
