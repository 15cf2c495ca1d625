//! What the rulesets that play on layouts as they are have in common.

use std::sync::Arc;

use upstar_values::limits;

use crate::bitboard::read_grid;
use crate::family::Kind;
use crate::logic::Logic;
use crate::{Argument, Grid, Layout, Link, Misread, Network, Pieces};

type Read = fn(Pieces, &[Argument]) -> Option<Result<Layout, Misread>>;
type Check = fn(&Layout) -> Result<(), Misread>;

/// A ruleset with one solver for all its positions.
pub(super) struct Single {
    pub logic: Arc<dyn Logic>,
    pub pieces: Pieces,
    pub is_impartial: bool,
    /// Whether every reflection of a board keeps its value.
    pub is_symmetric: bool,
    pub read: Read,
    pub check: Check,
}

impl Single {
    pub fn new(logic: impl Logic + 'static, pieces: Pieces) -> Single {
        Single {
            logic: Arc::new(logic),
            pieces,
            is_impartial: false,
            is_symmetric: false,
            read,
            check: |_| Ok(()),
        }
    }

    pub fn impartial(self) -> Single {
        Single {
            is_impartial: true,
            ..self
        }
    }

    pub fn kind(self) -> Result<Box<dyn Kind>, Misread> {
        Ok(Box::new(self))
    }
}

impl Kind for Single {
    fn pieces(&self) -> Pieces {
        self.pieces
    }

    fn read(&self, arguments: &[Argument]) -> Option<Result<Layout, Misread>> {
        (self.read)(self.pieces, arguments)
    }

    fn check(&self, layout: &Layout) -> Result<(), Misread> {
        (self.check)(layout)
    }

    fn logic(&self, _: &[&Layout]) -> Arc<dyn Logic> {
        self.logic.clone()
    }

    fn reflections(&self) -> Vec<[bool; 3]> {
        if self.is_symmetric {
            crate::family::reflections(true)
        } else {
            Vec::new()
        }
    }

    fn is_impartial(&self) -> bool {
        self.is_impartial
    }
}

/// The usual forms. For a graph, one size gives a path and two give a grid.
pub(super) fn read(pieces: Pieces, arguments: &[Argument]) -> Option<Result<Layout, Misread>> {
    Some(match (pieces, arguments) {
        (Pieces::Grid(_) | Pieces::Strip(_), _) => read_grid(pieces, arguments)?.map(Layout::Grid),
        (Pieces::Network(labels, colours, _), [Argument::Text(text)]) => {
            Network::parse(text, labels, colours).map(Layout::Network)
        }
        (Pieces::Network(_, colours, _), [length @ Argument::Integer(_)]) => {
            lattice(&Argument::Integer(1), length, colours)
        }
        (Pieces::Network(_, colours, _), [rows, columns]) => lattice(rows, columns, colours),
        (Pieces::Numbers(group), _) => {
            let numbers = arguments
                .iter()
                .map(Argument::sizes)
                .collect::<Result<Vec<_>, _>>()
                .map(|lists| lists.concat());
            numbers
                .map(|numbers| {
                    numbers
                        .len()
                        .is_multiple_of(group)
                        .then_some(Layout::Numbers(numbers))
                })
                .transpose()?
        }
        _ => return None,
    })
}

fn lattice(rows: &Argument, columns: &Argument, colours: &str) -> Result<Layout, Misread> {
    let (rows, columns) = (rows.size()? as usize, columns.size()? as usize);
    if rows.saturating_mul(columns) > limits::BOARD_CELLS {
        return Err(Misread::new(format!(
            "the graph passes the limit of {} vertices",
            limits::BOARD_CELLS
        )));
    }
    let (grid, colour) = (
        Grid::filled(rows, columns, b'.'),
        colours.as_bytes()[colours.len() - 1],
    );
    let links = (0..rows * columns).flat_map(|from| {
        grid.neighbours(from)
            .filter(move |&to| to > from)
            .map(move |to| Link {
                ends: [from as u32, to as u32],
                colour,
            })
    });
    Ok(Layout::Network(Network {
        links: links.collect(),
        labels: grid.cells().to_vec(),
    }))
}

/// Whether `player` may take an edge of this colour.
pub(super) fn owns(player: upstar_values::Player, colour: u8) -> bool {
    colour != [b'r', b'l'][player]
}

pub(super) const GRAPH_SYNTAX: &str = "A letter for each vertex, and then the edges between vertices numbered from 0; or \
    CGSuite's paths, such as `.:A-.-.;.:A-.`. One integer gives a path, and two give a grid.";
