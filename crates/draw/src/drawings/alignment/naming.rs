//! What the vertices of an alignment are called.
//!
//! A vertex goes by its value if that is short and no other vertex of its graph has it. Otherwise
//! it has the name that the text of the witness gives it, such as `g5` or `h2`.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use upstar_distance::{Graph, Part, Periodic};
use upstar_values::{Form, Game};

use super::merged::Vertex;
use crate::drawings::captions::{joined, words};
use crate::drawings::labels::{loopy_value, written_within};
use crate::drawings::loopy_names::graph_name;
use crate::drawings::names::{Table, numbered};
use crate::picture::Label;

/// A value of more letters than this has a name, so that a pair fits a third of a page's width.
const VALUE_LETTERS: usize = 8;

/// The names in the graph of G (side 0) or of H (side 1).
pub(super) struct Naming<'a> {
    side: usize,
    graph: Named<'a>,
}

enum Named<'a> {
    Short(&'a Graph),
    Unfolded {
        unfolding: &'a Periodic,
        /// How many vertices have each short value.
        copies: FxHashMap<Game, usize>,
        /// The label of each loopy vertex of the graph that is unfolded.
        originals: OnceCell<Vec<Label>>,
    },
}

impl<'a> Naming<'a> {
    pub fn of_graph(side: usize, graph: &'a Graph) -> Naming<'a> {
        let graph = Named::Short(graph);
        Naming { side, graph }
    }

    pub fn of_unfolding(side: usize, unfolding: &'a Periodic) -> Naming<'a> {
        let mut copies = FxHashMap::default();
        for vertex in 0..unfolding.vertex_count() as u32 {
            if let Some(game) = unfolding.form().short_value(unfolding.vertex(vertex).label) {
                *copies.entry(game).or_default() += 1;
            }
        }
        let graph = Named::Unfolded {
            unfolding,
            copies,
            originals: OnceCell::new(),
        };
        Naming { side, graph }
    }

    /// `G` or `H`.
    pub fn capital(&self) -> char {
        ['G', 'H'][self.side]
    }

    /// The game's value if that is short to write, and otherwise its capital.
    pub fn game(&self) -> String {
        match self.value(0) {
            Some(game) => match written_within(game, 3 * VALUE_LETTERS) {
                Some(label) => label.text,
                None => self.capital().into(),
            },
            None => {
                let graph = self.loopy_form().and_then(graph_name);
                graph.unwrap_or_else(|| self.originals()[0].text.clone())
            }
        }
    }

    /// The graph that was unfolded, if it has a cycle.
    pub fn loopy_form(&self) -> Option<&'a Form> {
        match self.graph {
            Named::Unfolded { unfolding, .. } if !unfolding.form().is_ender() => {
                Some(unfolding.form())
            }
            _ => None,
        }
    }

    /// A label for each vertex of the graph that was unfolded: its value if that is short to write
    /// and is the first of its kind, or else a name such as `H2`.
    pub fn originals(&self) -> &[Label] {
        let Named::Unfolded {
            unfolding,
            originals,
            ..
        } = &self.graph
        else {
            return &[];
        };
        originals.get_or_init(|| form_labels(unfolding.form(), self.capital()))
    }

    /// The value of a vertex, if it is short and no other vertex has it.
    fn value(&self, vertex: u32) -> Option<Game> {
        match &self.graph {
            Named::Short(graph) => Some(graph.game(vertex)),
            Named::Unfolded {
                unfolding, copies, ..
            } => {
                let game = unfolding
                    .form()
                    .short_value(unfolding.vertex(vertex).label)?;
                (copies[&game] == 1 && unfolding.part(vertex) == Part::Stem).then_some(game)
            }
        }
    }

    /// Whether a vertex is in the ending of an unfolding.
    pub fn is_put_off(&self, vertex: u32) -> bool {
        match &self.graph {
            Named::Short(_) => false,
            Named::Unfolded { unfolding, .. } => unfolding.part(vertex) == Part::Ending,
        }
    }

    fn numbered(&self, vertex: u32) -> Label {
        numbered(['g', 'h'][self.side], vertex as usize)
    }

    pub fn name(&self, vertex: u32) -> Label {
        let value = self.value(vertex);
        let label = value.and_then(|game| written_within(game, VALUE_LETTERS));
        label.unwrap_or_else(|| self.numbered(vertex))
    }

    /// Puts each of `vertices` that has a long value in the table.
    pub fn define(&self, vertices: &[u32], table: &mut Table) {
        for &vertex in vertices {
            if let Some(game) = self.value(vertex)
                && written_within(game, VALUE_LETTERS).is_none()
            {
                table.define(self.numbered(vertex), game);
            }
        }
    }

    /// A sentence for each vertex of the unfolded graph that has copies among `vertices`.
    pub fn copies(&self, vertices: &[u32]) -> Vec<Vec<Label>> {
        let Named::Unfolded { unfolding, .. } = &self.graph else {
            return Vec::new();
        };
        let mut copies: BTreeMap<u32, Vec<Label>> = BTreeMap::new();
        for &vertex in vertices {
            if self.value(vertex).is_none() {
                let original = unfolding.vertex(vertex).label;
                let names = copies.entry(original).or_default();
                names.push(self.numbered(vertex));
            }
        }
        let is_named = |&original: &u32| {
            self.originals()[original as usize].text
                == numbered(self.capital(), original as usize).text
        };
        let note = copies.keys().any(is_named).then(|| {
            let game = self.capital();
            words(&format!("{game} with a number is a follower of {game}."))
        });
        let sentence = |(original, mut names): (u32, Vec<Label>)| {
            let verb = match names.len() {
                1 => "is a copy of",
                _ => "are copies of",
            };
            let last = names.len() - 1;
            for name in &mut names[..last] {
                *name = joined(&[name.clone(), ",".into()], "", "");
            }
            let original = self.originals()[original as usize].clone();
            let end = joined(&[original, ".".into()], "", "");
            [names, words(verb), vec![end]].concat()
        };
        copies.into_iter().map(sentence).chain(note).collect()
    }
}

fn form_labels(form: &Form, capital: char) -> Vec<Label> {
    let mut labels: Vec<Label> = Vec::new();
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    for vertex in 0..form.vertex_count() as u32 {
        let value = match form.short_value(vertex) {
            Some(game) => written_within(game, 2 * VALUE_LETTERS),
            None => loopy_value(form, vertex),
        };
        let is_first = |label: &Label| {
            let count = counts.entry(label.text.clone()).or_default();
            *count += 1;
            *count == 1
        };
        labels.push(value.filter(is_first).unwrap_or_else(|| match vertex {
            0 => Label::formula(capital, capital),
            _ => numbered(capital, vertex as usize),
        }));
    }
    labels
}

/// `a → b` for a pair, with a dot for a missing partner. A value that stays is written once.
pub(super) fn label(namings: &[Naming; 2], vertex: &Vertex) -> Label {
    let [ours, theirs] = [0, 1].map(|side| match vertex.members[side] {
        Some(member) => namings[side].name(member),
        None => Label::formula("·", "\\cdot"),
    });
    if ours.text == theirs.text {
        return ours;
    }
    joined(&[ours, theirs], " → ", " \\to ")
}
