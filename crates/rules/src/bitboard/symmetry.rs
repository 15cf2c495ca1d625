//! The least image of a board under moving, reflecting, and exchanging the colours.

use super::{Bits, Geometry};
use crate::Sign;

/// The changes to a board that keep or negate its value.
#[derive(Clone, Copy)]
pub(crate) struct Symmetry {
    /// Whether reversing the rows or the columns keeps it.
    pub mirrors: bool,
    /// What exchanging rows and columns does, if it is allowed. It needs `mirrors`.
    pub transposed: Option<Sign>,
    /// The pairs of layers whose exchange negates it. Without `mirrors` the columns must be reversed as well.
    pub colours: &'static [(usize, usize)],
}

impl Symmetry {
    /// Every reflection, with Left's pieces in layer 0 and Right's in layer 1.
    pub const FULL: Symmetry = Symmetry {
        mirrors: true,
        transposed: Some(Sign::Plus),
        colours: &[(0, 1)],
    };
    /// For games in which Left plays vertically and Right horizontally.
    pub const CROSSWISE: Symmetry = Symmetry {
        mirrors: true,
        transposed: Some(Sign::Minus),
        colours: &[],
    };
    /// For games in which Left's pieces go east and Right's west.
    pub const HEAD_ON: Symmetry = Symmetry {
        mirrors: false,
        transposed: None,
        colours: &[(0, 1)],
    };
}

#[inline(always)]
fn each<B: Copy, const N: usize>(mut layers: [B; N], change: impl Fn(B) -> B) -> [B; N] {
    for layer in &mut layers {
        *layer = change(*layer);
    }
    layers
}

#[inline(always)]
fn exchange(word: u64, mask: u64, distance: u32) -> u64 {
    let differing = (word ^ word >> distance) & mask;
    word ^ differing ^ differing << distance
}

#[inline(always)]
fn transposed<B: Bits>(layer: B) -> B {
    let word = exchange(
        exchange(layer.low_word(), 0x00AA_00AA_00AA_00AA, 7),
        0x0000_CCCC_0000_CCCC,
        14,
    );
    B::from_word(exchange(word, 0x0000_0000_F0F0_F0F0, 28))
}

#[inline(always)]
fn upside_down<F: Geometry>(frame: &F, layer: F::Bits, rows: u32) -> F::Bits {
    if F::IS_SQUARE {
        return F::Bits::from_word(layer.low_word().swap_bytes() >> (64 - 8 * rows));
    }
    let (stride, row) = (frame.stride(), F::Bits::below(frame.stride()));
    (1..rows).fold(layer & row, |image, place| {
        image.up(stride) | layer.down(place * stride) & row
    })
}

/// The least image so far, among those of the same value and among those of the opposite value.
struct Least<B, const N: usize>([[B; N]; 2]);

impl<B: Bits, const N: usize> Least<B, N> {
    #[inline(always)]
    fn offer(&mut self, image: [B; N], is_negated: bool) {
        let least = &mut self.0[usize::from(is_negated)];
        let is_less = (0..N).rev().fold(false, |is_less, layer| {
            (image[layer] < least[layer]) | (image[layer] == least[layer]) & is_less
        });
        *least = std::hint::select_unpredictable(is_less, image, *least);
    }
}

#[inline(always)]
pub(super) fn normalize<F: Geometry, const N: usize>(
    frame: &F,
    symmetry: Symmetry,
    layers: [F::Bits; N],
) -> ([F::Bits; N], Sign) {
    let (stride, all) = (
        frame.stride(),
        layers.iter().fold(F::Bits::NONE, |all, &layer| all | layer),
    );
    if !all.any() {
        return (layers, Sign::Both);
    }
    let (top, bottom) = (all.first() / stride, (all.length() - 1) / stride);
    let (mut used, mut span) = (all, stride);
    while span < if F::IS_SQUARE { 64 } else { all.length() } {
        (used, span) = (used | used.down(span), 2 * span);
    }
    used = used & F::Bits::below(stride);
    let (mut rows, mut columns) = (bottom - top + 1, used.length() - used.first());
    let mut layers = each(layers, |layer| layer.down(top * stride + used.first()));
    let recoloured = |mut image: [F::Bits; N]| {
        symmetry.colours.iter().for_each(|&(a, b)| image.swap(a, b));
        image
    };
    let turn = symmetry.transposed.filter(|_| F::IS_SQUARE);
    let mut is_negated = false;
    if turn.is_some() && rows > columns {
        (layers, rows, columns, is_negated) = (
            each(layers, transposed),
            columns,
            rows,
            turn == Some(Sign::Minus),
        );
    }
    let turned = |layer: F::Bits| {
        layer
            .reversed()
            .down(F::Bits::WIDTH - (rows - 1) * stride - columns)
    };
    let mut least = Least([[!F::Bits::NONE; N]; 2]);
    let images = |layer: F::Bits| {
        [
            layer,
            turned(layer),
            upside_down(frame, turned(layer), rows),
            upside_down(frame, layer, rows),
        ]
    };
    if symmetry.mirrors {
        // One layer that exchanging the colours leaves alone picks out the few images that need the others.
        let key = symmetry
            .colours
            .first()
            .map_or(layers[0], |&(a, b)| layers[a] | layers[b]);
        let is_square = turn.is_some() && rows == columns;
        let keys = [
            images(key),
            if is_square {
                images(transposed(key))
            } else {
                [!F::Bits::NONE; 4]
            },
        ];
        let best = keys
            .as_flattened()
            .iter()
            .fold(key, |best, &key| best.min(key));
        let tied = keys
            .as_flattened()
            .iter()
            .rev()
            .fold(0u64, |tied, &key| tied << 1 | u64::from(key == best));
        for choice in (tied & if is_square { 0xff } else { 0xf })
            .cells()
            .map(|choice| choice.first() as usize)
        {
            let image = if N == 1 {
                [best; N]
            } else {
                each(layers, |layer| {
                    images(if choice < 4 { layer } else { transposed(layer) })[choice % 4]
                })
            };
            let is_negated = if choice < 4 {
                is_negated
            } else {
                turn == Some(Sign::Minus)
            };
            least.offer(image, is_negated);
            if !symmetry.colours.is_empty() {
                least.offer(recoloured(image), !is_negated);
            }
        }
    } else {
        least.offer(layers, false);
        least.offer(
            recoloured(each(layers, |layer| images(layer)[2])),
            !symmetry.colours.is_empty(),
        );
    }
    // A side that was offered nothing still has every bit set, which a full board of one layer has too.
    let [same, opposite] = least.0;
    match same.cmp(&opposite) {
        std::cmp::Ordering::Less => (same, Sign::Plus),
        std::cmp::Ordering::Greater => (opposite, Sign::Minus),
        std::cmp::Ordering::Equal if all == !F::Bits::NONE && N == 1 => (same, Sign::Plus),
        std::cmp::Ordering::Equal => (same, Sign::Both),
    }
}
