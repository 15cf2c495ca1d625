//! Games as lists of moves, for networkx and for pickles.

use pyo3::prelude::*;
use upstar::{Form, Loopy, Player, Undefined};

use crate::arguments;
use crate::failure::{Failure, Fallible};
use crate::plain::Plain;
use crate::running::run_pure;

/// The options of each vertex, for Left and for Right.
type Moves = Vec<[Vec<u32>; 2]>;

fn moves(graph: &Form) -> Moves {
    let options = |vertex| Player::each(|player| graph.options(vertex, player).to_vec());
    (0..graph.vertex_count() as u32).map(options).collect()
}

/// The game that starts at vertex 0.
#[pyfunction]
pub fn from_graph(py: Python, moves: Moves) -> Fallible<Plain> {
    let mut heads = moves.iter().flatten().flatten();
    if moves.is_empty() || heads.any(|&head| head as usize >= moves.len()) {
        return Err(Failure::new("a move leads to no vertex"));
    }
    let options = |tail: u32, player: Player| moves[tail as usize][player].clone();
    run_pure(py, || Ok(Form::build(0, |_| None, options).into()))
}

/// The game at each vertex of a game's graph, and the moves.
#[pyfunction]
pub fn to_graph(game: &Bound<PyAny>) -> Fallible<(Plain, Moves)> {
    let value = arguments::game(game)?;
    run_pure(game.py(), || {
        let game = value.loopy()?;
        let graph = game
            .form()
            .ok_or_else(|| Failure::new(Undefined::NoGraph))?;
        let follower = |vertex| match graph.short_value(vertex) {
            Some(short) => Plain::from(short),
            None => Loopy::from(graph.follower(vertex)).into(),
        };
        let followers = Plain::list((0..graph.vertex_count() as u32).map(follower));
        Ok((followers, moves(graph)))
    })
}

/// The graph of a loopy game as it was typed, on which its distances depend.
#[pyfunction]
pub fn loopy_moves(game: &Bound<PyAny>) -> Fallible<Option<Moves>> {
    let value = arguments::game(game)?;
    Ok(value.as_typed_loopy().and_then(Loopy::form).map(moves))
}
