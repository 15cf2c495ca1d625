//! The measures other than wd, and what they have in common.

use fastrand::Rng;
use upstar::{Amount, Budget, Dyadic, Game, Graph, Measure, Subject};
use upstar_distance::{EditDistance, Resolution};

use crate::support::{SEQUENCES, game, random_game, rows, run};

/// The first day that tells the games apart, after checking that its witness does.
fn day(g: Game, h: Game) -> Option<usize> {
    let Resolution {
        earliest,
        witness,
        latest,
    } = Resolution::between(g, h, &Budget::default())?;
    assert_eq!(
        (earliest, witness.birthday()),
        (latest, latest.into()),
        "{g} and {h}"
    );
    assert_ne!(witness.partial_cmp(&g), witness.partial_cmp(&h));
    Some(latest)
}

#[test]
fn every_column_of_the_model_agrees() {
    let path = format!(
        "{}/tests/data/distances-small.tsv",
        env!("CARGO_MANIFEST_DIR")
    );
    for metric in ["wd", "wd-l1", "ed", "bs", "bd", "rd"] {
        let objects = run(
            &[
                "distance", "--pairs", &path, "--metric", metric, "--format", "json",
            ],
            "",
        )
        .objects();
        let found: Vec<_> = objects
            .iter()
            .filter(|object| object["exact"] == true)
            .map(|object| object["upper"].as_str().unwrap())
            .collect();
        assert_eq!(
            found,
            rows("distances-small")
                .iter()
                .map(|row| &row[metric])
                .collect::<Vec<_>>(),
            "{metric}"
        );
    }
}

#[test]
fn rd_agrees_with_trying_every_game_born_by_day_3() {
    let (mut rng, tests) = (Rng::with_seed(12), Game::born_by(3).unwrap());
    for _ in 0..1500 {
        let g = random_game(&mut rng, 3);
        let h = g
            + random_game(&mut rng, 1).tiny().times(rng.i8(-1..=1))
            + Game::nimber(rng.u64(..6) / 2 * 2);
        let first = tests
            .iter()
            .find(|x| x.partial_cmp(&&g) != x.partial_cmp(&&h))
            .map(|x| x.birthday());
        assert_eq!(
            day(g, h).filter(|&day| day <= 3).map(Into::into),
            first,
            "{g} and {h}"
        );
    }
}

#[test]
fn rd_follows_the_papers_sequences_to_term_50() {
    for term in ["1/2^n", "^[n]", "Chi(n)", "Psi(n)", "H1(n)"] {
        let days = [10, 50]
            .map(|n| [n, n + 1].map(|n| game(&format!("{SEQUENCES} n := {n}; {term}"))))
            .map(|[g, h]| day(g, h).unwrap());
        assert!(days[0] < days[1], "{term}");
    }
}

#[test]
fn the_metrics_obey_their_axioms() {
    let mut rng = Rng::with_seed(13);
    for measure in Measure::ALL.iter().filter(|measure| measure.is_metric()) {
        // Bounds obey the axioms as far as they go, and only wd-live may leave any.
        let distance = |g: Game, h: Game| {
            let budget = Budget::default().with_time(std::time::Duration::from_millis(15));
            let budget = if *measure == Measure::WdLive {
                budget
            } else {
                Budget::default()
            };
            let distance = measure.between(&g.into(), &h.into(), &budget).unwrap();
            assert!(distance.exact().is_some() || *measure == Measure::WdLive);
            distance
        };
        for _ in 0..if *measure == Measure::WdLive { 40 } else { 300 } {
            let [g, h, k] = [(); 3].map(|()| random_game(&mut rng, 2));
            let (there, back, zero) = (distance(g, h), distance(h, g), Amount::from(&Dyadic::ZERO));
            assert_eq!(
                (there.upper == zero, distance(g, g).upper),
                (g == h, zero),
                "{measure}: {g}, {h}"
            );
            assert!(
                there.lower <= back.upper && back.lower <= there.upper,
                "{measure}: {g}, {h}"
            );
            assert!(
                distance(g, k).lower <= there.upper + distance(h, k).upper,
                "{measure}: {g}, {h}, {k}"
            );
        }
    }
}

