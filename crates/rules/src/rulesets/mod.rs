//! The built-in rulesets, a file for each.

mod amazons;
mod arc_kayles;
mod clobber;
mod colouring;
mod domineering;
mod fission;
mod fox_and_geese;
mod go;
mod hackenbush;
mod heaps;
mod konane;
mod nimstring;
mod nogo;
mod numbers;
mod plain;
mod poker_nim;
mod ski_jumps;
mod toads_and_frogs;
mod toppling_dominoes;
mod tree;
mod xiangqi;

pub use heaps::HeapGame;

use crate::Family;

/// Every built-in ruleset.
pub static FAMILIES: &[&Family] = &[
    &amazons::AMAZONS,
    &clobber::CLOBBER,
    &domineering::CRAM,
    &domineering::DOMINEERING,
    &fission::FISSION,
    &fox_and_geese::FOX_AND_GEESE,
    &go::GO,
    &konane::KONANE,
    &nimstring::NIMSTRING,
    &nogo::NOGO,
    &ski_jumps::SKI_JUMPS,
    &xiangqi::CANNONS,
    &xiangqi::PAWNS,
    &toads_and_frogs::BACKSLIDING,
    &toads_and_frogs::ELEPHANTS,
    &toads_and_frogs::GENERAL,
    &toads_and_frogs::USUAL,
    &toppling_dominoes::TOPPLING_DOMINOES,
    &numbers::CUTCAKE,
    &heaps::GRUNDYS_GAME,
    &heaps::KAYLES,
    &heaps::NIM,
    &numbers::PARTIZAN_SUBTRACTION,
    &poker_nim::POKER_NIM,
    &heaps::SUBTRACTION,
    &heaps::TAKE_AND_BREAK,
    &numbers::WYTHOFF,
    &arc_kayles::IMPARTIAL,
    &colouring::COL,
    &hackenbush::HACKENBUSH,
    &arc_kayles::PARTIZAN,
    &colouring::SNORT,
    &tree::TREE,
];
