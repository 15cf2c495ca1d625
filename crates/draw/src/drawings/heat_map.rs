//! The distances within a collection of games, as a square of shaded cells.

use super::embedding::{Distances, has_bounds};
use super::labels::name_label;
use crate::picture::{BLACK, Pen, Picture, Shape, Text, WHITE, shade};

/// Past this many games a heat map has no names.
const NAMED: usize = 60;

/// Draws the scale of shades from `most` down to 0, as a column at `x`.
fn draw_key(picture: &mut Picture, x: f64, most: f64) {
    for step in (0..=40).map(f64::from) {
        picture.tile(
            [x, 2.0 * step],
            [10.0, 2.4],
            0.0,
            None,
            shade(1.0 - step / 40.0),
        );
    }
    let most = format!("{most:.3}");
    let most = most.trim_end_matches('0').trim_end_matches('.');
    picture.text([x + 9.0, 2.0], 0.0, most, BLACK);
    picture.text([x + 9.0, 78.0], 0.0, "0", BLACK);
}

impl Picture {
    /// A heat map of the lower and upper bounds on some distances. A cell has the shade of its
    /// upper bound, and a dot if that is not exact.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_distance::*, upstar_draw::*, upstar_values::*}; }
    /// use upstar::Picture;
    ///
    /// let names = ["G".to_owned(), "H".to_owned()];
    /// let distances = [vec![[0.0, 0.0], [1.0, 1.5]], vec![[1.0, 1.5], [0.0, 0.0]]];
    /// let picture = Picture::of_heat_map(&names, &distances, "wd");
    /// assert!(picture.to_svg().contains("a dot marks an upper bound"));
    /// ```
    pub fn of_heat_map(names: &[String], distances: &Distances, measure: &str) -> Picture {
        let count = names.len();
        let side = if count <= NAMED {
            13.0
        } else {
            600.0 / count as f64
        };
        let uppers = distances.iter().flatten().map(|&[_, upper]| upper);
        let most = uppers.filter(|upper| upper.is_finite()).fold(0.0, f64::max);
        let mut picture = Picture::default();
        for (row, cells) in distances.iter().enumerate() {
            for (column, &[lower, upper]) in cells.iter().enumerate() {
                let centre = [side * column as f64, side * row as f64];
                let fill = shade(upper / most.max(f64::MIN_POSITIVE));
                // Cells overlap a little, or a viewer would show seams between them.
                picture.tile(centre, [side + 0.4; 2], 0.0, None, fill);
                if lower != upper {
                    let pen = Pen::new(BLACK, side / 26.0);
                    picture.disc(centre, side / 5.0, Some(pen), WHITE);
                }
            }
        }
        if count <= NAMED {
            for (place, name) in names.iter().enumerate() {
                let label = name_label(name);
                let along = side * place as f64;
                picture.text([-side, along], 1.0, label.clone(), BLACK);
                picture.add(Shape::Text(Text {
                    centre: [along, -side - label.width() / 2.0],
                    label,
                    colour: BLACK,
                    is_upright: true,
                    along: 0.0,
                }));
            }
        }
        draw_key(&mut picture, side * count as f64 + 12.0, most);
        let mut caption = measure.to_owned();
        if has_bounds(distances) {
            caption += "; a dot marks an upper bound";
        }
        picture
            .finished(format!("a heat map of {measure}"))
            .captioned(caption)
    }
}
