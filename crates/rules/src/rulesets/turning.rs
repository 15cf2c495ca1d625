//! Coin-turning games (*Winning Ways*, chapter 14).
//!
//! Coins lie in a row at the places 1, 2, 3 and so on. A move turns a head at n to tails, and turns
//! over the coins at the heaps of an option of n in a heap ruleset. Those lie to its left, so play
//! ends. The Grundy value of a row is the nim-sum of those of its heads, each taken alone, and a
//! head alone has the value of its heap.

use std::sync::Arc;

use upstar_values::{Player, budget};

use super::parts::{PartSolver, Parts};
use super::spawning::SPAWNING;
use crate::family::{
    Family, HEAP, LayoutSolver, Legend, Look, Meaning, Moves, OneSolver, Parameter, list_moves,
    or_fail,
};
use crate::layout::{Layout, Pieces};
use crate::misread::Misread;
use crate::solver::GameValue;

pub static TURNING: Family = Family {
    path: "strip.Turning",
    parameters: &[("heapRules", None)],
    rules: "A move turns a head at place n to tails, and turns over the coins at the heaps of an \
        option of n in the heap ruleset. A code stands for its `Spawning`.",
    syntax: "`h` is a head, and `t` is a tail.",
    example: [r#"Turning("1-3")("thht")"#, "*6"],
    prepare: |given| {
        if let Parameter::Text(_) = given[0] {
            given[0] = Parameter::Rules(SPAWNING.choose(given.clone())?);
        }
        Ok(())
    },
    build: |given| {
        let coins = Coins(given[0].impartial_moves(HEAP)?);
        let turning = Turning {
            heads: Parts::impartial(HEAP, given, coins.clone()).solver(),
            coins,
        };
        OneSolver::new(turning, Pieces::Strip("th"))
            .impartial()
            .build()
    },
    legend: Legend::of_letters(&[
        Meaning::new('t', "tail", Look::Lettered),
        Meaning::new('h', "head", Look::Lettered),
    ]),
    ..Family::PLAIN
};

const HEAD: u8 = 1;

/// The moves of a heap ruleset, as the places of coins. There is none at place 0.
#[derive(Clone)]
struct Coins(Arc<dyn Moves>);

impl Moves for Coins {
    fn moves(&self, part: &[u64], player: Player, leave: &mut dyn FnMut(&[u64])) {
        let head = part[0];
        self.0.moves(part, player, &mut |heaps| {
            if let Some(place) = heaps.iter().find(|&&place| place >= head) {
                or_fail(Err(Misread::new(format!(
                    "the head at {head} would turn the coin at {place}, which is not to its left"
                ))))
            }
            leave(&Vec::from_iter(
                heaps.iter().copied().filter(|&place| place > 0),
            ));
        });
    }

    fn nim_value(&self, heap: u64) -> Option<u64> {
        self.0.nim_value(heap)
    }
}

struct Turning {
    coins: Coins,
    /// This values each head alone.
    heads: PartSolver,
}

/// The places of the heads, from 1.
fn heads(layout: &Layout) -> Vec<u64> {
    let coins = (1..).zip(layout.grid().cells());
    let heads = coins.filter(|&(_, &coin)| coin == HEAD);
    heads.map(|(place, _)| place).collect()
}

impl LayoutSolver for Turning {
    fn options(&self, layout: &Layout, player: Player) -> Vec<Layout> {
        let mut options = Vec::new();
        for head in heads(layout) {
            for others in list_moves(&self.coins, &[head], player) {
                budget::tick();
                let mut row = layout.grid().clone();
                for place in others.into_iter().chain([head]) {
                    row.cells_mut()[place as usize - 1] ^= HEAD;
                }
                options.push(Layout::Grid(row));
            }
        }
        options
    }

    fn value(&self, layout: &Layout) -> Result<GameValue, Misread> {
        self.heads.value(&Layout::Numbers(heads(layout)))
    }

    fn forget(&self) {
        self.heads.forget();
    }
}
