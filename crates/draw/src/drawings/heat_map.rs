//! The distances within a collection of games, as a square of shaded cells.

use super::captions::{TEXT_WIDTH, counted};
use super::embedding::{Distances, has_bounds};
use super::labels::name_labels;
use crate::picture::{BLACK, Label, MARGIN, PALE, Pen, Picture, Shape, Text, WHITE, shade};

/// Past this many games a heat map has no names.
const NAMED: usize = 60;

/// The least and the greatest side of a cell whose row has a name.
const NAMED_SIDES: [f64; 2] = [10.5, 13.0];
/// The room for the scale, without its numbers.
const SCALE_WIDTH: f64 = 21.0;

/// The side of a cell, with which the map fits the width of a page if its names can then be read.
fn cell_side(names: &[Label], most: f64) -> f64 {
    let room = TEXT_WIDTH - 2.0 * MARGIN - SCALE_WIDTH - rounded(most).width();
    if names.len() > NAMED {
        return room / (names.len() as f64 + 0.5);
    }
    let for_names = names.iter().map(Label::width).fold(0.0, f64::max);
    ((room - for_names) / (names.len() + 1) as f64).clamp(NAMED_SIDES[0], NAMED_SIDES[1])
}

/// The top of the scale, to three places, or to three digits if it is small.
fn rounded(most: f64) -> Label {
    if most > 0.0 && most < 0.01 {
        let text = format!("{most:.2e}");
        let latex = text.replace('e', r" \times 10^{") + "}";
        return Label::formula(text, latex);
    }
    let text = format!("{most:.3}");
    text.trim_end_matches('0').trim_end_matches('.').into()
}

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
        picture.role("scale step");
    }
    picture.text([x + 9.0, 2.0], 0.0, rounded(most), BLACK);
    picture.role("scale tick");
    picture.text([x + 9.0, 78.0], 0.0, "0", BLACK);
    picture.role("scale tick");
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
        let labels = name_labels(names);
        let uppers = distances.iter().flatten().map(|&[_, upper]| upper);
        let most = uppers.filter(|upper| upper.is_finite()).fold(0.0, f64::max);
        let side = cell_side(&labels, most);
        // Cells overlap a little, or a viewer would show seams between them.
        let overlap = (side / 4.0).min(0.4);
        let mut picture = Picture::default();
        for (row, cells) in distances.iter().enumerate() {
            for (column, &[lower, upper]) in cells.iter().enumerate() {
                let centre = [side * column as f64, side * row as f64];
                let fill = match upper.is_finite() {
                    true => shade(upper / most.max(f64::MIN_POSITIVE)),
                    false => PALE,
                };
                picture.tile(centre, [side + overlap; 2], 0.0, None, fill);
                picture.role(if upper.is_finite() {
                    "cell"
                } else {
                    "infinite cell"
                });
                if lower != upper {
                    let pen = Pen::new(BLACK, side / 26.0);
                    picture.disc(centre, side / 5.0, Some(pen), WHITE);
                    picture.role("upper bound");
                }
            }
        }
        if count <= NAMED {
            for (place, label) in labels.into_iter().enumerate() {
                let along = side * place as f64;
                picture.text([-side, along], 1.0, label.clone(), BLACK);
                picture.role("row name");
                picture.add(Shape::Text(Text {
                    centre: [along, -side - label.width() / 2.0],
                    label,
                    colour: BLACK,
                    is_upright: true,
                    along: 0.0,
                }));
                picture.role("column name");
            }
        }
        draw_key(&mut picture, side * count as f64 + 12.0, most);
        let games = counted(count, "game", "games");
        picture = picture
            .finished(format!("a heat map of {measure}"))
            .headed(format!("a heat map of {measure} between {games}"))
            .explained(format!(
                "A cell shows {measure} between the game of its row and that of its column. The \
                 darker it is, the smaller that is."
            ));
        picture = match has_bounds(distances) {
            true => picture
                .captioned(format!("{measure}; a dot marks an upper bound"))
                .explained("A cell with a dot shows only an upper bound."),
            false => picture.captioned(measure),
        };
        if distances.iter().flatten().any(|it| it[1].is_infinite()) {
            picture = picture.remarked("Grey is infinite.");
        }
        if count > NAMED {
            picture = picture.remarked("The games are in the order of their list.");
        }
        picture
    }
}
