//! Distances to loopy games. Every witness is replayed.

use std::time::Duration;

use fastrand::Rng;
use upstar::{Budget, Loopy, Metric};
use upstar_distance::{Fraction, LoopyDistance};

use crate::support::{SEQUENCES, loopy, number, random_form, random_game, replay, run};

fn measured(g: &Loopy, h: &Loopy, metric: Metric, milliseconds: u64) -> LoopyDistance {
    let budget = Budget::default().with_time(Duration::from_millis(milliseconds));
    let distance = LoopyDistance::between(g, h, metric, &budget).unwrap();
    replay::check_loopy(&distance);
    distance
}

#[test]
fn the_papers_sequences_are_as_near_their_limits_as_the_model_found() {
    #[rustfmt::skip]
    let cases = [
        ("n", "on", "2^(1-n)", true), ("1/2^n", "over", "3/2^n", true), ("^<n>", "^<on>", "2^(2-n)", true),
        ("^[n]", "upon", "2^(3-n)", false), ("{n+1|n}", "{on|on}", "1/2^n", false),
        ("{* + n*(^*) | * + n*(v*)}", "{over|under}", "6/2^n", false),
        ("Chi(n)", "a{on|{a|off}}", "24/4^n", false), ("Psi(n)", "{0,v*|0,pass}", "48/4^n", false),
    ];
    for ((term, limit, figure, is_proved), n) in cases
        .into_iter()
        .flat_map(|case| [2, 3, 5, 30].map(|n| (case, n)))
    {
        let figure = Fraction::from(&number(&format!("n := {n}; {figure}")));
        let distance = measured(
            &loopy(&format!("{SEQUENCES} n := {n}; {term}")),
            &loopy(limit),
            Metric::Wd,
            u64::MAX,
        );
        assert!(
            distance.upper <= figure && !distance.lower.is_zero(),
            "{term} at {n}: {}",
            distance.upper
        );
        assert!(
            !is_proved || distance.exact() == Some(&figure),
            "{term} at {n}"
        );
    }
}

#[test]
fn a_far_term_stands_for_each_of_bachs_games() {
    // The model's figures for H2 have two decimals.
    let cases = (1..=5).map(|n| (format!("H1({n})"), "H1(30)", 9.0 / f64::from(1 << n)));
    let second = (1..)
        .zip([7.03, 4.91, 2.28, 1.19, 0.44])
        .map(|(n, figure)| (format!("H2({n})"), "H2(14)", figure + 0.005));
    for (term, far, figure) in cases.chain(second) {
        let distance = crate::support::wd(
            &format!("{SEQUENCES} {term}"),
            &format!("{SEQUENCES} {far}"),
        );
        assert!(distance.to_f64() <= figure, "{term}: {distance}");
    }
}

#[test]
fn two_loopy_games_keep_what_their_tails_share() {
    // Each is the weight of the moves that only one of the two has.
    for (g, h, distance) in [
        ("{0|off}", "over", "1"),
        ("on", "dud", "2"),
        ("on", "off", "4"),
        ("dud", "{dud|dud}", "0"),
    ] {
        assert_eq!(
            measured(&loopy(g), &loopy(h), Metric::Wd, u64::MAX)
                .exact()
                .unwrap()
                .to_string(),
            distance,
            "{g} and {h}"
        );
    }
}

#[test]
fn random_graphs_get_consistent_bounds() {
    let mut rng = Rng::with_seed(6);
    for case in 0..400 {
        let g = if case % 4 == 0 {
            random_form(&mut rng, 3).into()
        } else {
            random_game(&mut rng, 2).into()
        };
        let h = Loopy::from(random_form(&mut rng, 4));
        let metric = [Metric::Wd, Metric::WdL1][case % 2];
        let (there, back) = (measured(&g, &h, metric, 10), measured(&h, &g, metric, 10));
        assert!(
            there.lower <= back.upper && back.lower <= there.upper,
            "{g} and {h}"
        );
    }
}

#[test]
fn the_command_gives_rational_bounds_and_a_periodic_tail() {
    let object = &run(
        &[
            "distance",
            "0",
            "a{{0|a}|}",
            "--explain",
            "--format",
            "json",
        ],
        "",
    )
    .objects()[0];
    assert_eq!(
        (&object["upper"], &object["over"]),
        (&"8/3".into(), &"unfoldings".into())
    );
    assert_eq!(object["tails"][0]["period"], 2);
    assert!(
        run(&["distance", "0", "1 & 0"], "")
            .err
            .contains("has no graph")
    );
}
