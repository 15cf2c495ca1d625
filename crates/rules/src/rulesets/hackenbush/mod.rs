//! Hackenbush (*Winning Ways*, chapters 1 and 7).
//!
//! A position is a graph that stands on the ground. Left cuts a blue or a green edge, and Right a
//! red or a green one, which are written `l`, `r` and `e`. Whatever is no longer joined to the
//! ground falls away.
//!
//! In the general game some colours are *childish*. An edge of such a colour may not be cut if
//! another edge would then fall.

mod green;
#[cfg(test)]
mod tests;
mod trees;

use upstar_values::{Game, Player};

use crate::family::{
    Argument, Colour, Family, Kind, Legend, OneSolver, Parameter, Reading, graph_text, letter_of,
    read_layout, relisted,
};
use crate::layout::{GROUND, Layout, Link, Network, Pieces};
use crate::misread::Misread;
use crate::ruleset::{Ruleset, Sign};
use crate::solver::Solver;

pub static HACKENBUSH: Family = Family {
    path: "graph.Hackenbush",
    parameters: &[],
    rules: "Left cuts an edge `l` or `e`, and Right an edge `r` or `e`. What is no longer joined \
        to the ground falls away.",
    syntax: SYNTAX,
    example: [r#"Hackenbush("lrr")"#, "1/4"],
    kind: Kind::Case(&GEN_HACKENBUSH, |_| Ok(vec![Parameter::List(Vec::new())])),
    ..Family::PLAIN
};

pub static CHILDISH_HACKENBUSH: Family = Family {
    path: "graph.ChildishHackenbush",
    rules: "Hackenbush in which an edge `l` or `r` may not be cut if another would fall.",
    example: [r#"ChildishHackenbush("rlle")"#, "1*"],
    kind: Kind::Case(&GEN_HACKENBUSH, |_| {
        let childish = [Colour::Blue, Colour::Red].map(Parameter::Colour);
        Ok(vec![Parameter::List(childish.into())])
    }),
    ..HACKENBUSH
};

pub static GEN_HACKENBUSH: Family = Family {
    path: "graph.GenHackenbush",
    parameters: &[("childishEdges", None)],
    defaults: || vec![("childishEdges", Parameter::List(Vec::new()))],
    rules: "Hackenbush in which an edge of a listed colour may not be cut if another would fall. \
        The edges `l`, `r` and `e` are `Blue`, `Red` and `Green` of `game.graph.Color`. A string \
        of the letters will do for the list.",
    syntax: SYNTAX,
    example: [r#"GenHackenbush([game.graph.Color.Green])("eel")"#, "1"],
    build: |given| {
        let solver = Solver::new(Hackenbush::new(given)?);
        OneSolver::new(solver, Pieces::Network(".g", COLOURS, false))
            .reading(read)
            .build()
    },
    listing: Some(listing),
    cgsuite_text: Some(graph_text),
    legend: Legend {
        starts_at_ground: true,
        ..Legend::USUAL
    },
    ..Family::PLAIN
};

const SYNTAX: &str = "A stalk by its edges from the ground up, such as `lrr`; or a graph as in \
    Col, whose first vertex and any `g` are the ground.";
const COLOURS: &str = "lre";
const GREEN: u8 = b'e';

/// A message names fewer edges than this.
const NAMED_EDGES: usize = 9;

fn read(pieces: Pieces, arguments: &[Argument]) -> Reading<Layout> {
    Some(read_layout(pieces, arguments)?.and_then(|layout| {
        let graph = grounded(layout.network().clone());
        check_all_stand(&graph)?;
        Ok(Layout::Network(graph.standing()))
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
        "{part} is not joined to the ground; vertices count from 0, and each stalk after the first \
         starts with `g`, as in `l;grr`"
    )))
}

/// The graph with every edge that touches the ground moved to vertex 0.
fn grounded(mut graph: Network) -> Network {
    if graph.labels.is_empty() {
        graph.labels.push(GROUND);
    }
    graph.labels[0] = GROUND;
    for end in graph.links.iter_mut().flat_map(|link| &mut link.ends) {
        if graph.labels[*end as usize] == GROUND {
            *end = 0;
        }
    }
    graph
}

/// The options in the order of the graph's edges. Of parallel edges of one colour, it is always the
/// first that is cut.
fn listing(given: &[Parameter], layout: &Layout, player: Player) -> Vec<Layout> {
    let rules = Hackenbush::new(given).expect("the ruleset was built from these");
    let graph = layout.network();
    let mut options = Vec::new();
    for link in graph.links_by_lower_end() {
        let first = graph.links.iter().position(|other| other.is_like(link));
        let rest = first.and_then(|place| rules.cut(graph, place, player));
        options.extend(rest.as_ref().map(relisted));
    }
    options
}

struct Hackenbush {
    /// The letters of the childish colours.
    childish: Vec<u8>,
}

impl Hackenbush {
    fn new(given: &[Parameter]) -> Result<Hackenbush, Misread> {
        if let Parameter::Text(letters) = &given[0]
            && letters.chars().all(|letter| COLOURS.contains(letter))
        {
            let childish = letters.bytes().collect();
            return Ok(Hackenbush { childish });
        }
        let colours = given[0].elements()?.iter();
        let childish = colours.map(|colour| letter_of(colour, COLOURS));
        Ok(Hackenbush {
            childish: childish.collect::<Result<_, _>>()?,
        })
    }

    /// What stands after `player` cuts the edge at `place`, if that is allowed.
    fn cut(&self, graph: &Network, place: usize, player: Player) -> Option<Network> {
        let colour = graph.links[place].colour;
        if !Link::is_open_to(colour, player) {
            return None;
        }
        let rest = graph.without_link(place).standing();
        let does_another_fall = rest.links.len() + 1 < graph.links.len();
        if does_another_fall && self.childish.contains(&colour) {
            return None;
        }
        Some(rest)
    }
}

impl Ruleset for Hackenbush {
    type Position = Layout;

    fn options(&self, layout: &Layout, player: Player, visit: &mut impl FnMut(Layout)) {
        let graph = layout.network();
        for place in 0..graph.links.len() {
            if let Some(rest) = self.cut(graph, place, player) {
                visit(Layout::Network(rest));
            }
        }
    }

    fn split(&self, layout: Layout, visit: &mut impl FnMut(Layout)) {
        for part in layout.network().components() {
            visit(Layout::Network(part));
        }
    }

    fn normalize(&self, layout: Layout) -> (Layout, Sign) {
        let is_fair = self.childish.contains(&b'l') == self.childish.contains(&b'r');
        layout.network().normalized_if(is_fair)
    }

    /// The colon and fusion principles hold only if every cut is allowed.
    fn known(&self, layout: &Layout) -> Option<Game> {
        let graph = layout.network();
        if !self.childish.is_empty() {
            None
        } else if graph.links.len() + 1 == graph.labels.len() {
            Some(trees::value(graph))
        } else if graph.links.iter().all(|link| link.colour == GREEN) {
            Some(green::value(graph))
        } else {
            None
        }
    }
}
