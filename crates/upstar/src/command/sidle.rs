//! `upstar sidle`.

use clap::{Args, ValueEnum};
use upstar_study::{self as study, Bounds, Sidling};

use super::Finished;
use super::flags::StudyFlags;
use super::negative::unmarked;
use super::report::Failure;
use crate::{Loopy, Metric, Undefined};

#[derive(Args)]
pub struct Arguments {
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
    pub flags: StudyFlags,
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

pub fn run(arguments: &Arguments) -> Finished {
    let flags = &arguments.flags;
    let (game, starts) = match flags.effort().step(|| read(arguments)) {
        Ok(games) => games,
        Err(failure) => return failure.print(flags.format, ()),
    };
    let mut all_good = true;
    let mut sidlings = Vec::new();
    for start in &starts {
        all_good &= flags.format.report(|| {
            sidlings.push(sidle(arguments, &game, start)?);
            Ok(())
        })?;
    }
    if !sidlings.is_empty() {
        flags.format.print_tables(&sidlings)?;
    }
    Ok(all_good)
}

/// The game, and the games to start from.
fn read(arguments: &Arguments) -> Result<(Loopy, Vec<Loopy>), Failure> {
    let mut session = arguments.flags.common.session();
    let game = session
        .loopy(&arguments.game)
        .map_err(Failure::in_argument("GAME"))?;
    game.form().ok_or(Undefined::NoGraph)?;
    let starts = match &arguments.from {
        Some(start) => vec![
            session
                .loopy(start)
                .map_err(Failure::in_argument("--from"))?,
        ],
        None => vec![Loopy::on(), -&Loopy::on()],
    };
    Ok((game, starts))
}

/// Prints one sequence, a term at a time.
fn sidle(arguments: &Arguments, game: &Loopy, start: &Loopy) -> Result<Sidling, Failure> {
    let format = arguments.flags.format;
    let metric = Metric::from(arguments.metric);
    let reading = Bounds::reading(metric.into(), true);
    format.print_if_text(format_args!(
        "From {start}, with each term's distance to the game ({reading}):"
    ))?;
    let mut next = 1;
    let print = |term: &_| {
        next += 1;
        format.print(term).map_err(Failure::from)
    };
    let sidling = study::sidle(
        game,
        start,
        arguments.count,
        metric,
        &arguments.flags.effort(),
        print,
    );
    let sidling = sidling.map_err(|failure| failure.within(format_args!("term {next}")))?;
    format.print(&sidling)?;
    Ok(sidling)
}
