//! Carrying an alignment on down two tails, so that the edges they share are not paid for.

use upstar_values::{Form, Player, budget};

use super::layers::{Layers, Successor};
use super::unfolding::Unfolding;
use crate::alignment::{Alignment, NONE};
use crate::exact::Fraction;

/// A vertex of the first loopy graph, and one of the second.
type Pair = (u32, u32);

/// An alignment of two tails that begin at one depth. It pairs vertices of the same layer, and
/// repeats.
#[derive(Clone, Debug)]
pub struct SharedTail {
    /// For each layer, the loopy vertices of the two graphs whose copies are paired.
    pub layers: Vec<Vec<(u32, u32)>>,
    /// The layer that follows the last.
    pub lead: usize,
    /// The weight of the kept edges, in either tail.
    pub weight: Fraction,
}

impl SharedTail {
    /// Continues an alignment of the finite parts. Gives `None` if that keeps nothing.
    pub(super) fn below(unfoldings: &[Unfolding; 2], alignment: &Alignment) -> Option<SharedTail> {
        let [g, h] = unfoldings;
        let depth = g.tail()?.depth;
        if h.tail()?.depth != depth {
            return None;
        }
        let mut short_partners = vec![NONE; g.form().vertex_count()];
        let mut first = Vec::new();
        for (u, v) in alignment.pairs() {
            if g.is_shared(u) && h.is_shared(v) {
                short_partners[g.image(u) as usize] = h.image(v);
            } else if g.is_cut(u) && h.is_cut(v) {
                first.push((g.image(u), h.image(v)));
            }
        }
        let step = |layer: &[Pair]| successor(g.form(), h.form(), &short_partners, layer);
        let layers = Layers::new(first, step);
        let weight = layers.weight(depth);
        if weight.is_zero() {
            return None;
        }
        Some(SharedTail {
            layers: layers.layers,
            lead: layers.lead,
            weight,
        })
    }
}

/// Pairs the loopy options of the pairs in `layer`, first come first served, and counts the edges
/// that are kept. The short followers of `g` have their partners already.
fn successor(g: &Form, h: &Form, short_partners: &[u32], layer: &[Pair]) -> Successor<Pair> {
    let mut next = Vec::new();
    let mut kept = 0;
    for &(u, v) in layer {
        for player in Player::BOTH {
            let theirs = h.options(v, player);
            for &ours in g.options(u, player) {
                budget::tick();
                let partner = match g.short_value(ours) {
                    Some(_) => short_partners[ours as usize],
                    None => loopy_partner(ours, h, theirs, &mut next),
                };
                if theirs.contains(&partner) {
                    kept += 1;
                }
            }
        }
    }
    Successor { next, edges: kept }
}

/// The partner of `ours` in `layer`. If it has none yet, it takes the first of the `offered`
/// vertices of `h` that is loopy and free. Failing that, this gives [`NONE`].
fn loopy_partner(ours: u32, h: &Form, offered: &[u32], layer: &mut Vec<Pair>) -> u32 {
    if let Some(&(_, partner)) = layer.iter().find(|&&(u, _)| u == ours) {
        return partner;
    }
    for &theirs in offered {
        if h.short_value(theirs).is_none() && layer.iter().all(|&(_, v)| v != theirs) {
            layer.push((ours, theirs));
            return theirs;
        }
    }
    NONE
}
