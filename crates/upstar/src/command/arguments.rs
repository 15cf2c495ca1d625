//! The commands, and the arguments that each has of its own.

use std::convert::Infallible;
use std::ffi::OsString;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Duration;

use crate::{Measure, Metric};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand, ValueEnum};

use crate::command::flags::{Asking, Common, ReportFormat, Study, measure_names, seconds};
use crate::command::{draw, matrix, nearest, search, serve};

/// Put before a game that starts with a minus sign, so that it is not taken for a flag.
/// No real argument can hold this character.
const GAME_MARK: char = '\0';

/// Combinatorial game theory: canonical forms, and the distance between two games.
#[derive(Parser)]
#[command(
    name = "upstar",
    version,
    args_conflicts_with_subcommands = true,
    disable_help_subcommand = true,
    before_help = "Examples:\n  upstar distance 1/8 1/16\n  upstar eval '{1|*} + ^'\n  upstar    (opens a prompt)"
)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    prompt: Evaluating,
}

#[derive(Subcommand)]
pub enum Command {
    /// Evaluate expressions, or a statement a line from standard input
    #[command(
        before_help = "Example:\n  upstar eval 'G := {3|2||1}' 'G + G' 'G.Birthday'",
        after_help = "`upstar help NAME` describes a built-in or a ruleset, and `upstar help --names` lists them."
    )]
    Eval(Eval),
    /// Run a CGScript file, with the classes and scripts beside it
    #[command(before_help = "Example:\n  upstar run Table.cgs 6 --format json")]
    Run(Run),
    #[command(skip)]
    Prompt(Evaluating),
    /// Show how a game simplifies, and who wins it
    #[command(before_help = "Example:\n  upstar explain '{0,^|*}'")]
    Explain(Explain),
    /// Say where to play in a sum, by rules of thumb and by best play
    #[command(before_help = "Example:\n  upstar advise '{4|0}' '{10|1||0}' '+-1'")]
    Advise(Advise),
    /// Find the nim sequence and period of a heap game, or its misère quotient
    #[command(before_help = "Examples:\n  upstar heaps 0.16\n  upstar heaps Kayles --misere")]
    Heaps(Heaps),
    /// Search a ruleset for the positions nearest a game, equal to it, or hottest
    #[command(
        before_help = "Examples:\n  upstar search Konane --size 2x4 --equal 1/2\n  upstar search Domineering --size 4x4 --hottest"
    )]
    Search(search::Arguments),
    /// Measure the distance between two games
    #[command(
        before_help = "Examples:\n  upstar distance 1/8 1/16 --explain\n  upstar distance --pairs games.csv --format json"
    )]
    Distance(Distance),
    /// Measure all the pairs of a list of games
    #[command(
        before_help = "Examples:\n  upstar matrix --born-by 2 -o day2.csv\n  upstar matrix games.csv --metric wd-l1 -o games.npy"
    )]
    Matrix(matrix::Arguments),
    /// Put the shards of a matrix together
    #[command(before_help = "Example:\n  upstar merge part-*.shard -o games.csv")]
    Merge(matrix::Merge),
    /// Find the games of a list that are nearest a game
    #[command(before_help = "Example:\n  upstar nearest 1/8 --born-by 3 -k 3")]
    Nearest(nearest::Arguments),
    /// Approach a loopy game's sides from above and from below
    #[command(before_help = "Example:\n  upstar sidle over --from 0")]
    Sidle(Sidle),
    /// Look for the loopy limit of a sequence of games
    #[command(
        before_help = "Examples:\n  upstar limit --term '1/2^n'\n  upstar limit --first '+-1' --next '{2*n+1|{g|-2*n}}'"
    )]
    Limit(Limit),
    /// Look for short games that approach a loopy one
    #[command(before_help = "Example:\n  upstar approximate '{over|under}'")]
    Approximate(Approximate),
    /// Recompute the claims of the paper "Mind the Gap"
    #[command(before_help = "Example:\n  upstar paper --format json")]
    Paper(Study),
    /// Count the small loopy graphs that short games approach
    #[command(before_help = "Example:\n  upstar census --vertices 2")]
    Census(Census),
    /// Draw a game, a position, an alignment, a sequence or a collection
    #[command(
        before_help = "Examples:\n  upstar draw 1/8 1/16 -o aligned.svg\n  upstar draw '{7|3||-1}' --thermograph -o heat.tex\n  upstar draw --born-by 2 --map -o day2.png"
    )]
    Draw(draw::Arguments),
    /// Open an explorer in the browser
    #[command(before_help = "Example:\n  upstar serve --port 8314")]
    Serve(serve::Arguments),
    /// Answer one question of the explorer's
    #[command(hide = true)]
    Answer(serve::Limits),
    /// Describe a command, a built-in or a ruleset
    #[command(before_help = "Example:\n  upstar help Konane")]
    Help(Help),
    /// Print the script that completes this command in a shell
    #[command(
        before_help = "Example:\n  upstar completions bash > ~/.local/share/bash-completion/completions/upstar"
    )]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Eval {
    /// Expressions, which share their variables
    #[arg(value_name = "EXPR", value_parser = unmarked)]
    pub expressions: Vec<String>,
    #[command(flatten)]
    pub flags: Evaluating,
}

