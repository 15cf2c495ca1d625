//! Built-ins on distances, and on the limits of sequences. Each adapts a question of the study
//! crate.

use std::io;
use std::path::{Path, PathBuf};

use upstar_distance::{Aim, Gap, Interval, Measure, Subject, Undefined};
use upstar_study::{
    self as study, Decision, Destination, Edited, Effort, Extras, Goal, MatrixFormat,
    MatrixSummary, Measurement, NamedGames, Scope, Unanswered, Wanted, Witness,
};
use upstar_values::{Form, Loopy, Sidling};

use super::impartial::seconds;
use super::limits::limit;
use super::{Topic, table};
use crate::syntax::error::Fault;
use crate::value::builtin::Call;
use crate::value::records::shapes;
use crate::value::{Computed, Datum, Value};

pub(super) static DISTANCES: Topic = Topic {
    title: "Distances and limits",
    builtins: table! {
        Values "Approximate" ("g", "count?", "tries?")
            "whether short games approach the graph of a loopy game, with some that do. The record \
             also has `IsProved`, `Reason`, `Graph`, `Certificate` and `Report`",
            "Approximate(over).Verdict" => r#""approached""#,
            approximate;
        Values "Census" ("vertices", "sample?", "tries?")
            "the loopy graphs with up to 4 vertices that reach a cycle, and whether short games \
             approach each; a size with more graphs than the sample (100000) is sampled. Each \
             record also has `IsProved` and `Method`",
            "Census(1).Size" => "12",
            census;
        Values "Distance" ("g", "h", "metric?", "seconds?", "gap?")
            "the distance under a metric (\"wd\"): a number if it is proved within the seconds \
             (10), and otherwise its `Bounds`. With a gap such as 1/20 or \"5%\", it stops \
             once 1 - lower/upper is at most that",
            "Distance(1/8, 1/16)" => "3/16",
            distance;
        Values "DistanceBounds" ("g", "h", "metric?", "seconds?", "gap?")
            "proved bounds on the distance, whether or not they meet",
            r#"DistanceBounds(0, *2, "ed")"# => "Bounds(Lower => 8, Upper => 8, IsExact => true)",
            distance_bounds;
        Values "DistanceCertificate" ("g", "h", "metric?", "seconds?", "gap?")
            "a certificate of the upper bound on the distance, under wd or wd-l1, which `Save` \
             writes to a file",
            "DistanceCertificate(5, on)" => "<certificate of 1 proof>",
            distance_certificate;
        Anything "DistanceMatrix" ("games", "metric?", "seconds?", "gap?")
            "the list of rows of the distances between all the games",
            "DistanceMatrix([0,1/2])" => "[[0,5/2],[5/2,0]]",
            matrix;
        Values "Edits" ("g", "h", "metric?", "seconds?", "gap?")
            "the edits between two short games, under wd or wd-l1, whose costs add up to the \
             upper bound",
            "Edits(1, 2)"
                => r#"[Edit(Kind => "add", Player => Left, From => 1, To => 0, Cost => 1/2)]"#,
            edits;
        Values "IsDistanceAtMost" ("g", "h", "threshold", "metric?", "seconds?")
            "whether the distance is at most the threshold, as soon as its bounds decide that, or \
             `Nothing` if they do not within the seconds (10)",
            "IsDistanceAtMost(1/8, 1/16, 1/4)" => "true",
            is_distance_at_most;
        Anything "Limit" ("terms", "target?", "with?", "count?", "metric?", "far?")
            "whether a function of n or a list of games converges, and the loopy game that it \
             tends to; or whether it approaches the `target`, or is equivalent to the sequence \
             `with`. The record also has `IsProved`, `Reason`, `Graph`, `Certificate` and `Report`",
            "Limit(n -> 1/2^n).Limit" => "over",
            limit;
        Anything "MergeShards" ("shards", "file")
            "`Nothing`, after putting the files of all the shards of a matrix together as .csv, \
             .jsonl, .npy or .tex",
            r#"WriteMatrix("a.shard", [0,1], shard => "1/1"); MergeShards(["a.shard"], "m.csv")"#
                => "Nothing",
            merge_shards;
        Anything "Nearest" ("g", "games", "count?", "metric?", "seconds?", "gap?")
            "the games of a list that are nearest g (5), and any that their bounds do not rule out",
            "Nearest(1/8, BornBy(3), 1)[1].Distance" => "3/8",
            nearest;
        Values "Search" (
            "ruleset", "size", "equal?", "nearest?", "count?", "metric?", "seconds?", "pieces?"
        )
            "the smallest positions (5) that equal a game, or those nearest one, or else the \
             hottest; among all up to a size such as 8 or (3,4), or by annealing where they are \
             too many",
            "Search(Konane, (1,5), equal => 1)[1].Position" => r#"Konane.Position("xo.")"#,
            search;
        Values "Sidle" ("g", "count?", "start?")
            "the first terms (8) of sidling a loopy game from `start` (`on`)",
            "Sidle(over, 3, 1)" => "[1/2,1/4,1/8]",
            sidle;
        Values "Witness" ("g", "h", "metric?", "seconds?", "gap?")
            "the distance with what shows it, under any metric, as `upstar distance --explain` \
             prints them",
            r#"Witness(0, 0, "ed").ToString.Length > 0"# => "true",
            witness;
        Anything "WriteMatrix" ("file", "games", "metric?", "seconds?", "shard?", "gap?")
            "`Nothing`, after writing all the distances as .csv, .jsonl, .npy or .tex, or one \
             shard of them such as \"3/8\". A run that was stopped goes on",
            r#"WriteMatrix("m.csv", BornBy(1))"# => "Nothing",
            write_matrix;
    },
};

