//! Games on cakes (*Winning Ways*, chapters 2 and 8).
//!
//! A cake (m,n) has m rows and n columns. Left plays her heap ruleset on the columns, and each heap
//! that she leaves is a cake of m rows. Right plays his on the rows. If the game is *twisted*, the
//! cake is turned before each move.

use std::sync::Arc;

use upstar_values::Player;

use super::heaps::TAKE_AND_BREAK;
use super::joins::both;
use super::parts::Parts;
use super::products::all_pairs;
use crate::family::{Argument, COORDINATES, Family, HEAP, Kind, Legend, Moves, Parameter};
use crate::misread::Misread;

pub static GEN_CUTCAKE: Family = Family {
    path: "heap.GenCutcake",
    parameters: &[
        ("leftRuleset", None),
        ("rightRuleset", None),
        ("twisted", Some(Argument::Boolean(false))),
    ],
    rules: "Left plays her heap ruleset on the columns of a cake, and Right plays his on its rows. \
        If `twisted`, the cake is turned before each move.",
    syntax: "The rows and the columns of each cake.",
    example: ["GenCutcake(GrundysGame, Kayles)(3,6)", "-3"],
    fields: &["coord"],
    build: |given| {
        let cakes = Cakes {
            rulesets: both(HEAP, given)?,
            is_twisted: given[2].choice()?,
        };
        Parts::partizan(COORDINATES, given, cakes).build()
    },
    legend: Legend::of_pairs("cake", &["rows", "columns"]),
    ..Family::PLAIN
};

pub static MAUNDY_CAKE: Family = Family {
    path: "heap.MaundyCake",
    parameters: &[],
    rules: "Cutcake in which a move cuts a cake into any number of equal pieces.",
    example: ["MaundyCake(2,8)", "3"],
    kind: Kind::Case(&GEN_CUTCAKE, |_| both_play("{2+}=.0", false)),
    ..GEN_CUTCAKE
};

pub static EATCAKE: Family = Family {
    path: "heap.Eatcake",
    rules: "Left eats one column of a cake, and Right one row. That may leave two cakes.",
    example: ["Eatcake(2,1)", "^"],
    kind: Kind::Case(&GEN_CUTCAKE, |_| both_play("0.7", false)),
    ..MAUNDY_CAKE
};

pub static TURN_AND_EATCAKE: Family = Family {
    path: "heap.TurnAndEatcake",
    rules: "Eatcake in which the cake is turned before each move.",
    example: ["TurnAndEatcake(1,2)", "^"],
    kind: Kind::Case(&GEN_CUTCAKE, |_| both_play("0.7", true)),
    ..MAUNDY_CAKE
};

/// The parameters of the game in which both players cut by one code.
pub(super) fn both_play(code: &str, is_twisted: bool) -> Result<Vec<Parameter>, Misread> {
    let rules = Parameter::Rules(TAKE_AND_BREAK.choose(vec![Parameter::Text(code.into())])?);
    Ok(vec![rules.clone(), rules, Parameter::Boolean(is_twisted)])
}

struct Cakes {
    rulesets: [Arc<dyn Moves>; 2],
    is_twisted: bool,
}

impl Moves for Cakes {
    fn moves(&self, part: &[u64], player: Player, leave: &mut dyn FnMut(&[u64])) {
        let (mut rows, mut columns) = part.split_at(1);
        if self.is_twisted {
            std::mem::swap(&mut rows, &mut columns);
        }
        let ruleset = &self.rulesets[player];
        match player {
            Player::Left => ruleset.moves(columns, player, &mut |cut| leave(&all_pairs(rows, cut))),
            Player::Right => ruleset.moves(rows, player, &mut |cut| {
                leave(&all_pairs(cut, columns));
            }),
        }
    }
}
