//! The list of commands, and the reading of a command line.

use std::ffi::OsString;
use std::io::IsTerminal;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use super::eval::EvalFlags;
use super::flags::Common;
use super::negative::{GAME_MARK, is_named_game};
use super::{
    advise, approximate, census, check, distance, draw, eval, explain, heaps, help, limit, matrix,
    nearest, paper, search, serve, sidle,
};

/// Combinatorial game theory: canonical forms, and the distance between two games.
#[derive(Parser)]
#[command(
    name = "upstar",
    version,
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    before_help = "Examples:\n  \
            upstar distance 1/8 1/16\n  \
            upstar eval '{1|*} + ^'\n  \
            upstar    (opens a prompt)"
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    prompt: EvalFlags,
}

#[derive(Subcommand)]
pub enum Command {
    /// Evaluate expressions, or a statement a line from standard input
    #[command(
        before_help = "Example:\n  upstar eval 'G := {3|2||1}' 'G + G' 'G.Birthday'",
        after_help = "`upstar help NAME` describes a built-in or a ruleset, and \
            `upstar help --names` lists them."
    )]
    Eval(eval::Eval),
    /// Run a CGScript file, with the classes and scripts beside it
    #[command(before_help = "Example:\n  upstar run Table.cgs 6 --format json")]
    Run(eval::Run),
    #[command(skip)]
    Prompt(EvalFlags),
    /// Show how a game simplifies, and who wins it
    #[command(before_help = "Example:\n  upstar explain '{0,^|*}'")]
    Explain(explain::Arguments),
    /// Say where to play in a sum, by rules of thumb and by best play
    #[command(before_help = "Example:\n  upstar advise '{4|0}' '{10|1||0}' '+-1'")]
    Advise(advise::Arguments),
    /// Find the nim sequence and period of a heap game, or its misère quotient
    #[command(before_help = "Examples:\n  upstar heaps 0.16\n  upstar heaps Kayles --misere")]
    Heaps(heaps::Arguments),
    /// Search a ruleset for the positions nearest a game, equal to it, or hottest
    #[command(before_help = "Examples:\n  \
            upstar search Konane --size 2x4 --equal 1/2\n  \
            upstar search Domineering --size 4x4 --hottest")]
    Search(search::Arguments),
    /// Measure the distance between two games
    #[command(before_help = "Examples:\n  \
            upstar distance 1/8 1/16 --explain\n  \
            upstar distance 1/8 1/16 --at-most 0.2\n  \
            upstar distance --pairs games.csv --format json")]
    Distance(distance::Arguments),
    /// Measure all the pairs of a list of games
    #[command(before_help = "Examples:\n  \
            upstar matrix --born-by 2 -o day2.csv\n  \
            upstar matrix games.csv --metric wd-l1 -o games.npy")]
    Matrix(matrix::Arguments),
    /// Put the shards of a matrix together
    #[command(before_help = "Example:\n  upstar merge part-*.shard -o games.csv")]
    Merge(matrix::Merge),
    /// Find the games of a list that are nearest a game
    #[command(before_help = "Example:\n  upstar nearest 1/8 --born-by 3 -k 3")]
    Nearest(nearest::Arguments),
    /// Approach a loopy game's sides from above and from below
    #[command(before_help = "Example:\n  upstar sidle over --from 0")]
    Sidle(sidle::Arguments),
    /// Look for the loopy limit of a sequence of games
    #[command(before_help = "Examples:\n  \
            upstar limit --term '1/2^n'\n  \
            upstar limit --first '+-1' --next '{2*n+1|{g|-2*n}}'")]
    Limit(limit::Arguments),
    /// Look for short games that approach a loopy one
    #[command(before_help = "Example:\n  upstar approximate '{over|under}'")]
    Approximate(approximate::Arguments),
    /// Check a certificate, and say what it proves
    #[command(before_help = "Example:\n  \
            upstar limit --term 'Chi(n)' --certificate chi.json\n  \
            upstar check chi.json")]
    Check(check::Arguments),
    /// Recompute the claims of the paper "Mind the Gap", and prove those that can be
    #[command(before_help = "Example:\n  upstar paper --format json")]
    Paper(paper::Arguments),
    /// Count the small loopy graphs that short games approach
    #[command(before_help = "Example:\n  upstar census --vertices 2")]
    Census(census::Arguments),
    /// Draw a game, a position, a game tree, an alignment, a sequence or a collection
    #[command(before_help = "Examples:\n  \
            upstar draw 1/8 1/16 -o aligned.svg\n  \
            upstar draw 'Domineering(2,3)' --tree --depth 2 -o tree.pdf\n  \
            upstar draw '{7|3||-1}' --thermograph -o heat.tex\n  \
            upstar draw --born-by 2 --map -o day2.png")]
    Draw(draw::Arguments),
    /// Open an explorer in the browser
    #[command(before_help = "Example:\n  upstar serve --port 8314")]
    Serve(serve::Arguments),
    /// Answer one question of the explorer's
    #[command(hide = true)]
    Answer(serve::QuestionFlags),
    /// Describe a command, a built-in or a ruleset
    #[command(before_help = "Example:\n  upstar help Konane")]
    Help(help::Arguments),
    /// Print the script that completes this command in a shell
    #[command(before_help = "Example:\n  \
            upstar completions bash > ~/.local/share/bash-completion/completions/upstar")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl Command {
    pub fn common(&self) -> Option<&Common> {
        Some(match self {
            Command::Eval(arguments) => &arguments.flags.common,
            Command::Run(arguments) => &arguments.flags.common,
            Command::Explain(arguments) => &arguments.flags.common,
            Command::Advise(arguments) => &arguments.flags.common,
            Command::Heaps(arguments) => &arguments.flags.common,
            Command::Search(arguments) => &arguments.flags.common,
            Command::Matrix(arguments) => &arguments.flags.common,
            Command::Nearest(arguments) => &arguments.flags.common,
            Command::Sidle(arguments) => &arguments.flags.common,
            Command::Limit(arguments) => &arguments.flags.common,
            Command::Approximate(arguments) => &arguments.flags.common,
            Command::Census(arguments) => &arguments.flags.common,
            Command::Draw(arguments) => &arguments.flags.common,
            Command::Distance(arguments) => &arguments.common,
            Command::Prompt(flags) => &flags.common,
            Command::Paper(arguments) => &arguments.flags.common,
            Command::Merge(_)
            | Command::Check(_)
            | Command::Serve(_)
            | Command::Answer(_)
            | Command::Help(_)
            | Command::Completions { .. } => return None,
        })
    }
}