#[derive(Args)]
pub struct Run {
    /// The script
    pub file: PathBuf,
    /// Strings, which the script gets as the list `Arguments`
    #[arg(value_name = "ARG", value_parser = unmarked)]
    pub arguments: Vec<String>,
    #[command(flatten)]
    pub flags: Evaluating,
}

#[derive(Args)]
pub struct Explain {
    /// A game or a position. Its braces and sums are taken as typed
    #[arg(value_name = "EXPR", value_parser = unmarked)]
    pub game: String,
    #[command(flatten)]
    pub asking: Asking,
}

#[derive(Args)]
pub struct Advise {
    /// Each component of the sum
    #[arg(required = true, value_name = "GAME", value_parser = unmarked)]
    pub components: Vec<String>,
    #[command(flatten)]
    pub asking: Asking,
}

#[derive(Args)]
#[command(mut_arg("time_limit", |flag| flag.help("After this long, report how far it got; `inf` for no limit [default: 10]")))]
pub struct Heaps {
    /// A code such as 0.137, or a ruleset such as 'Subtraction([2,5,7])'
    pub rules: String,
    /// The largest heap to compute [default: 1048576, or any with --misere]
    #[arg(long, value_name = "N")]
    pub to: Option<u64>,
    /// How many values to print
    #[arg(long, value_name = "N", default_value_t = 40)]
    pub values: u64,
    /// Find the misère quotient
    #[arg(long)]
    pub misere: bool,
    #[command(flatten)]
    pub asking: Asking,
}

#[derive(Args)]
pub struct Help {
    /// A command, a built-in or a ruleset
    pub name: Option<String>,
    /// List the built-ins and the rulesets
    #[arg(long, conflicts_with = "name")]
    pub names: bool,
    /// Print the whole reference, as Markdown
    #[arg(long, conflicts_with_all = ["name", "names"])]
    pub reference: bool,
}

/// The flags of `eval`, `run` and the prompt.
#[derive(Args)]
pub struct Evaluating {
    /// How to print values
    #[arg(long, value_enum, default_value_t = ValueFormat::Text)]
    pub format: ValueFormat,
    /// Give up on an expression after this long [default: no limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub time_limit: Option<Duration>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Distance {
    /// The two games, G and H, as any expressions
    #[arg(value_name = "GAME", value_parser = unmarked, conflicts_with = "pairs")]
    pub games: Vec<String>,
    /// Measure each row of a table with columns g and h; `-` is standard input
    #[arg(long, value_name = "FILE")]
    pub pairs: Option<PathBuf>,
    /// Which distance to measure
    #[arg(long, value_name = "NAME", default_value = "wd", ignore_case = true, value_parser = measures())]
    pub metric: &'static [Measure],
    /// Show the witness: for wd, the alignment and each edit with its cost
    #[arg(long)]
    pub explain: bool,
    /// How to print results
    #[arg(long, value_enum, default_value_t = ReportFormat::Text)]
    pub format: ReportFormat,
    /// After this long on a pair, give proved bounds; `inf` for no limit
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "10")]
    pub time_limit: Duration,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Sidle {
    /// A loopy game, whose graph is taken as typed
    #[arg(value_parser = unmarked)]
    pub game: String,
    /// Start from this game, and not from on and from off
    #[arg(long, value_name = "GAME", allow_hyphen_values = true)]
    pub from: Option<String>,
    /// The most terms to show
    #[arg(long, value_name = "N", default_value_t = 8)]
    pub count: usize,
    /// What an alignment costs
    #[arg(long, value_enum, default_value_t = AlignmentCost::Wd)]
    pub metric: AlignmentCost,
    #[command(flatten)]
    pub study: Study,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("sequence").required(true).args(["term", "first", "terms"]))]
