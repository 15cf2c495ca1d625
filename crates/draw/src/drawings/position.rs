//! Positions: boards, strips, graphs and heaps.

use upstar_rules::{Family, Grid, Layout, Look, Meaning, Pieces, Position};
use upstar_values::Player::{Left, Right};

use super::captions::counted;
use super::network::network;
use super::scores::strings_and_coins;
use super::xiangqi::xiangqi;
use crate::picture::{BLACK, COLOURS, GREEN, GREY, PALE, Pen, Picture, Point, WHITE};

const CELL: f64 = 22.0;
/// A larger heap or cake is shown by its size alone.
const COUNTED: u64 = 24;

/// What a piece stands for, by the legend of its ruleset if that is built in.
fn meaning(ruleset: &str, piece: char) -> Meaning {
    Family::named(ruleset).map_or(Meaning::guessed(piece), |it| it.cell_meaning(piece))
}

fn is_plain_stone(ruleset: &str, piece: char) -> bool {
    meaning(ruleset, piece).look == Look::Coloured
}

fn title(ruleset: &str) -> String {
    format!("a position of {ruleset}")
}

/// Draws a cell with its piece. Left's pieces are solid and Right's are rings.
fn draw_cell(picture: &mut Picture, centre: Point, ruleset: &str, piece: char) {
    let ground = if piece == '#' { GREY } else { WHITE };
    picture.tile(centre, [CELL; 2], 0.0, Some(Pen::new(BLACK, 0.6)), ground);
    picture.role(if piece == '#' { "blocked cell" } else { "cell" });
    if matches!(piece, '.' | '#') {
        return;
    }
    let owner = meaning(ruleset, piece).owner;
    let rim = match owner {
        Some(_) if ruleset == "Go" => BLACK,
        Some(player) => COLOURS[player],
        None => GREEN,
    };
    let fill = match owner {
        Some(Left) => rim,
        Some(Right) => WHITE,
        None => PALE,
    };
    picture.disc(centre, 0.38 * CELL, Some(Pen::new(rim, 1.4)), fill);
    picture.role(owner.map_or("neutral piece", |it| ["left piece", "right piece"][it]));
    if !is_plain_stone(ruleset, piece) {
        let ink = if owner == Some(Left) { WHITE } else { BLACK };
        picture.text(centre, 0.5, piece, ink);
        picture.role(if ink == WHITE {
            "white letter"
        } else {
            "letter"
        });
    }
}

/// The picture of a board, with a key to the `pieces` that are on it.
fn with_key(picture: Picture, ruleset: &str, pieces: &[char]) -> Picture {
    let stones = || pieces.iter().filter(|piece| !matches!(piece, '.' | '#'));
    let has = |player| stones().any(|&piece| meaning(ruleset, piece).owner == player);
    let is_go = ruleset == "Go";
    let has_letters = stones().any(|&piece| !is_plain_stone(ruleset, piece));
    picture.keyed([
        (pieces.contains(&'.'), "A white cell is empty."),
        (pieces.contains(&'#'), "A grey cell is out of play."),
        (has(Some(Left)) && !is_go, "A solid blue piece is Left's."),
        (has(Some(Right)) && !is_go, "A red ring is Right's."),
        (has(Some(Left)) && is_go, "A black stone is Left's."),
        (has(Some(Right)) && is_go, "A white stone is Right's."),
        (has(None), "A green ring is a piece of neither player."),
        (
            has_letters && !is_go,
            "A piece bears the letter by which it is typed.",
        ),
        (
            has_letters && is_go,
            "A stone with a letter lives only if it joins one without.",
        ),
    ])
}

/// Draws a dot or a line, in a cell of this `size`. The lines of even rows are horizontal, and a
/// box is blank.
fn draw_dot_or_line(picture: &mut Picture, [x, y]: Point, size: f64, row: i64, piece: char) {
    match piece {
        '+' => {
            picture.disc([x, y], 3.0, None, BLACK);
            picture.role("dot");
        }
        'o' => {}
        _ => {
            let reach = size - 3.0;
            let ends = if row % 2 == 0 {
                [[x - reach, y], [x + reach, y]]
            } else {
                [[x, y - reach], [x, y + reach]]
            };
            let pen = if piece == '#' {
                Pen::new(BLACK, 2.0)
            } else {
                Pen::new(PALE, 0.7)
            };
            picture.line(&ends, pen);
            picture.role(if piece == '#' {
                "drawn line"
            } else {
                "free line"
            });
        }
    }
}

/// A pile of chips.
fn heap(size: u64) -> Picture {
    let mut picture = Picture::default();
    for chip in 0..size.min(COUNTED) {
        let centre = [0.0, -7.0 * chip as f64];
        picture.tile(centre, [CELL, 6.0], 3.0, Some(Pen::new(BLACK, 0.6)), PALE);
        picture.role("chip");
    }
    if size > COUNTED {
        picture.text([0.0, -7.0 * COUNTED as f64 - 4.0], 0.5, "…", BLACK);
    }
    picture.finished("")
}

