//! `upstar approximate`.

use clap::Args;
use upstar_study as study;

use super::Finished;
use super::flags::StudyFlags;
use super::negative::unmarked;
use super::report::Failure;

#[derive(Args)]
pub struct Arguments {
    /// A loopy game
    #[arg(value_parser = unmarked)]
    pub game: String,
    /// How many terms to look for
    #[arg(long, value_name = "N", default_value_t = 16)]
    #[arg(value_parser = clap::value_parser!(u16).range(4..))]
    pub count: u16,
    #[command(flatten)]
    pub flags: StudyFlags,
}

pub fn run(Arguments { game, count, flags }: &Arguments) -> Finished {
    let effort = flags.effort();
    flags.format.report(|| {
        let game = effort.step(|| {
            flags
                .common
                .session()
                .loopy(game)
                .map_err(Failure::in_argument("GAME"))
        })?;
        let print = |found: &_| flags.format.print(found).map_err(Failure::from);
        study::approximate(&game, usize::from(*count), &effort, print)?;
        Ok(())
    })
}
