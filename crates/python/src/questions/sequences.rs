//! Short games that approach loopy ones, and the claims of the paper.

use pyo3::prelude::*;
use upstar::study::{
    self, Approximation, CensusEntry, CensusSize, Claim, Paper, SidledTerm, Step, Tabular,
    Unanswered, Unjudged,
};
use upstar::{Measure, Metric, Undefined, Value};

use crate::arguments::{self, effort};
use crate::failure::{Failure, Fallible};
use crate::plain::{Plain, record};
use crate::running::{run, run_counting};

fn distances<'a>(steps: impl Iterator<Item = &'a Step>) -> Plain {
    Plain::list(steps.map(Step::bounds))
}

/// The answer for the first of the graphs of `game`, with that for the next inside it.
fn approximation(game: &Value, answers: &[Approximation]) -> Option<Plain> {
    let (found, later) = answers.split_first()?;
    let texts: Vec<String> = answers.iter().map(Approximation::to_string).collect();
    Some(record!(Approximation {
        text: texts.join("\n"),
        _tables: Plain::tables(answers.to_vec()),
        verdict: Plain::text(found.answer),
        limit: Plain::Game(game.clone()),
        terms: Plain::list(found.terms.iter().map(|approach| approach.term)),
        distances: distances(found.terms.iter().map(|approach| &approach.distance)),
        graph: found.graph.clone(),
        obstruction: found.obstruction.clone(),
        best_agreement: found.best_agreement,
        simplest: approximation(game, later),
        proved: found.proved,
        method: found.method.map(Plain::text),
        certificate: found.certificate.clone(),
        is_reduced: found.reduced,
    }))
}

#[pyfunction]
pub fn approximate(
    game: &Bound<PyAny>,
    count: &Bound<PyAny>,
    tries: &Bound<PyAny>,
    seconds: f64,
) -> Fallible<Plain> {
    let py = game.py();
    let game = arguments::game(game)?;
    let count = study::Approximation::usable_count(arguments::count(count)?);
    let tries = arguments::count(tries)?;
    run(py, || {
        let effort = effort(seconds)?;
        let answers =
            study::approximate::<Failure>(&game.loopy()?, count, tries, &effort, |_| Ok(()))?;
        Ok(approximation(&game, &answers).into())
    })
}

/// The terms alone, with nothing measured.
#[pyfunction]
pub fn sidle(game: &Bound<PyAny>, count: &Bound<PyAny>, start: &Bound<PyAny>) -> Fallible<Plain> {
    let py = game.py();
    let game = arguments::game(game)?;
    let count = arguments::count(count)?;
    let start = arguments::game(start)?;
    run(py, || {
        let game = game.loopy()?;
        let graph = game
            .form()
            .ok_or(Unanswered::Undefined(Undefined::NoGraph))?;
        Ok(Plain::list(
            upstar_values::Sidling::new(graph, &start.loopy()?).take(count),
        ))
    })
}

#[pyfunction]
pub fn sidling(
    game: &Bound<PyAny>,
    count: &Bound<PyAny>,
    start: &Bound<PyAny>,
    metric: &str,
    seconds: f64,
) -> Fallible<Plain> {
    let py = game.py();
    let game = arguments::game(game)?;
    let count = arguments::count(count)?;
    let start = arguments::game(start)?;
    let metric = match arguments::measure(metric)? {
        Measure::Wd => Metric::Wd,
        Measure::WdL1 => Metric::WdL1,
        _ => return Err(Failure::new("sidling is measured by wd or wd-l1")),
    };
    run(py, || {
        let game = game.loopy()?;
        let start = start.loopy()?;
        let effort = effort(seconds)?;
        let found = study::sidle::<Failure>(&game, &start, count, metric, &effort, |_| Ok(()))?;

        let mut lines: Vec<String> = found.terms.iter().map(SidledTerm::to_string).collect();
        lines.push(found.to_string());
        Ok(record!(Sidling {
            text: lines.join("\n"),
            _tables: Plain::tables(found.clone()),
            start: found.from,
            terms: Plain::list(found.terms.iter().map(|term| term.term.clone())),
            distances: Plain::list(found.terms.into_iter().map(|term| term.distance.ok())),
            reached: found.reached,
            is_stuck: found.is_stuck,
        }))
    })
}

#[pyfunction]
pub fn census(
    vertices: &Bound<PyAny>,
    sample: &Bound<PyAny>,
    tries: &Bound<PyAny>,
    seconds: f64,
) -> Fallible<Plain> {
    let py = vertices.py();
    let vertices = arguments::count(vertices)?;
    let sample = arguments::count(sample)? as u64;
    let tries = arguments::count(tries)?;
    let size = |size: CensusSize| {
        record!(CensusSize {
            vertices: size.vertices,
            graphs: size.graphs,
            sample: size.sample
        })
    };
    let entry = |entry: CensusEntry| {
        record!(CensusEntry {
            graph_text: Plain::text(entry.graph_text()),
            graph: entry.graph,
            value: entry.value,
            is_plum_tree: entry.plum_tree,
            is_stopper: entry.stopper,
            is_stopper_sided: entry.stopper_sided,
            verdict: Plain::text(entry.answer),
            proved: entry.proved,
            method: entry.method.map(Plain::text),
        })
    };
    run_counting(py, "graphs", None, |progress| {
        let census = study::census(vertices, sample, tries, &effort(seconds)?, || {
            progress.add(1)
        })?;
        Ok(record!(Census {
            text: Plain::text(&census),
            _tables: Plain::tables(census.tables()),
            sizes: Plain::list(census.sizes.into_iter().map(size)),
            entries: Plain::list(census.entries.into_iter().map(entry)),
        }))
    })
}

#[pyfunction]
pub fn paper(py: Python, seconds: f64) -> Fallible<Plain> {
    let claim = |claim: Claim| {
        record!(Claim {
            text: Plain::text(&claim),
            section: claim.section,
            statement: claim.claim,
            computed: claim.computed,
            verdict: Plain::text(claim.verdict),
            proved: claim.proved,
            certificate: claim.certificate,
            note: claim.note,
        })
    };
    let unjudged = |claim: Unjudged| (claim.claim, Plain::text(claim.error));
    run_counting(py, "claims", None, |progress| {
        let paper = study::paper::<Failure>(&effort(seconds)?, |_| {
            progress.add(1);
            Ok(())
        })?;
        let mut lines: Vec<String> = paper.claims.iter().map(Claim::to_string).collect();
        for claim in &paper.unjudged {
            lines.push(format!("{}\n    not judged: {}", claim.claim, claim.error));
        }
        Ok(record!(Paper {
            text: format!("{}\n\n{}", lines.join("\n"), Paper::CAVEAT),
            _tables: Plain::tables(paper.tables()),
            claims: Plain::list(paper.claims.into_iter().map(claim)),
            unjudged: Plain::list(paper.unjudged.into_iter().map(unjudged)),
        }))
    })
}
