//! Ski-Jumps.

use upstar_values::Player;

use crate::bitboard::{Bits, BoardGame, Boards, EAST, Geometry, Layers, SOUTH, Symmetry, WEST};
use crate::{Family, Pieces};

pub static SKI_JUMPS: Family = Family {
    path: "grid.SkiJumps",
    parameters: &[],
    rules: "Left's skiers slide east and Right's west, any distance over empty cells or off the edge. A jumper may jump down over \
        an enemy onto an empty cell, which makes that enemy a slipper.",
    syntax: "`L` and `R` are jumpers, `l` and `r` are slippers, and `.` is empty.",
    example: [r#"SkiJumps("r.R.|.Ll.")"#, "1"],
    build: |_| Boards::kind(SkiJumps),
};

#[derive(Clone)]
struct SkiJumps;

impl BoardGame<5> for SkiJumps {
    const PIECES: Pieces = Pieces::Grid(".LRlr");
    const LAYERS: [char; 5] = ['L', 'R', 'l', 'r', '.'];
    const SYMMETRY: Symmetry = Symmetry {
        colours: &[(0, 1), (2, 3)],
        ..Symmetry::HEAD_ON
    };

    fn moves<F: Geometry>(
        &self,
        frame: &F,
        board: Layers<F, 5>,
        player: Player,
        visit: &mut impl FnMut(Layers<F, 5>),
    ) {
        let (mine, theirs, empty, way) = (
            player as usize,
            player.opponent() as usize,
            board[4],
            [EAST, WEST][player],
        );
        let moved = |layer: usize, cells: F::Bits| {
            let mut next = board;
            (next[layer], next[4]) = (board[layer] ^ cells, empty ^ cells);
            next
        };
        for layer in [mine, mine + 2] {
            for from in board[layer].cells() {
                let run = frame.ray(from, way, empty);
                run.cells().for_each(|to| visit(moved(layer, from | to)));
                if !(frame.step(run | from, way) & (board[0] | board[1] | board[2] | board[3]))
                    .any()
                {
                    visit(moved(layer, from));
                }
            }
        }
        for enemy in ((board[theirs] | board[theirs + 2])
            & frame.step(board[mine], SOUTH)
            & frame.back(empty, SOUTH))
        .cells()
        {
            let mut next = moved(mine, frame.back(enemy, SOUTH) | frame.step(enemy, SOUTH));
            (next[theirs], next[theirs + 2]) = (next[theirs] & !enemy, next[theirs + 2] | enemy);
            visit(next);
        }
    }
}
