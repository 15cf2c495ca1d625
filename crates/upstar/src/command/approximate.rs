//! `upstar approximate`.

use crate::Style;
use serde_json::{Value, json};
use upstar_distance::Step;
use upstar_script::clip;
use upstar_study::{Approximation, Trend, Verdict};
use upstar_values::{Flaw, FlawKind, Form};

use crate::command::arguments::Approximate;
use crate::command::flags::Study;
use crate::command::report::{self, Bounds, Failure};
use crate::command::{Finished, measure};

pub fn run(arguments: &Approximate) -> Finished {
    let study = &arguments.study;
    let forms = study.within_limits(|| {
        let game = study
            .common
            .session()
            .loopy(&arguments.game)
            .map_err(|error| Failure::of_input(&error, "GAME", 1))?;
        let mut forms: Vec<_> = [
            ("as typed", game.form()),
            ("in simplest form", game.as_stopper()),
        ]
        .into_iter()
        .filter_map(|(name, form)| Some((name, form?.clone())))
        .collect();
        forms.dedup_by(|a, b| a.1 == b.1);
        if forms.is_empty() {
            Err(measure::no_graph())
        } else {
            Ok(forms)
        }
    });
    let forms = match forms {
        Ok(forms) => forms,
        Err(failure) => return failure.print(study.format, Default::default()),
    };
    for (name, form) in forms {
        match answer(name, &form, arguments.count.into(), study) {
            Ok((text, object)) => study.format.print(&text, &object)?,
            Err(failure) => return failure.print(study.format, Default::default()),
        }
    }
    Ok(true)
}

fn answer(
    name: &str,
    form: &Form,
    count: usize,
    study: &Study,
) -> Result<(String, Value), Failure> {
    let graph = report::form_text(form);
    let mut object = json!({"form": name, "graph": graph, "answer": "unknown"});
    let text = match study
        .within_limits(|| Ok(Approximation::search(form, count, &Approximation::WIDTHS)))?
    {
        Approximation::Obstructed(flaw) => {
            let reason = describe(form, flaw);
            (object["answer"], object["obstruction"]) =
                ("obstructed".into(), reason.as_str().into());
            format!(
                "Obstructed: in any short game that looks like it for long enough, {reason}.\nSo no canonical games approach this form. Another form of the same value may still be approached."
            )
        }
        Approximation::Unknown(moves) => {
            object["best_agreement"] = moves.into();
            format!(
                "Unknown: there is no plain obstruction, but the best canonical game found looks like it for only {moves} moves."
            )
        }
        Approximation::Found(terms) => {
            let step = |&term| {
                study.within_limits(|| {
                    Ok(Step::between(
                        &Form::from(term),
                        form,
                        &study.search_budget(),
                    ))
                })
            };
            let steps = terms.iter().map(step).collect::<Result<Vec<_>, _>>()?;
            let rows = terms.iter().zip(&steps).map(|(term, step)| {
                (
                    term.to_text(Style::Text)
                        .unwrap_or_else(|_| term.to_listing()),
                    Bounds::of_step(step),
                )
            });
            let rows: Vec<_> = rows.collect();
            object["terms"] = rows
                .iter()
                .map(|(term, bounds)| json!({"term": term, "distance": bounds.fields()}))
                .collect();
            let table: String = (1..)
                .zip(&rows)
                .map(|(n, (term, bounds))| {
                    format!("{n:>3}  {:<25} {}\n", bounds.brief(), clip(term))
                })
                .collect();
            let verdict = if Trend::of(&steps).verdict == Verdict::Vanishing {
                object["answer"] = "approached".into();
                "Approached: the distances die away. This is evidence from these terms, not proof."
            } else {
                "Unknown: these games look like it for ever more moves, but their distances do not yet die away."
            };
            format!("  n  {:<25} term\n{table}{verdict}", "wd-l1 to the graph")
        }
    };
    Ok((
        format!("The graph {name}: {}\n{text}", clip(&graph)),
        object,
    ))
}

pub fn describe(
    form: &Form,
    Flaw {
        vertex,
        player,
        option,
        kind,
    }: Flaw,
) -> String {
    let show = |vertex| clip(&report::form_text(&form.follower(vertex)));
    let subject = format!("{player}'s move from {} to {}", show(vertex), show(option));
    match kind {
        FlawKind::DominatedBy(better) => {
            format!("{subject} is dominated by the move to {}", show(better))
        }
        FlawKind::ReversedBy(reply) => format!("{subject} is reversible through {}", show(reply)),
        FlawKind::NotOfAnInteger => format!(
            "{subject} cannot stay: {} has no move from {}, which would make that an integer",
            player.opponent(),
            show(vertex)
        ),
    }
}
