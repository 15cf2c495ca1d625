//! Generalised thermographs (Berlekamp, "The economist's view of combinatorial games", 1996).
//!
//! They are drawn from t = 0 up. Where the two walls lie together they are a mast, which may bend.

use upstar_values::{KoThermograph, Player, RBig, Style};

use super::axes::{Axis, HEIGHT, Tick, WIDTH};
use super::thermograph::AXES;
use crate::picture::{BLACK, Label, Pen, Picture, Point};

/// The most regions that are drawn side by side.
const MOST_REGIONS: usize = 4;

fn label(number: &RBig) -> Label {
    let text = number.to_string();
    let size = text.trim_start_matches('-');
    let (numerator, denominator) = size.split_once('/').unwrap_or((size, "1"));
    let latex = Style::Latex.fraction(text.starts_with('-'), numerator, denominator);
    Label::formula(text.replace('-', "−"), latex)
}

fn region(graph: &KoThermograph, caption: &str) -> Picture {
    let mut corners: Vec<&(RBig, RBig)> = graph.walls.iter().flatten().collect();
    corners.sort_by(|a, b| a.0.cmp(&b.0));
    let values = || corners.iter().map(|(_, value)| value);
    let leftmost = values().max().unwrap_or(&graph.count);
    let rightmost = values().min().unwrap_or(&graph.count);
    let middle = (leftmost + rightmost) / RBig::from(2);
    let share = |part: &RBig, whole: &RBig| {
        if whole.is_zero() {
            0.0
        } else {
            (part / whole).to_f64_fast()
        }
    };
    let x = |value: &RBig| WIDTH * (0.5 + 0.8 * share(&(&middle - value), &(leftmost - rightmost)));
    let y = |t: &RBig| -0.7 * HEIGHT * share(t, &graph.temperature);

    let mut picture = Picture::default();
    let value_ticks = [&graph.count].into_iter().chain(values());
    let value_tick = |value: &RBig| Tick {
        at: x(value),
        label: label(value),
    };
    picture.ticks(Axis::Horizontal, value_ticks.map(value_tick));
    let level_tick = |(t, _): &&(RBig, RBig)| Tick {
        at: y(t),
        label: label(t),
    };
    picture.ticks(Axis::Vertical, corners.iter().rev().map(level_tick));
    picture.axes();

    // Right's wall is dashed and comes last, so both show where they lie together.
    let summit = [x(&graph.count), y(&graph.temperature)];
    for player in Player::BOTH {
        let corners = graph.walls[player].iter();
        let mut wall: Vec<Point> = corners.map(|(t, value)| [x(value), y(t)]).collect();
        wall.push(summit);
        picture.line(&wall, Pen::of(player, 1.8));
        picture.role(["left wall", "right wall"][player]);
    }
    picture.arrow(summit, [summit[0], -HEIGHT], Pen::new(BLACK, 1.8));
    picture.role("mast");
    picture.text([0.0, -HEIGHT - 9.0], 0.5, Label::formula("t", "t"), BLACK);
    picture.role("axis name");
    picture
        .finished("")
        .captioned(caption)
        .explained(AXES)
        .explained(
            "Left's wall is blue and solid, and Right's is red and dashed. Where they lie together \
             they are the mast, which is black above the temperature.",
        )
}

impl Picture {
    /// The generalised thermographs of the first few hot `regions`, or else of the first one.
    pub fn of_kos(regions: &[KoThermograph], komaster: Option<Player>) -> Picture {
        let caption = match komaster {
            Some(player) => format!("{player} as komaster"),
            None => "no komaster".to_owned(),
        };
        let hot = regions.iter().filter(|graph| !graph.temperature.is_zero());
        let hot_count = hot.count();
        let shown = regions.iter().take(hot_count.clamp(1, MOST_REGIONS));
        let heading = match shown.len() {
            0 => "no region left to play in".to_owned(),
            1 => format!("a thermograph with {caption}"),
            count => format!("the thermographs of {count} regions, with {caption}"),
        };
        let mut pictures: Vec<Picture> = shown.map(|graph| region(graph, &caption)).collect();
        if pictures.is_empty() {
            pictures.push(Picture::default().captioned("There is no region left to play in."));
        }
        let row = Picture::row(pictures, &format!("a thermograph with {caption}")).headed(heading);
        match hot_count > MOST_REGIONS {
            true => row.remarked(&format!(
                "Only the first {MOST_REGIONS} of {hot_count} hot regions are drawn."
            )),
            false => row,
        }
    }
}
