//! Laying out whole graphs.

use upstar::Picture;

use crate::{median, timed};

pub fn layout() {
    println!("| Game | Followers | Boxes drawn | Layout and SVG |\n|---|---|---|---|");
    let games = [
        "Sum(+-(k*k) for k in 1..7) + *",
        "Sum({3*k|k||0|-2*k-1} for k in 1..5)",
        "1/2^498",
    ];
    for input in games {
        let game = upstar::parse(input).expect("it is a game");
        let draw = || Picture::of_game(game, Some(usize::MAX)).to_svg();
        let (boxes, seconds) = (
            draw().matches("stroke-width=\"0.7\"").count(),
            median((0..5).map(|_| timed(draw).1).collect()),
        );
        println!(
            "| `{}` | {} | {boxes} | {:.0} ms |",
            input.replace('|', "\\|"),
            game.followers().len(),
            1e3 * seconds
        );
    }
}
