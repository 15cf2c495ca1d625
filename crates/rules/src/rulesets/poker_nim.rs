//! Poker-Nim (*Winning Ways*, chapter 3).
//!
//! This is Nim in which a player keeps the chips taken, and may put some of them on a heap as a
//! move. Whoever wins the Nim takes back what the other adds, so the value is that of Nim. A layout
//! lists the heaps, and then what Left and Right hold.

use upstar_values::{Game, Player, budget};

use crate::family::{Argument, Family, LayoutSolver, Legend, OneSolver, Reading, read_layout};
use crate::layout::{Layout, Pieces};
use crate::misread::Misread;
use crate::solver::GameValue;

pub static POKER_NIM: Family = Family {
    path: "heap.PokerNim",
    parameters: &[],
    rules: "Nim in which a player keeps the chips taken, and may put some of them on a heap as a \
        move.",
    syntax: "The list of heaps, and then the chips that Left and Right hold.",
    example: ["PokerNim([3,4,6],2,9)", "*"],
    build: |_| {
        OneSolver::new(PokerNim, Pieces::Numbers(1))
            .reading(read)
            .checking(check)
            .build()
    },
    legend: Legend {
        extras: &["Left's chips", "Right's chips"],
        ..Legend::USUAL
    },
    ..Family::PLAIN
};

/// Reads a list of heaps with both holdings or neither, or the bare numbers that a position prints.
fn read(pieces: Pieces, arguments: &[Argument]) -> Reading<Layout> {
    use Argument::{Integer, Pair};
    let are_bare = arguments
        .iter()
        .all(|argument| matches!(argument, Integer(_)));
    match arguments {
        [heaps] => read_layout(pieces, &[heaps.clone(), Pair(0, 0)]),
        [_, Integer(_), Integer(_)] | [_, Pair(..)] => read_layout(pieces, arguments),
        _ if are_bare => read_layout(pieces, arguments),
        _ => Some(Err(Misread::new(
            "after the heaps give the chips that both players hold, or neither's",
        ))),
    }
}

fn check(layout: &Layout) -> Result<(), Misread> {
    let sizes = layout.numbers();
    let total: u128 = sizes.iter().map(|&size| u128::from(size)).sum();
    if sizes.len() < 2 || total >= 1 << 63 {
        return Err(Misread::new(
            "expected heaps and two holdings, of fewer than 2^63 chips in all",
        ));
    }
    Ok(())
}

/// The heaps, without the two holdings.
fn heaps(layout: &Layout) -> &[u64] {
    let sizes = layout.numbers();
    &sizes[..sizes.len() - 2]
}

struct PokerNim;

impl LayoutSolver for PokerNim {
    fn may_loop(&self) -> bool {
        true
    }

    fn options(&self, layout: &Layout, player: Player) -> Vec<Layout> {
        let sizes = layout.numbers();
        let count = heaps(layout).len();
        let holding = [count, count + 1][player];
        let mut options = Vec::new();
        for heap in 0..count {
            let chips = sizes[heap] + sizes[holding];
            for size in (0..=chips).filter(|&size| size != sizes[heap]) {
                budget::tick();
                let mut next = sizes.to_vec();
                next[heap] = size;
                next[holding] = chips - size;
                options.push(Layout::Numbers(next));
            }
        }
        options
    }

    fn value(&self, layout: &Layout) -> Result<GameValue, Misread> {
        let nimbers = heaps(layout).iter().map(|&heap| Game::nimber(heap));
        Ok(GameValue::Short(nimbers.sum()))
    }
}
