//! `upstar advise`.

use clap::Args;
use upstar_study as study;

use super::Finished;
use super::flags::QuestionFlags;
use super::negative::unmarked;
use super::report::Failure;

#[derive(Args)]
pub struct Arguments {
    /// Each component of the sum
    #[arg(required = true, value_name = "GAME", value_parser = unmarked)]
    pub components: Vec<String>,
    #[command(flatten)]
    pub flags: QuestionFlags,
}

pub fn run(Arguments { components, flags }: &Arguments) -> Finished {
    flags.answer(|| {
        let mut session = flags.common.session();
        let mut games = Vec::new();
        for (place, input) in (1..).zip(components) {
            let name = format!("component {place}");
            games.push(session.game(input).map_err(Failure::in_argument(&name))?);
        }
        Ok(study::advise(&games))
    })
}
