//! TREE, from Burke, Fisher and Tennenhouse: a token on a coloured directed graph.
//!
//! A player moves the token along an edge that is theirs or either's. The edges may form cycles, so
//! the game may be loopy.

use upstar_values::{Player, budget};

use crate::family::{Argument, Family, LayoutSolver, OneSolver, Reading, read_layout};
use crate::layout::{Layout, Link, Neighbour, Network, Pieces};
use crate::misread::Misread;
use crate::ruleset::Ruleset;
use crate::solver::{GameValue, Solver};

pub static TREE: Family = Family {
    path: "graph.Tree",
    parameters: &[],
    rules: "Left moves the token along an edge `l` or `e`, and Right along an edge `r` or `e`. \
        Edges have a direction, and may form cycles.",
    syntax: "A graph as in Col. The token is on the vertex `t`, or else on the first.",
    example: [r#"Tree(".. 0l1,0r0")"#, "over"],
    build: |_| {
        OneSolver::new(Tree, Pieces::Network(".t", "lre", true))
            .reading(read)
            .checking(check)
            .build()
    },
    ..Family::PLAIN
};

const TOKEN: u8 = b't';

/// Reads a graph, and puts the token on its first vertex if it has none.
fn read(pieces: Pieces, arguments: &[Argument]) -> Reading<Layout> {
    Some(read_layout(pieces, arguments)?.map(|layout| {
        let mut graph = layout.network().clone();
        if !graph.labels.contains(&TOKEN)
            && let Some(first) = graph.labels.first_mut()
        {
            *first = TOKEN;
        }
        Layout::Network(graph)
    }))
}

fn check(layout: &Layout) -> Result<(), Misread> {
    let labels = &layout.network().labels;
    if labels.iter().filter(|&&label| label == TOKEN).count() != 1 {
        return Err(Misread::new("the graph needs one vertex with the token"));
    }
    Ok(())
}

/// The vertex that has the token.
fn token(graph: &Network) -> usize {
    graph
        .labels
        .iter()
        .position(|&label| label == TOKEN)
        .expect("it was checked")
}

/// The edges from each vertex. A position is the vertex that has the token.
struct Arrows(Vec<Vec<Neighbour>>);

impl Arrows {
    fn of(graph: &Network) -> Arrows {
        let mut lists = vec![Vec::new(); graph.labels.len()];
        for link in &graph.links {
            let [from, to] = link.ends;
            lists[from as usize].push(Neighbour {
                vertex: to,
                colour: link.colour,
            });
        }
        Arrows(lists)
    }
}

impl Ruleset for Arrows {
    type Position = usize;

    fn options(&self, &vertex: &usize, player: Player, visit: &mut impl FnMut(usize)) {
        for arrow in &self.0[vertex] {
            if Link::is_open_to(arrow.colour, player) {
                visit(arrow.vertex as usize);
            }
        }
    }
}

struct Tree;

impl LayoutSolver for Tree {
    fn may_loop(&self) -> bool {
        true
    }

    fn options(&self, layout: &Layout, player: Player) -> Vec<Layout> {
        let graph = layout.network();
        let token = token(graph);
        let mut options = Vec::new();
        Arrows::of(graph).options(&token, player, &mut |head| {
            budget::tick();
            let mut next = graph.clone();
            next.labels.swap(token, head);
            options.push(Layout::Network(next));
        });
        options
    }

    fn value(&self, layout: &Layout) -> Result<GameValue, Misread> {
        let graph = layout.network();
        Ok(Solver::new(Arrows::of(graph)).value(&token(graph)))
    }
}
