//! `upstar limit`.

use std::io::{self, Write};

use crate::Loopy;
use serde_json::{Map, Value, json};
use upstar_distance::{Agreement, Step};
use upstar_script::clip;
use upstar_study::{Fit, Trend, Verdict};
use upstar_values::Form;

use crate::command::arguments::Limit;
use crate::command::flags::ReportFormat;
use crate::command::output::stdout;
use crate::command::report::{self, Bounds, Failure};
use crate::command::terms::Terms;
use crate::command::{Finished, measure};

const DEFAULT_COUNT: usize = 12;

/// What the terms are measured against besides each other.
struct Rival<'a> {
    /// The flag that gave it, without its dashes.
    name: &'static str,
    terms: Terms<'a>,
    steps: Vec<Step>,
}

pub fn run(arguments: &Limit) -> Finished {
    let study = &arguments.study;
    let is_text = study.format == ReportFormat::Text;
    let mut source = Terms::of(arguments)?;
    let count = arguments
        .count
        .or(source.count())
        .unwrap_or(DEFAULT_COUNT)
        .min(source.count().unwrap_or(usize::MAX));
    if count == 0 {
        return Err(io::Error::other("there are no terms"));
    }
    let rivals = [
        ("to", "--to", &arguments.to),
        ("with", "--with", &arguments.with),
    ];
    let mut rivals: Vec<Rival> = rivals
        .into_iter()
        .filter_map(|(name, flag, input)| {
            Some(Rival {
                name,
                terms: Terms::Formula(input.as_ref()?, flag),
                steps: Vec::new(),
            })
        })
        .collect();
    let mut session = study.common.session();
    let (mut terms, mut steps) = (Vec::<Form>::new(), Vec::<Step>::new());
    let mut out = stdout();
    if is_text {
        let columns: String = rivals
            .iter()
            .map(|rival| format!("{:<26}", format!("wd-l1 to --{}", rival.name)))
            .collect();
        writeln!(
            out,
            "  n  vertices  edges  agrees  {:<26}{columns}term",
            "wd-l1 to the one before"
        )?;
    }
    for n in 1..=count {
        let row = study.within_limits(|| {
            let term = source.term(n, &mut session)?;
            let form = graph_of(&term)?;
            steps.extend(
                terms
                    .last()
                    .map(|before| Step::between(before, &form, &study.search_budget())),
            );
            for rival in &mut rivals {
                let other = rival.terms.term(n, &mut session)?;
                rival.steps.push(
                    Step::to_game(&form, &other, &study.search_budget())
                        .ok_or_else(measure::no_graph)?,
                );
            }
            let row = show_term(n, &form, steps.last(), &rivals, is_text);
            terms.push(form);
            Ok(row)
        });
        match row {
            Ok(row) => writeln!(out, "{row}")?,
            Err(failure) => {
                return failure
                    .within(&format!("term {n}"))
                    .print(study.format, Map::from_iter([("n".into(), n.into())]));
            }
        }
    }
    match study.within_limits(|| Ok(conclude(arguments, &terms, &steps, &rivals))) {
        Ok((text, object)) => study.format.print(&text, &object).map(|()| true),
        Err(failure) => failure.print(study.format, Map::new()),
    }
}

/// A stopper is followed in its simplest form, as a short game is.
fn graph_of(term: &Loopy) -> Result<Form, Failure> {
    term.as_stopper()
        .or(term.form())
        .cloned()
        .ok_or_else(measure::no_graph)
}

fn agreement(step: &Step) -> Value {
    match step.agreement {
        Agreement::Moves(moves) => moves.into(),
        Agreement::Complete => "all".into(),
    }
}

