//! Points in the plane whose distances are near given ones, by stress majorization (Gansner, Koren
//! and North, *Graph drawing by stress majorization*, 2004).
//!
//! The *stress* is the root of the sum of the squared errors, over the root of the sum of the
//! squared distances. Each step moves one point to the mean of the places where the others want it,
//! which never raises the stress.

use upstar_values::budget;

use crate::picture::Point;

/// A lower and an upper bound on the distance between each two games.
pub(super) type Distances = [Vec<[f64; 2]>];

#[derive(Default)]
pub(super) struct Embedding {
    pub points: Vec<Point>,
    pub stress: f64,
}

/// Whether any distance is not known exactly.
pub(super) fn has_bounds(distances: &Distances) -> bool {
    distances
        .iter()
        .flatten()
        .any(|[lower, upper]| lower != upper)
}

/// The distance that is aimed at, which is the middle of its bounds.
fn wanted(distances: &Distances, a: usize, b: usize) -> f64 {
    let [lower, upper] = distances[a][b];
    lower.midpoint(upper)
}

fn apart(a: Point, b: Point) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1])
}

/// The best embedding from a few fixed starts.
pub(super) fn embed(distances: &Distances) -> Embedding {
    let count = distances.len();
    let attempts = if count > 300 { 1 } else { 6 };
    (0..count)
        .step_by(count.div_ceil(attempts).max(1))
        .map(|first| improved(distances, initial_points(distances, first)))
        .min_by(|a, b| a.stress.total_cmp(&b.stress))
        .unwrap_or_default()
}

/// Places each game by its distances to `first` and to two others, which are far from it and from
/// each other.
fn initial_points(distances: &Distances, first: usize) -> Vec<Point> {
    let games = 0..distances.len();
    let wanted = |a, b| wanted(distances, a, b);
    let furthest = |from: &[usize]| {
        let nearest = |game| {
            from.iter()
                .map(|&other| wanted(game, other))
                .fold(f64::MAX, f64::min)
        };
        games
            .clone()
            .max_by(|&a, &b| nearest(a).total_cmp(&nearest(b)))
            .unwrap_or(0)
    };
    let second = furthest(&[first]);
    let third = furthest(&[first, second]);
    // A small wobble parts the games that would start at one point.
    let point = |game: usize| {
        [
            wanted(game, first) - wanted(game, second),
            wanted(game, third) + 1e-3 * (game as f64).sin(),
        ]
    };
    games.map(point).collect()
}

fn improved(distances: &Distances, mut points: Vec<Point>) -> Embedding {
    let count = points.len();
    for _ in 0..(40_000_000 / count.pow(2)).clamp(30, 200) {
        for game in 0..count {
            budget::tick_by(count as u32 / 16);
            let here = points[game];
            let mut total = [0.0; 2];
            for (other, &there) in points.iter().enumerate() {
                if other != game {
                    let stretch = wanted(distances, game, other) / apart(here, there).max(1e-9);
                    total[0] += there[0] + stretch * (here[0] - there[0]);
                    total[1] += there[1] + stretch * (here[1] - there[1]);
                }
            }
            points[game] = total.map(|sum| sum / (count - 1).max(1) as f64);
        }
    }
    let stress = stress(distances, &points);
    Embedding { points, stress }
}

fn stress(distances: &Distances, points: &[Point]) -> f64 {
    let pairs = || (0..points.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let error = |(a, b): (usize, usize)| apart(points[a], points[b]) - wanted(distances, a, b);
    let errors: f64 = pairs().map(|pair| error(pair).powi(2)).sum();
    let squares: f64 = pairs().map(|(a, b)| wanted(distances, a, b).powi(2)).sum();
    (errors / squares.max(1e-300)).sqrt()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_of_the_plane_are_embedded_without_stress() {
        let points = [[0.0, 0.0], [3.0, 0.0], [3.0, 4.0], [0.0, 4.0], [1.0, 1.0]];
        let distances = points.map(|a| points.map(|b| [apart(a, b); 2]).to_vec());
        assert!(embed(&distances).stress < 1e-6);
    }

    #[test]
    fn a_regular_tetrahedron_is_no_flatter_than_a_square() {
        let distances = [0, 1, 2, 3].map(|a| [0, 1, 2, 3].map(|b| [f64::from(a != b); 2]).to_vec());
        let of_square = ((3.0 - 8f64.sqrt()) / 6.0).sqrt();
        assert!((embed(&distances).stress - of_square).abs() < 1e-6);
    }
}