fn distance(arguments: &Call) -> Computed {
    interval(arguments).map(Value::from)
}

fn distance_bounds(arguments: &Call) -> Computed {
    interval(arguments).map(Value::bounds)
}

/// The metric that is named at `place`, or else `usual`.
pub(super) fn measure(arguments: &Call, place: usize, usual: Measure) -> Result<Measure, Fault> {
    arguments.or(place, usual, Value::measure)
}

/// What the seconds at `place` allow for each distance.
pub(super) fn effort(arguments: &Call, place: usize) -> Result<Effort, Fault> {
    seconds(arguments, place).map(Effort::new)
}

/// The gap at `place`, or else 0.
fn gap(arguments: &Call, place: usize) -> Result<Gap, Fault> {
    arguments.or(place, Gap::default(), Value::gap)
}

pub(super) fn subjects(list: &Value) -> Result<Vec<Subject>, Fault> {
    list.elements()?.iter().map(Value::subject).collect()
}

pub(super) fn loopy_games(list: &Value) -> Result<Vec<Loopy>, Fault> {
    list.elements()?.iter().map(Value::loopy).collect()
}

const WITNESS: Extras = Extras {
    witness: true,
    certificate: false,
};

/// The distance between the first two arguments, with the metric, time and gap that follow.
fn measured(arguments: &Call, extras: Extras) -> Result<Measurement, Fault> {
    let measure = measure(arguments, 2, Measure::Wd)?;
    let effort = effort(arguments, 3)?;
    let aim = Aim::default().with_gap(gap(arguments, 4)?);
    measured_toward(arguments, measure, extras, &aim, &effort)
}

fn measured_toward(
    arguments: &Call,
    measure: Measure,
    extras: Extras,
    aim: &Aim,
    effort: &Effort,
) -> Result<Measurement, Fault> {
    if let Some(found) = arguments[0].transfinite_distance(&arguments[1], measure, extras, aim)? {
        return Ok(found);
    }
    let g = arguments[0].subject()?;
    let h = arguments[1].subject()?;
    Ok(study::distance_toward(
        &g, &h, measure, extras, aim, effort,
    )?)
}

fn is_distance_at_most(arguments: &Call) -> Computed {
    let aim = Aim::default().with_threshold(arguments[2].threshold()?);
    let measure = measure(arguments, 3, Measure::Wd)?;
    let effort = effort(arguments, 4)?;
    let found = measured_toward(arguments, measure, Extras::default(), &aim, &effort)?;
    Ok(match found.at_most.map(|at_most| at_most.answer) {
        Some(Decision::Yes) => true.into(),
        Some(Decision::No) => false.into(),
        Some(Decision::Undecided) | None => Value::NOTHING,
    })
}

fn interval(arguments: &Call) -> Result<Interval, Fault> {
    Ok(measured(arguments, Extras::default())?.bounds.interval())
}