fn show_term(
    n: usize,
    form: &Form,
    step: Option<&Step>,
    rivals: &[Rival],
    is_text: bool,
) -> String {
    let (vertices, edges) = (form.vertex_count(), form.edge_count());
    let term = report::form_text(form);
    let to_rivals = rivals
        .iter()
        .filter_map(|rival| Some((rival.name, rival.steps.last()?)));
    if !is_text {
        let mut object = json!({"n": n, "term": term, "vertices": vertices, "edges": edges});
        for (name, step) in step.map(|step| ("step", step)).into_iter().chain(to_rivals) {
            object[name] = Bounds::of_step(step).fields().into();
            object[name]["agreement"] = agreement(step);
        }
        return object.to_string();
    }
    let agrees = step
        .map(|step| agreement(step).to_string().replace('"', ""))
        .unwrap_or_default();
    let cell = |step: Option<&Step>| {
        format!(
            "{:<25} ",
            step.map(|step| Bounds::of_step(step).brief())
                .unwrap_or_default()
        )
    };
    let others: String = to_rivals.map(|(_, step)| cell(Some(step))).collect();
    format!(
        "{n:>3}  {vertices:>8}  {edges:>5}  {agrees:>6}  {}{others}{}",
        cell(step),
        clip(&term)
    )
}

/// The verdict in one of `words`, for vanishing, recurring and undecided distances; as a sentence and as JSON.
fn judge(trend: &Trend, words: [&str; 3]) -> (String, Value) {
    let (word, reason, lower) = match &trend.verdict {
        Verdict::Vanishing => (
            words[0],
            "under wd-l1 the distances die away".to_owned(),
            None,
        ),
        Verdict::Recurring(least) => (
            words[1],
            format!("a distance of at least {least} recurs, under every reading of wd"),
            Some(least.to_string()),
        ),
        Verdict::TooFew => (words[2], "at least five terms are needed".to_owned(), None),
        Verdict::Undecided => (
            words[2],
            "the distances neither die away nor keep a lower bound; try a larger --count"
                .to_owned(),
            None,
        ),
    };
    let rate = trend
        .rate
        .map(|rate| {
            format!(
                " (each upper bound is about {} of the one before)",
                if rate < 0.01 {
                    format!("{rate:.1e}")
                } else {
                    format!("{rate:.3}")
                }
            )
        })
        .unwrap_or_default();
    (
        format!("{word}: {reason}{rate}."),
        json!({"verdict": word, "rate": trend.rate, "recurring_lower_bound": lower}),
    )
}

fn conclude(
    arguments: &Limit,
    terms: &[Form],
    steps: &[Step],
    rivals: &[Rival],
) -> (String, Value) {
    let trend = Trend::of(steps);
    let (verdict, mut object) = judge(&trend, ["converging", "not Cauchy", "undecided"]);
    let mut lines = vec![format!("\nVerdict: {verdict}")];
    object["limit"] = Value::Null;
    let is_converging = trend.verdict == Verdict::Vanishing;
    match is_converging.then(|| Fit::of(terms)).flatten() {
        Some(Fit { form, checked }) => {
            let distance = Bounds::of_step(&Step::between(
                &terms[terms.len() - 1],
                &form,
                &arguments.study.search_budget(),
            ));
            let graph = report::form_text(&form);
            let value = Loopy::from(form).to_string();
            let equals = if value == graph {
                String::new()
            } else {
                format!(", which equals {value}")
            };
            lines.push(format!(
                "Limit: {graph}{equals}. It also fits the last {checked} terms, which it was not folded from."
            ));
            lines.push(format!(
                "Distance from the last term to it: {}.",
                distance.brief()
            ));
            object["limit"] = json!({"graph": graph, "value": value, "checked_terms": checked, "distance": distance.fields()});
        }
        None if is_converging => {
            lines.push("Limit: no finite graph fits these terms, as far as folding them finds. A larger --count may show one; if none exists, the sequence itself stands for its limit.".into());
        }
        None => {}
    }
    for rival in rivals {
        let words = if rival.name == "to" {
            ["approaching", "not approaching", "undecided"]
        } else {
            ["equivalent", "not equivalent", "undecided"]
        };
        let (verdict, fields) = judge(&Trend::of(&rival.steps), words);
        lines.push(format!("Against --{}: {verdict}", rival.name));
        if rival.name == "to" && fields["recurring_lower_bound"].is_string() {
            lines.push("That bound is about unfoldings of its graph. The terms may approach another graph of the same value.".into());
        }
        object[rival.name] = fields;
    }
    lines.push(format!(
        "This is evidence from the terms up to n = {}, not proof.",
        terms.len()
    ));
    object["evidence_from_terms"] = terms.len().into();
    (lines.join("\n"), object)
}
