//! Take-and-break codes (Guy and Smith, *The G-values of various games*, 1956; *Winning Ways*,
//! chapter 4).
//!
//! In the code d₀.d₁d₂d₃…, bit j of digit k allows a move that takes k from a heap and leaves the
//! rest as exactly j heaps, none of them empty.

use upstar_values::{budget, limits};

use crate::misread::Misread;

/// What may be left after taking some amount.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Digit {
    bits: u8,
    /// Whether the heaps that are left must differ in size.
    pub unequal: bool,
}

impl Digit {
    /// The digit 3, which leaves the rest whole, however much that is.
    const ANY_REST: Digit = Digit {
        bits: 3,
        unequal: false,
    };

    /// Whether a move may leave this many heaps.
    pub fn leaves(self, heaps: u32) -> bool {
        self.bits >> heaps & 1 == 1
    }

    /// Whether a move may leave more than one heap.
    fn breaks(self) -> bool {
        self.bits >= 4
    }
}

/// An amount that may be taken, with its digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Take {
    pub amount: u64,
    pub digit: Digit,
}

/// The most that one move can do.
#[derive(Clone, Copy)]
pub(super) struct Reach {
    /// The most heaps that it leaves, or 1 if that is more.
    pub heaps: usize,
    /// The most that it takes.
    pub amount: usize,
}

/// The part of a code that is being read.
#[derive(Clone, Copy, PartialEq)]
enum Section {
    BeforePoint,
    AfterPoint,
    Repeating,
    End,
}

/// The moves of a heap game.
///
/// ```
/// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
/// use upstar::rulesets::HeapRules;
///
/// assert_eq!(HeapRules::parse("0.303"), HeapRules::subtraction(&[1, 3], false));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct HeapRules {
    /// Each amount before the tail that may be taken, in order.
    digits: Vec<Take>,
    /// The amount to which the first digit of the tail belongs.
    tail_start: u64,
    /// These digits repeat for ever. There are none if they would all be 0.
    tail: Vec<Digit>,
}

impl HeapRules {
    fn new(digits: Vec<Digit>, mut tail: Vec<Digit>) -> HeapRules {
        if tail.iter().all(|digit| digit.bits == 0) {
            tail.clear();
        }
        let tail_start = digits.len() as u64;
        let takes = (0..)
            .zip(digits)
            .map(|(amount, digit)| Take { amount, digit });
        HeapRules {
            digits: takes.filter(|take| take.digit.bits != 0).collect(),
            tail_start,
            tail,
        }
    }

    /// Reads a code such as `0.137`, `.77`, `4.7`, `0.1A`, `4!.0` or `0.[3]`. A `!` makes the heaps
    /// that its digit leaves unequal, and digits in brackets repeat for ever.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
    /// use upstar::rulesets::HeapRules;
    ///
    /// assert_eq!(HeapRules::parse(".77"), HeapRules::parse("0.77"));
    /// assert!(HeapRules::parse("77").is_err());
    /// ```
    pub fn parse(code: &str) -> Result<HeapRules, Misread> {
        use Section::{AfterPoint, BeforePoint, End, Repeating};
        let fault = |byte: usize, cause: &str| Err(Misread::at(code, byte, cause));
        let mut section = BeforePoint;
        let mut before: Vec<Digit> = Vec::new();
        let mut after = Vec::new();
        let mut tail = Vec::new();
        for (byte, symbol) in code.char_indices() {
            let digits = match section {
                BeforePoint => &mut before,
                AfterPoint => &mut after,
                Repeating | End => &mut tail,
            };
            match (section, symbol, symbol.to_digit(16)) {
                _ if symbol.is_whitespace() => {}
                (BeforePoint, '.' | '·', _) => section = AfterPoint,
                (AfterPoint, '[', _) => section = Repeating,
                (Repeating, ']', _) if !digits.is_empty() => section = End,
                (BeforePoint | AfterPoint | Repeating, '!', _) if !digits.is_empty() => {
                    let last = digits.len() - 1;
                    digits[last].unequal = true;
                }
                // A move that takes nothing must break the heap.
                (BeforePoint, _, Some(bits)) if bits & 3 != 0 || !digits.is_empty() => {
                    return fault(
                        byte,
                        "the code needs a point, with nothing, 0, 4, 8 or C before it, as in 0.137",
                    );
                }
                (BeforePoint | AfterPoint | Repeating, _, Some(bits)) => digits.push(Digit {
                    bits: bits as u8,
                    unequal: false,
                }),
                _ => {
                    return fault(
                        byte,
                        "a code has one point and the digits 0 to F, as in 0.137",
                    );
                }
            }
        }
        if section == Repeating {
            return fault(
                code.len(),
                "the repeating digits of this code need a `]` after them",
            );
        }
        if after.is_empty() && tail.is_empty() {
            return fault(
                code.len(),
                "a code needs a point and digits after it, as in 0.137",
            );
        }
        let mut digits = vec![before.pop().unwrap_or_default()];
        digits.extend(after);
        Ok(HeapRules::new(digits, tail))
    }

