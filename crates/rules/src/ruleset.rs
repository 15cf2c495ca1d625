//! What the solver needs to know of a game's rules.

use std::hash::Hash;

use upstar_values::{Game, Player};

/// How the value of a position compares with that of its normal form.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Sign {
    /// It is the same.
    Plus,
    /// It is the negative.
    Minus,
    /// It is both, since the position is its own negative.
    Both,
}

impl Sign {
    pub(crate) fn negated(self) -> Sign {
        match self {
            Sign::Plus => Sign::Minus,
            Sign::Minus => Sign::Plus,
            Sign::Both => Sign::Both,
        }
    }

    pub(crate) fn negated_if(self, is_negated: bool) -> Sign {
        if is_negated { self.negated() } else { self }
    }

    /// Whose moves in the normal form are `player`'s.
    pub(crate) fn mover(self, player: Player) -> Player {
        if self == Sign::Minus {
            player.opponent()
        } else {
            player
        }
    }

    #[inline]
    pub(crate) fn of(self, game: Game) -> Game {
        if self == Sign::Minus { -game } else { game }
    }
}

/// The rules of a game in which a player who cannot move loses. Only `options` is needed: the rest make
/// [`Solver`](crate::Solver) faster, and it trusts them.
pub trait Ruleset: Sync {
    /// A position. Small ones are quicker.
    type Position: Clone + Eq + Hash + Send + Sync;

    /// Gives `visit` each position to which `player` can move.
    fn options(
        &self,
        position: &Self::Position,
        player: Player,
        visit: &mut impl FnMut(Self::Position),
    );

    /// Gives `visit` positions whose sum equals this one. Those of value 0 may be left out.
    fn split(&self, position: Self::Position, visit: &mut impl FnMut(Self::Position)) {
        visit(position);
    }

    /// One position to stand for all that are symmetric to this one.
    fn normalize(&self, position: Self::Position) -> (Self::Position, Sign) {
        (position, Sign::Plus)
    }

    /// The value of a part, if a theorem gives it.
    fn known(&self, _part: &Self::Position) -> Option<Game> {
        None
    }

    /// Whether both players always have the same moves.
    fn is_impartial(&self) -> bool {
        false
    }

    /// Whether it is certain that play never returns to a position.
    fn must_end(&self) -> bool {
        false
    }

    /// Whether several threads may ask for options at once.
    fn is_parallel(&self) -> bool {
        true
    }

    /// Whether a search for the winner should replace this part by its value.
    fn is_small(&self, _part: &Self::Position) -> bool {
        false
    }

    /// Two integers that the value of this part lies between, or equals.
    fn bounds(&self, _part: &Self::Position) -> Option<[i32; 2]> {
        None
    }

    /// A guess at how good this part is for Left, in sixteenths of a move, and at how hard it is to search.
    /// They only decide which moves are tried first.
    fn promise(&self, _part: &Self::Position) -> (i32, i32) {
        (0, 0)
    }
}