#[test]
fn g_at_a_resolution_first_differs_on_the_day_that_rd_gives() {
    let mut rng = Rng::with_seed(14);
    for _ in 0..40 {
        let [g, h] = [(); 2].map(|()| random_game(&mut rng, 2));
        let first = (0..=3).find(|&day| g.at_resolution(day) != h.at_resolution(day));
        assert_eq!(
            day(g, h).filter(|&day| day <= 3),
            first.map(|day| day as usize),
            "{g} and {h}"
        );
    }
    assert_eq!(
        game("AtResolution(1/8, 2)"),
        game("{0,*,*2,{1|0},{1|-1},^,^*|1/2,{1|0},{1|*},{1|0,*},{1|-1}}")
    );
}

/// The most edges that any one-to-one map of the vertices of `g` into those of `h` keeps.
fn most_kept(g: &Graph, h: &Graph, images: &mut Vec<u32>) -> usize {
    if images.len() == g.vertex_count() {
        let image = |end: u32| images[end as usize];
        let edges = g.edges().iter().map(|edge| upstar::Edge {
            tail: image(edge.tail),
            head: image(edge.head),
            ..*edge
        });
        return edges.filter(|edge| h.edges().contains(edge)).count();
    }
    let free: Vec<u32> = (0..h.vertex_count() as u32)
        .filter(|image| !images.contains(image))
        .collect();
    let with = |image| {
        images.push(image);
        (most_kept(g, h, images), images.pop()).0
    };
    free.into_iter().map(with).max().unwrap()
}

#[test]
fn ed_agrees_with_trying_every_map() {
    let (mut rng, mut tried) = (Rng::with_seed(15), 0);
    while tried < 150 {
        // One graph is too large for the depth-first search in every other case.
        let [g, h] = [1, 2 + tried % 2].map(|height| Graph::new(random_game(&mut rng, height)));
        let maps = (h.vertex_count() as f64).powi(g.vertex_count() as i32);
        if g.vertex_count() <= h.vertex_count()
            && maps < 3e5
            && (tried % 2 == 0 || h.vertex_count() > 15)
        {
            let sizes = h.vertex_count() - g.vertex_count() + g.edges().len() + h.edges().len();
            let (distance, least) = (
                EditDistance::between(&h, &g, &Budget::default()),
                sizes - 2 * most_kept(&g, &h, &mut Vec::new()),
            );
            assert_eq!((distance.lower, distance.upper), (least, least));
            tried += 1;
        }
    }
    let [g, h] = ["1/2^300", "1/2^301"].map(|term| Subject::from(game(term)));
    assert_eq!(
        Measure::Ed
            .between(&g, &h, &Budget::default())
            .unwrap()
            .to_string(),
        "3"
    );
}

#[test]
fn all_gives_every_measure_and_says_which_are_undefined() {
    let objects = run(
        &["distance", "1", "on", "--metric", "all", "--format", "json"],
        "",
    )
    .objects();
    assert_eq!(objects.len(), Measure::ALL.len());
    assert!(
        objects[0]["upper"] == "1"
            && objects[3]["error"]
                .as_str()
                .unwrap()
                .contains("ed is defined only")
    );
    let object = &run(
        &[
            "distance",
            "*2",
            "{1|0}",
            "--metric",
            "ed",
            "--explain",
            "--format",
            "json",
        ],
        "",
    )
    .objects()[0];
    assert_eq!(
        object["edits"].as_array().unwrap().len().to_string(),
        object["upper"]
    );
}

#[test]
fn a_measure_says_what_it_cannot_do() {
    assert!(
        run(&["distance", "0", "over", "--metric", "rd"], "")
            .err
            .contains("rd is defined only for short games")
    );
    assert!(
        run(&["distance", "0", "1", "--metric", "xd"], "")
            .err
            .contains("bd-ultra")
    );
    assert!(
        run(&["distance", "1", "1", "--metric", "bd"], "")
            .out
            .starts_with("inf ")
    );
    assert!(
        run(
            &[
                "distance",
                "10^12",
                "10^12 + 1",
                "--metric",
                "rd",
                "--time-limit",
                "0.1"
            ],
            ""
        )
        .out
        .starts_with("bounds")
    );
}
