//! A solver with its types erased, so that positions of all rulesets can be handled alike.

use upstar_values::{Game, Player, budget};

use crate::layout::Layout;
use crate::misread::Misread;
use crate::ruleset::Ruleset;
use crate::solver::{GameValue, Solver, Summands};

/// A solver whose positions are layouts. Every [`Solver`] of a ruleset with an [`Encoding`] is one.
/// A ruleset whose values come from a theorem implements this itself.
pub(crate) trait LayoutSolver: Send + Sync {
    /// The layouts to which `player` can move, perhaps with repeats.
    fn options(&self, layout: &Layout, player: Player) -> Vec<Layout>;

    /// Layouts whose sum equals this one.
    fn parts(&self, layout: &Layout) -> Vec<Layout> {
        vec![layout.clone()]
    }

    /// The value, or why the rules give none.
    fn value(&self, layout: &Layout) -> Result<GameValue, Misread>;

    /// Whether the first player wins the sum of `terms` and a nimber, if they are impartial and
    /// suit the search for nim values.
    fn wins_impartial(&self, _terms: &[(&Layout, bool)], _nimber: Game) -> Option<bool> {
        None
    }

    /// The parts of `terms`, if a search finds their winner sooner than their values do.
    fn summands(&self, _terms: &[(&Layout, bool)]) -> Option<Box<dyn Summands + '_>> {
        None
    }

    /// In Nimstring, whether the position is loony, and the positions after its loony moves.
    fn loony(&self, _layout: &Layout) -> Option<(bool, Vec<Layout>)> {
        None
    }

    /// Whether play may return to a position that has a value.
    fn may_loop(&self) -> bool {
        false
    }

    /// Frees the values found so far.
    fn forget(&self) {}
}

/// How the positions of a ruleset stand for layouts.
pub(crate) trait Encoding: Ruleset + Send {
    /// Whether a search finds the winner sooner than the value does.
    const IS_SEARCHED: bool = false;
    /// Whether play may return to a position.
    const MAY_LOOP: bool = false;
    /// Whether to try the search for nim values, if the ruleset is impartial.
    const IS_NIM_SEARCHED: bool = false;

    fn encode(&self, layout: &Layout) -> Self::Position;

    /// Gives `visit` the parts of `position` as a user is shown them.
    fn shown_parts(&self, position: Self::Position, visit: &mut impl FnMut(Self::Position)) {
        self.split(position, visit);
    }

    /// The layout of an option of `whole`, or with `is_part` of one of its parts.
    fn decode(&self, position: Self::Position, whole: &Layout, is_part: bool) -> Layout;
}

/// A ruleset that plays on layouts as they are needs no encoding of its own.
impl<R: Ruleset<Position = Layout> + Send> Encoding for R {
    const IS_NIM_SEARCHED: bool = true;

    fn encode(&self, layout: &Layout) -> Layout {
        layout.clone()
    }

    fn decode(&self, position: Layout, _: &Layout, _: bool) -> Layout {
        position
    }
}

fn encoded<R: Encoding>(rules: &R, terms: &[(&Layout, bool)]) -> Vec<(R::Position, bool)> {
    let encode = |&(layout, is_negated)| (rules.encode(layout), is_negated);
    terms.iter().map(encode).collect()
}

/// The value of `position`, by only those searches that the encoding can need.
fn value_of<R: Encoding>(solver: &Solver<R>, position: &R::Position) -> GameValue {
    if R::IS_NIM_SEARCHED
        && let Some(game) = solver.impartial_value(position)
    {
        GameValue::Short(game)
    } else if R::MAY_LOOP {
        solver.value_by_options(position)
    } else {
        GameValue::Short(solver.short_value(position).expect("play ends"))
    }
}

impl<R: Encoding> LayoutSolver for Solver<R> {
    fn options(&self, layout: &Layout, player: Player) -> Vec<Layout> {
        let rules = self.rules();
        let mut options = Vec::new();
        rules.options(&rules.encode(layout), player, &mut |option| {
            budget::tick();
            options.push(rules.decode(option, layout, false));
        });
        options
    }

    fn parts(&self, layout: &Layout) -> Vec<Layout> {
        let rules = self.rules();
        let mut parts = Vec::new();
        rules.shown_parts(rules.encode(layout), &mut |part| {
            parts.push(rules.decode(part, layout, true));
        });
        parts
    }

    fn value(&self, layout: &Layout) -> Result<GameValue, Misread> {
        Ok(value_of(self, &self.rules().encode(layout)))
    }

    fn wins_impartial(&self, terms: &[(&Layout, bool)], nimber: Game) -> Option<bool> {
        if const { !R::IS_NIM_SEARCHED } {
            return None;
        }
        Solver::wins_impartial(self, &encoded(self.rules(), terms), nimber)
    }

    fn summands(&self, terms: &[(&Layout, bool)]) -> Option<Box<dyn Summands + '_>> {
        if const { !R::IS_SEARCHED || R::MAY_LOOP } {
            return None;
        }
        let terms = encoded(self.rules(), terms);
        Some(Box::new(Solver::summands(self, &terms, |solver, part| {
            value_of(solver, part).as_short()
        })))
    }

    fn may_loop(&self) -> bool {
        R::MAY_LOOP
    }

    fn forget(&self) {
        Solver::forget(self);
    }
}
