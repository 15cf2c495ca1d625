//! What the text of a loopy graph must tell apart, if it is to read back as that very graph.
//!
//! In reading, each pair of braces makes a vertex, and each name makes one copy of its graph
//! however often it is used. So braces are written once, and a name serves for one vertex only.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Style;
use super::loopy_names::name_of;
use crate::loopy::Form;
use crate::player::Player;

/// What has been written of one graph.
pub(super) struct Sharing<'a> {
    form: &'a Form,
    /// The number of moves to each vertex.
    arrivals: Vec<usize>,
    /// The vertex that each name stands for.
    named: FxHashMap<String, u32>,
    /// The vertices whose braces have closed, each with its label if it has one.
    closed: FxHashMap<u32, Option<String>>,
    /// The vertices to which a move leads after their braces have closed.
    shared: FxHashSet<u32>,
}

fn options(form: &Form, vertex: u32) -> impl Iterator<Item = u32> {
    let sides = Player::BOTH.map(|player| form.options(vertex, player));
    sides.into_iter().flatten().copied()
}

/// Whether a player has two options with the same name, from some vertex.
pub(super) fn has_twins_by_name(form: &Form, style: Style) -> bool {
    let has_twins = |options: &[u32]| {
        let is_loopy = |&&option: &&u32| form.short_value(option).is_none();
        let mut names =
            (options.iter().filter(is_loopy)).filter_map(|&it| name_of(form, it, style));
        let mut seen = FxHashSet::default();
        names.any(|name| !seen.insert(name))
    };
    let vertices = form.loopy_vertices();
    let mut sides = vertices.flat_map(|at| Player::BOTH.map(|player| form.options(at, player)));
    sides.any(has_twins)
}

impl<'a> Sharing<'a> {
    pub fn new(form: &'a Form) -> Sharing<'a> {
        let mut arrivals = vec![0; form.vertex_count()];
        for vertex in form.vertices() {
            options(form, vertex).for_each(|option| arrivals[option as usize] += 1);
        }
        Sharing {
            form,
            arrivals,
            named: FxHashMap::default(),
            closed: FxHashMap::default(),
            shared: FxHashSet::default(),
        }
    }

    /// A fresh start that knows which vertices need labels, if this draft has found any that do.
    pub fn for_second_draft(self) -> Option<Sharing<'a>> {
        (!self.shared.is_empty()).then(|| Sharing {
            shared: self.shared,
            ..Sharing::new(self.form)
        })
    }

    pub fn is_shared(&self, vertex: u32) -> bool {
        self.shared.contains(&vertex)
    }

    pub fn close(&mut self, vertex: u32, label: Option<String>) {
        self.closed.insert(vertex, label);
    }

    /// The label of `vertex`, if its braces have closed. In a first draft that may be empty.
    pub fn refer_back(&mut self, vertex: u32) -> Option<String> {
        let label = self.closed.get(&vertex)?.clone();
        self.shared.insert(vertex);
        Some(label.unwrap_or_default())
    }

    /// Lets `name` stand for `vertex`, unless it stands for another or hides a shared vertex.
    pub fn give_name(&mut self, vertex: u32, name: &str) -> bool {
        self.is_sole_way_in(vertex) && *self.named.entry(name.into()).or_insert(vertex) == vertex
    }

    /// Whether the other loopy followers of `vertex` can be reached only through it. A vertex with
    /// a name has at most two.
    fn is_sole_way_in(&self, vertex: u32) -> bool {
        let mut followers = vec![vertex];
        let mut moves = Vec::new();
        let mut done = 0;
        while let Some(&from) = followers.get(done) {
            done += 1;
            for to in options(self.form, from).filter(|&to| self.form.short_value(to).is_none()) {
                moves.push(to);
                if !followers.contains(&to) {
                    followers.push(to);
                }
            }
        }
        let from_within = |follower: u32| moves.iter().filter(|&&to| to == follower).count();
        let mut others = followers[1..].iter();
        others.all(|&follower| from_within(follower) == self.arrivals[follower as usize])
    }
}
