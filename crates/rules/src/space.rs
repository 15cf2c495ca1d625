//! All the positions of a ruleset up to a size, as strings of digits, for a search to run through or wander in.

use upstar_values::budget;

use crate::{Argument, Grid, Link, Misread, Network, Pieces, Rules};

/// Past this many vertices, only exchanges of two neighbouring ones are used as symmetries.
const FULLY_PERMUTED: usize = 6;
/// The most rows, columns or vertices.
const WIDEST: usize = 64;

#[derive(Clone)]
enum Blank {
    /// The empty board, the cells that may change, and the pieces that they may hold.
    Grid(Grid, Vec<usize>, Vec<u8>),
    /// The number of vertices, their letters, the edges that there may be, and their letters.
    Network(usize, Vec<u8>, Vec<[u32; 2]>, Vec<u8>),
    Numbers,
}

/// The positions of one size.
#[derive(Clone)]
pub struct Shape {
    /// Such as `2x3`.
    pub name: String,
    /// How many choices each digit has.
    pub radices: Vec<u32>,
    /// Permutations of the digits that keep the value.
    symmetries: Vec<Vec<usize>>,
    blank: Blank,
    /// Whether a graph keeps only what is joined to its first vertex, as in Hackenbush.
    is_grounded: bool,
}

fn permutations(count: usize) -> Vec<Vec<usize>> {
    let longer = |shorter: Vec<Vec<usize>>, next: usize| {
        shorter
            .iter()
            .flat_map(|order| {
                (0..=next).map(move |place| [&order[..place], &[next], &order[place..]].concat())
            })
            .collect()
    };
    let exchange = |place: usize| {
        (0..count)
            .map(|other| {
                if other == place {
                    place - 1
                } else {
                    other + usize::from(other + 1 == place)
                }
            })
            .collect()
    };
    if count <= FULLY_PERMUTED {
        (0..count).fold(vec![Vec::new()], longer)
    } else {
        (1..count).map(exchange).collect()
    }
}

impl Shape {
    /// Boards like `empty`, whose cells that are not 0 are fixed.
    fn of_grid(name: String, empty: Grid, mut pieces: Vec<u8>, reflections: &[[bool; 3]]) -> Shape {
        let cells: Vec<usize> = (0..empty.cells().len())
            .filter(|&place| empty.cells()[place] == 0)
            .collect();
        pieces.retain(|piece| *piece == 0 || !empty.cells().contains(piece));
        let image = |&[upside_down, mirrored, transposed]: &[bool; 3]| {
            let moved = |&place: &usize| {
                let (row, column) = empty.coordinates(place);
                let row = if upside_down {
                    empty.rows() as i64 - 1 - row
                } else {
                    row
                };
                let column = if mirrored {
                    empty.columns() as i64 - 1 - column
                } else {
                    column
                };
                cells
                    .binary_search(&if transposed {
                        empty.place(column, row)
                    } else {
                        empty.place(row, column)
                    }?)
                    .ok()
            };
            cells.iter().map(moved).collect::<Option<Vec<usize>>>()
        };
        let symmetries = reflections.iter().filter_map(image).collect();
        Shape {
            name,
            radices: vec![pieces.len() as u32; cells.len()],
            symmetries,
            blank: Blank::Grid(empty, cells, pieces),
            is_grounded: false,
        }
    }

    /// Graphs without loops or repeated edges; or with `is_directed`, all those whose edges have one letter each way.
    fn of_network(
        count: usize,
        labels: Vec<u8>,
        colours: Vec<u8>,
        is_directed: bool,
        is_rooted: bool,
    ) -> Shape {
        let pairs: Vec<[u32; 2]> = (0..count as u32)
            .flat_map(|b| (0..count as u32).map(move |a| [a, b]))
            .filter(|[a, b]| is_directed || a < b)
            .collect();
        let image = |order: Vec<usize>| {
            let moved = |pair: &[u32; 2]| {
                let [a, b] = pair.map(|end| order[end as usize]);
                count
                    + if is_directed {
                        b * count + a
                    } else {
                        a.max(b) * (a.max(b) - 1) / 2 + a.min(b)
                    }
            };
            order
                .iter()
                .copied()
                .chain(pairs.iter().map(moved))
                .collect()
        };
        let symmetries = permutations(count)
            .into_iter()
            .filter(|order| !is_rooted || order[0] == 0)
            .map(image)
            .collect();
        let radices = [
            vec![labels.len() as u32; count],
            vec![colours.len() as u32 + 1; pairs.len()],
        ]
        .concat();
        Shape {
            name: count.to_string(),
            radices,
            symmetries,
            blank: Blank::Network(count, labels, pairs, colours),
            is_grounded: false,
        }
    }

