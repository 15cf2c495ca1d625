//! Col and Snort, in which the players colour the vertices of a graph.

use upstar_values::Player;

use super::plain::{GRAPH_SYNTAX, Single};
use crate::logic::Plain;
use crate::{Family, Layout, Pieces, Ruleset, Sign, Solver};

pub static COL: Family = Family {
    path: "graph.Col",
    parameters: &[],
    rules: "A move colours a vertex. Neighbours must not get the same colour. Left may not play on `L`, nor Right on `R`; `.` is free. A vertex with a loop is its own neighbour, and cannot be coloured.",
    syntax: GRAPH_SYNTAX,
    example: [r#"Col(".L 0-1")"#, "-1/2"],
    build: |_| Single::new(Solver::new(Colouring { is_snort: false }), PIECES).kind(),
};

pub static SNORT: Family = Family {
    path: "graph.Snort",
    rules: "A move colours a vertex. Neighbours must not get different colours. Only Left may play on `L`, and only Right on `R`; `.` is free.",
    example: [r#"Snort("...R 0-1,1-2,1-3")"#, "{2|-3}"],
    build: |_| Single::new(Solver::new(Colouring { is_snort: true }), PIECES).kind(),
    ..COL
};

const PIECES: Pieces = Pieces::Network(".LR", "-", false);
const TINTS: [u8; 2] = *b"LR";

struct Colouring {
    is_snort: bool,
}

impl Plain for Colouring {}

impl Ruleset for Colouring {
    type Position = Layout;

    /// The coloured vertex is removed, and its neighbours are tinted. One with both tints is of no use to anyone.
    fn options(&self, layout: &Layout, player: Player, visit: &mut impl FnMut(Layout)) {
        let (graph, mine, theirs) = (layout.network(), TINTS[player], TINTS[player.opponent()]);
        let barred = if self.is_snort { theirs } else { mine };
        for vertex in
            (0..graph.labels.len() as u32).filter(|&vertex| graph.labels[vertex as usize] != barred)
        {
            if !self.is_snort && graph.neighbours(vertex).any(|other| other == vertex) {
                continue;
            }
            let mut next = graph.clone();
            graph.neighbours(vertex).for_each(|other| {
                next.labels[other as usize] = if graph.labels[other as usize] == theirs {
                    0
                } else {
                    mine
                }
            });
            visit(Layout::Network(next.keeping(|other| {
                other != vertex && next.labels[other as usize] != 0
            })));
        }
    }

    /// An edge is idle if neither end can give the other a tint that it lacks.
    fn split(&self, layout: Layout, visit: &mut impl FnMut(Layout)) {
        let mut graph = layout.network().clone();
        graph.links.retain(|link| {
            let [a, b] = link.ends.map(|end| graph.labels[end as usize]);
            a == b'.' || b == b'.' || (a == b) != self.is_snort
        });
        graph
            .components()
            .into_iter()
            .map(Layout::Network)
            .for_each(visit);
    }

    fn normalize(&self, layout: Layout) -> (Layout, Sign) {
        layout.network().normalized()
    }
}
