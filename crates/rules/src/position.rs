//! A position of any built-in ruleset.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use upstar_values::{Game, Halt, Player, budget, limits};

use crate::family::between_commas;
use crate::{GameValue, Grid, Layout, Misread, Pieces, Rules};

/// Two are equal if they have the same rules and look the same.
#[derive(Clone)]
pub struct Position {
    rules: Rules,
    layout: Layout,
}

impl Position {
    pub(crate) fn new(rules: Rules, layout: Layout) -> Position {
        Position { rules, layout }
    }

    /// Its ruleset.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Its board, graph or heaps.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    fn others(&self, layouts: Vec<Layout>) -> Vec<Position> {
        let position = |layout| {
            budget::tick();
            Position::new(self.rules.clone(), layout)
        };
        layouts.into_iter().map(position).collect()
    }

    /// The distinct positions to which `player` can move.
    pub fn options(&self, player: Player) -> Vec<Position> {
        let mut options = self
            .rules
            .kind()
            .logic(&[&self.layout])
            .options(&self.layout, player);
        let mut seen = rustc_hash::FxHashSet::default();
        options.retain(|option| {
            budget::tick();
            budget::reserve_element(&seen);
            seen.insert(option.clone())
        });
        self.others(options)
    }

    /// Positions that add up to this one.
    pub fn parts(&self) -> Vec<Position> {
        self.others(self.rules.kind().logic(&[&self.layout]).parts(&self.layout))
    }

    /// In Nim alone, the winning moves, without listing the others.
    pub fn winning_nim_moves(&self) -> Option<Vec<Position>> {
        let heaps = self
            .rules
            .as_heap_game()
            .filter(|game| game.rules().is_nim())
            .map(|_| self.layout.numbers())?;
        let sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
        let reduced = |place: usize| {
            let left = Some(heaps[place] ^ sum).filter(|&left| left > 0 || heaps.len() == 1);
            Layout::Numbers([&heaps[..place], left.as_slice(), &heaps[place + 1..]].concat())
        };
        Some(
            self.others(
                (0..heaps.len())
                    .filter(|&place| heaps[place] ^ sum < heaps[place])
                    .map(reduced)
                    .collect(),
            ),
        )
    }

    /// In Nimstring, whether it is loony, and the positions after its loony moves.
    pub fn loony(&self) -> Option<(bool, Vec<Position>)> {
        let (is_loony, moves) = self
            .rules
            .kind()
            .logic(&[&self.layout])
            .loony(&self.layout)?;
        Some((is_loony, self.others(moves)))
    }

    /// Its value, or why its rules give it none.
    pub fn value(&self) -> Result<GameValue, Misread> {
        let kind = self.rules.kind();
        // A part of a large board may fit a narrower and quicker set of bits than the whole does.
        let is_large = self
            .layout
            .as_grid()
            .is_some_and(|grid| grid.rows().max(grid.columns()) > 8);
        let add = |sum: GameValue, part: &Layout| Ok(sum.plus(&kind.logic(&[part]).value(part)?));
        let work = || match kind.logic(&[&self.layout]) {
            logic if is_large => logic
                .parts(&self.layout)
                .iter()
                .try_fold(GameValue::Short(Game::ZERO), add),
            logic => logic.value(&self.layout),
        };
        budget::current().run(work).unwrap_or_else(|halt| {
            if halt == Halt::Memory {
                Rules::forget_all();
            }
            budget::halt(halt)
        })
    }

    /// Whether `player`, going first, wins the sum of `game` and `terms`, each negated if its flag says so.
    /// `None` unless they are of one ruleset, in which a search is quicker than the values.
    pub fn wins_sum(terms: &[(&Position, bool)], game: Game, player: Player) -> Option<bool> {
        let rules = Some(&terms.first()?.0.rules)
            .filter(|rules| terms.iter().all(|term| term.0.rules.key() == rules.key()))?;
        let layouts: Vec<&Layout> = terms.iter().map(|term| &term.0.layout).collect();
        let most = |size: fn(&Grid) -> usize| {
            layouts
                .iter()
                .filter_map(|layout| layout.as_grid())
                .map(size)
                .max()
                .unwrap_or(0)
        };
        if most(Grid::rows) * most(Grid::columns) > limits::BOARD_CELLS {
            return None;
        }
        let terms: Vec<_> = layouts
            .iter()
            .zip(terms)
            .map(|(&layout, term)| (layout, term.1))
            .collect();
        rules.kind().logic(&layouts).wins_sum(&terms, game, player)
    }

    /// Its board or graph as text, or its heaps between commas.
    pub fn board_text(&self) -> String {
        match (&self.layout, self.rules.pieces()) {
            (Layout::Network(network), _) => network.to_text(),
            (Layout::Numbers(numbers), _) => between_commas(numbers),
            (layout, Pieces::Grid(pieces) | Pieces::Strip(pieces)) => {
                layout.grid().to_text(pieces).unwrap_or_default()
            }
            _ => unreachable!("a ruleset has one kind of layout"),
        }
    }

    /// The arguments that give it, as they are typed.
    pub fn arguments_text(&self) -> String {
        match self.layout {
            Layout::Numbers(_) => self.board_text(),
            Layout::Scored(_, lead) if lead != 0 => format!("\"{}\",{lead}", self.board_text()),
            _ => format!("\"{}\"", self.board_text()),
        }
    }

    fn key(&self) -> impl Ord + Hash {
        (self.rules.key(), &self.layout)
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.Position({})", self.rules, self.arguments_text())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Ord for Position {
    fn cmp(&self, other: &Position) -> Ordering {
        (self.rules.key(), &self.layout).cmp(&(other.rules.key(), &other.layout))
    }
}

impl PartialOrd for Position {
    fn partial_cmp(&self, other: &Position) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Position {}

impl Hash for Position {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key().hash(state);
    }
}