    /// The shapes up to `[rows, columns]`, smallest first, with only the `allowed` letters if any are given.
    /// A strip, a graph or a heap goes by the columns. `rules` is `None` for a user's ruleset.
    pub fn all(
        pieces: Pieces,
        letters: &str,
        rules: Option<&Rules>,
        [rows, columns]: [usize; 2],
        allowed: Option<&str>,
    ) -> Result<Vec<Shape>, Misread> {
        let known = if let Pieces::Network(labels, colours, _) = pieces {
            format!("{labels}{colours}")
        } else {
            letters.into()
        };
        if let Some(stranger) = allowed
            .unwrap_or_default()
            .chars()
            .find(|&letter| !known.contains(letter))
        {
            return Err(Misread::new(format!(
                "{stranger:?} is not one of this ruleset's pieces, `{known}`"
            )));
        } else if rows.min(columns) == 0
            || rows.max(columns)
                > if matches!(pieces, Pieces::Numbers(_)) {
                    u32::MAX as usize - 1
                } else {
                    WIDEST
                }
        {
            return Err(Misread::new(format!(
                "the size must be from 1 to {WIDEST}, or for heaps below 2^32"
            )));
        }
        let is_allowed = |letter: char| allowed.is_none_or(|allowed| allowed.contains(letter));
        let cells: Vec<u8> = letters
            .chars()
            .zip(0..=u8::MAX)
            .filter(|piece| is_allowed(piece.0))
            .map(|piece| piece.1)
            .collect();
        let reflections = rules.map_or_else(Vec::new, |rules| rules.kind().reflections());
        let grid = |(height, width): (usize, usize)| {
            let read = rules.and_then(|rules| {
                rules
                    .kind()
                    .read(&[height, width].map(|side| Argument::Integer(side as i64)))?
                    .ok()
            });
            let empty = read.map_or_else(
                || Grid::filled(height, width, 0),
                |layout| layout.grid().clone(),
            );
            Shape::of_grid(
                if matches!(pieces, Pieces::Strip(_)) {
                    width.to_string()
                } else {
                    format!("{height}x{width}")
                },
                empty,
                cells.clone(),
                &reflections,
            )
        };
        let shapes: Vec<Shape> = match pieces {
            Pieces::Strip(_) => (1..=columns).map(|length| grid((1, length))).collect(),
            Pieces::Grid(_) => {
                let is_repeat = |&(height, width): &(usize, usize)| {
                    height > width
                        && height <= columns
                        && reflections.contains(&[false, false, true])
                };
                let mut sizes: Vec<_> = (1..=rows)
                    .flat_map(|height| (1..=columns).map(move |width| (height, width)))
                    .filter(|size| !is_repeat(size))
                    .collect();
                sizes.sort_by_key(|&(height, width)| height * width);
                sizes
                    .into_iter()
                    .inspect(|_| budget::check())
                    .map(grid)
                    .collect()
            }
            Pieces::Network(labels, colours, is_directed) => {
                // The ground and the token go on the first vertex by themselves.
                let is_rooted = labels.contains(['g', 't']);
                let is_grounded = labels.contains('g');
                let labels: Vec<u8> = labels
                    .bytes()
                    .filter(|&label| label == b'.' || !is_rooted && is_allowed(label.into()))
                    .collect();
                let colours: Vec<u8> = colours
                    .bytes()
                    .filter(|&colour| colours.len() == 1 || is_allowed(colour.into()))
                    .collect();
                (1..=columns)
                    .map(|count| {
                        let shape = Shape::of_network(
                            count,
                            labels.clone(),
                            colours.clone(),
                            is_directed,
                            is_rooted,
                        );
                        Shape {
                            is_grounded,
                            ..shape
                        }
                    })
                    .collect()
            }
            Pieces::Numbers(group) => vec![Shape {
                name: columns.to_string(),
                radices: vec![columns as u32 + 1; group],
                symmetries: Vec::new(),
                blank: Blank::Numbers,
                is_grounded: false,
            }],
        };
        if shapes.iter().any(|shape| shape.radices.contains(&0)) {
            Err(Misread::new("no piece is allowed"))
        } else {
            Ok(shapes)
        }
    }

