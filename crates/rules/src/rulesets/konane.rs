//! Kōnane.

use upstar_values::Player;

use crate::bitboard::{Bits, BoardGame, Boards, Geometry, Layers, STRAIGHT, Symmetry};
use crate::{Family, Pieces};

pub static KONANE: Family = Family {
    path: "grid.Konane",
    parameters: &[],
    rules: "A stone jumps an enemy beside it onto the empty cell beyond, and removes it. It may go on in the same direction.",
    syntax: "`x` is Left's, `o` is Right's, `.` is empty and `#` is blocked.",
    example: [r#"Konane(".xo.o|..o.o")"#, "-1/2"],
    build: |_| Boards::kind(Konane),
};

#[derive(Clone)]
struct Konane;

impl BoardGame<3> for Konane {
    const PIECES: Pieces = Pieces::Grid(".xo#");
    const LAYERS: [char; 3] = ['x', 'o', '.'];
    const SYMMETRY: Symmetry = Symmetry::FULL;

    #[inline]
    fn moves<F: Geometry>(
        &self,
        frame: &F,
        board: Layers<F, 3>,
        player: Player,
        visit: &mut impl FnMut(Layers<F, 3>),
    ) {
        let (mine, theirs, empty) = (
            board[player as usize],
            board[player.opponent() as usize],
            board[2],
        );
        for step in STRAIGHT {
            let takeoffs = frame.back(theirs & frame.back(empty, step), step);
            for from in (mine & takeoffs).cells() {
                let (mut to, mut taken) = (from, F::Bits::NONE);
                while (to & takeoffs).any() {
                    let victim = frame.step(to, step);
                    (to, taken) = (frame.step(victim, step), taken | victim);
                    let [left, right] = player.orient(mine ^ from ^ to, theirs ^ taken);
                    visit([left, right, empty ^ from ^ to ^ taken]);
                }
            }
        }
    }
}
