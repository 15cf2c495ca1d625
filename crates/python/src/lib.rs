//! `upstar._core`: the native classes of the Python package, and its way to each question.
//!
//! A call reads its `arguments`, does its work under the limits in force (`running`), and gives
//! back `plain` data, which then becomes Python objects.

mod arguments;
mod callback;
mod classes;
mod failure;
mod graphs;
mod plain;
mod questions;
mod rules;
mod running;
mod scoring;
mod session;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(py: Python, words: Vec<OsString>, itself: Vec<OsString>) -> u8 {
    py.detach(|| upstar::command::main(words.into_iter(), &itself))
}

#[pymodule]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use super::callback::callback;
    #[pymodule_export]
    use super::classes::{
        Certificate, Game, Misere, Picture, Playable, Position, Rules, Thermograph, Value, born_by,
        kind, ruleset, text,
    };
    #[pymodule_export]
    use super::classes::{Surreal, SurrealSum, TransfiniteNimber};
    #[pymodule_export]
    use super::graphs::{from_graph, loopy_moves, to_graph};
    #[pymodule_export]
    use super::main;
    #[pymodule_export]
    use super::questions::distances::{
        distance, matrix_diagonal, matrix_part, merge_shards, nearest, nearest_among,
        nearest_table, write_matrix,
    };
    #[pymodule_export]
    use super::questions::kos::ko;
    #[pymodule_export]
    use super::questions::limit::limit;
    #[pymodule_export]
    use super::questions::nim_arithmetic::{
        nim_inverse, nim_power, nim_product, nim_quotient, nim_sum, ugly_product,
    };
    #[pymodule_export]
    use super::questions::pictures::{
        draw_alignment, draw_heat_map, draw_map, draw_paper, draw_sequence, draw_steps,
    };
    #[pymodule_export]
    use super::questions::play::{advise, explain, misere_quotient, nim_sequence};
    #[pymodule_export]
    use super::questions::search::{conclude_search, search_part};
    #[pymodule_export]
    use super::questions::sequences::{approximate, census, paper, sidle, sidling};
    #[pymodule_export]
    use super::questions::xiangqi::{xiangqi_after_move, xiangqi_best_play};
    #[pymodule_export]
    use super::rules::{Solver, listed};
    #[pymodule_export]
    use super::running::{Limits, after_fork};
    #[pymodule_export]
    use super::scoring::{
        nimstring_advice, own_best_moves, own_move_scores, own_score, own_scoring_tree,
    };
    #[pymodule_export]
    use super::session::{Session, parse};

    /// Python calls a native `__init__` only once it has been assigned to its class.
    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        let py = module.py();
        for class in [py.get_type::<Game>(), py.get_type::<Position>()] {
            class.setattr("__init__", class.getattr("__init__")?)?;
        }
        Ok(())
    }
}
