//! The solver against the definition, on a token that moves along a coloured directed graph.

use upstar_values::Player::{Left, Right};
use upstar_values::{Game, Loopy, LoopyBuilder, Player};

use super::Solver;
use crate::ruleset::Ruleset;

/// Each player's options from each vertex.
struct Token(Vec<[Vec<usize>; 2]>);

impl Ruleset for Token {
    type Position = usize;

    fn options(&self, &vertex: &usize, player: Player, visit: &mut impl FnMut(usize)) {
        for &head in &self.0[vertex][player] {
            visit(head);
        }
    }
}

/// A random graph. Unless it `may_loop`, every move goes to a lower vertex.
fn random_graph(rng: &mut fastrand::Rng, size: usize, may_loop: bool) -> Token {
    let mut vertices = Vec::new();
    for tail in 0..size {
        let heads = 0..if may_loop { size } else { tail };
        vertices.push(Player::each(|_| {
            heads.clone().filter(|_| rng.u8(..3) == 0).collect()
        }));
    }
    Token(vertices)
}

#[test]
fn short_values_and_winners_follow_the_definition() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..30 {
        let solver = Solver::new(random_graph(&mut rng, 8, false));
        let mut values: Vec<Game> = Vec::new();
        for (vertex, options) in solver.rules().0.iter().enumerate() {
            let [left, right] =
                Player::each(|player| options[player].iter().map(|&head| values[head]));
            let value = Game::new(left, right);
            assert_eq!(solver.outcome(&vertex), value.outcome());
            assert_eq!(solver.short_value(&vertex), Some(value));
            values.push(value);
        }
        let difference = [(7, false), (6, true)];
        assert_eq!(
            solver.wins_sum(&difference, Game::ZERO, Left),
            Some(!values[7].no_better_for(Left, values[6]))
        );
        assert_eq!(
            solver.wins_sum(&difference, Game::ZERO, Right),
            Some(!values[7].no_better_for(Right, values[6]))
        );
    }
}

#[test]
fn a_loopy_value_equals_the_graph_that_it_came_from() {
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..40 {
        let graph = random_graph(&mut rng, 4, true);
        let mut builder = LoopyBuilder::default();
        let vertices: Vec<_> = graph.0.iter().map(|_| builder.vertex()).collect();
        for (tail, options) in graph.0.iter().enumerate() {
            for player in Player::BOTH {
                for &head in &options[player] {
                    builder.add_move(vertices[tail], player, vertices[head]);
                }
            }
        }
        let whole: Loopy = builder.finish(vertices[0]);
        assert_eq!(Solver::new(graph).value(&0).to_loopy(), whole);
    }
}

/// The heap is large enough for the other threads to start, if there are any.
#[test]
fn taking_one_or_two_from_a_large_heap_has_period_three() {
    let options = |heap: usize| Player::each(|_| (heap.saturating_sub(2)..heap).collect());
    let solver = Solver::new(Token((0..=6002).map(options).collect()));
    assert_eq!(
        solver.wins_sum(&[(6000, false)], Game::ZERO, Left),
        Some(false)
    );
    assert_eq!(solver.short_value(&6002), Some(Game::nimber(2)));
}
