//! What the letters and the numbers in a family's positions stand for. With [`Pieces`] this is all
//! that an editor needs to know of a ruleset.

use upstar_values::Player;

use super::{Family, Rules, WEIGHTS};
use crate::layout::Pieces;

/// How a piece is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    /// An empty cell, or a vertex or an edge with no mark.
    Plain,
    /// A cell that is out of play.
    Blocked,
    /// A stone or an edge in its owner's colour, which is green if it has no owner.
    Coloured,
    /// A stone that also bears its letter.
    Lettered,
    /// A vertex that is the ground.
    Ground,
    /// The vertex with the token. A graph has exactly one.
    Token,
}

/// What one letter stands for, on a cell, a vertex or an edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Meaning {
    /// The letter in the text of a position.
    pub letter: char,
    /// What players call it.
    pub name: &'static str,
    /// How it is shown.
    pub look: Look,
    /// The player whose piece it is, if it is anyone's.
    pub owner: Option<Player>,
}

impl Meaning {
    pub(crate) const fn new(letter: char, name: &'static str, look: Look) -> Meaning {
        Meaning {
            letter,
            name,
            look,
            owner: None,
        }
    }

    pub(crate) const fn left(letter: char, name: &'static str, look: Look) -> Meaning {
        Meaning {
            owner: Some(Player::Left),
            ..Meaning::new(letter, name, look)
        }
    }

    pub(crate) const fn right(letter: char, name: &'static str, look: Look) -> Meaning {
        Meaning {
            owner: Some(Player::Right),
            ..Meaning::new(letter, name, look)
        }
    }

    /// What can be said of a letter on the board of a ruleset that has no legend. It has no name,
    /// and its colour is a guess from the letters of the built-in rulesets.
    pub fn guessed(letter: char) -> Meaning {
        match letter {
            '.' => EMPTY,
            '#' => BLOCKED,
            'X' => Meaning::left(letter, "", Look::Coloured),
            'O' => Meaning::right(letter, "", Look::Coloured),
            'x' | 't' | 'l' | 'L' | 'g' => Meaning::left(letter, "", Look::Lettered),
            'o' | 'f' | 'r' | 'R' => Meaning::right(letter, "", Look::Lettered),
            _ => Meaning::new(letter, "", Look::Lettered),
        }
    }
}

const EMPTY: Meaning = Meaning::new('.', "empty", Look::Plain);
const BLOCKED: Meaning = Meaning::new('#', "blocked", Look::Blocked);

const USUAL_CELLS: &[Meaning] = &[
    EMPTY,
    BLOCKED,
    Meaning::left('x', "Left's stone", Look::Coloured),
    Meaning::right('o', "Right's stone", Look::Coloured),
];

const USUAL_VERTICES: &[Meaning] = &[
    Meaning::new('.', "plain vertex", Look::Plain),
    Meaning::left('L', "Left's mark", Look::Lettered),
    Meaning::right('R', "Right's mark", Look::Lettered),
    Meaning::new('g', "ground", Look::Ground),
    Meaning::new('t', "token", Look::Token),
];

const USUAL_EDGES: &[Meaning] = &[
    Meaning::new('-', "edge", Look::Plain),
    Meaning::left('l', "Left's edge", Look::Coloured),
    Meaning::right('r', "Right's edge", Look::Coloured),
    Meaning::new('e', "either's edge", Look::Coloured),
];

/// What the cells of a board are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surface {
    /// Squares, in any number of rows and columns.
    Squares,
    /// Squares whose rows count from the bottom, and have no top. Pieces stand only where the row
    /// and the column have an even sum.
    Chequered,
    /// The points of a board of Go, whose stones are black and white.
    Go,
    /// Dots, lines and boxes, which alternate. Only the lines can change.
    DotsAndLines,
    /// The ten ranks and nine files of Xiangqi.
    Xiangqi,
}

/// The names of the things in a family's positions.
#[derive(Clone, Copy, Debug)]
pub struct Legend {
    /// The letters that do not have their usual meaning.
    pub(crate) letters: &'static [Meaning],
    /// What the cells are, if there are any.
    pub surface: Surface,
    /// Whether the first vertex of a graph is the ground, whatever its letter.
    pub starts_at_ground: bool,
    /// In a game on numbers, what one part is called.
    pub part: &'static str,
    /// The name of each number in a part.
    pub numbers: &'static [&'static str],
    /// The names of the numbers that follow the board or the parts.
    pub extras: &'static [&'static str],
}

impl Legend {
    /// The legend of a board with the usual letters, of a graph, or of heaps.
    pub(crate) const USUAL: Legend = Legend {
        letters: &[],
        surface: Surface::Squares,
        starts_at_ground: false,
        part: "heap",
        numbers: &["size"],
        extras: &[],
    };

    /// The usual legend, but for these letters.
    pub(crate) const fn of_letters(letters: &'static [Meaning]) -> Legend {
        Legend {
            letters,
            ..Legend::USUAL
        }
    }

    /// The legend of a game whose parts have two numbers each.
    pub(crate) const fn of_pairs(
        part: &'static str,
        numbers: &'static [&'static str; 2],
    ) -> Legend {
        Legend {
            part,
            numbers,
            ..Legend::USUAL
        }
    }

    fn meaning(&self, letter: char, usual: &[Meaning]) -> Meaning {
        let mut known = self.letters.iter().chain(usual).copied();
        let found = known.find(|meaning| meaning.letter == letter);
        found.unwrap_or_else(|| Meaning::guessed(letter))
    }

    fn meanings(&self, letters: &str, usual: &[Meaning]) -> Vec<Meaning> {
        letters.chars().map(|it| self.meaning(it, usual)).collect()
    }
}

impl Family {
    /// What `letter` stands for on a cell of its board.
    #[doc(hidden)]
    pub fn cell_meaning(&'static self, letter: char) -> Meaning {
        self.general().legend.meaning(letter, USUAL_CELLS)
    }
}

impl Rules {
    /// The names of the things in its positions. A case has those of its general family.
    #[doc(hidden)]
    pub fn legend(&self) -> &'static Legend {
        &self.family().general().legend
    }

    /// Whether its positions are graphs whose vertices have weights in place of letters.
    #[doc(hidden)]
    pub fn has_weights(&self) -> bool {
        matches!(self.pieces(), Pieces::Network(WEIGHTS, ..))
    }

    /// The meaning of each letter that a cell or a vertex may have.
    #[doc(hidden)]
    pub fn piece_meanings(&self) -> Vec<Meaning> {
        match self.pieces() {
            Pieces::Network(WEIGHTS, ..) => Vec::new(),
            Pieces::Network(letters, ..) => self.legend().meanings(letters, USUAL_VERTICES),
            pieces => self.legend().meanings(pieces.letters(), USUAL_CELLS),
        }
    }

    /// The meaning of each letter that an edge may have.
    #[doc(hidden)]
    pub fn edge_meanings(&self) -> Vec<Meaning> {
        match self.pieces() {
            Pieces::Network(_, letters, _) => self.legend().meanings(letters, USUAL_EDGES),
            _ => Vec::new(),
        }
    }
}
