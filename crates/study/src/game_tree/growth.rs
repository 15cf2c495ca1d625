//! Growing a tree of play one level at a time.

use rustc_hash::{FxHashMap, FxHashSet};
use upstar_rules::ScoringMove;
use upstar_values::{Outcome, Player, budget};

use super::survey::Survey;
use super::{
    Continuation, Dominated, GameTree, TreeEdge, TreeNode, TreeOptions, TreeRules, Valuation,
};

/// A tree whose positions are shared may have this many moves for each node that it may have.
const EDGES_A_NODE: usize = 2;

type Grown<R> = Result<GameTree<<R as TreeRules>::Position>, <R as TreeRules>::Error>;

/// A move that a tree should have.
struct Branch<P> {
    made: ScoringMove<P>,
    mover: Option<Player>,
    is_dominated: bool,
}

/// This makes trees of one position. It remembers what the rules say, so that trees of several
/// sizes can be tried.
#[doc(hidden)]
pub struct TreeGrower<R: TreeRules> {
    survey: Survey<R>,
    start: R::Position,
    is_shared: bool,
    stops_at_repeats: bool,
}

impl<R: TreeRules> TreeGrower<R> {
    pub fn new(rules: R, start: R::Position, options: &TreeOptions) -> Result<Self, R::Error> {
        let mut survey = Survey::new(rules, options.time);
        let sides = survey.sides(&start)?.unwrap_or_default();
        survey.is_impartial &= sides.iter().all(|side| side.mover.is_none());
        // The search for the value of the root finds most of the others on its way.
        if options.values {
            survey.valuation(&start, 2)?;
        }
        Ok(TreeGrower {
            survey,
            start,
            is_shared: options.share,
            stops_at_repeats: options.share || options.depth.is_none(),
        })
    }

    /// What a position is worth.
    pub fn valuation(&mut self, position: &R::Position) -> Result<Valuation, R::Error> {
        self.survey.valuation(position, 8)
    }

    /// Who wins a position that has no value, if that is known.
    pub fn outcome(&mut self, position: &R::Position) -> Option<Outcome> {
        self.survey.outcome(position)
    }

    /// Spends the time that is left on the values that `tree` lacks, from the lowest up, and tells
    /// whether any was found.
    pub fn try_again(&mut self, tree: &GameTree<R::Position>) -> Result<bool, R::Error> {
        let mut has_found = false;
        for node in tree.nodes.iter().rev() {
            has_found |= self.survey.try_again(&node.position)?;
        }
        Ok(has_found)
    }

    /// The tree that is only its root.
    pub fn root(&mut self, dominated: Dominated) -> Grown<R> {
        Ok(GameTree {
            nodes: vec![self.leaf(self.start.clone(), Continuation::Pending)?],
            depth: 0,
            dominated,
            has_omitted: false,
            has_uncompared: false,
            left_out: Vec::new(),
        })
    }

    /// The tree with one more level, unless that would have more than `most_nodes` nodes.
    pub fn deeper(
        &mut self,
        tree: &GameTree<R::Position>,
        most_nodes: usize,
    ) -> Result<Option<GameTree<R::Position>>, R::Error> {
        let mut deeper = tree.clone();
        deeper.depth += 1;
        for from in 0..tree.nodes.len() {
            if tree.nodes[from].continuation != Continuation::Pending {
                continue;
            }
            let branches = self.branches(&mut deeper, from)?;
            if branches.len() > EDGES_A_NODE * most_nodes {
                return Ok(None);
            }
            self.attach(&mut deeper, from, branches)?;
            let has_many_edges = deeper.edges().count() > EDGES_A_NODE * most_nodes;
            if deeper.nodes.len() > most_nodes || has_many_edges {
                return Ok(None);
            }
        }
        Ok(Some(deeper))
    }

    /// The root with at most `count` of its moves. The players take turns to have one drawn, and
    /// dominated moves come last.
    pub fn first_moves(&mut self, dominated: Dominated, count: usize) -> Grown<R> {
        let mut tree = self.root(dominated)?;
        tree.depth = 1;
        let branches = self.branches(&mut tree, 0)?;
        let mut ranks = Vec::new();
        for side in branches.chunk_by(|a, b| a.mover == b.mover) {
            let mut counts = [0, side.iter().filter(|it| !it.is_dominated).count()];
            for branch in side {
                let rank = &mut counts[usize::from(branch.is_dominated)];
                ranks.push((*rank, ranks.len()));
                *rank += 1;
            }
        }
        ranks.sort_unstable();
        let chosen: FxHashSet<usize> = ranks.iter().take(count).map(|&(_, place)| place).collect();
        let mut kept = Vec::new();
        for (place, branch) in branches.into_iter().enumerate() {
            match tree.left_out.last_mut() {
                _ if chosen.contains(&place) => kept.push(branch),
                Some((mover, count)) if *mover == branch.mover => *count += 1,
                _ => tree.left_out.push((branch.mover, 1)),
            }
        }
        self.attach(&mut tree, 0, kept)?;
        Ok(tree)
    }

