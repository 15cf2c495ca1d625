//! `upstar approximate`.

use std::path::PathBuf;

use clap::Args;
use upstar_study::{self as study, Approximation, Certificate};

use super::flags::StudyFlags;
use super::negative::unmarked;
use super::report::Failure;
use super::{Finished, say};

#[derive(Args)]
pub struct Arguments {
    /// A loopy game
    #[arg(value_parser = unmarked)]
    pub game: String,
    /// How many terms to look for
    #[arg(long, value_name = "N", default_value_t = 16)]
    #[arg(value_parser = clap::value_parser!(u16).range(4..))]
    pub count: u16,
    /// How far to search for a proof
    #[arg(long, value_name = "N", default_value_t = Approximation::USUAL_TRIES)]
    pub tries: usize,
    /// Write a certificate of what is proved, for `upstar check`
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
    #[command(flatten)]
    pub flags: StudyFlags,
}

pub fn run(arguments: &Arguments) -> Finished {
    let flags = &arguments.flags;
    let effort = flags.effort();
    let mut answers = Vec::new();
    let is_good = flags.format.report(|| {
        let game = effort.step(|| {
            flags
                .common
                .session()
                .loopy(&arguments.game)
                .map_err(Failure::in_argument("GAME"))
        })?;
        let print = |found: &_| flags.format.print(found).map_err(Failure::from);
        let count = usize::from(arguments.count);
        answers = study::approximate(&game, count, arguments.tries, &effort, print)?;
        Ok(flags.format.print_tables(&answers)?)
    })?;
    let Some(path) = arguments.certificate.as_ref().filter(|_| is_good) else {
        return Ok(is_good);
    };
    let proofs = answers
        .iter()
        .filter_map(|found| found.certificate.as_ref());
    let Some(certificate) = Certificate::joined(proofs) else {
        say(format_args!(
            "error: nothing is proved, so {} was not written; a larger --tries may find a proof",
            path.display()
        ));
        return Ok(false);
    };
    certificate.save(path)?;
    Ok(true)
}
