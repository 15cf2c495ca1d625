//! A collection of games, as a heat map of its distances or as points in the plane.

use upstar_values::budget;

use crate::Picture;
use crate::picture::{BLACK, COLOURS, Colour, FONT_SIZE, Label, Mark, Pen, Point, WHITE};

/// Past this many games a heat map has no names.
const NAMED: usize = 60;
const NAME_LETTERS: usize = 24;
const MAP_SIZE: f64 = 380.0;

/// Lower and upper bounds.
type Distances = [Vec<[f64; 2]>];

fn name(text: &str) -> Label {
    if text.chars().count() <= NAME_LETTERS {
        text.into()
    } else {
        (text.chars().take(NAME_LETTERS - 1).collect::<String>() + "…").into()
    }
}

/// From dark at 0 to light at 1, ever lighter so that it prints in grey.
fn shade(part: f64) -> Colour {
    const STOPS: [Colour; 4] = [
        [0x1d, 0x1a, 0x4f],
        [0x24, 0x72, 0x8e],
        [0x6c, 0xc2, 0x7a],
        [0xfb, 0xf3, 0xb4],
    ];
    let along = (3.0 * part).clamp(0.0, 2.999);
    [0, 1, 2].map(|channel| {
        (f64::from(STOPS[along as usize][channel]) * (1.0 - along.fract())
            + f64::from(STOPS[along as usize + 1][channel]) * along.fract()) as u8
    })
}

/// Points whose distances are near the given ones, by stress majorization from a few seeded starts, and the stress that is left.
fn embed(distances: &Distances) -> (Vec<Point>, f64) {
    let count = distances.len();
    let wanted = |a: usize, b: usize| distances[a][b][0].midpoint(distances[a][b][1]);
    let apart = |a: Point, b: Point| (a[0] - b[0]).hypot(a[1] - b[1]);
    let attempt = |start: usize| {
        // Start from the distances to three games that are far from each other.
        let nearest = |game: usize, from: &[usize]| {
            from.iter()
                .map(|&other| wanted(game, other))
                .fold(f64::MAX, f64::min)
        };
        let furthest = |from: &[usize]| {
            (0..count)
                .max_by(|&a, &b| nearest(a, from).total_cmp(&nearest(b, from)))
                .unwrap_or(0)
        };
        let second = furthest(&[start]);
        let third = furthest(&[start, second]);
        let mut points: Vec<Point> = (0..count)
            .map(|game| {
                [
                    wanted(game, start) - wanted(game, second),
                    wanted(game, third) + 1e-3 * (game as f64).sin(),
                ]
            })
            .collect();
        for game in (0..count)
            .cycle()
            .take(count * (40_000_000 / count.pow(2)).clamp(30, 200))
        {
            budget::tick_by(count as u32 / 16);
            let pull = |other: usize| {
                let stretch = wanted(game, other) / apart(points[game], points[other]).max(1e-9);
                [0, 1].map(|axis| {
                    points[other][axis] + stretch * (points[game][axis] - points[other][axis])
                })
            };
            points[game] = (0..count)
                .filter(|&other| other != game)
                .map(pull)
                .fold([0.0; 2], |sum, at| [sum[0] + at[0], sum[1] + at[1]])
                .map(|sum| sum / (count - 1).max(1) as f64);
        }
        let pairs = || (0..count).flat_map(|a| (0..a).map(move |b| (a, b)));
        let error: f64 = pairs()
            .map(|(a, b)| (apart(points[a], points[b]) - wanted(a, b)).powi(2))
            .sum();
        let stress = (error
            / pairs()
                .map(|(a, b)| wanted(a, b).powi(2))
                .sum::<f64>()
                .max(1e-300))
        .sqrt();
        (points, stress)
    };
    (0..count)
        .step_by(count.div_ceil(if count > 300 { 1 } else { 6 }).max(1))
        .map(attempt)
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap_or_default()
}

