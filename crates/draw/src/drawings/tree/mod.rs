//! Game trees as the textbooks draw them: a board at each node with its value under it, Left's
//! moves going down to the left, and Right's to the right.
//!
//! This file finds the largest tree that can be read. `nodes` draws its positions, `placing` places
//! them, `figure` joins them by their moves, and `words` writes the key and the notices.

mod figure;
mod nodes;
mod placing;
mod words;

use std::cmp::Ordering;

use upstar_study::{
    Continuation, Dominated, GameTree, TreeGrower, TreeOptions, TreeRules, Valuation,
};

use self::figure::Figure;
use self::nodes::Portraits;
use super::boards::Board;
use crate::picture::{Picture, Point};

/// Without a depth, a tree fits the text of an article's page, less the picture's margins.
const PAGE: Point = [333.0, 480.0];
/// With a depth it may be this large, which can still be read on a screen.
const SCREEN: Point = [1400.0, 1400.0];
const USUAL_NODES: usize = 100;

/// Why a tree is less than was asked for.
#[derive(Clone, Copy, PartialEq)]
enum Cut {
    /// The next level had no room.
    Levels,
    /// Some moves from the root had no room.
    Moves,
}

struct Fitted<P> {
    tree: GameTree<P>,
    cut: Option<Cut>,
}

type BoardOf<'a, R> = dyn FnMut(&<R as TreeRules>::Position) -> Looks<R> + 'a;
type Looks<R> = Result<Option<Board>, <R as TreeRules>::Error>;

/// All that goes into trying trees of several sizes.
struct Fitting<'a, R: TreeRules> {
    grower: TreeGrower<R>,
    portraits: Portraits<R::Position>,
    board: &'a mut BoardOf<'a, R>,
    options: &'a TreeOptions,
}

impl<R: TreeRules> Fitting<'_, R> {
    fn figure(&mut self, tree: &GameTree<R::Position>) -> Result<Figure, R::Error> {
        for node in &tree.nodes {
            if !self.portraits.has_board(&node.position) {
                let board = (self.board)(&node.position)?;
                self.portraits.set_board(&node.position, board);
            }
            if self.options.values {
                let valuation = self.grower.valuation(&node.position)?;
                let outcome = match valuation {
                    Valuation::Missing(_) | Valuation::OutOfTime => {
                        self.grower.outcome(&node.position)
                    }
                    _ => None,
                };
                self.portraits
                    .set_valuation(&node.position, valuation, outcome);
            }
        }
        Ok(Figure::new(tree, &self.portraits))
    }

    fn most_nodes(&self) -> usize {
        let asked = self.options.max_nodes.unwrap_or(USUAL_NODES);
        asked.clamp(3, TreeOptions::MOST_NODES)
    }

    fn fits(&mut self, tree: &GameTree<R::Position>) -> Result<bool, R::Error> {
        let room = match (self.options.max_nodes, self.options.depth) {
            (Some(_), _) => return Ok(true),
            (None, Some(_)) => SCREEN,
            (None, None) => PAGE,
        };
        let [width, height] = self.figure(tree)?.size();
        Ok(width <= room[0] && height <= room[1])
    }

    /// As many whole levels as are asked for and fit.
    fn whole_levels(&mut self, dominated: Dominated) -> Result<Fitted<R::Position>, R::Error> {
        let mut tree = self.grower.root(dominated)?;
        while Some(tree.depth) != self.options.depth && tree.has(Continuation::Pending) {
            match self.grower.deeper(&tree, self.most_nodes())? {
                Some(deeper) if self.fits(&deeper)? => tree = deeper,
                _ => {
                    let cut = Some(Cut::Levels);
                    return Ok(Fitted { tree, cut });
                }
            }
        }
        Ok(Fitted { tree, cut: None })
    }

    /// The root with as many of its moves as fit, and at least one for each player.
    fn some_moves(&mut self, dominated: Dominated) -> Result<Fitted<R::Position>, R::Error> {
        let mut enough = 2;
        let mut too_many = self.most_nodes();
        while too_many - enough > 1 {
            // The count grows gently, since each move that is tried needs its value.
            let count = enough.midpoint(too_many).min(enough + enough / 2);
            let tree = self.grower.first_moves(dominated, count)?;
            if tree.nodes.len() > count && self.fits(&tree)? {
                enough = count;
            } else {
                too_many = count;
            }
        }
        let tree = self.grower.first_moves(dominated, enough)?;
        let cut = match tree.left_out.is_empty() {
            false => Some(Cut::Moves),
            true if self.options.depth == Some(1) => None,
            true => tree.has(Continuation::Pending).then_some(Cut::Levels),
        };
        Ok(Fitted { tree, cut })
    }

    fn fitted(&mut self) -> Result<Fitted<R::Position>, R::Error> {
        let mut fitted = self.whole_levels(self.options.dominated.unwrap_or(Dominated::Dim))?;
        let falls_short =
            fitted.cut.is_some() && (self.options.depth.is_some() || fitted.tree.depth == 0);
        let width = self.figure(&fitted.tree)?.size()[0];
        if self.options.dominated.is_none() && (falls_short || width > PAGE[0]) {
            let leaner = self.whole_levels(Dominated::Omit)?;
            let is_better = match leaner.tree.depth.cmp(&fitted.tree.depth) {
                Ordering::Greater => true,
                Ordering::Equal if leaner.tree.depth == 0 => true,
                Ordering::Equal => width > PAGE[0] && self.figure(&leaner.tree)?.size()[0] < width,
                Ordering::Less => false,
            };
            if is_better {
                fitted = leaner;
            }
        }
        if fitted.cut.is_some() && fitted.tree.depth == 0 {
            return self.some_moves(fitted.tree.dominated);
        }
        Ok(fitted)
    }
}

impl Picture {
    /// The tree of play from `start`, with the `board` of each position, if it has one, and its
    /// value under that. A tree that is too large to read is cut, as [`Picture::cut`] then says.
    ///
    /// This is for your own rules. `Value::draw_tree` draws any game that the language has.
    pub fn of_tree<R: TreeRules>(
        rules: R,
        start: R::Position,
        mut board: impl FnMut(&R::Position) -> Result<Option<Board>, R::Error>,
        options: &TreeOptions,
    ) -> Result<Picture, R::Error> {
        let mut fitting = Fitting {
            grower: TreeGrower::new(rules, start, options)?,
            portraits: Portraits::default(),
            board: &mut board,
            options,
        };
        let mut fitted = fitting.fitted()?;
        // This asks for the values that fitting did not need.
        fitting.figure(&fitted.tree)?;
        if fitting.grower.try_again(&fitted.tree)? {
            fitted = fitting.fitted()?;
        }
        let figure = fitting.figure(&fitted.tree)?;
        Ok(words::finished(&figure, &fitted, options))
    }
}
