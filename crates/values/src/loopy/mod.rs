//! Loopy games: finite graphs on which play may never end.
//!
//! G⁺ is G with endless play counted as a win for Left, and G⁻ with it counted for Right. Together they
//! decide how G behaves in every sum (Siegel, *Combinatorial Game Theory*, chapter VI).

mod builder;
mod flaws;
mod form;
mod named;
mod order;
mod sides;
mod sidling;

use std::cmp::Ordering;
use std::ops::{Add, Neg, Sub};
use std::sync::{Arc, OnceLock};

use dashu_base::{BitTest, Sign};
use dashu_int::IBig;

pub use builder::{LoopyBuilder, Vertex};
pub use flaws::{Flaw, FlawKind};
pub use form::Form;
use sides::Side;
pub use sidling::Sidling;

use crate::Player::{self, Left, Right};
use crate::{Game, Outcome};

/// A game on a finite graph that may have cycles, or a pair of sides `g & h`.
///
/// It keeps its graph as it was built, beside its value. `==` and `<` compare values.
#[derive(Clone)]
pub struct Loopy(Arc<Inner>);

struct Inner {
    /// For each player, the graph to play on when endless play is that player's win.
    forms: [Arc<Form>; 2],
    sides: [OnceLock<Side>; 2],
}

impl Loopy {
    fn new(forms: [Arc<Form>; 2]) -> Loopy {
        Loopy(Arc::new(Inner {
            forms,
            sides: Default::default(),
        }))
    }

    /// Applies a construction on graphs to the graphs of `games`, once for each side if they differ.
    fn combine<const N: usize>(games: [&Loopy; N], build: impl Fn([&Form; N]) -> Form) -> Loopy {
        let for_side = |player: Player| Arc::new(build(games.map(|game| &*game.0.forms[player])));
        let onside = for_side(Left);
        let offside = if games.iter().all(|game| game.form().is_some()) {
            onside.clone()
        } else {
            for_side(Right)
        };
        Loopy::new([onside, offside])
    }

    /// The graph as it was built. A game made with [`Loopy::with_sides`] has none.
    pub fn form(&self) -> Option<&Form> {
        Arc::ptr_eq(&self.0.forms[Left], &self.0.forms[Right]).then(|| &*self.0.forms[Left])
    }

    fn simplified(&self, player: Player) -> &Side {
        // Computed outside the lock, since the work may be stopped.
        self.0.sides[player].get().unwrap_or_else(|| {
            // Endless play never arises in a stopper, so one side serves for both.
            let is_stopper = player == Right && self.form().is_some_and(Form::is_stopper);
            let onside = is_stopper
                .then(|| self.simplified(Left))
                .filter(|side| side.is_stopper == Some(true));
            let side = onside
                .cloned()
                .unwrap_or_else(|| Side::of(&self.0.forms[player], player));
            self.0.sides[player].get_or_init(|| side)
        })
    }

    pub(crate) fn side_form(&self, player: Player) -> &Form {
        &self.simplified(player).form
    }

    /// The onside for Left and the offside for Right: the simplest stopper that plays the same when endless
    /// play is a win for `player`. If no such stopper is found it is another graph that plays the same.
    #[must_use]
    pub fn side(&self, player: Player) -> Loopy {
        let side = self.simplified(player);
        let loopy = Loopy::new([side.form.clone(), side.form.clone()]);
        for other in Player::BOTH
            .into_iter()
            .filter(|&other| other == player || side.is_stopper == Some(true))
        {
            loopy.0.sides[other].get_or_init(|| side.clone());
        }
        loopy
    }

    /// `onside & offside`. `None` unless the first is at least the second.
    pub fn with_sides(onside: &Loopy, offside: &Loopy) -> Option<Loopy> {
        let (on, off) = (
            onside.simplified(Left).form.clone(),
            offside.simplified(Right).form.clone(),
        );
        let is_ordered = order::survives_against(&on, &off);
        is_ordered.then(|| Loopy::new([on.clone(), if on == off { on } else { off }]))
    }

    /// Whether both sides are stoppers. `None` if that is neither shown nor refuted.
    pub fn is_stopper_sided(&self) -> Option<bool> {
        match Player::BOTH.map(|player| self.simplified(player).is_stopper) {
            [Some(false), _] | [_, Some(false)] => Some(false),
            [onside, offside] => onside.and(offside),
        }
    }

    /// The simplest form, if this game equals a stopper: one in which alternating play must end.
    pub fn as_stopper(&self) -> Option<&Form> {
        let onside = self.side_form(Left);
        (self.is_stopper_sided()? && onside == self.side_form(Right)).then_some(onside)
    }

    /// The short game that this equals, if any.
    pub fn as_short(&self) -> Option<Game> {
        self.side_form(Left)
            .short_value(0)
            .filter(|&game| self.side_form(Right).short_value(0) == Some(game))
    }

    /// The same value on the graphs of its sides, which are usually smaller.
    #[must_use]
    pub fn reduced(&self) -> Loopy {
        let [on, off] = Player::BOTH.map(|player| self.simplified(player).clone());
        let forms = [
            on.form.clone(),
            if on.form == off.form {
                on.form.clone()
            } else {
                off.form.clone()
            },
        ];
        Loopy(Arc::new(Inner {
            forms,
            sides: [on.into(), off.into()],
        }))
    }

