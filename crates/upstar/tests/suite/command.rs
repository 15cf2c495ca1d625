//! The `upstar` command: its output, its flags and its exit status.

use serde_json::json;

use crate::support::{number, run};

#[test]
fn eval_gives_one_json_object_for_each_line() {
    let result = run(
        &["eval", "--format", "json"],
        "\u{feff}G := ^\r\n\r\nG > 0\n{1/3|1}\n1 + *100",
    );
    let objects = result.objects();
    assert_eq!(
        objects[0],
        json!({"input": "G := ^", "text": "^", "explicit": "{0|*}"})
    );
    assert_eq!(
        objects[1..3],
        [
            json!({"input": "", "text": ""}),
            json!({"input": "G > 0", "text": "true"})
        ]
    );
    assert!(
        objects[3]["error"]
            .as_str()
            .unwrap()
            .contains("not a short game")
    );
    assert_eq!(objects[4], json!({"input": "1 + *100", "text": "1+*100"}));
    assert_eq!((objects.len(), result.status), (5, 1));
}

#[test]
fn a_bad_line_is_named_and_the_others_go_on() {
    let result = run(&["eval"], "1\n{1|\n-2\n");
    assert_eq!((result.status, &*result.out), (1, "1\n-2\n"));
    assert!(result.err.contains("2 | {1|"), "{}", result.err);
}

#[test]
fn games_may_start_with_a_minus_sign_and_flags_may_follow() {
    let result = run(
        &[
            "distance",
            "-1",
            "-{1|0}",
            "--format",
            "json",
            "--threads",
            "1",
        ],
        "",
    );
    assert_eq!(
        result.objects(),
        [json!({"metric": "wd", "lower": "3/2", "upper": "3/2", "exact": true})]
    );
    assert_eq!(
        run(&["eval", "-^", "--input", "cgsuite-output", "-3*2"], "").out,
        "v\n-3+*2\n"
    );
}

#[test]
fn explained_costs_add_up_to_the_distance() {
    let arguments = [
        "distance",
        "Sum(+-(k*k) for k in 1..7)",
        "1/2^70",
        "--explain",
        "--format",
        "json",
        "--time-limit",
        "0.2",
    ];
    let object = &run(&arguments, "").objects()[0];
    let costs = object["edits"]
        .as_array()
        .unwrap()
        .iter()
        .map(|edit| number(edit["cost"].as_str().unwrap()));
    assert_eq!(
        costs.sum::<upstar::Dyadic>(),
        number(object["upper"].as_str().unwrap())
    );
    assert_eq!(object["alignment"][0]["g"], "g0");
    assert_eq!(object["names"]["g0"], "{g1|g2}");
}

const HARD: [&str; 3] = [
    "distance",
    "Sum(+-(k*k) for k in 1..9)",
    "Sum({3*k|k||0|-2*k-1} for k in 1..6)",
];

#[test]
fn bounds_are_a_success_and_are_called_bounds() {
    let result = run(&[&HARD[..], &["--time-limit", "0"]].concat(), "");
    assert!(
        result.status == 0 && result.out.starts_with("bounds, not exact (the time limit"),
        "{}",
        result.out
    );
    assert_eq!(
        run(
            &[&HARD[..], &["--time-limit", "0", "--format", "json"]].concat(),
            ""
        )
        .objects()[0]["exact"],
        false
    );
}

#[cfg(unix)]
#[test]
fn ctrl_c_gives_bounds_and_ends_as_interrupted() {
    use std::io::{BufRead, BufReader, Write};
    use std::os::unix::process::ExitStatusExt;

    let mut child = crate::support::upstar()
        .args(["distance", "--pairs", "-", "--time-limit", "inf"])
        .spawn()
        .unwrap();
    write!(
        child.stdin.take().unwrap(),
        "g\th\n0\t1\n{}\t{}\n",
        HARD[1],
        HARD[2]
    )
    .unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert!(lines.next().unwrap().starts_with("line 2: 1 "));
    let kill = std::process::Command::new("sh")
        .arg("-c")
        .arg(format!("kill -INT {}", child.id()))
        .status();
    assert!(kill.unwrap().success());
    let rest: Vec<String> = lines.collect();
    let output = child.wait_with_output().unwrap();
    // The signal may come before the search has begun, and then there are no bounds to give.
    match &rest[..] {
        [bounds] => assert!(
            bounds.starts_with("line 3: bounds, not exact (interrupted)"),
            "{bounds}"
        ),
        _ => assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted")),
    }
    assert_eq!(output.status.signal(), Some(2));
}

#[test]
fn bad_input_is_status_1_and_bad_usage_is_status_2() {
    let cases: [(&[&str], _, _); 9] = [
        (&["distance", "10^12", "0"], 1, "limit of 5000000 edges"),
        (&["distance", "1", "true"], 1, "expected a game"),
        (&["distance", "", "1"], 1, "expected a game"),
        (&["distance", "--pairs", "no-such-file"], 1, "no-such-file"),
        (&["distance", "1"], 2, "two games"),
        (&["distance", "1", "2", "--pairs", "-"], 2, "cannot be used"),
        (&["distance", "1", "2", "--time-limit=-1"], 2, "seconds"),
        (&["eval", "1", "--threads", "0"], 2, "--threads"),
        (&["eval", "1", "--memory-limit", "12"], 2, "unit"),
    ];
    for (arguments, status, cause) in cases {
        let result = run(arguments, "");
        assert!(
            result.status == status && result.out.is_empty() && result.err.contains(cause),
            "{arguments:?}: {}",
            result.err
        );
    }
}
