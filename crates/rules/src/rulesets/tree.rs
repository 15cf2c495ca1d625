//! TREE, from Burke, Fisher and Tennenhouse: a token on a coloured directed graph.

use upstar_values::{Player, budget};

use super::plain::{self, Single, owns};
use crate::logic::Logic;
use crate::{Argument, Family, GameValue, Layout, Misread, Network, Pieces, Ruleset, Solver};

pub static TREE: Family = Family {
    path: "graph.Tree",
    parameters: &[],
    rules: "Left moves the token along an edge `l` or `e`, and Right along an edge `r` or `e`. Edges have a direction, and may form cycles.",
    syntax: "A graph as in Col. The token is on the vertex `t`, or else on the first.",
    example: [r#"Tree(".. 0l1,0r0")"#, "over"],
    build: |_| {
        Single {
            read,
            check,
            ..Single::new(Tree, Pieces::Network(".t", "lre", true))
        }
        .kind()
    },
};

const TOKEN: u8 = b't';

fn read(pieces: Pieces, arguments: &[Argument]) -> Option<Result<Layout, Misread>> {
    Some(plain::read(pieces, arguments)?.map(|layout| {
        let mut graph = layout.network().clone();
        if !graph.labels.contains(&TOKEN) {
            graph
                .labels
                .iter_mut()
                .take(1)
                .for_each(|first| *first = TOKEN);
        }
        Layout::Network(graph)
    }))
}

fn check(layout: &Layout) -> Result<(), Misread> {
    let count = layout
        .network()
        .labels
        .iter()
        .filter(|&&label| label == TOKEN)
        .count();
    if count == 1 {
        Ok(())
    } else {
        Err(Misread::new("the graph needs one vertex with the token"))
    }
}

/// The edges from each vertex. A position is the vertex that has the token.
struct Arrows(Vec<Vec<(usize, u8)>>);

impl Arrows {
    fn of(graph: &Network) -> (Arrows, usize) {
        let mut lists = vec![Vec::new(); graph.labels.len()];
        graph.links.iter().for_each(|link| {
            lists[link.ends[0] as usize].push((link.ends[1] as usize, link.colour))
        });
        (
            Arrows(lists),
            graph
                .labels
                .iter()
                .position(|&label| label == TOKEN)
                .expect("it was checked"),
        )
    }
}

impl Ruleset for Arrows {
    type Position = usize;

    fn options(&self, &vertex: &usize, player: Player, visit: &mut impl FnMut(usize)) {
        self.0[vertex]
            .iter()
            .filter(|arrow| owns(player, arrow.1))
            .for_each(|arrow| visit(arrow.0));
    }
}

struct Tree;

impl Logic for Tree {
    fn options(&self, layout: &Layout, player: Player) -> Vec<Layout> {
        let ((arrows, token), mut options) = (Arrows::of(layout.network()), Vec::new());
        arrows.options(&token, player, &mut |head| {
            budget::tick();
            let mut graph = layout.network().clone();
            graph.labels.swap(token, head);
            options.push(Layout::Network(graph));
        });
        options
    }

    fn value(&self, layout: &Layout) -> Result<GameValue, Misread> {
        let (arrows, token) = Arrows::of(layout.network());
        Ok(Solver::new(arrows).value(&token))
    }
}