    /// Who wins or draws, going first and going second.
    pub fn outcome(&self) -> Outcome {
        let zero = Form::from(Game::ZERO);
        let [on, off] = &self.0.forms;
        // A player wins outright who wins although endless play counts for the other.
        let winner_if_left_starts = [
            !order::at_least(&zero, off, Right),
            order::at_least(&zero, on, Left),
        ];
        let winner_if_right_starts = [
            order::at_least(off, &zero, Right),
            !order::at_least(on, &zero, Left),
        ];
        let winner = |wins: [bool; 2]| Player::BOTH.into_iter().find(|&player| wins[player]);
        match (
            winner(winner_if_left_starts),
            winner(winner_if_right_starts),
        ) {
            (Some(Left), Some(Left)) => Outcome::L,
            (Some(Left), Some(Right)) => Outcome::N,
            (Some(Right), Some(Left)) => Outcome::P,
            (Some(Right), Some(Right)) => Outcome::R,
            (None, None) => Outcome::D,
            (Some(Left), None) => Outcome::NHat,
            (None, Some(Left)) => Outcome::PHat,
            (None, Some(Right)) => Outcome::NCheck,
            (Some(Right), None) => Outcome::PCheck,
        }
    }

    /// The upsum for Left and the downsum for Right: that side of the sum.
    #[must_use]
    pub fn sided_sum(&self, other: &Loopy, player: Player) -> Loopy {
        Loopy::from(self.side_form(player).plus(other.side_form(player))).side(player)
    }

    /// The degree of loopiness, the upsum of G and -G. `None` unless G equals a stopper.
    pub fn degree(&self) -> Option<Loopy> {
        self.as_stopper().map(|_| self.sided_sum(&-self, Left))
    }

    /// The sum of `count` copies of this game, or of its negative if `count` is negative.
    #[must_use]
    pub fn times(&self, count: impl Into<IBig>) -> Loopy {
        let (sign, count) = count.into().into_parts();
        let unit = if sign == Sign::Negative {
            -self
        } else {
            self.clone()
        };
        (0..count.bit_len())
            .rev()
            .fold(Game::ZERO.into(), |half: Loopy, bit| {
                let double = &half + &half;
                if count.bit(bit) {
                    &double + &unit
                } else {
                    double
                }
            })
    }

    /// `base`:G, with the base in canonical form.
    #[must_use]
    pub fn atop(&self, base: Game) -> Loopy {
        self.atop_form(&Player::each(|player| base.options(player).to_vec()))
    }

    /// The ordinal sum of the form that has the options `base`, with this game on top.
    #[doc(hidden)]
    pub fn atop_form(&self, base: &[Vec<Game>; 2]) -> Loopy {
        Loopy::combine([self], |[top]| top.atop(base))
    }

    /// Whether this game is at least `other` in every sum.
    fn at_least(&self, other: &Loopy) -> bool {
        let smaller = |game: &Loopy, player: Player| {
            game.0.sides[player]
                .get()
                .map_or(&game.0.forms[player], |side| &side.form)
                .clone()
        };
        let [onsides, offsides] =
            Player::each(|player| [smaller(self, player), smaller(other, player)]);
        let is_one_question =
            || onsides == offsides && onsides.iter().all(|form| form.is_stopper());
        order::at_least(&onsides[0], &onsides[1], Left)
            && (is_one_question() || order::at_least(&offsides[0], &offsides[1], Right))
    }
}

impl From<Form> for Loopy {
    fn from(form: Form) -> Loopy {
        let form = Arc::new(form);
        Loopy::new([form.clone(), form])
    }
}

impl From<Game> for Loopy {
    fn from(game: Game) -> Loopy {
        Form::from(game).into()
    }
}

/// Past this many pairs of vertices a sum is built on its terms' sides, and not on their graphs as typed.
const LARGEST_TYPED_SUM: usize = 256;

impl Add for &Loopy {
    type Output = Loopy;

    fn add(self, other: &Loopy) -> Loopy {
        let size = |game: &Loopy| {
            game.0
                .forms
                .iter()
                .map(|form| form.vertex_count())
                .max()
                .unwrap_or(1)
        };
        let is_small = size(self).saturating_mul(size(other)) <= LARGEST_TYPED_SUM;
        let [g, h] = [self, other].map(|game| {
            if is_small {
                game.clone()
            } else {
                game.reduced()
            }
        });
        Loopy::combine([&g, &h], |[g, h]| g.plus(h))
    }
}

impl Neg for &Loopy {
    type Output = Loopy;

    fn neg(self) -> Loopy {
        let [on, off] = &self.0.forms;
        self.form().map_or_else(
            || Loopy::new([off.negated().into(), on.negated().into()]),
            |form| form.negated().into(),
        )
    }
}

impl Sub for &Loopy {
    type Output = Loopy;

    fn sub(self, other: &Loopy) -> Loopy {
        self + &-other
    }
}

impl PartialEq for Loopy {
    fn eq(&self, other: &Loopy) -> bool {
        self.at_least(other) && other.at_least(self)
    }
}

impl PartialOrd for Loopy {
    fn le(&self, other: &Loopy) -> bool {
        other.at_least(self)
    }

    fn ge(&self, other: &Loopy) -> bool {
        self.at_least(other)
    }

    fn partial_cmp(&self, other: &Loopy) -> Option<Ordering> {
        match (self.at_least(other), other.at_least(self)) {
            (true, true) => Some(Ordering::Equal),
            (true, false) => Some(Ordering::Greater),
            (false, true) => Some(Ordering::Less),
            (false, false) => None,
        }
    }
}
