//! Domineering and Cram (*Winning Ways*, chapters 5 and 15).
//!
//! A move covers two empty cells that share an edge with a domino. In Domineering Left's dominoes
//! are vertical and Right's are horizontal. In Cram either player may place one either way.

mod areas;
mod bands;
mod candidates;
mod line;
#[cfg(test)]
mod tests;
mod view;

use bands::Floors;
use upstar_values::{Game, Player};
use view::View;

use super::cram;
use crate::bitboard::{
    Bits, BoardGame, BoardSolvers, EAST, Geometry, Layers, Lines, SOUTH, Step, Symmetry, connected,
};
use crate::family::{Family, Legend, Look, Meaning};
use crate::layout::Pieces;
use crate::ruleset::{Appraisal, Sign};

pub static DOMINEERING: Family = Family {
    path: "grid.Domineering",
    parameters: &[],
    rules: "A move covers two empty cells with a domino: Left's is vertical, and Right's \
        horizontal.",
    syntax: "`.` is empty and `#` is filled.",
    example: [r#"Domineering("..|..")"#, "+-1"],
    build: |_| BoardSolvers::build(Dominoes::<false>),
    legend: Legend::of_letters(&[Meaning::new('#', "filled", Look::Blocked)]),
    ..Family::PLAIN
};

pub static CRAM: Family = Family {
    path: "grid.Cram",
    parameters: &[],
    rules: "A move covers two empty cells with a domino, either way.",
    syntax: DOMINEERING.syntax,
    example: ["Cram(3,6)", "*4"],
    build: |_| BoardSolvers::build(Dominoes::<true>),
    legend: DOMINEERING.legend,
    ..Family::PLAIN
};

#[derive(Clone)]
struct Dominoes<const IS_CRAM: bool>;

/// The way from the first cell of each player's domino to the second.
const WAYS: [Step; 2] = [SOUTH, EAST];

/// What the bands show of the board for `player`, unless they are too long to value.
#[inline(always)]
fn floors(lines: Option<&[Lines; 2]>, player: Player) -> Option<Floors> {
    let lines = lines.filter(|lines| lines[player.opponent()].words().len() <= bands::LONGEST)?;
    Some(bands::floors(lines[player].words()))
}

/// How many sixteenths of a move the board is worth at least to the player whose view this is.
#[inline(always)]
fn lower_bound<F: Geometry>(view: &View<F>, floors: Option<Floors>) -> i64 {
    let by_areas = 16 * i64::from(areas::lower_bound(view));
    floors.map_or(by_areas, |it| by_areas.max(it.lower_bound().into()))
}

impl<const IS_CRAM: bool> BoardGame<1> for Dominoes<IS_CRAM> {
    const PIECES: Pieces = Pieces::Grid(".#");
    const LAYERS: [char; 1] = ['.'];
    const SYMMETRY: Symmetry = Symmetry {
        transposed: Some(if IS_CRAM { Sign::Plus } else { Sign::Minus }),
        ..Symmetry::CROSSWISE
    };
    const IS_IMPARTIAL: bool = IS_CRAM;
    /// Its own guesses order the moves better than their history does.
    const LEARNS_MOVES: bool = IS_CRAM;
    const SMALL: u32 = if IS_CRAM { 14 } else { 12 };

    #[inline]
    fn moves<F: Geometry>(
        &self,
        frame: &F,
        [empty]: Layers<F, 1>,
        player: Player,
        visit: &mut impl FnMut(Layers<F, 1>),
    ) {
        for owner in Player::BOTH {
            if IS_CRAM || owner == player {
                let way = WAYS[owner];
                for cell in (empty & frame.back(empty, way)).cells() {
                    visit([empty ^ cell ^ frame.step(cell, way)]);
                }
            }
        }
    }

    #[inline(always)]
    fn simplify<F: Geometry>(
        &self,
        frame: &F,
        [empty]: Layers<F, 1>,
        visit: &mut impl FnMut(Layers<F, 1>),
    ) {
        if IS_CRAM {
            visit([cram::without_spare_leaves(frame, empty)]);
        } else {
            visit([empty]);
        }
    }

    #[inline]
    fn known<F: Geometry>(&self, frame: &F, [empty]: Layers<F, 1>) -> Option<Game> {
        if IS_CRAM {
            cram::is_won_by_copying(frame, empty).then_some(Game::ZERO)
        } else if F::Bits::WIDTH > 64 {
            line::value(frame, empty)
        } else {
            None
        }
    }

    #[inline]
    fn difficulty<F: Geometry>(&self, frame: &F, [empty]: Layers<F, 1>) -> i32 {
        cram::difficulty(frame, empty)
    }

    /// The parts are the connected sets of empty cells. A single cell is 0, and is left out.
    #[inline]
    fn split<F: Geometry>(
        &self,
        frame: &F,
        [empty]: Layers<F, 1>,
        visit: &mut impl FnMut(F::Bits),
    ) {
        let usable = empty & frame.beside(empty);
        for part in connected(frame, empty, usable) {
            visit(part);
        }
    }

    #[inline]
    fn appraise<F: Geometry>(&self, frame: &F, [empty]: Layers<F, 1>) -> Appraisal {
        let [down, across] = WAYS.map(|way| (empty & frame.back(empty, way)).count() as i32);
        if IS_CRAM {
            return Appraisal {
                sixteenths: None,
                advantage: 0,
                effort: down + across,
            };
        }
        let left = View::new(frame, empty, Player::Left);
        let right = View::new(frame, empty, Player::Right);
        // A player's real moves are the most that would fit, and the safe ones cannot be spoilt.
        let real = left.room(empty) - right.room(empty);
        let safe = left.room(left.sheltered) - right.room(right.sheltered);
        let lines = Lines::of(frame, empty);
        let [by_rows, by_columns] = Player::each(|player| floors(lines.as_ref(), player));
        let cooled = by_rows
            .zip(by_columns)
            .map_or(0, |(rows, columns)| rows.cooled - columns.cooled);
        Appraisal {
            sixteenths: Some([
                lower_bound(&left, by_rows),
                -lower_bound(&right, by_columns),
            ]),
            advantage: 5 * (down - across) + 4 * real + 5 * safe + cooled / 4,
            effort: 2 * (down + across),
        }
    }

    #[inline]
    fn candidates<F: Geometry>(
        &self,
        frame: &F,
        [empty]: Layers<F, 1>,
        player: Player,
        visit: &mut impl FnMut(Layers<F, 1>, i32),
    ) {
        if IS_CRAM {
            self.moves(frame, [empty], player, &mut |option| visit(option, 0));
        } else {
            let view = View::new(frame, empty, player);
            candidates::visit_each(&view, |domino, gain| visit([empty ^ domino], gain));
        }
    }
}
