//! `upstar explain`.

use clap::Args;

use super::Finished;
use super::flags::QuestionFlags;
use super::negative::unmarked;
use super::report::Failure;

#[derive(Args)]
pub struct Arguments {
    /// A game or a position. Its braces and sums are taken as typed
    #[arg(value_name = "EXPR", value_parser = unmarked)]
    pub game: String,
    #[command(flatten)]
    pub flags: QuestionFlags,
}

pub fn run(Arguments { game, flags }: &Arguments) -> Finished {
    flags.answer(|| {
        flags
            .common
            .session()
            .explain(game)
            .map_err(Failure::in_argument(""))
    })
}
