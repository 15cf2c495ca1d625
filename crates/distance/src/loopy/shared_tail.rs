//! Carrying an alignment on down two tails, so that the edges they share are not paid for.

use upstar_values::{Player, budget};

use super::Unfolding;
use super::unfolding::{Cycle, series};
use crate::Fraction;
use crate::alignment::{Alignment, NONE};

/// An alignment of two tails that begin at one depth. It pairs vertices of the same layer, and repeats.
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
    /// Pairs the options of paired vertices, first come first served. `None` if that keeps nothing.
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
        let step = |layer: &[(u32, u32)]| {
            let (mut next, mut kept) = (Vec::<(u32, u32)>::new(), 0);
            for (&(u, v), player) in layer
                .iter()
                .flat_map(|pair| Player::BOTH.map(|player| (pair, player)))
            {
                let theirs = h.form().options(v, player);
                for &ours in g.form().options(u, player) {
                    budget::tick();
                    let paired = next.iter().find(|pair| pair.0 == ours).map(|pair| pair.1);
                    let is_free = |&other: &u32| {
                        h.form().short_value(other).is_none()
                            && next.iter().all(|pair| pair.1 != other)
                    };
                    let partner = match g.form().short_value(ours) {
                        Some(_) => Some(short_partners[ours as usize]),
                        None if paired.is_some() => paired,
                        None => theirs
                            .iter()
                            .copied()
                            .find(is_free)
                            .inspect(|&other| next.push((ours, other))),
                    };
                    kept += usize::from(partner.is_some_and(|partner| theirs.contains(&partner)));
                }
            }
            (next, kept)
        };
        let Cycle {
            layers,
            counts,
            lead,
        } = Cycle::from(first, step);
        Some(SharedTail {
            layers,
            lead,
            weight: series(&counts, lead, depth),
        })
        .filter(|shared| !shared.weight.is_zero())
    }
}
