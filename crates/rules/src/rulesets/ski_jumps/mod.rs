//! Ski-Jumps (*Winning Ways*, chapter 1).
//!
//! Left's skiers slide east and Right's west, any distance over empty cells or off the edge. A
//! *jumper* may instead jump over an enemy directly below it, onto an empty cell. The enemy is then
//! a *slipper*, which can only slide.

mod theorems;

use upstar_values::{Game, Player};

use crate::bitboard::{
    Bits, BoardGame, BoardSolvers, EAST, Geometry, Layers, SOUTH, Symmetry, WEST, union,
};
use crate::family::{Family, Legend, Look, Meaning};
use crate::layout::Pieces;
use theorems::{Skier, Slope};

pub static SKI_JUMPS: Family = Family {
    path: "grid.SkiJumps",
    parameters: &[],
    rules: "Left's skiers slide east and Right's west, any distance over empty cells or off the \
        edge. A jumper may jump down over an enemy onto an empty cell, which makes that enemy a \
        slipper.",
    syntax: "`L` and `R` are jumpers, `l` and `r` are slippers, and `.` is empty.",
    example: [r#"SkiJumps("r.R.|.Ll.")"#, "1"],
    build: |_| BoardSolvers::build(SkiJumps),
    legend: Legend::of_letters(&[
        Meaning::left('L', "Left's jumper", Look::Lettered),
        Meaning::right('R', "Right's jumper", Look::Lettered),
        Meaning::left('l', "Left's slipper", Look::Lettered),
        Meaning::right('r', "Right's slipper", Look::Lettered),
    ]),
    ..Family::PLAIN
};

#[derive(Clone)]
struct SkiJumps;

/// The layers of Left's jumpers and of Right's.
const JUMPERS: [usize; 2] = [0, 1];
/// The layers of Left's slippers and of Right's.
const SLIPPERS: [usize; 2] = [2, 3];
/// The layer of the empty cells.
const EMPTY: usize = 4;

impl BoardGame<5> for SkiJumps {
    const PIECES: Pieces = Pieces::Grid(".LRlr");
    const LAYERS: [char; 5] = ['L', 'R', 'l', 'r', '.'];
    const SYMMETRY: Symmetry = Symmetry {
        colours: &[JUMPERS, SLIPPERS],
        ..Symmetry::HEAD_ON
    };

    fn moves<F: Geometry>(
        &self,
        frame: &F,
        board: Layers<F, 5>,
        player: Player,
        visit: &mut impl FnMut(Layers<F, 5>),
    ) {
        let empty = board[EMPTY];
        let skiers = union(board) ^ empty;
        let way = [EAST, WEST][player];
        // This exchanges the skiers of `layer` and the empty cells, within `cells`.
        let moved = |layer: usize, cells: F::Bits| {
            let mut next = board;
            next[layer] = board[layer] ^ cells;
            next[EMPTY] = empty ^ cells;
            next
        };
        for layer in [JUMPERS[player], SLIPPERS[player]] {
            for from in board[layer].cells() {
                let run = frame.ray(from, way, empty);
                for to in run.cells() {
                    visit(moved(layer, from | to));
                }
                let is_blocked = (frame.step(run | from, way) & skiers).any();
                if !is_blocked {
                    visit(moved(layer, from));
                }
            }
        }
        let their_jumpers = JUMPERS[player.opponent()];
        let their_slippers = SLIPPERS[player.opponent()];
        let enemies = board[their_jumpers] | board[their_slippers];
        let below_jumper = frame.step(board[JUMPERS[player]], SOUTH);
        for enemy in (enemies & below_jumper & frame.back(empty, SOUTH)).cells() {
            let ends = frame.back(enemy, SOUTH) | frame.step(enemy, SOUTH);
            let mut next = moved(JUMPERS[player], ends);
            next[their_jumpers] = next[their_jumpers] & !enemy;
            next[their_slippers] = next[their_slippers] | enemy;
            visit(next);
        }
    }

    fn known<F: Geometry>(&self, frame: &F, board: Layers<F, 5>) -> Option<Game> {
        let cells = union(board);
        let last = cells.length().checked_sub(1)?;
        let stride = frame.stride();
        let mut slope = Slope {
            rows: vec![Vec::new(); (last / stride + 1) as usize],
            columns: i64::from(last % stride + 1),
        };
        let lefts = board[JUMPERS[Player::Left]] | board[SLIPPERS[Player::Left]];
        let jumpers = board[JUMPERS[Player::Left]] | board[JUMPERS[Player::Right]];
        for cell in (cells ^ board[EMPTY]).cells() {
            let place = cell.first();
            let is_lefts = (cell & lefts).any();
            slope.rows[(place / stride) as usize].push(Skier {
                owner: if is_lefts {
                    Player::Left
                } else {
                    Player::Right
                },
                column: i64::from(place % stride),
                is_jumper: (cell & jumpers).any(),
            });
        }
        slope.value()
    }
}
