//! A position of any built-in ruleset.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashSet;
use upstar_values::{Game, Halt, Player, budget};

use super::argument::between_commas;
use super::{Argument, LayoutSolver, Rules, catch_failure};
use crate::layout::{Layout, Pieces};
use crate::misread::Misread;
use crate::solver::GameValue;

/// A position of a built-in ruleset. Two are equal if they have the same rules and look the same.
///
/// ```
/// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
/// use upstar::rulesets::{Argument, Family, Position};
///
/// let clobber = Family::named("Clobber").unwrap().with(vec![]).unwrap();
/// let position: Position = clobber.position(&[Argument::Text("xxo".into())]).unwrap();
/// assert_eq!(position.to_string(), r#"Clobber.Position("xxo")"#);
/// assert_eq!(position.value().unwrap().as_short().unwrap().to_string(), "^");
/// ```
#[derive(Clone)]
pub struct Position {
    rules: Rules,
    layout: Layout,
}

impl Rules {
    /// The position that `arguments` describe.
    ///
    /// ```
    /// # mod upstar { pub use {upstar_rules as rulesets, upstar_rules::*, upstar_values::*}; }
    /// use upstar::rulesets::{Argument, Family};
    ///
    /// let cram = Family::named("Cram").unwrap().with(vec![]).unwrap();
    /// let position = cram.position(&[Argument::Integer(2), Argument::Integer(3)]).unwrap();
    /// assert_eq!(position.board_text(), "...|...");
    /// ```
    pub fn position(&self, arguments: &[Argument]) -> Result<Position, Misread> {
        let Some(layout) = self.definition().read(arguments) else {
            let family = self.family();
            return Err(Misread::new(format!(
                "this is not a position of {}; write one as in `{}`",
                family.name(),
                family.example[0]
            )));
        };
        self.position_of(layout?)
    }

    /// The position with this layout, unless the rules cannot start from it.
    pub(super) fn position_of(&self, layout: Layout) -> Result<Position, Misread> {
        self.definition().check(&layout)?;
        Ok(Position {
            rules: self.clone(),
            layout,
        })
    }
}

/// The hidden lines that give an example the function `position`.
macro_rules! position_by_name {
    () => {
        "# mod upstar { pub use {upstar_rules as rulesets, upstar_values::*}; }
# use upstar::rulesets::{Argument::{self, Integer, Text}, Family, Position};
# fn position(name: &str, arguments: &[Argument]) -> Position {
#     Family::named(name).unwrap().with(vec![]).unwrap().position(arguments).unwrap()
# }"
    };
}

/// In the examples, `position(name, arguments)` makes a position as the example above does.
impl Position {
    /// Its ruleset.
    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Its board, graph or heaps.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(super) fn solver(&self) -> Arc<dyn LayoutSolver> {
        self.rules.definition().solver(&[&self.layout])
    }

    /// The position of the same ruleset that has this layout.
    pub(crate) fn with_layout(&self, layout: Layout) -> Position {
        Position {
            rules: self.rules.clone(),
            layout,
        }
    }

    /// The positions of the same ruleset that have these layouts.
    pub(super) fn with_layouts(&self, layouts: Vec<Layout>) -> Vec<Position> {
        let mut positions = Vec::with_capacity(layouts.len());
        for layout in layouts {
            budget::tick();
            positions.push(self.with_layout(layout));
        }
        positions
    }

    /// The distinct positions to which `player` can move. This panics if a function that is a
    /// parameter of the ruleset fails, where [`Position::try_options`] gives the error.
    ///
    /// ```
    #[doc = position_by_name!()]
    /// let square = position("Domineering", &[Text("..|..".into())]);
    /// let options = square.options(upstar::Player::Left);
    /// assert_eq!(options[0].board_text(), "#.|#.");
    /// assert_eq!(options.len(), 2);
    /// ```
    pub fn options(&self, player: Player) -> Vec<Position> {
        self.try_options(player)
            .unwrap_or_else(|misread| panic!("{misread}"))
    }

    /// The distinct positions to which `player` can move, or why the rules could not list them.
    pub fn try_options(&self, player: Player) -> Result<Vec<Position>, Misread> {
        let mut options = catch_failure(|| self.solver().options(&self.layout, player))?;
        let mut seen = FxHashSet::default();
        options.retain(|option| {
            budget::tick();
            budget::reserve_element(&seen);
            seen.insert(option.clone())
        });
        Ok(self.with_layouts(options))
    }

