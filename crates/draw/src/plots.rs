//! Thermographs, and the distances along a sequence.

use upstar_distance::Fraction;
use upstar_values::{Dyadic, Player, Thermograph};

use crate::Picture;
use crate::graphs::label;
use crate::picture::{BLACK, FONT_SIZE, GREY, Label, PALE, Pen, Point, WHITE};

const SIZE: Point = [240.0, 170.0];
const MEAN_BITS: usize = 20;
const CAPTION_BITS: usize = 128;
const AXIS: Pen = Pen::new(BLACK, 0.7);
const GUIDE: Pen = Pen::new(PALE, 0.5);

impl Picture {
    /// Marks the left side (`axis` 1) or the foot (0) of the plot at each of `ticks` that has room, the earlier ones first.
    fn ticks(&mut self, axis: usize, ticks: impl IntoIterator<Item = (f64, Label)>) {
        let mut taken = Vec::<(f64, f64)>::new();
        for (at, label) in ticks {
            let reach = if axis == 0 {
                label.width() + 6.0
            } else {
                FONT_SIZE + 2.0
            } / 2.0;
            if taken
                .iter()
                .all(|&(other, theirs)| (at - other).abs() >= reach + theirs)
            {
                taken.push((at, reach));
                self.line(
                    &if axis == 0 {
                        [[at, 3.0], [at, -SIZE[1]]]
                    } else {
                        [[-3.0, at], [SIZE[0], at]]
                    },
                    GUIDE,
                );
                if axis == 0 {
                    self.text([at, 11.0], 0.5, label, BLACK)
                } else {
                    self.text([-6.0, at], 1.0, label, BLACK)
                }
            }
        }
    }

    fn axes(&mut self) {
        self.line(&[[0.0, -SIZE[1]], [0.0, 0.0], [SIZE[0], 0.0]], AXIS);
    }

    /// Temperature goes up, and values fall from left to right, as is the custom.
    pub fn of_thermograph(graph: &Thermograph) -> Picture {
        let (foot, mean, walls) = (
            Dyadic::from(-1),
            graph.mean(),
            Player::each(|player| graph.wall(player).corners()),
        );
        let (height, width) = (
            &(graph.temperature() - &foot) + &Dyadic::ONE,
            &(&walls[0][0].1 - &walls[1][0].1) + &Dyadic::ONE,
        );
        // Both are scaled down first, since either may be too large for a float.
        let part = |length: &Dyadic, whole: &Dyadic| {
            length
                .halved(whole.numerator_bits() - whole.exponent())
                .to_f64()
                / whole
                    .halved(whole.numerator_bits() - whole.exponent())
                    .to_f64()
        };
        let x = |value: &Dyadic| {
            SIZE[0] * (0.05 + 0.9 * part(&(&(&walls[0][0].1 - value) + &Dyadic::new(1, 1)), &width))
        };
        let y = |t: &Dyadic| -0.9 * SIZE[1] * part(&(t - &foot), &height);
        let mut picture = Picture::default();
        let corners = || walls.iter().flat_map(|wall| wall.iter().rev());
        let stops = Player::each(|player| graph.wall(player).at(&Dyadic::ZERO));
        // Long values would crowd each other out, so they are written as steps from the mean.
        let is_long = mean.numerator_bits() > MEAN_BITS;
        let tick = |value: &Dyadic| {
            if !is_long {
                return label(value.clone().into());
            }
            let step = label((value - mean).into());
            let from_mean = |step: String| match step.as_str() {
                "0" => "m".to_owned(),
                _ => format!(
                    "m{}{step}",
                    if value < mean && step != "…" {
                        ""
                    } else {
                        "+"
                    }
                ),
            };
            Label {
                text: from_mean(step.text),
                latex: step.latex.map(from_mean),
            }
        };
        picture.ticks(
            0,
            [mean]
                .into_iter()
                .chain(&stops)
                .chain(corners().map(|corner| &corner.1))
                .map(|value| (x(value), tick(value))),
        );
        picture.ticks(
            1,
            [graph.temperature(), &Dyadic::ZERO]
                .into_iter()
                .chain(corners().map(|corner| &corner.0))
                .map(|t| (y(t), label(t.clone().into()))),
        );
        picture.axes();
        picture.line(
            &[[0.0, y(&Dyadic::ZERO)], [SIZE[0], y(&Dyadic::ZERO)]],
            Pen::new(GREY, 0.7),
        );
        let summit = [x(mean), y(graph.temperature())];
        for player in Player::BOTH {
            picture.line(
                &walls[player]
                    .iter()
                    .map(|(t, value)| [x(value), y(t)])
                    .chain([summit])
                    .collect::<Vec<_>>(),
                Pen::of(player, 1.8),
            );
        }
        picture.line(&[summit, [summit[0], 4.0 - SIZE[1]]], Pen::new(BLACK, 1.8));
        picture.arrowhead(summit, [summit[0], -SIZE[1]], BLACK);
        picture.text(
            [0.0, -SIZE[1] - 9.0],
            0.5,
            Label {
                text: "t".into(),
                latex: Some("t".into()),
            },
            BLACK,
        );
        let picture = picture.finished(format!(
            "a thermograph with mean {} and temperature {}",
            label(mean.clone().into()).text,
            label(graph.temperature().clone().into()).text
        ));
        let fits = mean.numerator_bits() + mean.exponent() <= CAPTION_BITS;
        let caption = is_long.then(|| {
            if fits {
                format!("m = {mean}")
            } else {
                "m is the mean.".into()
            }
        });
        caption.into_iter().fold(picture, Picture::captioned)
    }

    /// Bounds on the distances at n = 1, 2, …, on a scale of powers of two. An open dot is an upper bound.
    pub fn of_distances(bounds: &[[Fraction; 2]], caption: &str) -> Picture {
        let logs = || {
            bounds
                .iter()
                .flatten()
                .filter(|bound| !bound.is_zero())
                .map(Fraction::log2)
        };
        let (least, most) = (
            logs().fold(0.0, f64::min).floor() - 1.0,
            logs().fold(0.0, f64::max).ceil(),
        );
        let y = |log: f64| -SIZE[1] * (log.max(least) - least) / (most - least);
        let (x, height) = (
            |n: usize| SIZE[0] * n as f64 / (bounds.len() + 1) as f64,
            |bound: &Fraction| {
                if bound.is_zero() {
                    0.0
                } else {
                    y(bound.log2())
                }
            },
        );
        let mut picture = Picture::default();
        let powers = (least as i64 + 1..=most as i64)
            .rev()
            .step_by(((most - least) / 8.0).ceil() as usize);
        picture.ticks(
            1,
            [(0.0, "0".into())].into_iter().chain(powers.map(|log| {
                (
                    y(log as f64),
                    Label {
                        text: format!("2^{log}"),
                        latex: Some(format!("2^{{{log}}}")),
                    },
                )
            })),
        );
        picture.ticks(0, (1..=bounds.len()).map(|n| (x(n), n.to_string().into())));
        picture.axes();
        for (n, [lower, upper]) in (1..).zip(bounds) {
            picture.line(
                &[[x(n), height(lower)], [x(n), height(upper)]],
                Pen::new(GREY, 1.2),
            );
            picture.disc(
                [x(n), height(upper)],
                2.5,
                Some(AXIS),
                if lower == upper { BLACK } else { WHITE },
            );
        }
        let key = bounds
            .iter()
            .any(|[lower, upper]| lower != upper)
            .then_some("A bar runs between bounds.");
        [caption]
            .into_iter()
            .chain(key)
            .fold(picture.finished(caption), Picture::captioned)
    }
}