/// Heaps side by side. In Poker-Nim the last two are the chips that the players hold.
fn heaps(sizes: &[u64], ruleset: &str) -> Picture {
    let mut piles = Vec::new();
    for (place, &size) in sizes.iter().enumerate() {
        let holder = match (ruleset, sizes.len() - place) {
            ("PokerNim", 2) => "Left has ",
            ("PokerNim", 1) => "Right has ",
            _ => "",
        };
        piles.push(heap(size).captioned(format!("{holder}{size}")));
    }
    let numbers = counted(sizes.len(), "heap", "heaps");
    Picture::row(piles, &title(ruleset))
        .headed(format!("{} with {numbers}", title(ruleset)))
        .keyed([
            (
                !sizes.is_empty(),
                "Each pile is a heap, with its size beneath it.",
            ),
            (
                sizes.iter().any(|&size| size > COUNTED),
                "A pile with dots above it is cut short.",
            ),
        ])
}

/// The cakes of Cutcake side by side, from the rows and the columns of each.
fn cakes(sizes: &[u64], ruleset: &str) -> Picture {
    let shown = |side: u64| side.min(COUNTED) as usize;
    let mut cakes = Vec::new();
    for &[rows, columns] in sizes.as_chunks().0 {
        let mut cake = Picture::of_grid(
            &Grid::filled(shown(rows), shown(columns), 0),
            ".",
            "Cutcake",
        );
        cake.key.clear();
        cakes.push(cake.captioned(format!("{rows} by {columns}")));
    }
    let heading = format!(
        "{} with {}",
        title(ruleset),
        counted(cakes.len(), "cake", "cakes")
    );
    let row = Picture::row(cakes, &title(ruleset))
        .headed(heading)
        .keyed([(
            !sizes.is_empty(),
            "Each cake has its rows and its columns counted beneath it.",
        )]);
    match sizes.iter().any(|&side| side > COUNTED) {
        true => row.remarked(&format!("At most {COUNTED} rows and columns are drawn.")),
        false => row,
    }
}

impl Picture {
    /// A board whose cells are places in `letters`, where `.` is empty and `#` is blocked.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_draw::*, upstar_rules as rulesets}; }
    /// use upstar::{Picture, rulesets::Grid};
    ///
    /// let grid = Grid::parse("x.|#o", ".xo#").unwrap();
    /// assert_eq!(Picture::of_grid(&grid, ".xo#", "Chase").title(), "a position of Chase");
    /// ```
    pub fn of_grid(grid: &Grid, letters: &str, ruleset: &str) -> Picture {
        if matches!(ruleset, "Nimstring" | "DotsAndBoxes") {
            let [rows, columns] = [grid.rows(), grid.columns()].map(|cells| cells / 2);
            return Picture::of_dots(grid, letters, CELL)
                .finished(title(ruleset))
                .headed(format!("{} with {rows} by {columns} boxes", title(ruleset)))
                .explained("A thick black line has been drawn, and a faint one is still free.");
        }
        let letters: Vec<char> = letters.chars().collect();
        let piece = |&cell| letters.get(usize::from(cell)).copied().unwrap_or('?');
        let pieces: Vec<char> = grid.cells().iter().map(piece).collect();
        let mut picture = Picture::default();
        for (place, &piece) in pieces.iter().enumerate() {
            let (row, column) = grid.coordinates(place);
            let centre = [column as f64 * CELL, row as f64 * CELL];
            draw_cell(&mut picture, centre, ruleset, piece);
        }
        let title = title(ruleset);
        let heading = format!("{title} on a {} by {} board", grid.rows(), grid.columns());
        with_key(picture, ruleset, &pieces)
            .finished(title)
            .headed(heading)
    }

    /// The marks of a board of dots and lines, whose cells have this `size`.
    pub(super) fn of_dots(grid: &Grid, letters: &str, size: f64) -> Picture {
        let mut picture = Picture::default();
        for (place, &cell) in grid.cells().iter().enumerate() {
            let (row, column) = grid.coordinates(place);
            let centre = [column as f64 * size, row as f64 * size];
            let piece = letters.chars().nth(cell.into()).unwrap_or('?');
            draw_dot_or_line(&mut picture, centre, size, row, piece);
        }
        picture
    }

    /// A position of any built-in ruleset.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_draw::*, upstar_rules as rulesets}; }
    /// use upstar::Picture;
    /// use upstar::rulesets::{Argument, Family};
    ///
    /// let rules = Family::named("Hackenbush").unwrap().with(vec![]).unwrap();
    /// let stalk = rules.position(&[Argument::Text("lrr".into())]).unwrap();
    /// assert!(Picture::of_position(&stalk).to_svg().contains("ground"));
    /// ```
    pub fn of_position(position: &Position) -> Picture {
        if let Some(board) = position.as_xiangqi() {
            return xiangqi(&board, title("Xiangqi"));
        }
        let pieces = position.rules().pieces();
        let ruleset = position.rules().family().name();
        let board = |grid| Picture::of_grid(grid, pieces.letters(), ruleset);
        match position.layout() {
            Layout::Grid(grid) | Layout::Scored(grid, 0) => board(grid),
            Layout::Scored(grid, lead) => {
                board(grid).captioned(format!("Black's lead in prisoners: {lead}"))
            }
            Layout::Network(graph) if position.rules().family().is_scoring() => {
                strings_and_coins(graph, &title(ruleset))
            }
            Layout::Network(graph) => {
                let is_directed = matches!(pieces, Pieces::Network(.., true));
                network(graph, is_directed, title(ruleset))
            }
            Layout::Numbers(sizes)
                if position.rules().family().general().name() == "GenCutcake" =>
            {
                cakes(sizes, ruleset)
            }
            Layout::Numbers(sizes) => heaps(sizes, ruleset),
        }
    }
}
