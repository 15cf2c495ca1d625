//! Distances against independent results and the paper's formulas. Every witness is replayed.

use rayon::prelude::*;
use upstar::{Budget, Distance, Dyadic, Game, Graph, Metric};

use crate::support::{SEQUENCES, as_cgsuite_prints, distance, game, number, on_threads, rows, wd};

#[test]
fn small_pairs_agree_with_the_model() {
    for row in rows("distances-day2")
        .into_iter()
        .chain(rows("distances-small"))
    {
        let (g, h) = (game(&row["g"]), game(&row["h"]));
        for metric in [Metric::Wd, Metric::WdL1] {
            if let Some(expected) = row.get(&metric.to_string()) {
                assert_eq!(distance(g, h, metric), number(expected), "{g} and {h}");
            }
        }
    }
}

#[test]
fn medium_and_large_pairs_are_exact_and_within_the_integer_programs_bounds() {
    for row in rows("distances-medium")
        .into_iter()
        .chain(rows("distances-large"))
    {
        let (g, h) = (&row["g"], &row["h"]);
        assert_eq!(game(g).followers().len().to_string(), row["g_vertices"]);
        assert!(
            (number(&row["wd_lower"])..=number(&row["wd_upper"])).contains(&wd(g, h)),
            "{g} and {h}"
        );
    }
}

#[test]
fn all_pairs_born_by_day_3_have_the_known_sums() {
    let graphs: Vec<Graph> = Game::born_by(3)
        .unwrap()
        .into_iter()
        .map(Graph::new)
        .collect();
    for (metric, total) in [(Metric::Wd, "25002529/4"), (Metric::WdL1, "6382563")] {
        let row = |(index, g)| {
            let exact = |h| {
                Distance::between(g, h, metric, &Budget::default())
                    .exact()
                    .unwrap()
                    .clone()
            };
            graphs[..index].iter().map(exact).sum::<Dyadic>()
        };
        // In the global pool this would hold up the searches of other tests past their time limits.
        let sum = || graphs.par_iter().enumerate().map(row).sum::<Dyadic>();
        assert_eq!(on_threads(rayon::current_num_threads(), sum), number(total));
    }
}

#[test]
fn values_of_real_positions_are_measured_as_cgsuite_prints_them() {
    let values: Vec<Game> = (rows("positions").iter())
        .inspect(|row| {
            assert!(
                row["explicit"].is_empty()
                    || as_cgsuite_prints(&row["pretty"]) == game(&row["explicit"])
            )
        })
        .map(|row| as_cgsuite_prints(&row["pretty"]))
        .collect();
    for pair in values.windows(2) {
        assert_eq!(
            distance(pair[0], pair[1], Metric::Wd).is_zero(),
            pair[0] == pair[1]
        );
    }
}

#[test]
fn wd_breaks_the_triangle_inequality() {
    assert_eq!(
        [wd("*3", "0"), wd("*3", "{*2|0}"), wd("{*2|0}", "0")],
        ["9", "4", "9/2"].map(number)
    );
}

#[test]
fn neighbouring_terms_of_the_papers_sequences() {
    let cases = [
        ("1/2^n", "3/2^(n+1)"),
        ("^[n]", "6/2^n"),
        ("n", "1/2^n"),
        ("Chi(n)", "21/4^n"),
        ("Psi(n)", "40/4^n"),
    ];
    // For n = 2 to 6 these figures are also the integer program's.
    for ((term, expected), n) in cases
        .into_iter()
        .flat_map(|case| [2, 3, 4, 5, 6, 40, 1000].map(|n| (case, n)))
    {
        let [g, h] = [n, n + 1].map(|n| format!("{SEQUENCES} n := {n}; {term}"));
        assert_eq!(
            wd(&g, &h),
            number(&format!("n := {n}; {expected}")),
            "{term} at {n}"
        );
    }
    assert_eq!(wd("10000", "10001"), number("1/2^10000"));
    assert_eq!(wd("*200", "*201"), number("202"));
}
