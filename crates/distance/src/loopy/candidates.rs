//! The few pairs of unfoldings that are tried for an upper bound.

use upstar_values::Form;

use super::unfolding::Unfolding;
use crate::graph::Side;

/// Two loopy graphs are aligned by search for this many moves past the last new vertex, and
/// greedily from there.
const SHARED_DEPTH: u32 = 8;
/// A short game's edges may find partners deeper than they are themselves, as far down as this.
const SPARE_DEPTH: u32 = 24;

/// Gives both graphs in layers, and each loopy one shaped after the other. Shallow ones come first.
pub(super) fn candidates(g: &Form, h: &Form) -> Vec<[Unfolding; 2]> {
    let forms = [g, h];
    let mut candidates = Vec::new();
    for depth in depths(g, h) {
        let layered = forms.map(|form| Unfolding::new(form, None, depth));
        candidates.push(layered.clone());
        for side in Side::BOTH {
            if layered[side].tail().is_none() {
                continue;
            }
            let shaped = Unfolding::new(forms[side], Some(&layered[side.other()]), depth);
            if shaped.graph().edges() != layered[side].graph().edges() {
                let mut pair = layered.clone();
                pair[side] = shaped;
                candidates.push(pair);
            }
        }
    }
    candidates
}

/// The depths at which to cut off the finite parts.
fn depths(g: &Form, h: &Form) -> Vec<u32> {
    let least = [g, h].map(|form| Unfolding::new(form, None, 0));
    let Some(short) = least.iter().find(|unfolding| unfolding.tail().is_none()) else {
        let tails = least.iter().filter_map(Unfolding::tail);
        let deepest = tails.map(|tail| tail.depth).max().unwrap_or(0);
        return vec![deepest + SHARED_DEPTH];
    };
    let shallow = short.graph().deepest_edge() + 2;
    let deep = SPARE_DEPTH.min(short.graph().vertex_count() as u32);
    if deep <= shallow || (g.is_ender() && h.is_ender()) {
        vec![shallow]
    } else {
        vec![shallow, deep]
    }
}
