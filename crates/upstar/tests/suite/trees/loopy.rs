//! Dominated moves in the trees of loopy games.

use std::convert::Infallible;
use std::time::Duration;

use fastrand::Rng;
use upstar::study::{Continuation, Dominated, TreeGrower, TreeOptions, TreeRules};
use upstar::{Form, Loopy, Player, Ruleset, Solver};

use super::{Move, Tree, value, whole};

#[test]
fn a_move_after_which_play_can_return_dominates_no_other() {
    let pale = |input: &str| -> Vec<String> {
        let tree = Tree::drawn(input, |options| options.depth = Some(1));
        let pale = tree.moves.iter().filter(|made| made.is_dominated);
        pale.map(|made| tree.labels[made.to].clone()).collect()
    };
    for input in ["a{a,0|a}", "a{0,a|a}", "a{a,0|}", "a{a,0|a} + Nim(0)"] {
        assert_eq!(pale(input), [""; 0], "{input}");
    }
    assert_eq!(pale("a{on,0|a}"), ["0"]);
    // Of two options of one value, it is the one that leads back that goes.
    let sum = Tree::drawn("a{{|a},0|} + Nim(0)", |_| {});
    assert_eq!(sum.moves.iter().filter(|it| it.is_dominated).count(), 1);
    assert_eq!(sum.moves.len(), 2);
}

/// The game that is left when the dominated moves are removed at every position, with whether
/// there were any.
fn without_dominated_moves<R: TreeRules<Error = Infallible>>(
    rules: R,
    start: R::Position,
) -> (Loopy, bool) {
    let mut options = TreeOptions::default();
    options.share = true;
    options.time = Duration::MAX;
    let Ok(mut grower) = TreeGrower::new(rules, start, &options);
    let Ok(mut tree) = grower.root(Dominated::Omit);
    while tree.has(Continuation::Pending) {
        tree = grower.deeper(&tree, 1000).unwrap().unwrap();
    }
    let moves = |node: usize, player| {
        let nodes = tree.nodes.iter();
        let alike = nodes.filter(|other| other.position == tree.nodes[node].position);
        let edges = alike.flat_map(|other| &other.edges);
        let own = edges.filter(|edge| edge.mover.is_none_or(|mover| mover == player));
        own.map(|edge| edge.to).collect()
    };
    (Form::build(0, |_| None, moves).into(), tree.has_omitted)
}

/// The options of each vertex, for each player.
struct Graph(Vec<[Vec<usize>; 2]>);

impl Ruleset for Graph {
    type Position = usize;

    fn options(&self, &vertex: &usize, player: Player, visit: &mut impl FnMut(usize)) {
        for &option in &self.0[vertex][player] {
            visit(option);
        }
    }
}

#[test]
fn removing_all_the_dominated_moves_of_a_loopy_game_keeps_both_its_sides() {
    let mut rng = Rng::with_seed(21);
    let mut pruned = 0;
    for _ in 0..300 {
        let count = rng.usize(2..6);
        let mut side = |vertex: usize| -> Vec<usize> {
            let chance = |head| if head > vertex { 0.45 } else { 0.17 };
            (0..count)
                .filter(|&head| rng.f64() < chance(head))
                .collect()
        };
        let graph: Vec<_> = (0..count).map(|it| [side(it), side(it)]).collect();
        let form = Form::build(
            0,
            |_| None,
            |vertex: usize, player| graph[vertex][player].clone(),
        );
        let of_form = without_dominated_moves(&form, 0);
        let of_rules = without_dominated_moves(&Solver::new(Graph(graph.clone())), 0);
        let whole = Loopy::from(form);
        for (rest, has_omitted) in [of_form, of_rules] {
            // Loopy games are equal if their onsides are, and their offsides.
            assert_eq!(rest, whole, "{graph:?}");
            pruned += usize::from(has_omitted && whole.as_short().is_none());
        }
    }
    assert!(pruned > 30, "{pruned}");
}

#[test]
fn a_loopy_position_of_a_built_in_ruleset_keeps_its_value_without_its_dominated_moves() {
    for strip in ["t..f", ".t.f.", "tt.f.", "t.t.f", ".tf.."] {
        let input = format!("BackslidingToadsAndFrogs(\"{strip}\")");
        let tree = Tree::drawn(&input, |options| {
            whole(options);
            options.share = true;
            options.dominated = Some(Dominated::Omit);
        });
        let moves = |from: &str, player| {
            let is_own = |made: &&Move| {
                tree.labels[made.from] == from && made.is_rights == (player == Player::Right)
            };
            let own = tree.moves.iter().filter(is_own);
            own.map(|made| tree.labels[made.to].as_str()).collect()
        };
        let rest = Loopy::from(Form::build(tree.labels[0].as_str(), |_| None, moves));
        let root = value(&input).as_position().unwrap().value().unwrap();
        assert_eq!(rest, root.to_loopy(), "{input}");
    }
}