    /// How many strings of digits it has, or `u64::MAX`.
    pub fn count(&self) -> u64 {
        self.radices
            .iter()
            .fold(1, |count, &radix| count.saturating_mul(radix.into()))
    }

    /// The string at `index`, with the first digit changing fastest.
    pub fn digits(&self, mut index: u64) -> Vec<u32> {
        let digit = |&radix: &u32| {
            let digit = index % u64::from(radix);
            index /= u64::from(radix);
            digit as u32
        };
        self.radices.iter().map(digit).collect()
    }

    /// Whether no symmetric string comes earlier.
    pub fn is_first(&self, digits: &[u32]) -> bool {
        self.symmetries.iter().all(|order| {
            digits
                .iter()
                .rev()
                .le(order.iter().rev().map(|&place| &digits[place]))
        })
    }

    /// The earliest string that one symmetry makes of `digits`.
    pub fn earliest(&self, digits: &[u32]) -> Vec<u32> {
        let images = self
            .symmetries
            .iter()
            .map(|order| order.iter().map(|&place| digits[place]).collect::<Vec<_>>());
        images
            .chain([digits.to_vec()])
            .min_by(|a, b| a.iter().rev().cmp(b.iter().rev()))
            .unwrap_or_default()
    }

    /// What the ruleset is called with, for the position that `digits` stand for.
    pub fn arguments(&self, digits: &[u32]) -> Vec<Argument> {
        match &self.blank {
            Blank::Grid(empty, cells, pieces) => {
                let mut grid = empty.clone();
                cells
                    .iter()
                    .zip(digits)
                    .for_each(|(&place, &digit)| grid.cells_mut()[place] = pieces[digit as usize]);
                vec![Argument::Grid(grid)]
            }
            Blank::Network(count, labels, pairs, colours) => {
                let links = pairs
                    .iter()
                    .zip(&digits[*count..])
                    .filter(|link| *link.1 > 0)
                    .map(|(&ends, &digit)| Link {
                        ends,
                        colour: colours[digit as usize - 1],
                    });
                let mut network = Network {
                    labels: digits[..*count]
                        .iter()
                        .map(|&digit| labels[digit as usize])
                        .collect(),
                    links: links.collect(),
                };
                if self.is_grounded {
                    let stands = network.joined_to(0);
                    network = network.keeping(|vertex| stands[vertex as usize]);
                }
                vec![Argument::Text(network.to_text())]
            }
            Blank::Numbers => digits
                .iter()
                .map(|&digit| Argument::Integer(digit.into()))
                .collect(),
        }
    }

    /// Simulated annealing: `steps` changes of one digit, which seek a low `energy`. `None` is no position.
    pub fn anneal(&self, seed: u64, steps: usize, mut energy: impl FnMut(&[u32]) -> Option<f64>) {
        let mut lots = fastrand::Rng::with_seed(seed);
        // Crowded boards have few moves and dull values, so each run starts with a density of its own.
        let density = lots.f64();
        let mut digits: Vec<u32> = self
            .radices
            .iter()
            .map(|&radix| {
                if lots.f64() < density {
                    lots.u32(..radix)
                } else {
                    0
                }
            })
            .collect();
        let mut current = energy(&digits).unwrap_or(f64::INFINITY);
        for step in (0..steps).take_while(|_| !self.radices.is_empty()) {
            let place = lots.usize(..self.radices.len());
            let old = std::mem::replace(&mut digits[place], lots.u32(..self.radices[place]));
            let (next, heat) = (
                energy(&digits).unwrap_or(f64::INFINITY),
                0.5 * (1.0 - step as f64 / steps as f64).powi(2),
            );
            if next <= current || lots.f64() < ((current - next) / heat).exp() {
                current = next;
            } else {
                digits[place] = old;
            }
        }
    }
}
