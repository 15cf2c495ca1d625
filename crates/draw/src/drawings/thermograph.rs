//! Thermographs (*Winning Ways*, chapter 6).
//!
//! At height t the two walls are the Left and the Right stop of the game cooled by t. They meet at
//! its temperature, and go on from there as a mast at its mean.

use upstar_values::{Dyadic, Player, Thermograph};

use super::axes::{Axis, HEIGHT, Tick, WIDTH};
use super::labels::number_label;
use crate::picture::{BLACK, GREY, Label, Pen, Picture, Point};

/// Where the mean is longer than this, values are written as steps from it, or they would crowd
/// each other out.
const MEAN_BITS: usize = 20;
/// A longer mean is not written even in the caption.
const CAPTION_BITS: usize = 128;

pub(super) const AXES: &str = "The temperature t goes up, and values fall from left to right.";
const WALLS: &str = "Left's wall is blue and solid, and Right's is red and dashed. They meet at \
    the temperature, and the black mast stands at the mean.";

/// The ratio of two numbers. Both are scaled down first, since either may be too large for a float.
fn ratio(part: &Dyadic, whole: &Dyadic) -> f64 {
    let bits = whole.numerator_bits() - whole.exponent();
    part.halved(bits).to_f64() / whole.halved(bits).to_f64()
}

/// A value as a step from the mean, such as `m+1/2`.
fn relative_label(value: &Dyadic, mean: &Dyadic) -> Label {
    let from_mean = |step: String| match step.as_str() {
        "0" => "m".to_owned(),
        _ if value < mean && step != "…" => format!("m{step}"),
        _ => format!("m+{step}"),
    };
    let step = number_label(&(value - mean));
    Label {
        scale: 1.0,
        text: from_mean(step.text),
        latex: step.latex.map(from_mean),
    }
}

impl Picture {
    /// A thermograph. Temperature goes up, and values fall from left to right, as is the custom.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
    /// use upstar::{Game, Picture};
    ///
    /// let hot = Game::new([Game::integer(3)], [Game::integer(1)]);
    /// let picture = Picture::of_thermograph(&hot.thermograph());
    /// assert_eq!(picture.title(), "a thermograph with mean 2 and temperature 1");
    /// ```
    pub fn of_thermograph(graph: &Thermograph) -> Picture {
        let mean = graph.mean();
        let temperature = graph.temperature();
        let walls = Player::each(|player| graph.wall(player).corners());
        // The walls start at a temperature of -1, where they are furthest apart.
        let foot = Dyadic::from(-1);
        let [leftmost, rightmost] = walls.map(|corners| &corners[0].1);
        let height = &(temperature - &foot) + &Dyadic::ONE;
        let width = &(leftmost - rightmost) + &Dyadic::ONE;
        let x = |value: &Dyadic| {
            let from_edge = &(leftmost - value) + &Dyadic::new(1, 1);
            WIDTH * (0.05 + 0.9 * ratio(&from_edge, &width))
        };
        let y = |t: &Dyadic| -0.9 * HEIGHT * ratio(&(t - &foot), &height);

        let zero = Dyadic::ZERO;
        let [left_stop, right_stop] = Player::each(|player| graph.wall(player).at(&zero));
        let mut values = vec![mean, &left_stop, &right_stop];
        let mut temperatures = vec![temperature, &zero];
        for (t, value) in walls.iter().flat_map(|corners| corners.iter().rev()) {
            values.push(value);
            temperatures.push(t);
        }
        let is_mean_long = mean.numerator_bits() > MEAN_BITS;
        let value_tick = |value: &Dyadic| Tick {
            at: x(value),
            label: if is_mean_long {
                relative_label(value, mean)
            } else {
                number_label(value)
            },
        };
        let temperature_tick = |t: &Dyadic| Tick {
            at: y(t),
            label: number_label(t),
        };
        let mut picture = Picture::default();
        picture.ticks(Axis::Horizontal, values.into_iter().map(value_tick));
        picture.ticks(
            Axis::Vertical,
            temperatures.into_iter().map(temperature_tick),
        );
        picture.axes();
        picture.line(&[[0.0, y(&zero)], [WIDTH, y(&zero)]], Pen::new(GREY, 0.7));
        picture.role("zero level");

        let summit = [x(mean), y(temperature)];
        for player in Player::BOTH {
            let mut wall: Vec<Point> = walls[player]
                .iter()
                .map(|(t, value)| [x(value), y(t)])
                .collect();
            wall.push(summit);
            picture.line(&wall, Pen::of(player, 1.8));
            picture.role(["left wall", "right wall"][player]);
        }
        picture.arrow(summit, [summit[0], -HEIGHT], Pen::new(BLACK, 1.8));
        picture.role("mast");
        picture.text([0.0, -HEIGHT - 9.0], 0.5, Label::formula("t", "t"), BLACK);
        picture.role("axis name");

        let title = format!(
            "a thermograph with mean {} and temperature {}",
            number_label(mean).text,
            number_label(temperature).text
        );
        let picture = picture
            .finished(title)
            .explained(AXES)
            .explained(WALLS)
            .explained("The grey line is at temperature 0, where the walls are at the stops.");
        if !is_mean_long {
            picture
        } else if mean.numerator_bits() + mean.exponent() <= CAPTION_BITS {
            picture
                .captioned(format!("m = {mean}"))
                .explained("m is the mean.")
        } else {
            picture.remarked("m is the mean.")
        }
    }

    /// The thermograph of a game's onside for Left, or of its offside for Right, which says so.
    pub fn of_side_thermograph(graph: &Thermograph, side: Player) -> Picture {
        let side = ["the onside", "the offside"][side];
        let picture = Picture::of_thermograph(graph);
        let heading = format!("{side}: {}", picture.title);
        picture.captioned(side).headed(heading)
    }
}
