//! A board of Xiangqi, with its river and its palaces. The pieces stand where the lines cross.

use upstar_rules::xiangqi::Board;

use crate::picture::{BLACK, GREY, Pen, Picture, Point, RED, WHITE};

const STEP: f64 = 24.0;
const LINE: Pen = Pen::new(GREY, 0.7);

/// Rows are counted from Black's edge, at the top.
fn at(row: usize, file: usize) -> Point {
    [file as f64 * STEP, row as f64 * STEP]
}

fn draw_lines(picture: &mut Picture) {
    for row in 0..10 {
        picture.line(&[at(row, 0), at(row, 8)], LINE);
        picture.role("board line");
        let name = (10 - row).to_string();
        picture.text([-0.65 * STEP, at(row, 0)[1]], 1.0, name, GREY);
        picture.role("rank");
    }
    for (file, name) in ('a'..='i').enumerate() {
        // Only the two outer files are drawn across the river.
        let bank = if matches!(file, 0 | 8) { 5 } else { 4 };
        picture.line(&[at(0, file), at(bank, file)], LINE);
        picture.role("board line");
        picture.line(&[at(5, file), at(9, file)], LINE);
        picture.role("board line");
        picture.text([at(0, file)[0], 9.8 * STEP], 0.5, name, GREY);
        picture.role("file");
    }
    for top in [0, 7] {
        picture.line(&[at(top, 3), at(top + 2, 5)], LINE);
        picture.role("board line");
        picture.line(&[at(top, 5), at(top + 2, 3)], LINE);
        picture.role("board line");
    }
}

/// Red is Left, so its pieces are solid, and Black's are rings. Each has its letter in a FEN.
pub(super) fn xiangqi(board: &Board, title: String) -> Picture {
    let mut picture = Picture::default();
    draw_lines(&mut picture);
    for (place, letter) in board.letters().into_iter().enumerate() {
        let [rim, fill, ink] = match letter {
            '.' => continue,
            'A'..='Z' => [RED, RED, WHITE],
            _ => [BLACK, WHITE, BLACK],
        };
        let centre = at(place / 9, place % 9);
        picture.disc(centre, 0.4 * STEP, Some(Pen::new(rim, 1.4)), fill);
        picture.role(if fill == RED {
            "red piece"
        } else {
            "black piece"
        });
        picture.text(centre, 0.5, letter, ink);
        picture.role(if ink == WHITE {
            "white letter"
        } else {
            "letter"
        });
    }
    picture
        .finished(title)
        .explained("Red is Left and has the solid pieces, and Black is Right and has the rings.")
        .explained(
            "K is a general, A an advisor, B an elephant, N a horse, R a chariot, C a cannon and P \
             a soldier. Black's letters are in lower case.",
        )
}