    /// Positions that add up to this one.
    ///
    /// ```
    #[doc = position_by_name!()]
    /// let parts = position("Domineering", &[Text("..#...".into())]).parts();
    /// assert_eq!([parts[0].board_text(), parts[1].board_text()], ["..", "..."]);
    /// ```
    pub fn parts(&self) -> Vec<Position> {
        self.with_layouts(self.solver().parts(&self.layout))
    }

    /// Whether its rules have values for positions to which play can return.
    #[doc(hidden)]
    pub fn may_loop(&self) -> bool {
        self.solver().may_loop()
    }

    /// In Nim alone, the winning moves, without listing the others. By Bouton's theorem they are
    /// those that make the nim-sum 0.
    ///
    /// ```
    #[doc = position_by_name!()]
    /// let moves = position("Nim", &[Integer(3), Integer(5)]).winning_nim_moves();
    /// assert_eq!(moves.unwrap()[0].board_text(), "3,3");
    /// ```
    pub fn winning_nim_moves(&self) -> Option<Vec<Position>> {
        if !self.rules.as_heap_game()?.rules().is_nim() {
            return None;
        }
        let heaps = self.layout.numbers();
        let nim_sum = heaps.iter().fold(0, |sum, heap| sum ^ heap);
        let mut options = Vec::new();
        for (place, &heap) in heaps.iter().enumerate() {
            let rest = heap ^ nim_sum;
            if rest < heap {
                let mut next = heaps.to_vec();
                next[place] = rest;
                if rest == 0 && heaps.len() > 1 {
                    next.remove(place);
                }
                options.push(Layout::Numbers(next));
            }
        }
        Some(self.with_layouts(options))
    }

    /// In Nimstring, whether it is loony, and the positions after its loony moves.
    ///
    /// ```
    #[doc = position_by_name!()]
    /// let two_boxes = position("Nimstring", &[Text("+#+#+|#o.o.|+#+#+".into())]);
    /// let (is_loony, _) = two_boxes.loony().unwrap();
    /// assert!(is_loony);
    /// ```
    pub fn loony(&self) -> Option<(bool, Vec<Position>)> {
        let (is_loony, moves) = self.solver().loony(&self.layout)?;
        Some((is_loony, self.with_layouts(moves)))
    }

    /// Its value, or why its rules give it none.
    ///
    /// ```
    #[doc = position_by_name!()]
    /// let value = position("Nim", &[Integer(3), Integer(5)]).value().unwrap();
    /// assert_eq!(value.as_short(), Some(upstar::Game::nimber(6)));
    /// ```
    pub fn value(&self) -> Result<GameValue, Misread> {
        budget::current()
            .run(|| self.solve())
            .unwrap_or_else(|halt| {
                if halt == Halt::Memory {
                    Rules::forget_all();
                }
                budget::halt(halt)
            })
    }

    fn solve(&self) -> Result<GameValue, Misread> {
        self.rules.forget_if_outdated();
        if !self.is_large_board() {
            return self.solver().value(&self.layout);
        }
        let mut sum = GameValue::Short(Game::ZERO);
        for part in self.parts() {
            sum = sum.plus(&part.solver().value(&part.layout)?);
        }
        Ok(sum)
    }

    /// Whether it is best solved part by part. A part of a large board may fit a narrower and
    /// quicker set of bits than the whole does.
    pub(super) fn is_large_board(&self) -> bool {
        let grid = self.layout.as_grid();
        grid.is_some_and(|grid| grid.rows().max(grid.columns()) > 8)
    }

    /// Its board or graph as text, or its heaps between commas.
    ///
    /// ```
    #[doc = position_by_name!()]
    /// assert_eq!(position("Col", &[Integer(3)]).board_text(), "... 0-1,1-2");
    /// ```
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
    ///
    /// ```
    #[doc = position_by_name!()]
    /// let endgame = position("Go", &[Text("X.O".into()), Integer(2)]);
    /// assert_eq!(endgame.arguments_text(), r#""X.O",2"#);
    /// ```
    pub fn arguments_text(&self) -> String {
        if let Some(board) = self.as_xiangqi() {
            return format!("\"{board}\"");
        }
        match self.layout {
            Layout::Numbers(_) => self.board_text(),
            Layout::Scored(_, lead) if lead != 0 => format!("\"{}\",{lead}", self.board_text()),
            _ => format!("\"{}\"", self.board_text()),
        }
    }

    /// What positions are ordered and hashed by.
    fn key(&self) -> (&Rules, &Layout) {
        (&self.rules, &self.layout)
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
        self.key().cmp(&other.key())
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
