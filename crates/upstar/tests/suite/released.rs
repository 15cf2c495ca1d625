//! The command answers as the last release did, and opens what that stored.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::support::{run_in, upstar};

/// Whether `now` has all that `then` had. An object may have gained keys, and the prose `about` a
/// ruleset may have been reworded.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => then.iter().all(|(key, old)| {
            now.get(key)
                .is_some_and(|new| key == "about" || keeps(new, old))
        }),
        // The list of rulesets, each of which has pieces, may have gained members.
        (Value::Array(now), Value::Array(then))
            if then.first().is_some_and(|old| old.get("pieces").is_some()) =>
        {
            then.iter().all(|old| now.iter().any(|new| keeps(new, old)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(new, old)| keeps(new, old))
        }
        (Value::String(now), Value::String(then)) if then.starts_with("<svg") => {
            lasting_lines(now) == lasting_lines(then)
        }
        _ => now == then,
    }
}

fn keeps_line(now: &str, then: &str) -> bool {
    let objects = serde_json::from_str(now)
        .ok()
        .zip(serde_json::from_str(then).ok());
    now == then || objects.is_some_and(|(now, then)| keeps(&now, &then))
}

/// The lines of some output that must not change. A picture may look better: TikZ keeps its
/// environments, and SVG its title and its words, or if it is an alignment only its title.
fn lasting_lines(output: &str) -> Vec<&str> {
    let lines = output.lines();
    if output.starts_with("<svg") {
        let has_words = !output.contains("<title>wd = ") && !output.contains("<title>wd-l1 = ");
        let lasts =
            |line: &&str| line.starts_with("<title>") || has_words && line.starts_with("<text");
        let words = lines.filter(lasts).filter_map(|line| line.split_once('>'));
        words.map(|(_, words)| words).collect()
    } else if output.contains(r"\begin{tikzpicture}") {
        let lasts =
            |line: &&str| line.starts_with(r"\end{tikzpicture}") || line.ends_with("{document}");
        lines.filter(lasts).collect()
    } else {
        lines.collect()
    }
}

/// The `recorded` output, with what the explorer said wrongly put right, and exponents raised.
fn mended(recorded: &str) -> String {
    const MENDED: [(&str, &str); 2] = [
        // A move in a loopy game led to its sides, which have no moves.
        (r#""game":"0 & -1""#, r#""game":"tisn""#),
        // The distances are to a graph, and not to its value.
        ("term n to on & +-on", "term n to a{on||a|off}"),
    ];
    let mut text = recorded.replace("term n to on &amp;", "term n to on &");
    for (wrong, right) in MENDED {
        text = text.replace(wrong, right);
    }
    for (digit, raised) in "0123456789".chars().zip("⁰¹²³⁴⁵⁶⁷⁸⁹".chars()) {
        text = text.replace(&format!(">2^{digit}<"), &format!(">2{raised}<"));
        text = text.replace(&format!(">2^-{digit}<"), &format!(">2⁻{raised}<"));
    }
    text
}

/// The `recorded` claims of the paper that have gone, or have another verdict without good cause.
/// There may be more claims now, and the bounds that are computed for them may be closer.
fn changed_claims(recorded: &str) -> Vec<String> {
    // These were "not met under wd", but they fail by upper bounds, which hold under every reading.
    const MENDED: [&str; 2] = ["wd(s_n, s_(n+1)) increases", "H1_n + H2_n is unlikely"];
    let words = ["paper", "--time-limit", "0", "--format", "json"];
    let claims = run_in(upstar().args(words), "").objects();
    let mut changes = Vec::new();
    for line in recorded.lines() {
        let then: Value = serde_json::from_str(line).unwrap();
        let words = then["claim"].as_str().unwrap();
        let may_change = then["verdict"] == "not settled in the time given"
            || MENDED.iter().any(|start| words.starts_with(start));
        let is_kept = |now: &Value| {
            now["claim"] == words
                && now["section"] == then["section"]
                && now["computed"].is_string()
                && (may_change || now["verdict"] == then["verdict"])
        };
        if !claims.iter().any(is_kept) {
            changes.push(format!("paper: {then}"));
        }
    }
    changes
}

#[test]
fn every_recorded_call_gets_its_recorded_answer() {
    let recorded = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/released");
    let mut changes = Vec::new();
    for line in fs::read_to_string(recorded.join("answers.jsonl"))
        .unwrap()
        .lines()
    {
        let call: Value = serde_json::from_str(line).unwrap();
        let text = |key: &str| call[key].as_str().unwrap();
        if call["words"][0] == "paper" {
            changes.extend(changed_claims(text("out")));
            continue;
        }
        let folder = tempfile::tempdir().unwrap();
        for file in fs::read_dir(&recorded).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
        }
        let words = call["words"]
            .as_array()
            .unwrap()
            .iter()
            .map(|word| word.as_str().unwrap());
        let now = run_in(upstar().args(words).current_dir(&folder), text("input"));
        let mut then = mended(text("out"));
        // A heat map now writes values as the other pictures do.
        if then.contains("<title>a heat map") {
            then = then.replace(">-1<", ">−1<").replace(">*<", ">∗<");
        }
        let (new, old) = (lasting_lines(&now.out), lasting_lines(&then));
        let changed = (0..new.len().max(old.len()))
            .map(|place| (new.get(place).copied(), old.get(place).copied()))
            .find(|(new, old)| !new.zip(*old).is_some_and(|(new, old)| keeps_line(new, old)));
        // This is still refused, but now for its own reason.
        let is_reworded = call["words"] == serde_json::json!(["draw", "on", "--thermograph"])
            && now.err.contains("a stop is on or off");
        let keeps_error = is_reworded || now.err == text("err");
        if changed.is_some() || call["status"] != now.status || !keeps_error {
            let (words, input) = (&call["words"], text("input"));
            changes.push(format!(
                "{words} {input}: {changed:?}, status {}, {:?} for {:?}",
                now.status,
                now.err,
                text("err")
            ));
        }
    }
    assert!(changes.is_empty(), "{}", changes.join("\n"));
}
