//! Dots-and-Boxes and Strings-and-Coins, with the score of each move.

use upstar_rules::{AdvisedMove, Grid, Layout, Network, NimstringAdvice, Position};

use super::network::laid_out;
use crate::picture::{Arc, BLACK, Diagram, GREEN, GREY, Label, Node, PALE, Pen, Picture, WHITE};

const TITLE: &str = "the score of each move";
/// The cells are wider than on a plain board, to leave room for the labels.
const CELL: f64 = 28.6;

/// The score of a move, with an N if it wins Nimstring.
fn label(advised: &AdvisedMove) -> Label {
    let score = match advised.score {
        0 => "0".to_owned(),
        score => format!("{score:+}"),
    };
    match advised.wins_nimstring {
        true => Label::formula(format!("{score}N"), format!("{score}\\mathrm{{N}}")),
        false => score.into(),
    }
}

/// The board, with a label on each free line. Those are the cells that hold 0, row by row.
fn board(grid: &Grid, letters: &str, moves: &[AdvisedMove]) -> Picture {
    let mut picture = Picture::of_dots(grid, letters, CELL);
    let free = (0..grid.cells().len()).filter(|&place| grid.cells()[place] == 0);
    for (place, advised) in free.zip(moves) {
        let (row, column) = grid.coordinates(place);
        let centre = [column, row].map(|it| it as f64 * CELL);
        let (fill, ink) = match advised.is_best {
            true => (GREEN, WHITE),
            false => (WHITE, BLACK),
        };
        picture.tile(centre, [28.0, 14.0], 4.0, None, fill);
        picture.role(if advised.is_best {
            "best score ground"
        } else {
            "score ground"
        });
        picture.text(centre, 0.5, label(advised), ink);
        picture.role(if advised.is_best {
            "best score"
        } else {
            "score"
        });
    }
    picture.finished(TITLE)
}

/// The graph with its coins numbered, and `arc` for each string by its place and its ends. A coin
/// that has been taken is left out.
fn graph(network: &Network, arc: impl Fn(usize, [usize; 2]) -> Arc, title: &str) -> Picture {
    let mut shown: Vec<u32> = network.links.iter().flat_map(|link| link.ends).collect();
    shown.sort_unstable();
    shown.dedup();
    let is_ground = |vertex: u32| network.labels[vertex as usize] == b'g';
    let node = |&vertex: &u32| match is_ground(vertex) {
        true => Node {
            fill: PALE,
            ..Node::new(format!("{vertex}: ground").into())
        },
        false => Node::new(vertex.to_string().into()),
    };
    let place = |end: u32| shown.partition_point(|&vertex| vertex < end);
    let ends = network.links.iter().map(|link| link.ends.map(place));
    let ends = laid_out(shown.len(), ends.collect(), false).into_iter();
    let mut nodes: Vec<Node> = shown.iter().map(node).collect();
    let arcs: Vec<Arc> = ends.enumerate().map(|(it, ends)| arc(it, ends)).collect();
    // A string from a vertex to itself has no room for a note, so that goes on the vertex.
    for arc in arcs.iter().filter(|arc| arc.ends[0] == arc.ends[1]) {
        if let Some(note) = &arc.note {
            let label = &mut nodes[arc.ends[0]].label;
            *label = format!("{} ({})", label.text, note.text).into();
        }
    }
    let diagram = Diagram {
        nodes,
        arcs,
        has_arrows: false,
        grows_up: shown.first().copied().is_some_and(is_ground),
    };
    diagram.draw(title.to_owned()).explained(
        "Each box is a coin, unless it says that it is the ground. Each edge is a string.",
    )
}

/// A position of Strings-and-Coins.
pub(super) fn strings_and_coins(network: &Network, title: &str) -> Picture {
    let string = |_, ends| Arc::new(ends, Pen::new(BLACK, 1.0));
    graph(network, string, title)
}

impl Picture {
    /// A position of Dots-and-Boxes or Strings-and-Coins, with what its `advice` says of each move.
    pub fn of_scores(position: &Position, advice: &NimstringAdvice) -> Picture {
        let arc = |place: usize, ends| {
            let advised = advice.moves.get(place);
            let pen = match advised.is_some_and(|it| it.is_best) {
                true => Pen::new(GREEN, 3.0),
                false => Pen::new(GREY, 1.0),
            };
            Arc {
                note: advised.map(label),
                ..Arc::new(ends, pen)
            }
        };
        let picture = match position.layout() {
            Layout::Grid(grid) => board(grid, position.rules().pieces().letters(), &advice.moves),
            Layout::Network(network) => graph(network, arc, TITLE),
            _ => Picture::of_position(position),
        };
        let ruleset = position.rules().family().name();
        picture
            .captioned("green: best; N: wins Nimstring")
            .headed(format!("{TITLE} in a position of {ruleset}"))
            .explained(
                "Each move bears the score that it gets its player from here on, with best play.",
            )
            .explained("The best moves are green, and those with an N win Nimstring.")
    }
}
