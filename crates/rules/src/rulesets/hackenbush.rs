//! Hackenbush.

use upstar_values::{Game, Player, budget};

use super::plain::{self, Single, owns};
use crate::layout::GROUND;
use crate::logic::Plain;
use crate::{Argument, Family, Layout, Link, Misread, Network, Pieces, Ruleset, Sign, Solver};

pub static HACKENBUSH: Family = Family {
    path: "graph.Hackenbush",
    parameters: &[],
    rules: "Left cuts an edge `l` or `e`, and Right an edge `r` or `e`. What is no longer joined to the ground falls away.",
    syntax: "A stalk by its edges from the ground up, such as `lrr`; or a graph as in Col, whose first vertex and any `g` are the ground.",
    example: [r#"Hackenbush("lrr")"#, "1/4"],
    build: |_| {
        Single {
            read,
            ..Single::new(Solver::new(Hackenbush), Pieces::Network(".g", "lre", false))
        }
        .kind()
    },
};

/// A message names fewer edges than this.
const NAMED_EDGES: usize = 9;

fn read(pieces: Pieces, arguments: &[Argument]) -> Option<Result<Layout, Misread>> {
    Some(plain::read(pieces, arguments)?.and_then(|layout| {
        let graph = grounded(layout.network().clone());
        check_all_stand(&graph)?;
        Ok(Layout::Network(standing(&graph)))
    }))
}

/// Refuses a graph with a part that hangs in the air, and names that part.
fn check_all_stand(graph: &Network) -> Result<(), Misread> {
    let stands = graph.joined_to(0);
    let floats = |&vertex: &usize| !stands[vertex] && graph.labels[vertex] != GROUND;
    let Some(vertex) = (0..stands.len()).find(floats) else {
        return Ok(());
    };
    let in_part = graph.joined_to(vertex);
    let links = graph
        .links
        .iter()
        .filter(|link| in_part[link.ends[0] as usize]);
    let edges: Vec<String> = links.take(NAMED_EDGES).map(Link::to_string).collect();
    let part = match edges.len() {
        0 => format!("vertex {vertex}"),
        NAMED_EDGES => format!(
            "the part with the edges {},...",
            edges[..NAMED_EDGES - 1].join(",")
        ),
        _ => format!("the part with the edge(s) {}", edges.join(",")),
    };
    Err(Misread::new(format!(
        "{part} is not joined to the ground; vertices count from 0, and each stalk after the first starts with `g`, as in `l;grr`"
    )))
}

/// With every vertex of the ground merged into vertex 0.
fn grounded(mut graph: Network) -> Network {
    graph.labels.resize(graph.labels.len().max(1), GROUND);
    graph.labels[0] = GROUND;
    let ends = graph.links.iter_mut().flat_map(|link| &mut link.ends);
    ends.filter(|end| graph.labels[**end as usize] == GROUND)
        .for_each(|end| *end = 0);
    graph
}

/// What is joined to the ground.
fn standing(graph: &Network) -> Network {
    let stands = graph.joined_to(0);
    graph.keeping(|vertex| stands[vertex as usize])
}

/// The colon principle: an edge that carries a branch is the ordinal sum of the two.
fn branches(lists: &[Vec<(u32, u8)>], vertex: u32, parent: Option<u32>) -> Game {
    let branch = |&(end, colour): &(u32, u8)| {
        let [left, right] = Player::each(|player| owns(player, colour).then_some(Game::ZERO));
        Game::new(left, right).ordinal_sum(budget::deeper(|| branches(lists, end, Some(vertex))))
    };
    lists[vertex as usize]
        .iter()
        .filter(|end| Some(end.0) != parent)
        .map(branch)
        .sum()
}

struct Hackenbush;

impl Plain for Hackenbush {}

impl Ruleset for Hackenbush {
    type Position = Layout;

    fn options(&self, layout: &Layout, player: Player, visit: &mut impl FnMut(Layout)) {
        let graph = layout.network();
        for place in (0..graph.links.len()).filter(|&place| owns(player, graph.links[place].colour))
        {
            visit(Layout::Network(standing(&graph.without_link(place))));
        }
    }

    fn split(&self, layout: Layout, visit: &mut impl FnMut(Layout)) {
        layout
            .network()
            .components()
            .into_iter()
            .map(Layout::Network)
            .for_each(visit);
    }

    fn normalize(&self, layout: Layout) -> (Layout, Sign) {
        layout.network().normalized()
    }

    fn known(&self, layout: &Layout) -> Option<Game> {
        let graph = layout.network();
        (graph.links.len() + 1 == graph.labels.len()).then(|| branches(&graph.adjacency(), 0, None))
    }
}
