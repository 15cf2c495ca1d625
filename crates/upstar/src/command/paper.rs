//! `upstar paper`.

use upstar_study::{self as study, Paper};

use super::Finished;
use super::flags::StudyFlags;
use super::report::Failure;

pub fn run(flags: &StudyFlags) -> Finished {
    let format = flags.format;
    let mut all_judged = true;
    let finished = format.report(|| {
        study::paper(&flags.effort(), |claim| -> Result<(), Failure> {
            match claim {
                Ok(claim) => format.print(claim)?,
                Err(unjudged) => {
                    let failure = Failure::from(unjudged.error.clone()).within(unjudged.claim);
                    all_judged = failure.print(format, ())?;
                }
            }
            Ok(())
        })?;
        Ok(format.print_if_text(format_args!("\n{}", Paper::CAVEAT))?)
    })?;
    Ok(finished && all_judged)
}
