//! Poker-Nim (*Winning Ways*, chapter 3). Whoever wins the Nim takes back what the other adds, so the value is that of Nim.

use upstar_values::{Game, Player, budget};

use super::plain::Single;
use crate::logic::Logic;
use crate::{Argument, Family, GameValue, Layout, Misread, Pieces};

pub static POKER_NIM: Family = Family {
    path: "heap.PokerNim",
    parameters: &[],
    rules: "Nim in which a player keeps the chips taken, and may put some of them on a heap as a move.",
    syntax: "The list of heaps, and then the chips that Left and Right hold.",
    example: ["PokerNim([3,4,6],2,9)", "*"],
    build: |_| {
        Single {
            read,
            check,
            ..Single::new(PokerNim, Pieces::Numbers(1))
        }
        .kind()
    },
};

/// It reads a list of heaps with both holdings or neither, or the bare numbers that a position prints.
fn read(pieces: Pieces, arguments: &[Argument]) -> Option<Result<Layout, Misread>> {
    use Argument::{Integer, Pair};
    let is_whole = matches!(arguments, [_] | [_, Integer(_), Integer(_)] | [_, Pair(..)])
        || arguments
            .iter()
            .all(|argument| matches!(argument, Integer(_)));
    if !is_whole {
        return Some(Err(Misread::new(
            "after the heaps give the chips that both players hold, or neither's",
        )));
    }
    let none_held = [Pair(0, 0)];
    super::plain::read(
        pieces,
        &[arguments, &none_held[..usize::from(arguments.len() == 1)]].concat(),
    )
}

fn check(layout: &Layout) -> Result<(), Misread> {
    let total = layout
        .numbers()
        .iter()
        .try_fold(0i64, |total, &size| total.checked_add_unsigned(size));
    let fits = layout.numbers().len() >= 2 && total.is_some();
    if fits {
        Ok(())
    } else {
        Err(Misread::new(
            "expected heaps and two holdings, of fewer than 2^63 chips in all",
        ))
    }
}

struct PokerNim;

impl Logic for PokerNim {
    fn options(&self, layout: &Layout, player: Player) -> Vec<Layout> {
        let (sizes, mut options) = (layout.numbers(), Vec::new());
        let held = sizes.len() - 2 + player as usize;
        for heap in 0..sizes.len() - 2 {
            for size in (0..=sizes[heap] + sizes[held]).filter(|&size| size != sizes[heap]) {
                budget::tick();
                let mut next = sizes.to_vec();
                (next[heap], next[held]) = (size, sizes[heap] + sizes[held] - size);
                options.push(Layout::Numbers(next));
            }
        }
        options
    }

    fn value(&self, layout: &Layout) -> Result<GameValue, Misread> {
        Ok(GameValue::Short(
            layout
                .numbers()
                .iter()
                .rev()
                .skip(2)
                .map(|&heap| Game::nimber(heap))
                .sum(),
        ))
    }
}
