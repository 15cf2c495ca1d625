//! What loopy graphs and their vertices are called, since different graphs may have one value.

use rustc_hash::FxHashMap;
use upstar_values::{Form, Loopy};

use super::captions::joined;
use super::labels::{LABEL_LETTERS, VALUED, described, loopy_value, written_within};
use super::names::numbered;
use crate::picture::Label;

/// A graph as a title speaks of it, which is by its value.
pub(super) fn value_name(form: &Form) -> String {
    match form.short_value(0) {
        Some(game) => described(game),
        None => loopy_value(form, 0).map_or_else(|| "a loopy game".into(), |it| it.text),
    }
}

/// A graph by its own text, if it would go by its value and is not the simplest form of that.
pub(super) fn graph_name(form: &Form) -> Option<String> {
    if form.is_ender() {
        return None;
    }
    let value = loopy_value(form, 0)?;
    let size = |graph: &Form| (graph.vertex_count(), graph.edge_count());
    if Loopy::from(form.clone()).as_stopper().map(size) == Some(size(form)) {
        return None;
    }
    let text = upstar_study::graph_text(form);
    let is_short = text.chars().count() <= 2 * LABEL_LETTERS && !text.starts_with('<');
    Some(match is_short {
        true => text,
        false => format!("a form of {}", value.text),
    })
}

/// The label of each loopy vertex whose value is short to write. One that shares its value with
/// another vertex has its name too, as in `G0 = on`.
pub(super) fn loopy_labels(form: &Form) -> FxHashMap<u32, Label> {
    let mut labels = FxHashMap::default();
    if form.vertex_count() > VALUED {
        return labels;
    }
    let mut counts: FxHashMap<String, usize> = FxHashMap::default();
    for vertex in 0..form.vertex_count() as u32 {
        let short = form.short_value(vertex);
        let value = match short {
            Some(game) => written_within(game, LABEL_LETTERS),
            None => loopy_value(form, vertex),
        };
        let Some(value) = value else { continue };
        *counts.entry(value.text.clone()).or_default() += 1;
        if short.is_none() {
            labels.insert(vertex, value);
        }
    }
    for (&vertex, label) in &mut labels {
        if counts[&label.text] > 1 {
            let name = numbered('G', vertex as usize);
            *label = joined(&[name, label.clone()], " = ", " = ");
        }
    }
    labels
}