pub fn grammar() -> clap::Command {
    let mut grammar = Arguments::command();
    grammar.build();
    grammar
}

/// Reads the command line. The error is bad usage, or the help or the version that was asked for.
pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Command, clap::Error> {
    let mut grammar = Arguments::command();
    let mut words = Vec::<OsString>::new();
    let mut is_value = false;
    for word in arguments {
        let command = words.get(1).and_then(|name| grammar.find_subcommand(name));
        let text = word.to_str().unwrap_or_default();
        let flag = command
            .into_iter()
            .flat_map(|command| command.get_arguments())
            .find(|flag| {
                flag.get_long()
                    .is_some_and(|name| text.strip_prefix("--") == Some(name))
                    || flag.get_short().is_some_and(|name| {
                        text.starts_with(&format!("-{name}")) && !is_named_game(text)
                    })
            });
        let is_game =
            text.starts_with('-') && !text.starts_with("--") && !matches!(text, "-h" | "-");
        let marked = (is_game && flag.is_none() && !is_value && command.is_some())
            .then(|| format!("{GAME_MARK}{text}"));
        is_value = flag
            .is_some_and(|flag| flag.get_action().takes_values() && (text.len() == 2 || !is_game));
        words.push(marked.map_or(word, OsString::from));
    }
    let command = match Arguments::try_parse_from(words)? {
        Arguments {
            command: Some(command),
            ..
        } => command,
        Arguments { prompt, .. } if std::io::stdin().is_terminal() => Command::Prompt(prompt),
        Arguments { prompt, .. } => Command::Eval(eval::Eval {
            expressions: Vec::new(),
            flags: prompt,
        }),
    };
    if let Command::Distance(distance::Arguments {
        games, pairs: None, ..
    }) = &command
        && games.len() != 2
    {
        let message = format!(
            "expected two games or --pairs FILE, found {} game(s); put each game in quotes",
            games.len()
        );
        grammar.build();
        let usage = grammar
            .find_subcommand_mut("distance")
            .expect("it was just parsed");
        return Err(usage.error(ErrorKind::WrongNumberOfValues, message));
    }
    Ok(command)
}
