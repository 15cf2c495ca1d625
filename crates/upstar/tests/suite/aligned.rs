//! Asking for more or less of an aligned pair or of a large graph.

use crate::support::{assert_prints, assert_refused, run};

/// How many edges `upstar draw` gives these arguments, and what it says besides.
fn edges_and_note(arguments: &[&str]) -> (usize, String) {
    let drawn = run(&[&["draw", "--format", "tikz"], arguments].concat(), "");
    assert_eq!(drawn.status, 0, "{}", drawn.err);
    (drawn.out.matches("\n\\draw[").count(), drawn.err)
}

#[test]
fn the_flag_that_a_notice_names_draws_more() {
    for games in [&["3", "40"][..], &["*4", "*30"], &["Delta(8)"], &["50"]] {
        let (edges, note) = edges_and_note(games);
        let advice = &note[note.find("--").expect("the picture is cut")..];
        let flag: Vec<&str> = advice.split(' ').take(2).collect();
        let (more, _) = edges_and_note(&[games, &flag].concat());
        assert!(more > edges, "{games:?}: {note}");
    }
    for games in [&["3", "40", "--whole"][..], &["40", "--whole"]] {
        assert_eq!(edges_and_note(games), (40, String::new()));
    }
}

#[test]
fn dot_has_every_edge_and_no_notice() {
    for games in [&["3", "40"][..], &["40"]] {
        let drawn = run(&[&["draw", "--format", "dot"], games].concat(), "");
        assert_eq!((drawn.out.matches(" -> ").count(), &*drawn.err), (40, ""));
    }
}

#[test]
fn a_name_in_the_picture_is_the_same_vertex_in_the_witness() {
    let witness = run(&["distance", "1/4", "over", "--explain"], "").out;
    let picture = run(&["draw", "1/4", "over"], "").out;
    let pairs = witness
        .lines()
        .filter_map(|line| line.split_once(" with  h"));
    let labels: Vec<String> = pairs
        .map(|(g, h)| format!(">{} → h{h}<", g.trim()))
        .collect();
    assert_eq!(labels.len(), 3);
    assert!(labels.iter().all(|label| picture.contains(label)));
}

#[test]
fn a_script_asks_for_edits_or_for_the_whole() {
    assert_prints(&[
        (
            r#"DrawAlignment(1, 3, "wd", 10, 1)"#,
            "<picture of wd = 3/4>",
        ),
        (r#"Draw(over, "whole")"#, "<picture of the graph of over>"),
    ]);
    assert_refused(r#"DrawAlignment(1, 3, "wd", 10, "all")"#, r#"or "whole""#);
    assert_refused(r#"DrawAlignment(0, 1300, "wd", 10, "whole")"#, "1,200");
}

#[test]
fn flags_that_contradict_each_other_are_refused() {
    for words in [
        &["draw", "3", "--edits", "2"][..],
        &["draw", "3", "4", "--edits", "2", "--whole"],
        &["draw", "--term", "n", "--whole"],
    ] {
        let refused = run(words, "");
        assert!(
            refused.status != 0 && refused.err.contains("--"),
            "{words:?}"
        );
    }
}