    /// A node without edges, which goes on as `if_it_has_moves` says.
    fn leaf(
        &mut self,
        position: R::Position,
        if_it_has_moves: Continuation,
    ) -> Result<TreeNode<R::Position>, R::Error> {
        let continuation = match self.survey.sides(&position)? {
            Err(halt) => Continuation::Unlisted(halt),
            Ok(sides) if sides.is_empty() => Continuation::Drawn,
            Ok(_) => if_it_has_moves,
        };
        Ok(TreeNode {
            position,
            edges: Vec::new(),
            continuation,
        })
    }

    /// The moves that the tree should have from the node `from`.
    fn branches(
        &mut self,
        tree: &mut GameTree<R::Position>,
        from: usize,
    ) -> Result<Vec<Branch<R::Position>>, R::Error> {
        let position = &tree.nodes[from].position;
        let mut branches = Vec::new();
        for side in self.survey.sides(position)?.unwrap_or_default().iter() {
            let mut are_dominated = vec![false; side.moves.len()];
            if tree.dominated != Dominated::Show {
                let comparison = self.survey.comparison(position, side)?;
                tree.has_uncompared |= !comparison.is_complete;
                are_dominated = comparison.is_dominated;
            }
            for (made, is_dominated) in side.moves.iter().zip(are_dominated) {
                budget::tick();
                if is_dominated && tree.dominated == Dominated::Omit {
                    tree.has_omitted = true;
                    continue;
                }
                branches.push(Branch {
                    made: made.clone(),
                    mover: side.mover,
                    is_dominated,
                });
            }
        }
        Ok(branches)
    }

    /// Gives the node `from` these moves, and adds the nodes that they lead to.
    fn attach(
        &mut self,
        tree: &mut GameTree<R::Position>,
        from: usize,
        branches: Vec<Branch<R::Position>>,
    ) -> Result<(), R::Error> {
        let mut above = FxHashSet::default();
        if self.stops_at_repeats {
            above = positions_above(tree, from);
        }
        let mut shared = FxHashMap::default();
        if self.is_shared {
            for (place, node) in tree.nodes.iter().enumerate() {
                if node.continuation != Continuation::Repeated {
                    shared.insert(node.position.clone(), place);
                }
            }
        }
        tree.nodes[from].continuation = Continuation::Drawn;
        for branch in branches {
            let position = branch.made.position;
            let to = if above.contains(&position) {
                tree.nodes
                    .push(self.leaf(position, Continuation::Repeated)?);
                tree.nodes.len() - 1
            } else if let Some(&place) = shared.get(&position) {
                place
            } else {
                if self.is_shared {
                    shared.insert(position.clone(), tree.nodes.len());
                }
                tree.nodes
                    .push(self.leaf(position, Continuation::Unfollowed)?);
                tree.nodes.len() - 1
            };
            let continuation = &mut tree.nodes[to].continuation;
            if *continuation == Continuation::Unfollowed && !branch.is_dominated {
                *continuation = Continuation::Pending;
            }
            tree.nodes[from].edges.push(TreeEdge {
                to,
                mover: branch.mover,
                is_dominated: branch.is_dominated,
                points: branch.made.points,
                moves_again: branch.made.moves_again,
            });
        }
        Ok(())
    }
}

/// The positions from which the tree leads to `node`, with its own.
fn positions_above<P>(tree: &GameTree<P>, node: usize) -> FxHashSet<P>
where
    P: Clone + Eq + std::hash::Hash,
{
    let mut parents = vec![Vec::new(); tree.nodes.len()];
    for (parent, node) in tree.nodes.iter().enumerate() {
        for edge in &node.edges {
            parents[edge.to].push(parent);
        }
    }
    let mut positions = FxHashSet::default();
    let mut waiting = vec![node];
    while let Some(next) = waiting.pop() {
        budget::tick();
        positions.insert(tree.nodes[next].position.clone());
        waiting.append(&mut parents[next]);
    }
    positions
}
