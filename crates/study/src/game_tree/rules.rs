//! What a game tree asks of a game, and how the solvers and loopy graphs answer.

use std::convert::Infallible;
use std::hash::Hash;

use upstar_rules::{
    EndlessPlay, GameValue, Ruleset, ScoringMove, ScoringRuleset, ScoringSolver, Solver,
};
use upstar_values::{Form, Loopy, Outcome, Player, budget};

/// What is known of the worth of a position in a tree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Valuation {
    /// Its value in normal play.
    Game(GameValue),
    /// In a scoring game, the points of whoever starts less the opponent's, for each player.
    Scores([i64; 2]),
    /// It has no value, or finding it would pass a limit, for this reason.
    Missing(String),
    /// The time ran out before its value was found.
    OutOfTime,
    /// There is nothing to say of it besides the position itself.
    Unvalued,
}

/// A game whose tree can be drawn. A [`Solver`] by reference, a [`ScoringSolver`] and the [`Form`]
/// of a loopy game by reference are such games.
pub trait TreeRules {
    /// Equal positions have the same moves.
    type Position: Clone + Eq + Hash;
    /// A failure of the rules themselves, which ends the drawing.
    type Error;

    /// The moves of `player`. In normal play a move earns no points.
    fn moves(
        &mut self,
        position: &Self::Position,
        player: Player,
    ) -> Result<Vec<ScoringMove<Self::Position>>, Self::Error>;

    /// What the position is worth.
    fn valuation(&mut self, position: &Self::Position) -> Result<Valuation, Self::Error>;

    /// Who wins, if that can be found quickly where the value cannot.
    fn outcome(&mut self, _position: &Self::Position) -> Option<Outcome> {
        None
    }

    /// The terms of a sum that plays as the position does, less any in which play is known to end.
    /// This only shortens the search for cycles.
    fn parts_that_may_loop(
        &mut self,
        position: &Self::Position,
    ) -> Result<Vec<Self::Position>, Self::Error> {
        Ok(vec![position.clone()])
    }

    /// Whether each move may be drawn once for both players, when they have the same moves.
    fn may_be_impartial(&self) -> bool {
        true
    }
}

impl<R: Ruleset> TreeRules for &Solver<R> {
    type Position = R::Position;
    type Error = Infallible;

    fn moves(
        &mut self,
        position: &R::Position,
        player: Player,
    ) -> Result<Vec<ScoringMove<R::Position>>, Infallible> {
        let mut moves = Vec::new();
        self.rules().options(position, player, &mut |option| {
            budget::tick();
            moves.push(ScoringMove::new(option, 0));
        });
        Ok(moves)
    }

    fn valuation(&mut self, position: &R::Position) -> Result<Valuation, Infallible> {
        Ok(Valuation::Game(self.value(position)))
    }

    fn parts_that_may_loop(&mut self, whole: &R::Position) -> Result<Vec<R::Position>, Infallible> {
        let rules = self.rules();
        let mut parts = Vec::new();
        if !rules.must_end() {
            rules.split(whole.clone(), &mut |part| {
                parts.push(rules.normalize(part).0)
            });
        }
        Ok(parts)
    }
}

impl<R: ScoringRuleset> TreeRules for ScoringSolver<R> {
    type Position = R::Position;
    type Error = EndlessPlay<R::Position>;

    fn moves(
        &mut self,
        position: &R::Position,
        player: Player,
    ) -> Result<Vec<ScoringMove<R::Position>>, Self::Error> {
        let moves = self.rules().moves(position, player);
        Ok(moves.inspect(|_| budget::tick()).collect())
    }

    fn valuation(&mut self, position: &R::Position) -> Result<Valuation, Self::Error> {
        let left = self.score(position, Player::Left)?;
        let right = self.score(position, Player::Right)?;
        Ok(Valuation::Scores([left, right]))
    }

    /// Where play need not end there is no score.
    fn parts_that_may_loop(&mut self, _: &R::Position) -> Result<Vec<R::Position>, Self::Error> {
        Ok(Vec::new())
    }
}

/// The positions of a graph are its vertices, and play starts at vertex 0.
impl TreeRules for &Form {
    type Position = u32;
    type Error = Infallible;

    fn moves(
        &mut self,
        &vertex: &u32,
        player: Player,
    ) -> Result<Vec<ScoringMove<u32>>, Infallible> {
        let heads = self.options(vertex, player).iter();
        Ok(heads.map(|&head| ScoringMove::new(head, 0)).collect())
    }

    fn valuation(&mut self, &vertex: &u32) -> Result<Valuation, Infallible> {
        Ok(Valuation::Game(match self.short_value(vertex) {
            Some(game) => GameValue::Short(game),
            None => Loopy::from(self.follower(vertex)).into(),
        }))
    }

    fn may_be_impartial(&self) -> bool {
        false
    }
}
