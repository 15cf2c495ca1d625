//! A guess at a quotient: a finite commutative monoid, its P-portion, and an element for each heap.

use upstar_values::budget;

pub(super) type Element = u32;
/// A position as its heaps, largest first. `Ord` is then the order of positions.
pub(super) type Heaps = Vec<u32>;
/// For each heap, the heaps that each of its moves leaves.
pub(super) type Moves = [Vec<Heaps>];

/// A monoid whose identity is element 0, with a claim as to who wins each position.
#[derive(Clone, Debug)]
pub(super) struct Guess {
    /// The multiplication table.
    pub products: Vec<Vec<Element>>,
    /// For each element, whether the second player is said to win its positions.
    pub is_p: Vec<bool>,
    /// The element of each heap, from heap 0.
    pub heaps: Vec<Element>,
}

impl Guess {
    /// The quotient when there is only the empty position, which the first player wins.
    pub fn trivial() -> Guess {
        Guess {
            products: vec![vec![0]],
            is_p: vec![false],
            heaps: vec![0],
        }
    }

    pub fn order(&self) -> usize {
        self.is_p.len()
    }

    pub fn times(&self, a: Element, b: Element) -> Element {
        self.products[a as usize][b as usize]
    }

    pub fn is_product_p(&self, a: Element, b: Element) -> bool {
        self.is_p[self.times(a, b) as usize]
    }

    /// The element of a position, which is the product of those of its heaps.
    pub fn of(&self, heaps: &[u32]) -> Element {
        heaps.iter().fold(0, |product, &heap| {
            self.times(product, self.heaps[heap as usize])
        })
    }

    /// Each element with the earliest position that has it, in the order of those positions.
    pub fn earliest(&self) -> Vec<(Element, Heaps)> {
        let mut found = vec![Reached::EMPTY];
        let mut seen = vec![false; self.order()];
        seen[0] = true;
        for (heap, &by_heap) in (0..).zip(&self.heaps).skip(1) {
            let mut parent = 0;
            while let Some(from) = found.get(parent as usize) {
                budget::tick();
                let element = self.times(from.element, by_heap);
                if !seen[element as usize] {
                    seen[element as usize] = true;
                    found.push(Reached {
                        element,
                        parent,
                        heap,
                    });
                }
                parent += 1;
            }
        }
        (0..found.len())
            .map(|place| (found[place].element, position(&found, place)))
            .collect()
    }
}

/// A position in a list of them, and its element. The position is the one at place `parent`, with
/// one more heap that is no smaller than any there.
#[derive(Clone, Copy)]
pub(super) struct Reached {
    pub element: Element,
    pub parent: u32,
    pub heap: u32,
}

impl Reached {
    /// The empty position, with which every list starts.
    pub const EMPTY: Reached = Reached {
        element: 0,
        parent: 0,
        heap: 0,
    };
}

/// The heaps of the position at `place` in `found`.
pub(super) fn position(found: &[Reached], mut place: usize) -> Heaps {
    let mut heaps = Heaps::new();
    while place > 0 {
        heaps.push(found[place].heap);
        place = found[place].parent as usize;
    }
    heaps
}