fn distance_certificate(arguments: &Call) -> Computed {
    let extras = Extras {
        witness: false,
        certificate: true,
    };
    let found = measured(arguments, extras)?;
    Ok(Value::optional(found.certificate))
}

fn witness(arguments: &Call) -> Computed {
    Ok(Value::output(measured(arguments, WITNESS)?.to_string()))
}

fn edits(arguments: &Call) -> Computed {
    let g = arguments[0].game()?.into();
    let h = arguments[1].game()?.into();
    let measure = measure(arguments, 2, Measure::Wd)?;
    if !matches!(measure, Measure::Wd | Measure::WdL1) {
        return Err(Fault::new("`Edits` is for wd and wd-l1").hint("`Witness` shows the others"));
    }
    let aim = Aim::default().with_gap(gap(arguments, 4)?);
    let measurement =
        study::distance_toward(&g, &h, measure, WITNESS, &aim, &effort(arguments, 3)?)?;
    let mut records = Vec::new();
    if let Some(Witness::Edits(list)) = measurement.witness {
        for edit in list.edits {
            if let Edited::Move { player, from, to } = edit.edited {
                let kind = edit.action.to_string().as_str().into();
                let [from, to] = [from, to].map(|end| Value::optional(end.game));
                records.push(shapes::EDIT.of([kind, player.into(), from, to, edit.cost.into()]));
            }
        }
    }
    Ok(Value::list(records))
}

fn matrix(arguments: &Call) -> Computed {
    let measure = measure(arguments, 1, Measure::Wd)?;
    let matrix = study::matrix_to_gap(
        &subjects(&arguments[0])?,
        measure,
        &gap(arguments, 3)?,
        &effort(arguments, 2)?,
        |_| {},
    )?;
    Ok((0..matrix.size)
        .map(|place| matrix.row(place).collect::<Value>())
        .collect())
}

fn write_matrix(arguments: &Call) -> Computed {
    arguments.world().check_files()?;
    let list = NamedGames::new(subjects(&arguments[1])?);
    let measure = measure(arguments, 2, Measure::Wd)?;
    let effort = effort(arguments, 3)?;
    let gap = gap(arguments, 5)?;
    let mut format = None;
    if let Some(shard) = arguments.optional(4) {
        let shard = shard.text()?.parse().map_err(Fault::new)?;
        format = Some(MatrixFormat::Shard(shard));
    }
    let path = Path::new(arguments[0].text()?);
    conclude(
        Destination::new(Some(path), format).and_then(|destination| {
            study::write_matrix_to_gap(
                &list,
                measure,
                &gap,
                &destination,
                &mut io::sink(),
                &effort,
                |_| {},
            )
        }),
    )
}

fn merge_shards(arguments: &Call) -> Computed {
    arguments.world().check_files()?;
    let shards = arguments[0]
        .elements()?
        .iter()
        .map(|name| name.text().map(PathBuf::from));
    let shards = shards.collect::<Result<Vec<_>, _>>()?;
    let destination = Destination::new(Some(Path::new(arguments[1].text()?)), None);
    conclude(
        destination.and_then(|destination| study::merge(&shards, &destination, &mut io::sink())),
    )
}

/// Passes on the notes about a matrix that was written, and fails if a pair has no distance.
fn conclude(written: io::Result<MatrixSummary>) -> Computed {
    upstar_values::budget::check();
    let summary = written.map_err(|cause| Fault::new(cause.to_string()))?;
    for note in &summary.notes {
        super::system::remark(note);
    }
    match summary.failures {
        0 => Ok(Value::NOTHING),
        count => Err(Fault::new(format!(
            "the file is written, but {count} pair(s) could not be measured"
        ))),
    }
}

fn nearest(arguments: &Call) -> Computed {
    let games = subjects(&arguments[1])?;
    let measure = measure(arguments, 3, Measure::Wd)?;
    let count = arguments.or(2, None, |count| Ok(Some(count.count()?.max(1))))?;
    let target = arguments[0].subject()?;
    let found = study::nearest_to_gap(
        &target,
        &games,
        &Wanted::new(count, None),
        measure,
        &gap(arguments, 5)?,
        &effort(arguments, 4)?,
        || {},
    )?;
    if let Some(failure) = found.failures.first() {
        return Err(Fault::new(format!(
            "game {}: {}",
            failure.place + 1,
            failure.error
        )));
    }
    let record = |near: study::Neighbour| {
        let game = arguments[1].spliced()[near.place].clone();
        shapes::NEIGHBOUR.of([
            (near.place + 1).into(),
            game,
            near.distance.interval().into(),
        ])
    };
    Ok(found.neighbours.into_iter().map(record).collect())
}

