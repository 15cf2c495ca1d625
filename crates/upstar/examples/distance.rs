//! The distance between two games, with the edits that show it: `cargo run --example distance`.

use upstar::study::{self, Effort, Witness};
use upstar::{Measure, Session};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut session = Session::default();
    let g = session.subject("1/8")?;
    let h = session.subject("1/16")?;

    let measurement = study::distance(&g, &h, Measure::Wd, true, &Effort::default())?;
    println!("{}", measurement.bounds);
    if let Some(Witness::Edits(list)) = &measurement.witness {
        for edit in &list.edits {
            println!("{edit}");
        }
    }
    Ok(())
}
