//! `upstar paper`.

use std::path::PathBuf;

use clap::Args;
use upstar_study::{self as study, Paper};

use super::Finished;
use super::flags::StudyFlags;
use super::report::Failure;

#[derive(Args)]
pub struct Arguments {
    /// Write the certificates of all the verdicts that are proved, for `upstar check`
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
    #[command(flatten)]
    pub flags: StudyFlags,
}

pub fn run(Arguments { certificate, flags }: &Arguments) -> Finished {
    let format = flags.format;
    let mut all_judged = true;
    let finished = format.report(|| {
        let paper = study::paper(&flags.effort(), |claim| -> Result<(), Failure> {
            match claim {
                Ok(claim) => format.print(claim)?,
                Err(unjudged) => {
                    let failure = Failure::from(unjudged.error.clone()).within(unjudged.claim);
                    all_judged = failure.print(format, ())?;
                }
            }
            Ok(())
        })?;
        format.print_if_text(format_args!("\n{}", Paper::CAVEAT))?;
        format.print_tables(&paper)?;
        match (certificate, paper.certificate()) {
            (Some(path), Some(proofs)) => Ok(proofs.save(path)?),
            (Some(_), None) => Err(Failure::new(
                "nothing is proved, so there is no certificate",
            )),
            (None, _) => Ok(()),
        }
    })?;
    Ok(finished && all_judged)
}