fn graph_as_typed(game: &Loopy) -> Result<&Form, Unanswered> {
    Ok(game.form().ok_or(Undefined::NoGraph)?)
}

fn sidle(arguments: &Call) -> Computed {
    let game = arguments[0].loopy()?;
    let start = arguments.or(2, Loopy::on(), Value::loopy)?;
    let count = arguments.or(1, 8, Value::count)?;
    Ok(Sidling::new(graph_as_typed(&game)?, &start)
        .take(count)
        .collect())
}

fn approximate(arguments: &Call) -> Computed {
    let game = arguments[0].loopy()?;
    let count = study::Approximation::usable_count(arguments.or(1, 16, Value::count)?);
    let tries = arguments.or(2, study::Approximation::USUAL_TRIES, Value::count)?;
    let effort = Effort::new(Effort::TIME_FOR_STEP);
    let found = study::approximate_graph(graph_as_typed(&game)?, count, tries, &effort)?;
    let steps = found.terms.iter().map(|approach| &approach.distance);
    Ok(shapes::EVIDENCE.of([
        words(found.answer),
        arguments[0].clone(),
        found.terms.iter().map(|approach| approach.term).collect(),
        steps.map(|step| step.bounds().interval()).collect(),
        found.proved.into(),
        Value::optional(found.method.map(words)),
        words(found.graph_text()),
        Value::optional(found.certificate.clone()),
        Value::output(found.to_string()),
    ]))
}

fn words(shown: impl ToString) -> Value {
    shown.to_string().as_str().into()
}

fn census(arguments: &Call) -> Computed {
    let sample = arguments.or(1, study::Census::USUAL_SAMPLE, |sample| {
        Ok(sample.count()? as u64)
    })?;
    let census = study::census(
        arguments[0].count()?,
        sample,
        arguments.or(2, study::Census::USUAL_TRIES, Value::count)?,
        &Effort::new(Effort::TIME_FOR_STEP),
        || {},
    )?;
    let record = |entry: study::CensusEntry| {
        shapes::SURVEYED_GRAPH.of([
            words(entry.graph_text()),
            entry.value.into(),
            entry.plum_tree.into(),
            entry.stopper.into(),
            Value::optional(entry.stopper_sided),
            words(entry.answer),
            entry.proved.into(),
            Value::optional(entry.method.map(words)),
        ])
    };
    Ok(census.entries.into_iter().map(record).collect())
}

fn search(arguments: &Call) -> Computed {
    let size = match arguments[1].0 {
        Datum::Point(rows, columns) => [rows, columns].map(|side| side.max(0) as usize),
        _ => [arguments[1].count()?; 2],
    };
    let goal = match (arguments.optional(2), arguments.optional(3)) {
        (Some(game), None) => Goal::Equal(game.subject()?),
        (None, Some(game)) => Goal::Nearest(game.subject()?),
        (None, None) => Goal::Hottest,
        (Some(_), Some(_)) => return Err(Fault::new("give `equal` or `nearest`, and not both")),
    };
    let usual = Scope::default();
    let scope = Scope {
        size,
        pieces: arguments.or(7, None, |pieces| Ok(Some(pieces.text()?.to_owned())))?,
        count: arguments.or(4, usual.count, Value::count)?.max(1),
        measure: measure(arguments, 5, Measure::Wd)?,
        ..usual
    };
    let found = study::search(&arguments[0], goal, scope, &effort(arguments, 6)?)?;
    if found.best.is_empty() && !found.proved_best {
        return Err(
            Fault::new("nothing was found, but not every position was tried")
                .hint("`upstar search` can try more, with `--exhaustive` or `--runs`"),
        );
    }
    let record = |find: study::Find<Value>| {
        let score = match find.distance {
            Some(distance) => distance.interval().into(),
            None => Value::optional(find.temperature),
        };
        shapes::FIND.of([
            find.position,
            find.value.into(),
            score,
            found.proved_best.into(),
        ])
    };
    Ok(found.best.into_iter().map(record).collect())
}
