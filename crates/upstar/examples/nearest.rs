//! The games born by day 3 that are nearest a position: `cargo run --example nearest`.

use upstar::rulesets::{Argument, Family};
use upstar::study::{self, Effort, Wanted};
use upstar::{Game, Measure, Subject};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let family = Family::named("Domineering").ok_or("there is no such ruleset")?;
    let position = family
        .with(Vec::new())?
        .position(&[Argument::Text("....|....".into())])?;
    let value = position.value()?.as_short().ok_or("the value is loopy")?;
    println!("{position} = {value}");

    let games = Game::born_by(3).ok_or("there are too many games")?;
    let subjects: Vec<Subject> = games.iter().copied().map(Subject::from).collect();
    let wanted = Wanted::new(Some(3), None);
    let nearest = study::nearest(
        &value.into(),
        &subjects,
        &wanted,
        Measure::Wd,
        &Effort::default(),
        || {},
    )?;
    for neighbour in &nearest.neighbours {
        println!(
            "{} is at {}",
            games[neighbour.place],
            neighbour.distance.brief()
        );
    }
    Ok(())
}
