//! Folding the part of a term that no longer changes into a finite graph.

use rustc_hash::FxHashMap;
use upstar_values::Form;

use crate::loopy::counting::distances;
use crate::loopy::{Agreement, Outlooks};

/// The simplest graph found whose tree agrees with `term`'s for its first `stable` moves.
///
/// Vertices that look alike for j moves are made one, for the least j that works. A vertex counts only if
/// its next j + 1 moves lie in the stable part, and each class takes its options from its shallowest member.
pub(super) fn fold(term: &Form, stable: u32) -> Option<Form> {
    let mut depths: Vec<u32> = distances(term, 0).into_iter().map(|depth| depth.unwrap_or(0)).collect();
    depths[0] = 0;
    let forms = [term];
    let mut outlooks = Outlooks::new(&forms);
    (1..stable).find_map(|moves| {
        outlooks.refine();
        let classes = &outlooks.classes[0];
        let mut members = FxHashMap::default();
        for vertex in (0..classes.len()).filter(|&vertex| depths[vertex] + moves < stable) {
            members.entry(classes[vertex]).or_insert(vertex as u32);
        }
        let mut is_closed = true;
        // The k-th of several options in one class needs a vertex of its own, or the edges would merge.
        let folded = Form::build(
            (classes[0], 0),
            |_| None,
            |(class, _), player| {
                is_closed &= members.contains_key(&class);
                let options = members.get(&class).map_or(&[][..], |&member| term.options(member, player));
                let mut seen = FxHashMap::<u32, u32>::default();
                let twin = |&option: &u32| {
                    let class = classes[option as usize];
                    (class, *seen.entry(class).and_modify(|count| *count += 1).or_default())
                };
                options.iter().map(twin).collect()
            },
        );
        (is_closed && Agreement::between(&folded, term) >= Agreement::Moves(stable)).then_some(folded)
    })
}