impl Picture {
    /// A cell has the shade of its upper bound, and a dot if that is not exact.
    pub fn of_heat_map(names: &[String], distances: &Distances, measure: &str) -> Picture {
        let (count, most) = (
            names.len(),
            distances
                .iter()
                .flatten()
                .map(|cell| cell[1])
                .filter(|upper| upper.is_finite())
                .fold(0.0, f64::max),
        );
        let (side, mut picture) = (
            if count <= NAMED {
                13.0
            } else {
                600.0 / count as f64
            },
            Picture::default(),
        );
        for (row, cells) in distances.iter().enumerate() {
            for (column, &[lower, upper]) in cells.iter().enumerate() {
                let centre = [side * column as f64, side * row as f64];
                // Cells overlap a little, or a viewer would show seams between them.
                picture.tile(
                    centre,
                    [side + 0.4; 2],
                    0.0,
                    None,
                    shade(upper / most.max(f64::MIN_POSITIVE)),
                );
                if lower != upper {
                    picture.disc(
                        centre,
                        side / 5.0,
                        Some(Pen::new(BLACK, side / 26.0)),
                        WHITE,
                    );
                }
            }
        }
        for (place, label) in names
            .iter()
            .map(|text| name(text))
            .enumerate()
            .filter(|_| count <= NAMED)
        {
            picture.text([-side, side * place as f64], 1.0, label.clone(), BLACK);
            picture.marks.push((
                Mark::Text {
                    centre: [side * place as f64, -side - label.width() / 2.0],
                    label,
                    colour: BLACK,
                    is_upright: true,
                },
                None,
            ));
        }
        let key = side * count as f64 + 12.0;
        (0..=40).for_each(|step| {
            picture.tile(
                [key, 2.0 * f64::from(step)],
                [10.0, 2.4],
                0.0,
                None,
                shade(1.0 - f64::from(step) / 40.0),
            )
        });
        picture.text(
            [key + 9.0, 2.0],
            0.0,
            format!("{most:.3}")
                .trim_end_matches('0')
                .trim_end_matches('.'),
            BLACK,
        );
        picture.text([key + 9.0, 78.0], 0.0, "0", BLACK);
        let is_bounded = distances.iter().flatten().any(|cell| cell[0] != cell[1]);
        picture
            .finished(format!("a heat map of {measure}"))
            .captioned(format!(
                "{measure}{}",
                if is_bounded {
                    "; a dot marks an upper bound"
                } else {
                    ""
                }
            ))
    }

    /// A name is left out where it has no room.
    pub fn of_map(names: &[String], distances: &Distances, measure: &str) -> Picture {
        let (points, stress) = embed(distances);
        let extent = |axis: usize| {
            points
                .iter()
                .map(|point| point[axis])
                .fold(f64::MIN, f64::max)
                - points
                    .iter()
                    .map(|point| point[axis])
                    .fold(f64::MAX, f64::min)
        };
        let scale = MAP_SIZE / extent(0).max(extent(1)).max(1e-9);
        let (points, mut picture): (Vec<Point>, _) = (
            points
                .iter()
                .map(|point| point.map(|along| along * scale))
                .collect(),
            Picture::default(),
        );
        let mut taken: Vec<[Point; 2]> = points.iter().map(|&point| [point, [3.0; 2]]).collect();
        points
            .iter()
            .for_each(|&point| picture.disc(point, 2.5, Some(Pen::new(WHITE, 0.5)), COLOURS[0]));
        let mut unnamed = 0;
        for (&[x, y], label) in points.iter().zip(names.iter().map(|text| name(text))) {
            let reach = [label.width() / 2.0 + 1.0, FONT_SIZE / 2.0 + 0.5];
            let is_free = |centre: &Point| {
                taken.iter().all(|[other, theirs]| {
                    (0..2).any(|axis| {
                        (centre[axis] - other[axis]).abs() >= reach[axis] + theirs[axis]
                    })
                })
            };
            match [
                [x + reach[0] + 3.5, y],
                [x - reach[0] - 3.5, y],
                [x, y - 9.0],
                [x, y + 9.0],
            ]
            .into_iter()
            .find(is_free)
            {
                Some(centre) => {
                    taken.push([centre, reach]);
                    picture.text(centre, 0.5, label, BLACK);
                }
                None => unnamed += 1,
            }
        }
        let notes = [
            Some(format!(
                "{measure}, with a stress of {:.0}%",
                100.0 * stress
            )),
            distances
                .iter()
                .flatten()
                .any(|cell| cell[0] != cell[1])
                .then(|| "Some distances are the middles of their bounds.".into()),
            (unnamed > 0).then(|| format!("{unnamed} name(s) had no room.")),
        ];
        notes.into_iter().flatten().fold(
            picture.finished(format!("a map of games by {measure}")),
            Picture::captioned,
        )
    }
}
