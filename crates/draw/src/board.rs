//! Positions: boards, strips, graphs and heaps.

use upstar_rules::{Grid, Layout, Network, Pieces, Position};
use upstar_values::Player::{self, Left, Right};

use crate::Picture;
use crate::diagram::{Arc, Diagram, Node};
use crate::picture::{BLACK, COLOURS, GREEN, GREY, PALE, Pen, Point, WHITE};

const CELL: f64 = 22.0;
/// A larger heap or cake is shown by its size alone.
const COUNTED: u64 = 24;

fn owner(ruleset: &str, piece: char) -> Option<Player> {
    let [left, right] = match ruleset {
        "Fission" | "Nimstring" => ["", ""],
        "XiangqiPawns" | "XiangqiCannons" => ["r", "b"],
        _ => ["xXtlLg", "oOfrR"],
    };
    left.contains(piece)
        .then_some(Left)
        .or(right.contains(piece).then_some(Right))
}

impl Picture {
    /// Left's pieces are solid and Right's are rings.
    fn piece(&mut self, centre: Point, ruleset: &str, piece: char) {
        let (pen, fill, ink) = match (owner(ruleset, piece), ruleset) {
            (Some(Left), "Go") => (BLACK, BLACK, WHITE),
            (Some(Right), "Go") => (BLACK, WHITE, BLACK),
            (Some(Left), _) => (COLOURS[Left], COLOURS[Left], WHITE),
            (Some(Right), _) => (COLOURS[Right], WHITE, BLACK),
            (None, _) => (GREEN, PALE, BLACK),
        };
        self.disc(centre, 0.38 * CELL, Some(Pen::new(pen, 1.4)), fill);
        if !matches!(ruleset, "Clobber" | "Konane" | "NoGo" | "Fission")
            && !matches!(piece, 'X' | 'O')
        {
            self.text(centre, 0.5, piece, ink);
        }
    }

    /// A board whose cells are places in `letters`, where `.` is empty and `#` is blocked.
    pub fn of_grid(grid: &Grid, letters: &str, ruleset: &str) -> Picture {
        let (mut picture, letters) = (Picture::default(), letters.chars().collect::<Vec<_>>());
        for (place, &cell) in grid.cells().iter().enumerate() {
            let ((row, column), piece) = (
                grid.coordinates(place),
                letters.get(cell as usize).copied().unwrap_or('?'),
            );
            let centre = [column as f64 * CELL, row as f64 * CELL];
            match (ruleset, piece) {
                ("Nimstring", '+') => picture.disc(centre, 3.0, None, BLACK),
                ("Nimstring", 'o') => {}
                ("Nimstring", _) => {
                    let end = |side: f64| {
                        if row % 2 == 0 {
                            [centre[0] + side, centre[1]]
                        } else {
                            [centre[0], centre[1] + side]
                        }
                    };
                    picture.line(
                        &[end(3.0 - CELL), end(CELL - 3.0)],
                        if piece == '#' {
                            Pen::new(BLACK, 2.0)
                        } else {
                            Pen::new(PALE, 0.7)
                        },
                    );
                }
                _ => {
                    picture.tile(
                        centre,
                        [CELL; 2],
                        0.0,
                        Some(Pen::new(BLACK, 0.6)),
                        if piece == '#' { GREY } else { WHITE },
                    );
                    if !matches!(piece, '.' | '#') {
                        picture.piece(centre, ruleset, piece);
                    }
                }
            }
        }
        picture.finished(format!("a position of {ruleset}"))
    }

    fn of_network(graph: &Network, is_directed: bool, ruleset: &str) -> Picture {
        let node = |&letter: &u8| match letter {
            b'.' => Node::new("".into()),
            b'g' => Node {
                fill: PALE,
                ..Node::new("ground".into())
            },
            _ => Node {
                fill: PALE,
                ..Node::new(char::from(letter).into())
            },
        };
        // Undirected edges point away from the first vertex, by its distance.
        let mut order = vec![usize::MAX; graph.labels.len()];
        let mut reached = Vec::new();
        for start in 0..order.len() {
            let mut next = reached.len();
            reached.push(start);
            while let Some(&vertex) = reached.get(next) {
                if order[vertex] == usize::MAX {
                    order[vertex] = next;
                    reached.extend(
                        graph
                            .links
                            .iter()
                            .filter(|link| link.ends.contains(&(vertex as u32)))
                            .flat_map(|link| link.ends)
                            .map(|end| end as usize),
                    );
                }
                next += 1;
            }
        }
        let arc = |link: &upstar_rules::Link| {
            let mut ends = link.ends.map(|end| end as usize);
            ends.sort_by_key(|&end| if is_directed { 0 } else { order[end] });
            let neutral = if link.colour == b'e' {
                Pen::new(GREEN, 3.0)
            } else {
                Pen::new(BLACK, 1.0)
            };
            Arc::new(
                ends,
                owner("", link.colour.into()).map_or(neutral, |player| Pen::of(player, 1.6)),
            )
        };
        let (nodes, arcs) = (
            graph.labels.iter().map(node).collect(),
            graph.links.iter().map(arc).collect(),
        );
        Diagram {
            nodes,
            arcs,
            has_arrows: is_directed,
            grows_up: graph.labels.first() == Some(&b'g'),
        }
        .draw(format!("a position of {ruleset}"))
    }

    fn of_heap(size: u64, caption: String) -> Picture {
        let mut picture = Picture::default();
        (0..size.min(COUNTED)).for_each(|chip| {
            picture.tile(
                [0.0, -7.0 * chip as f64],
                [CELL, 6.0],
                3.0,
                Some(Pen::new(BLACK, 0.6)),
                PALE,
            )
        });
        if size > COUNTED {
            picture.text([0.0, -7.0 * COUNTED as f64 - 4.0], 0.5, "…", BLACK);
        }
        picture.finished("").captioned(caption)
    }

    /// A position of any built-in ruleset.
    pub fn of_position(position: &Position) -> Picture {
        let (pieces, ruleset) = (position.rules().pieces(), position.rules().family().name());
        match position.layout() {
            Layout::Scored(grid, lead) if *lead != 0 => {
                Picture::of_grid(grid, pieces.letters(), ruleset)
                    .captioned(format!("Black's lead in prisoners: {lead}"))
            }
            Layout::Grid(grid) | Layout::Scored(grid, _) => {
                Picture::of_grid(grid, pieces.letters(), ruleset)
            }
            Layout::Network(graph) => {
                Picture::of_network(graph, matches!(pieces, Pieces::Network(.., true)), ruleset)
            }
            Layout::Numbers(sizes) if ruleset == "Cutcake" => {
                let cake = |sides: &[u64]| {
                    Picture::of_grid(
                        &Grid::filled(
                            sides[0].min(COUNTED) as usize,
                            sides[1].min(COUNTED) as usize,
                            0,
                        ),
                        ".",
                        ruleset,
                    )
                    .captioned(format!("{} by {}", sides[0], sides[1]))
                };
                Picture::row(sizes.chunks(2).map(cake).collect(), "a position of Cutcake")
            }
            Layout::Numbers(sizes) => {
                let holder = |place: usize| {
                    (place + 2)
                        .checked_sub(sizes.len())
                        .filter(|_| ruleset == "PokerNim")
                        .map_or("", |player| ["Left has ", "Right has "][player])
                };
                Picture::row(
                    sizes
                        .iter()
                        .enumerate()
                        .map(|(place, &size)| {
                            Picture::of_heap(size, format!("{}{size}", holder(place)))
                        })
                        .collect(),
                    &format!("a position of {ruleset}"),
                )
            }
        }
    }
}
