//! Take-and-break codes (*Winning Ways*, chapter 4). Bit j of digit k allows taking k and leaving j heaps.

use upstar_values::{budget, limits};

use crate::Misread;

/// What may be left after taking some amount.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Digit {
    bits: u8,
    /// Whether the heaps that are left must differ in size.
    pub unequal: bool,
}

impl Digit {
    const ANY_REST: Digit = Digit {
        bits: 3,
        unequal: false,
    };

    pub fn leaves(self, heaps: u32) -> bool {
        self.bits >> heaps & 1 == 1
    }
}

/// The moves of a heap game.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct HeapRules {
    /// Each amount before the tail that may be taken, in order.
    digits: Vec<(u64, Digit)>,
    tail_start: u64,
    /// These repeat for ever. It is empty if they would all be 0.
    tail: Vec<Digit>,
}

impl HeapRules {
    fn new(digits: Vec<Digit>, mut tail: Vec<Digit>) -> HeapRules {
        if tail.iter().all(|digit| digit.bits == 0) {
            tail.clear();
        }
        let tail_start = digits.len() as u64;
        HeapRules {
            digits: (0..)
                .zip(digits)
                .filter(|(_, digit)| digit.bits != 0)
                .collect(),
            tail_start,
            tail,
        }
    }

    /// Reads `0.137`, `.77`, `4.7`, `0.1A`, `4!.0` or `0.[3]`.
    pub fn parse(code: &str) -> Result<HeapRules, Misread> {
        let fault = |place: usize, cause: &str| Misread::at(code, place, cause);
        let (mut parts, mut part) = ([Vec::<Digit>::new(), Vec::new(), Vec::new()], 0);
        for (place, symbol) in code
            .char_indices()
            .filter(|(_, symbol)| !symbol.is_whitespace())
        {
            match (symbol, part, symbol.to_digit(16)) {
                ('.' | '·', 0, _) | ('[', 1, _) => part += 1,
                (']', 2, _) if !parts[2].is_empty() => part += 1,
                ('!', 0..3, _) if !parts[part].is_empty() => parts[part]
                    .last_mut()
                    .into_iter()
                    .for_each(|digit| digit.unequal = true),
                (_, 0, Some(bits)) if bits & 3 != 0 || !parts[0].is_empty() => {
                    return Err(fault(
                        place,
                        "the code needs a point, with nothing, 0, 4, 8 or C before it, as in 0.137",
                    ));
                }
                (_, 0..3, Some(bits)) => parts[part].push(Digit {
                    bits: bits as u8,
                    unequal: false,
                }),
                _ => {
                    return Err(fault(
                        place,
                        "a code has one point and the digits 0 to F, as in 0.137",
                    ));
                }
            }
        }
        let [mut digits, after, tail] = parts;
        if part == 2 {
            return Err(fault(
                code.len(),
                "the repeating digits of this code need a `]` after them",
            ));
        } else if part == 0 || after.is_empty() && tail.is_empty() {
            return Err(fault(
                code.len(),
                "a code needs a point and digits after it, as in 0.137",
            ));
        }
        digits.resize(1, Digit::default());
        digits.extend(after);
        Ok(HeapRules::new(digits, tail))
    }

    /// A move takes one of these amounts, or with `all_but` any other.
    pub fn subtraction(amounts: &[u64], all_but: bool) -> Result<HeapRules, Misread> {
        if amounts
            .iter()
            .any(|amount| !(1..=limits::HEAP as u64).contains(amount))
        {
            return Err(Misread::new(format!(
                "each amount must be from 1 to {}",
                limits::HEAP
            )));
        }
        let mut listed = amounts.to_vec();
        listed.sort_unstable();
        listed.dedup();
        let tail_start = listed.last().map_or(1, |most| most + 1);
        if !all_but {
            let digits = listed
                .into_iter()
                .map(|amount| (amount, Digit::ANY_REST))
                .collect();
            return Ok(HeapRules {
                digits,
                tail_start,
                tail: Vec::new(),
            });
        }
        // A heap game keeps two copies of its rules.
        budget::reserve(2 * tail_start as usize * size_of::<(u64, Digit)>());
        let mut digits = Vec::new();
        for amount in (1..tail_start).filter(|amount| listed.binary_search(amount).is_err()) {
            budget::tick();
            digits.push((amount, Digit::ANY_REST));
        }
        Ok(HeapRules {
            digits,
            tail_start,
            tail: vec![Digit::ANY_REST],
        })
    }

    pub(crate) fn is_nim(&self) -> bool {
        let takes_any = |digit: &Digit| digit.bits == Digit::ANY_REST.bits;
        self.digits
            .iter()
            .map(|entry| entry.0)
            .eq(1..self.tail_start)
            && self
                .digits
                .iter()
                .map(|entry| &entry.1)
                .chain(&self.tail)
                .all(takes_any)
            && !self.tail.is_empty()
    }

    /// Each amount that may be taken from `heap`, with its digit.
    pub(super) fn takes(&self, heap: u64) -> impl Iterator<Item = (u64, Digit)> {
        let tail = (self.tail_start..).zip(self.tail.iter().copied().cycle());
        self.digits
            .iter()
            .copied()
            .chain(tail)
            .take_while(move |&(take, _)| take <= heap)
    }

    /// The most heaps that a move leaves, and the most that it takes, if the periodicity theorem applies.
    pub(super) fn reach(&self) -> Option<(usize, usize)> {
        let is_plain = self.tail.is_empty()
            && self
                .digits
                .iter()
                .all(|(_, digit)| !digit.unequal || digit.bits < 4);
        let heaps = self
            .digits
            .iter()
            .map(|(_, digit)| digit.bits.ilog2() as usize)
            .max()
            .unwrap_or(0);
        is_plain.then(|| {
            (
                heaps.max(1),
                self.digits.last().map_or(0, |last| last.0 as usize),
            )
        })
    }

    /// Whether a period can be proved from finitely many values.
    pub fn has_periodicity_theorem(&self) -> bool {
        self.reach().is_some()
    }

    /// Gives `visit` the heaps that each move leaves, smallest first.
    pub fn moves(&self, heap: u64, mut visit: impl FnMut(&[u64])) {
        for (take, digit) in self.takes(heap) {
            let (rest, gap) = (heap - take, u64::from(digit.unequal));
            budget::tick();
            match rest {
                0 if digit.leaves(0) => visit(&[]),
                1.. if digit.leaves(1) => visit(&[rest]),
                _ => {}
            }
            for first in (1..=rest / 2).take_while(|_| digit.bits >= 4) {
                budget::tick();
                if digit.leaves(2) && first + gap <= rest - first {
                    visit(&[first, rest - first]);
                }
                let seconds = (first + gap..)
                    .take_while(|second| digit.leaves(3) && first + 2 * second + gap <= rest);
                for second in seconds {
                    budget::tick();
                    visit(&[first, second, rest - first - second]);
                }
            }
        }
    }
}
