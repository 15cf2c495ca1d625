//! A collection of games as named points in the plane, about as far apart as the games are.

use upstar_values::Player;

use super::captions::{TEXT_WIDTH, counted};
use super::embedding::{Distances, Embedding, embed, has_bounds};
use super::labels::name_labels;
use crate::picture::{BLACK, COLOURS, FONT_SIZE, MARGIN, Pen, Picture, Point, WHITE};

/// The dots spread this far, which leaves room on a page for short names on either side.
const MAP_SIZE: f64 = 290.0;
/// No name reaches further than this from the middle, so the map fits the width of a page.
const HALF_WIDTH: f64 = TEXT_WIDTH / 2.0 - MARGIN;

/// The room that a dot or a name takes.
struct Rectangle {
    centre: Point,
    /// Half its width and half its height.
    reach: Point,
}

impl Rectangle {
    fn is_clear_of(&self, other: &Rectangle) -> bool {
        (0..2).any(|axis| {
            (self.centre[axis] - other.centre[axis]).abs() >= self.reach[axis] + other.reach[axis]
        })
    }
}

/// The least and the greatest coordinate of `points` along an axis.
fn extent(points: &[Point], axis: usize) -> [f64; 2] {
    let coordinates = || points.iter().map(|point| point[axis]);
    [
        coordinates().fold(f64::MAX, f64::min),
        coordinates().fold(f64::MIN, f64::max),
    ]
}

/// Scales `points` so that the longer side of the rectangle around them is `MAP_SIZE`.
fn scale_to_fit(points: &mut [Point]) {
    let [width, height] = [0, 1].map(|axis| {
        let [least, most] = extent(points, axis);
        most - least
    });
    let scale = MAP_SIZE / width.max(height).max(1e-9);
    for coordinate in points.as_flattened_mut() {
        *coordinate *= scale;
    }
}

impl Picture {
    /// A map of games from the lower and upper bounds on their distances. A name is left out where
    /// it has no room.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
    /// use upstar::Picture;
    ///
    /// let names = ["G".to_owned(), "H".to_owned()];
    /// let distances = [vec![[0.0; 2], [1.0; 2]], vec![[1.0; 2], [0.0; 2]]];
    /// let picture = Picture::of_map(&names, &distances, "wd");
    /// assert!(picture.to_svg().contains("with a stress of 0%"));
    /// ```
    pub fn of_map(names: &[String], distances: &Distances, measure: &str) -> Picture {
        let Embedding { mut points, stress } = embed(distances);
        scale_to_fit(&mut points);
        let mut picture = Picture::default();
        let mut taken = Vec::new();
        let blue = COLOURS[Player::Left];
        for &centre in &points {
            picture.disc(centre, 2.5, Some(Pen::new(WHITE, 0.5)), blue);
            picture.role("game dot");
            taken.push(Rectangle {
                centre,
                reach: [3.0; 2],
            });
        }
        let [least, most] = extent(&points, 0);
        let middle = least.midpoint(most);
        let mut unnamed = 0;
        for (&[x, y], label) in points.iter().zip(name_labels(names)) {
            let reach = [label.width() / 2.0 + 1.0, FONT_SIZE / 2.0 + 0.5];
            // A name goes to the right of its dot if it can, or else to the left, above or below.
            // In another font, the side of it that is by the dot stays put.
            let places = [
                ([x + reach[0] + 3.5, y], 0.0, "name on the right"),
                ([x - reach[0] - 3.5, y], 1.0, "name on the left"),
                ([x, y - 9.0], 0.5, "centred name"),
                ([x, y + 9.0], 0.5, "centred name"),
            ];
            let free = places.into_iter().find(|&(centre, ..)| {
                let room = Rectangle { centre, reach };
                (centre[0] - middle).abs() + reach[0] <= HALF_WIDTH
                    && taken.iter().all(|other| room.is_clear_of(other))
            });
            if let Some((centre, along, role)) = free {
                let place = [centre[0] + (along - 0.5) * label.width(), centre[1]];
                picture.text(place, along, label, BLACK);
                picture.role(role);
                taken.push(Rectangle { centre, reach });
            } else {
                unnamed += 1;
            }
        }
        let games = counted(points.len(), "game", "games");
        let percent = 100.0 * stress;
        picture = picture
            .finished(format!("a map of games by {measure}"))
            .headed(format!("a map of {games} by {measure}"))
            .captioned(format!("{measure}, with a stress of {percent:.0}%"))
            .explained(format!(
                "Each dot is a game, and two dots are about as far apart as {measure} says. The \
                 axes mean nothing."
            ))
            .explained(
                "The stress is the root mean square error in the distances, as a part of their \
                 own.",
            );
        if has_bounds(distances) {
            picture = picture.remarked("Some distances are the middles of their bounds.");
        }
        if unnamed > 0 {
            let names = counted(unnamed, "name", "names");
            picture = picture.remarked(&format!("{names} had no room."));
        }
        picture
    }
}
