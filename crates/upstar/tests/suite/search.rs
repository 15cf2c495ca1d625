//! `upstar search`.

use std::io::{BufRead, BufReader};

use serde_json::Value;

use crate::support::{printed, run, upstar};

fn best(arguments: &[&str]) -> Vec<Value> {
    let result = run(&[&["search", "--format", "json"], arguments].concat(), "");
    assert_eq!(result.status, 0, "{}", result.err);
    result
        .objects()
        .into_iter()
        .filter(|object| object["role"] != "found")
        .collect()
}

#[test]
fn a_full_search_finds_what_trying_every_board_does() {
    let boards = "[Domineering(Grid.FromRows([[(n / 2^(3*r + c)).Floor % 2 for c in 0..2] for r in 0..2])) for n in 0..511]";
    let hottest = best(&["Domineering", "--size", "3x3", "--hottest", "-k", "1"]);
    assert_eq!(
        hottest[0]["temperature"],
        printed(&format!("{boards}.Apply(Temperature).Max"))
    );
    assert_eq!(hottest[1]["proved_best"], true);
    let nearest = best(&[
        "Domineering",
        "--size",
        "3x3",
        "--nearest",
        "{2|1/4}",
        "--metric",
        "ed",
        "-k",
        "1",
    ]);
    assert_eq!(
        nearest[0]["distance"]["upper"],
        printed(&format!(
            "{boards}.Apply(g -> Distance(g, {{2|1/4}}, \"ed\")).Min"
        ))
    );
    for (rules, size) in [
        ("Hackenbush", "4"),
        ("ToadsAndFrogs", "7"),
        ("Col", "4"),
        ("Tree", "3"),
        ("Go", "1x4"),
        ("Nim", "9"),
    ] {
        let target = if rules == "Nim" { "*7" } else { "*" };
        assert_eq!(
            best(&[rules, "--size", size, "--equal", target, "-k", "1"])[0]["value"],
            target,
            "{rules}"
        );
    }
}

#[test]
fn annealing_is_seeded_and_claims_no_proof() {
    let anneal = |threads| {
        best(&[
            "Konane",
            "--size",
            "3x4",
            "--hottest",
            "--exhaustive",
            "100",
            "--runs",
            "6",
            "--threads",
            threads,
        ])
    };
    let found = anneal("1");
    assert_eq!(found, anneal("3"));
    assert_eq!(found.last().unwrap()["proved_best"], false);
}

#[test]
fn shards_cover_the_search_between_them() {
    let search = ["Clobber", "--size", "2x4", "--nearest", "^^^^*", "-k", "3"];
    let parts: Vec<Value> = ["1/3", "2/3", "3/3"]
        .iter()
        .flat_map(|shard| best(&[&search[..], &["--shard", shard]].concat()))
        .collect();
    assert!(best(&search)[..3].iter().all(|find| parts.contains(find)));
}

#[test]
fn a_killed_search_resumes_and_another_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let state = folder.path().join("state.json");
    let search = [
        "Domineering",
        "--size",
        "4x4",
        "--hottest",
        "--resume",
        state.to_str().unwrap(),
    ];
    let mut child = upstar().arg("search").args(search).spawn().unwrap();
    BufReader::new(child.stdout.as_mut().unwrap())
        .read_line(&mut String::new())
        .unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(best(&search), best(&search[..4]));
    // Version 1, part of the way through.
    let mut stored: Value = serde_json::from_slice(&std::fs::read(&state).unwrap()).unwrap();
    assert_eq!(stored["upstar_search"], 1);
    stored["done"] = 9.into();
    std::fs::write(&state, stored.to_string()).unwrap();
    assert_eq!(best(&search), best(&search[..4]));
    assert!(
        run(&[&["search", "-k", "2"], &search[..]].concat(), "")
            .err
            .contains("another search")
    );
}
