//! `upstar census`.

use std::collections::BTreeMap;
use std::io::Write;

use crate::Loopy;
use rayon::prelude::*;
use serde_json::json;
use upstar_study::{Approximation, small_graphs};
use upstar_values::Form;

use crate::command::Finished;
use crate::command::arguments::Census;
use crate::command::flags::ReportFormat;
use crate::command::output::stdout;
use crate::command::report::{self, Failure};

/// A graph counts as approached if canonical games look like it for this many moves.
const MOVES: usize = 16;
/// Best first: a value takes the best answer of any of its graphs.
const ANSWERS: [&str; 3] = ["approached", "unknown", "obstructed"];

struct Entry {
    graph: String,
    value: String,
    /// Whether it is a plum tree, a stopper, and stopper-sided.
    kinds: [Option<bool>; 3],
    /// Places in [`ANSWERS`]: for the graph, and for it or its value's simplest form.
    answers: [usize; 2],
}

fn survey(form: &Form) -> Entry {
    let answer = |form: &Form| match Approximation::search(form, MOVES, &Approximation::WIDTHS[..3])
    {
        _ if form.is_ender() => 0,
        Approximation::Found(_) => 0,
        Approximation::Unknown(_) => 1,
        Approximation::Obstructed(_) => 2,
    };
    let (game, own) = (Loopy::from(form.clone()), answer(form));
    let kinds = [
        Some(form.is_plumtree()),
        Some(form.is_stopper()),
        game.is_stopper_sided(),
    ];
    let best = game
        .as_stopper()
        .filter(|_| own > 0)
        .map_or(own, |simplest| answer(simplest).min(own));
    Entry {
        graph: report::form_text(form),
        value: game.to_string(),
        kinds,
        answers: [own, best],
    }
}

pub fn run(arguments: &Census) -> Finished {
    let study = &arguments.study;
    let (mut forms, mut lines) = (Vec::new(), Vec::new());
    for size in 1..=usize::from(arguments.vertices) {
        let (graphs, is_complete) = small_graphs(size, arguments.sample);
        let scope = if is_complete {
            "all".to_owned()
        } else {
            format!("a sample, from {} seeded draws", arguments.sample)
        };
        lines.push(format!(
            "Loopy vertices: {size}. Graphs: {} ({scope}).",
            graphs.len()
        ));
        forms.extend(graphs);
    }
    let entries: Result<Vec<Entry>, Failure> = forms
        .par_iter()
        .map(|form| study.within_limits(|| Ok(survey(form))))
        .collect();
    let entries = match entries {
        Ok(entries) => entries,
        Err(failure) => return failure.print(study.format, Default::default()),
    };
    if study.format == ReportFormat::Json {
        lines.drain(..).for_each(crate::command::say);
        lines.extend(entries.iter().map(|Entry { graph, value, kinds, answers }| {
            json!({"graph": graph, "value": value, "plum_tree": kinds[0], "stopper": kinds[1], "stopper_sided": kinds[2], "answer": ANSWERS[answers[0]]}).to_string()
        }));
    } else {
        lines.extend(table(&entries));
    }
    writeln!(stdout(), "{}", lines.join("\n")).map(|()| true)
}

fn table(entries: &[Entry]) -> Vec<String> {
    let mut best = BTreeMap::<&str, usize>::new();
    let mut kinds = BTreeMap::<_, Vec<&Entry>>::new();
    for entry in entries {
        let answer = best.entry(&entry.value).or_insert(entry.answers[1]);
        *answer = entry.answers[1].min(*answer);
        kinds
            .entry(std::cmp::Reverse(entry.kinds))
            .or_default()
            .push(entry);
    }
    let counts = |answers: Vec<usize>| {
        [0, 1, 2]
            .map(|answer| {
                answers
                    .iter()
                    .filter(|&&other| other == answer)
                    .count()
                    .to_string()
            })
            .join(" / ")
    };
    let mut lines = vec![
        format!(
            "\nCounts are {}. Approached is evidence: {MOVES} moves agree. Obstructed is proved,",
            ANSWERS.join(" / ")
        ),
        "but for a value only of its graphs in this census and of its simplest form.\n".to_owned(),
        format!(
            "{:<11}{:<9}{:<15}{:<21}their values",
            "plum tree", "stopper", "stopper-sided", "graphs"
        ),
    ];
    for (kind, entries) in kinds {
        let [plum, stopper, sided] = kind
            .0
            .map(|is| is.map_or("undecided", |is| if is { "yes" } else { "no" }));
        let values: BTreeMap<&str, usize> = entries
            .iter()
            .map(|entry| (&*entry.value, best[&*entry.value]))
            .collect();
        let graphs = counts(entries.iter().map(|entry| entry.answers[0]).collect());
        lines.push(format!(
            "{plum:<11}{stopper:<9}{sided:<15}{graphs:<21}{}",
            counts(values.into_values().collect())
        ));
    }
    lines
}
