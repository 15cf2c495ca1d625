//! The loopy games that have names (*Winning Ways*, chapter 11), and those built as their short namesakes are.

use super::{Form, Loopy};
use crate::Game;
use crate::Player::{Left, Right};

/// An option in the graph of a named game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Head {
    /// The vertex at this place in the graph.
    Vertex(usize),
    /// An integer plus a nimber.
    Short(i64, u64),
}

use Head::{Short, Vertex};

const ZERO: Head = Short(0, 0);
const STAR: Head = Short(0, 1);
const ONE: Head = Short(1, 0);
const ONE_STAR: Head = Short(1, 1);

/// Left's options and Right's, for each vertex from the first.
type Graph = &'static [[&'static [Head]; 2]];

const GRAPHS: [(&str, Graph); 9] = [
    ("on", &[[&[Vertex(0)], &[]]]),
    ("off", &[[&[], &[Vertex(0)]]]),
    ("over", &[[&[ZERO], &[Vertex(0)]]]),
    ("under", &[[&[Vertex(0)], &[ZERO]]]),
    ("dud", &[[&[Vertex(0)], &[Vertex(0)]]]),
    ("upon", &[[&[Vertex(0)], &[STAR]]]),
    ("tis", &[[&[Vertex(1)], &[]], [&[], &[Vertex(0)]]]),
    ("tisn", &[[&[], &[Vertex(1)]], [&[Vertex(0)], &[]]]),
    (
        "carousel",
        &[
            [&[ZERO, Vertex(1)], &[ZERO]],
            [&[ONE], &[ONE, Vertex(2)]],
            [&[STAR, Vertex(3)], &[STAR]],
            [&[ONE_STAR], &[ONE_STAR, Vertex(0)]],
        ],
    ),
];

fn form_of(graph: Graph) -> Form {
    let known = |head| match head {
        Vertex(_) => None,
        Short(integer, nimber) => Some(Game::integer(integer) + Game::nimber(nimber)),
    };
    Form::build(Vertex(0), known, |head, player| match head {
        Vertex(place) => graph[place][player].to_vec(),
        Short(..) => Vec::new(),
    })
}

impl Form {
    /// The name of the game that has exactly this graph, if there is one.
    pub fn name(&self) -> Option<&'static str> {
        let named = GRAPHS.iter().find(|(_, graph)| form_of(graph) == *self);
        named.map(|(name, _)| *name)
    }
}

impl Loopy {
    /// The names that [`Loopy::named`] knows. The last is Bach's Carousel.
    pub fn names() -> impl Iterator<Item = &'static str> {
        GRAPHS.iter().map(|(name, _)| *name)
    }

    /// The game called `name`, in any letter case.
    pub fn named(name: &str) -> Option<Loopy> {
        let (_, graph) = GRAPHS
            .iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))?;
        Some(form_of(graph).into())
    }

    /// on = {on | }.
    pub fn on() -> Loopy {
        Form::build(
            (),
            |()| None,
            |(), player| if player == Left { vec![()] } else { Vec::new() },
        )
        .into()
    }

    /// Tiny G = {0 || 0 | -G}.
    #[must_use]
    pub fn tiny(&self) -> Loopy {
        let zero = Loopy::from(Game::ZERO);
        Loopy::from_options([&zero], [&Loopy::from_options([&zero], [&-self])])
    }

    /// The limit of [`Game::pow_to`], which for ↑ is upon. `None` unless 0 is a Left option of `base`.
    pub fn pow_to_on(base: Game) -> Option<Loopy> {
        base.options(Left)
            .contains(&Game::ZERO)
            .then(|| Loopy::on().atop(base).reduced())
    }

    /// The limit of [`Game::pow`], which for ↑ is ↑^on. `None` unless `base` is {0 | H}.
    pub fn pow_on(base: Game) -> Option<Loopy> {
        let ([Game::ZERO], &[right]) = (base.options(Left), base.options(Right)) else {
            return None;
        };
        let remainder = &Loopy::from(right) - &Loopy::pow_to_on(base)?;
        Some(Loopy::from_options([&Game::ZERO.into()], [&remainder]).reduced())
    }
}
