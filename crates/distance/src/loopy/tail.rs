//! The periodic tail of an unfolding. Each layer has one copy of each loopy option of the layer
//! before.

use upstar_values::{Form, Player};

use super::layers::{Layers, Successor};
use crate::exact::Fraction;

/// The layers of an unfolding from `depth` down. Their edges lead to the next layer or to short
/// followers.
#[derive(Clone, Debug)]
pub struct Tail {
    /// The depth of the finite part's last layer, whose vertices have no edges there.
    pub depth: u32,
    /// How many layers come before they start to repeat.
    pub lead: usize,
    /// How many layers repeat.
    pub period: usize,
    /// The total weight of the edges.
    pub weight: Fraction,
}

impl Tail {
    /// The tail whose `first` layer is at `depth`.
    pub(super) fn below(form: &Form, first: Vec<u32>, depth: u32) -> Tail {
        let layers = Layers::new(first, |layer| successor(form, layer));
        Tail {
            depth,
            lead: layers.lead,
            period: layers.period(),
            weight: layers.weight(depth),
        }
    }
}

fn successor(form: &Form, layer: &[u32]) -> Successor<u32> {
    let mut next = Vec::new();
    let mut edges = 0;
    for &vertex in layer {
        for player in Player::BOTH {
            for &option in form.options(vertex, player) {
                edges += 1;
                if form.short_value(option).is_none() {
                    next.push(option);
                }
            }
        }
    }
    Successor { next, edges }
}