pub struct Limit {
    /// Term n, for n = 1, 2, ...
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    pub term: Option<String>,
    /// Term 1 of a recurrence
    #[arg(
        long,
        value_name = "EXPR",
        allow_hyphen_values = true,
        requires = "next"
    )]
    pub first: Option<String>,
    /// Term n + 1, from n and from g, which is term n
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true, requires = "first", conflicts_with_all = ["term", "terms"])]
    pub next: Option<String>,
    /// A list or a table of the terms, in order; `-` is standard input
    #[arg(long, value_name = "FILE")]
    pub terms: Option<PathBuf>,
    /// The heading of the file's column of terms [default: game or term]
    #[arg(long, value_name = "NAME", conflicts_with_all = ["term", "first"])]
    pub column: Option<String>,
    /// Also measure each term against this game
    #[arg(long, value_name = "GAME", allow_hyphen_values = true)]
    pub to: Option<String>,
    /// Also measure each term against term n of this second sequence
    #[arg(long, value_name = "EXPR", allow_hyphen_values = true)]
    pub with: Option<String>,
    /// How many terms [default: 12, or all of a file]
    #[arg(long, value_name = "N")]
    pub count: Option<usize>,
    #[command(flatten)]
    pub study: Study,
}

#[derive(Args)]
pub struct Approximate {
    /// A loopy game
    #[arg(value_parser = unmarked)]
    pub game: String,
    /// How many terms to look for
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u16).range(4..))]
    pub count: u16,
    #[command(flatten)]
    pub study: Study,
}

#[derive(Args)]
pub struct Census {
    /// The most vertices that reach a cycle
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u8).range(1..=4))]
    pub vertices: u8,
    /// Draw this many graphs of each size that has more
    #[arg(long, value_name = "N", default_value_t = 100_000)]
    pub sample: u64,
    #[command(flatten)]
    pub study: Study,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum AlignmentCost {
    /// Each edge that is removed or added costs its weight in its own game
    Wd,
    /// Each kept edge also costs its change of weight; this is a metric
    WdL1,
}

impl From<AlignmentCost> for Metric {
    fn from(cost: AlignmentCost) -> Metric {
        match cost {
            AlignmentCost::Wd => Metric::Wd,
            AlignmentCost::WdL1 => Metric::WdL1,
        }
    }
}

fn measures() -> impl TypedValueParser<Value = &'static [Measure]> {
    let names = measure_names().chain([PossibleValue::new("all").help("a table of them all")]);
    PossibleValuesParser::new(names).map(|name| {
        let named = Measure::ALL
            .iter()
            .find(|&&measure| Some(measure) == Measure::named(&name));
        named.map_or(Measure::ALL, std::slice::from_ref)
    })
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ValueFormat {
    /// As CGSuite prints
    Text,
    /// Only braces, commas, single bars, numbers and nimbers
    Explicit,
    /// With arrows and other symbols
    Unicode,
    /// For LaTeX's math mode
    Latex,
    /// One object for each input
    Json,
    /// Each follower named once; it has no length limit and reads back
    Listing,
}

impl Command {
    pub fn common(&self) -> Option<&Common> {
        Some(match self {
            Command::Matrix(matrix::Arguments { gauging, .. })
            | Command::Nearest(nearest::Arguments { gauging, .. }) => &gauging.common,
            Command::Merge(_)
            | Command::Serve(_)
            | Command::Answer(_)
            | Command::Help(_)
            | Command::Completions { .. } => return None,
            Command::Draw(draw) => &draw.gauging.common,
            Command::Search(search) => &search.gauging.common,
            Command::Eval(Eval { flags, .. })
            | Command::Run(Run { flags, .. })
            | Command::Prompt(flags) => &flags.common,
            Command::Explain(Explain { asking, .. })
            | Command::Advise(Advise { asking, .. })
            | Command::Heaps(Heaps { asking, .. }) => &asking.common,
            Command::Distance(distance) => &distance.common,
            Command::Sidle(Sidle { study, .. }) | Command::Limit(Limit { study, .. }) => {
                &study.common
            }
            Command::Approximate(Approximate { study, .. })
            | Command::Census(Census { study, .. }) => &study.common,
            Command::Paper(study) => &study.common,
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
        Arguments { prompt, .. } => Command::Eval(Eval {
            expressions: Vec::new(),
            flags: prompt,
        }),
    };
    if let Command::Distance(Distance {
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

/// Whether what looks like `-o` with its value is a game.
fn is_named_game(word: &str) -> bool {
    ["-on", "-off", "-over"]
        .iter()
        .any(|game| word.starts_with(game))
}

pub fn unmarked(word: &str) -> Result<String, Infallible> {
    Ok(word.trim_start_matches(GAME_MARK).to_owned())
}