    /// The game in which a move takes one of these amounts, or with `all_but` any other.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
    /// use upstar::rulesets::HeapRules;
    ///
    /// assert_eq!(HeapRules::subtraction(&[2], true), HeapRules::parse("0.30[3]"));
    /// ```
    pub fn subtraction(amounts: &[u64], all_but: bool) -> Result<HeapRules, Misread> {
        let allowed = 1..=limits::HEAP as u64;
        if !amounts.iter().all(|amount| allowed.contains(amount)) {
            return Err(Misread::new(format!(
                "each amount must be from 1 to {}",
                limits::HEAP
            )));
        }
        let mut listed = amounts.to_vec();
        listed.sort_unstable();
        listed.dedup();
        let take = |amount| Take {
            amount,
            digit: Digit::ANY_REST,
        };
        let mut rules = HeapRules {
            digits: Vec::new(),
            tail_start: listed.last().map_or(1, |most| most + 1),
            tail: Vec::new(),
        };
        if all_but {
            // A heap game keeps two copies of its rules.
            budget::reserve(2 * rules.tail_start as usize * size_of::<Take>());
            for amount in 1..rules.tail_start {
                if listed.binary_search(&amount).is_err() {
                    budget::tick();
                    rules.digits.push(take(amount));
                }
            }
            rules.tail.push(Digit::ANY_REST);
        } else {
            rules.digits = listed.into_iter().map(take).collect();
        }
        Ok(rules)
    }

    /// Whether the code is 0.333… however it was written.
    pub(crate) fn is_nim(&self) -> bool {
        let is_three = |digit: &Digit| digit.bits == Digit::ANY_REST.bits;
        let amounts = self.digits.iter().map(|take| take.amount);
        !self.tail.is_empty()
            && amounts.eq(1..self.tail_start)
            && self.digits.iter().all(|take| is_three(&take.digit))
            && self.tail.iter().all(is_three)
    }

    /// Each amount that may be taken from `heap`, with its digit.
    pub(super) fn takes(&self, heap: u64) -> impl Iterator<Item = Take> {
        let tail = (self.tail_start..)
            .zip(self.tail.iter().cycle())
            .map(|(amount, &digit)| Take { amount, digit });
        self.digits
            .iter()
            .copied()
            .chain(tail)
            .take_while(move |take| take.amount <= heap)
    }

    /// The most that a move can do, if the periodicity theorem applies: the code must end, and not
    /// ask for unequal heaps.
    pub(super) fn reach(&self) -> Option<Reach> {
        if !self.tail.is_empty() {
            return None;
        }
        let mut reach = Reach {
            heaps: 1,
            amount: 0,
        };
        for &Take { amount, digit } in &self.digits {
            if digit.unequal && digit.breaks() {
                return None;
            }
            reach.heaps = reach.heaps.max(digit.bits.ilog2() as usize);
            reach.amount = amount as usize;
        }
        Some(reach)
    }

    /// Whether a period can be proved from finitely many values.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
    /// use upstar::rulesets::HeapRules;
    ///
    /// assert!(HeapRules::parse("0.77").unwrap().has_periodicity_theorem());
    /// assert!(!HeapRules::parse("4!.0").unwrap().has_periodicity_theorem());
    /// ```
    pub fn has_periodicity_theorem(&self) -> bool {
        self.reach().is_some()
    }

    /// Gives `visit` the heaps that each move leaves, smallest first.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
    /// use upstar::rulesets::HeapRules;
    ///
    /// let mut options = Vec::new();
    /// HeapRules::parse("0.77").unwrap().moves(3, |rest| options.push(rest.to_vec()));
    /// assert_eq!(options, [vec![2], vec![1, 1], vec![1]]);
    /// ```
    pub fn moves(&self, heap: u64, mut visit: impl FnMut(&[u64])) {
        for Take { amount, digit } in self.takes(heap) {
            budget::tick();
            let rest = heap - amount;
            match rest {
                0 if digit.leaves(0) => visit(&[]),
                1.. if digit.leaves(1) => visit(&[rest]),
                _ => {}
            }
            if !digit.breaks() {
                continue;
            }
            // Each heap is at least this much larger than the one before.
            let gap = u64::from(digit.unequal);
            for first in 1..=rest / 2 {
                budget::tick();
                if digit.leaves(2) && first + gap <= rest - first {
                    visit(&[first, rest - first]);
                }
                let mut second = first + gap;
                while digit.leaves(3) && first + 2 * second + gap <= rest {
                    budget::tick();
                    visit(&[first, second, rest - first - second]);
                    second += 1;
                }
            }
        }
    }
}
