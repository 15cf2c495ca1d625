//! A solver with its types erased, so that positions of all rulesets can be handled alike.

use upstar_values::{Game, Player, budget};

use crate::{GameValue, Layout, Misread, Ruleset, Solver};

pub(crate) trait Logic: Send + Sync {
    fn options(&self, layout: &Layout, player: Player) -> Vec<Layout>;

    fn parts(&self, layout: &Layout) -> Vec<Layout> {
        vec![layout.clone()]
    }

    fn value(&self, layout: &Layout) -> Result<GameValue, Misread>;

    /// As [`Solver::wins_sum`]. `None` leaves it to the values.
    fn wins_sum(&self, _terms: &[(&Layout, bool)], _game: Game, _player: Player) -> Option<bool> {
        None
    }

    /// In Nimstring, whether the position is loony, and the positions after its loony moves.
    fn loony(&self, _layout: &Layout) -> Option<(bool, Vec<Layout>)> {
        None
    }

    fn forget(&self) {}
}

/// A ruleset whose positions stand for layouts.
pub(crate) trait Encoded: Ruleset + Send {
    /// Whether a search finds the winner sooner than the value does.
    const IS_SEARCHED: bool;
    /// Whether play may return to a position.
    const MAY_LOOP: bool = false;

    fn encode(&self, layout: &Layout) -> Self::Position;

    /// An option of `whole`, or with `is_part` one of its parts.
    fn decode(&self, position: Self::Position, whole: &Layout, is_part: bool) -> Layout;
}

/// A ruleset that plays on layouts as they are.
pub(crate) trait Plain: Ruleset<Position = Layout> + Send {}

impl<R: Plain> Encoded for R {
    const IS_SEARCHED: bool = false;

    fn encode(&self, layout: &Layout) -> Layout {
        layout.clone()
    }

    fn decode(&self, position: Layout, _: &Layout, _: bool) -> Layout {
        position
    }
}

impl<R: Encoded> Logic for Solver<R> {
    fn options(&self, layout: &Layout, player: Player) -> Vec<Layout> {
        let (rules, mut options) = (self.rules(), Vec::new());
        rules.options(&rules.encode(layout), player, &mut |option| {
            budget::tick();
            options.push(rules.decode(option, layout, false));
        });
        options
    }

    fn parts(&self, layout: &Layout) -> Vec<Layout> {
        let (rules, mut parts) = (self.rules(), Vec::new());
        rules.split(rules.encode(layout), &mut |part| {
            parts.push(rules.decode(part, layout, true))
        });
        parts
    }

    fn value(&self, layout: &Layout) -> Result<GameValue, Misread> {
        let position = self.rules().encode(layout);
        Ok(if R::MAY_LOOP {
            Solver::value(self, &position)
        } else {
            GameValue::Short(self.short_value(&position).expect("play ends"))
        })
    }

    fn wins_sum(&self, terms: &[(&Layout, bool)], game: Game, player: Player) -> Option<bool> {
        if const { !R::IS_SEARCHED || R::MAY_LOOP } {
            return None;
        }
        let terms: Vec<_> = terms
            .iter()
            .map(|&(layout, is_negated)| (self.rules().encode(layout), is_negated))
            .collect();
        Solver::wins_sum(self, &terms, game, player)
    }

    fn forget(&self) {
        Solver::forget(self);
    }
}
