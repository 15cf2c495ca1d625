//! Several pictures as one.

use super::{MARGIN, Picture};

/// A row is no wider than this, unless there is so much that the rows would make a tall strip.
const ROW_WIDTH: f64 = 460.0;

impl Picture {
    /// The pictures side by side, with their feet level, in several rows if they are many.
    pub(crate) fn row(pictures: Vec<Picture>, title: &str) -> Picture {
        let area: f64 = pictures.iter().map(|it| it.size[0] * it.size[1]).sum();
        Picture::rows(pictures, ROW_WIDTH.max(area.sqrt()), title)
    }

    /// The pictures in centred rows that keep within `width`, unless one picture does not.
    pub(crate) fn rows(pictures: Vec<Picture>, width: f64, title: &str) -> Picture {
        let mut all = Picture::default();
        let mut foot = 0.0;
        for row in broken(pictures, width) {
            foot += row.iter().map(|it| it.size[1]).fold(0.0, f64::max) + MARGIN;
            let mut left = -row.iter().map(advance).sum::<f64>() / 2.0;
            for picture in row {
                let corner = [left, foot - picture.size[1]];
                left += advance(&picture);
                all.cut = all.cut.or_else(|| picture.cut.clone());
                all.include(picture, corner);
            }
        }
        all.finished(title)
    }
}

/// How far it is from the left of a picture to the left of the next.
fn advance(picture: &Picture) -> f64 {
    picture.size[0] + 2.0 * MARGIN
}

fn broken(pictures: Vec<Picture>, width: f64) -> Vec<Vec<Picture>> {
    let mut rows: Vec<Vec<Picture>> = Vec::new();
    let mut left = 0.0;
    for picture in pictures {
        let step = advance(&picture);
        match rows.last_mut() {
            Some(row) if left + picture.size[0] <= width => row.push(picture),
            _ => {
                rows.push(vec![picture]);
                left = 0.0;
            }
        }
        left += step;
    }
    rows
}
