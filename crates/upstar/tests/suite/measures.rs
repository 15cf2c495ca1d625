//! The measures that need no alignment.

use fastrand::Rng;
use upstar::{Budget, Dyadic, Game};
use upstar_distance::{FollowerDifference, Resolution};

use crate::support::{SEQUENCES, game, random_game, rows, run};

/// The first day that tells the games apart, after checking that its witness does.
fn day(g: Game, h: Game) -> Option<usize> {
    let Resolution { earliest, witness, latest } = Resolution::between(g, h, &Budget::default())?;
    assert_eq!((earliest, witness.birthday()), (latest, latest.into()), "{g} and {h}");
    assert_ne!(witness.partial_cmp(&g), witness.partial_cmp(&h));
    Some(latest)
}

#[test]
fn bs_bd_and_rd_agree_with_the_model() {
    let path = format!("{}/tests/data/distances-small.tsv", env!("CARGO_MANIFEST_DIR"));
    for metric in ["bs", "bd", "rd"] {
        let objects =
            run(&["distance", "--pairs", &path, "--metric", metric, "--format", "json"], "").objects();
        let found: Vec<_> = objects
            .iter()
            .filter(|object| object["exact"] == true)
            .map(|object| object["upper"].as_str().unwrap())
            .collect();
        assert_eq!(
            found,
            rows("distances-small").iter().map(|row| &row[metric]).collect::<Vec<_>>(),
            "{metric}"
        );
    }
}

#[test]
fn rd_agrees_with_trying_every_game_born_by_day_3() {
    let (mut rng, tests) = (Rng::with_seed(12), Game::born_by(3).unwrap());
    for _ in 0..1500 {
        let g = random_game(&mut rng, 3);
        let h =
            g + random_game(&mut rng, 1).tiny().times(rng.i8(-1..=1)) + Game::nimber(rng.u64(..6) / 2 * 2);
        let first = tests.iter().find(|x| x.partial_cmp(&&g) != x.partial_cmp(&&h)).map(|x| x.birthday());
        assert_eq!(day(g, h).filter(|&day| day <= 3).map(Into::into), first, "{g} and {h}");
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
    let power = |day: Option<usize>| day.map_or(Dyadic::ZERO, |day| Dyadic::new(1, day));
    let metrics: [&dyn Fn(Game, Game) -> Dyadic; 3] = [
        &|g, h| FollowerDifference::between(g, h).birthday_sum(),
        &|g, h| power(FollowerDifference::between(g, h).least_birthday().map(|day| day as usize)),
        &|g, h| power(day(g, h)),
    ];
    let mut rng = Rng::with_seed(13);
    for distance in metrics.into_iter().cycle().take(1500) {
        let [g, h, k] = [(); 3].map(|()| random_game(&mut rng, 2));
        assert_eq!((distance(g, h).is_zero(), distance(g, h)), (g == h, distance(h, g)));
        assert!(distance(g, k) <= &distance(g, h) + &distance(h, k));
    }
}

#[test]
fn a_measure_says_what_it_cannot_do() {
    assert!(
        run(&["distance", "0", "over", "--metric", "rd"], "")
            .err
            .contains("rd is defined only for short games")
    );
    assert!(run(&["distance", "0", "1", "--metric", "xd"], "").err.contains("bd-ultra"));
    assert!(run(&["distance", "1", "1", "--metric", "bd"], "").out.starts_with("inf "));
    assert!(
        run(&["distance", "10^12", "10^12 + 1", "--metric", "rd", "--time-limit", "0.1"], "")
            .out
            .starts_with("bounds")
    );
}
