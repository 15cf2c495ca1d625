//! Temperature, infinitesimals and products, against CGSuite and against their laws.

use std::collections::HashMap;
use std::time::Duration;

use fastrand::Rng;
use upstar::{Budget, Dyadic, Game, Halt, Player, Session, Smallness};

use crate::support::{
    as_cgsuite_prints, assert_prints, game, number, printed, random_game, rows, run,
};

#[track_caller]
fn check(row: &HashMap<String, String>, column: &str, input: &str) {
    for text in ["pretty", "explicit"]
        .map(|form| &row[&format!("{column}_{form}")])
        .into_iter()
        .filter(|text| !text.is_empty())
    {
        assert_eq!(game(input), as_cgsuite_prints(text), "{input}");
    }
}

#[test]
fn thermographs_cooling_and_heating() {
    for row in rows("thermal") {
        let (g, graph) = (&row["g"], game(&row["g"]).thermograph());
        assert_eq!(
            [graph.mean(), graph.temperature()],
            [&number(&row["mean"]), &number(&row["temperature"])],
            "{g}"
        );
        assert_eq!(
            [&game(g).mean(), &game(g).temperature()],
            [graph.mean(), graph.temperature()]
        );
        for (player, column) in Player::BOTH.into_iter().zip(["left_wall", "right_wall"]) {
            let corners: Vec<String> = graph
                .wall(player)
                .corners()
                .iter()
                .map(|(t, stop)| format!("{t}:{stop}"))
                .collect();
            assert_eq!(corners.join(" "), row[column], "{g}");
        }
        assert_eq!(graph.to_string(), row["thermograph_pretty"]);
        assert_eq!(
            printed(&format!("{graph} == ({g}).Thermograph")),
            "true",
            "{g}"
        );
        check(&row, "cool", &format!("({g}).Cool({})", row["cool_t"]));
        check(&row, "cool1", &format!("({g}).Chill"));
        check(&row, "freeze", &format!("({g}).Freeze"));
        check(&row, "heat", &format!("({g}).Heat({})", row["heat_t"]));
        check(
            &row,
            "overheat",
            &format!(
                "({g}).Overheat({}, {})",
                row["overheat_s"], row["overheat_t"]
            ),
        );
    }
}

#[test]
fn infinitesimals_and_incentives() {
    for row in rows("infinitesimal") {
        let g = &row["g"];
        for (column, member) in [
            ("is_all_small", "IsAllSmall"),
            ("is_infinitesimal", "IsInfinitesimal"),
            ("is_atomic", "IsAtomic"),
        ] {
            assert!(
                row[column].is_empty() || printed(&format!("({g}).{member}")) == row[column],
                "{member} of {g}"
            );
        }
        for (column, member) in [
            ("atomic_weight", "AtomicWeight"),
            ("rcf", "ReducedCanonicalForm"),
            ("companion", "Companion"),
        ] {
            check(&row, column, &format!("({g}).{member}"));
        }
        let expansion = game(g).uptimal_expansion();
        assert!(
            expansion.iter().all(|uptimal| uptimal.value() == game(g)),
            "{g}"
        );
        assert!(
            row["uptimal_expansion"].is_empty()
                || expansion.map(|uptimal| uptimal.to_string()).as_ref()
                    == Some(&row["uptimal_expansion"]),
            "{g}"
        );
        for (column, member) in [
            ("left_incentives", "LeftIncentives"),
            ("right_incentives", "RightIncentives"),
            ("incentives", "Incentives"),
        ] {
            let listed = row[column].replace(';', ",");
            assert!(
                ["", "TOO_BIG"].contains(&&*listed)
                    || printed(&format!("({g}).{member} == {{{listed}}}")) == "true",
                "{member} of {g}"
            );
        }
    }
}

#[test]
fn conway_and_norton_products() {
    for row in rows("arithmetic") {
        check(
            &row,
            "conway_product",
            &format!("({}).ConwayProduct({})", row["g"], row["h"]),
        );
        check(
            &row,
            "norton_product",
            &format!("({}).NortonProduct({})", row["g"], row["h"]),
        );
    }
}

#[test]
fn what_other_programs_have_got_wrong() {
    assert_prints(&[
        ("+-1 Cool 1", "*"),
        ("1/2 SelectiveSum 1/2", "1"),
        (
            "[Subtraction(s).CheckPeriodicity(200).Period for s in [{1,3}, {2,5,7}]]",
            "[2,22]",
        ),
        ("{1/2^31|0}.Temperature == 1/2^32", "true"),
        ("{2^200|0}.Mean == 2^199", "true"),
    ]);
}

#[test]
fn cooling_weight_and_reduction_respect_sums() {
    let mut rng = Rng::with_seed(5);
    for _ in 0..300 {
        let (g, h, t) = (
            random_game(&mut rng, 3),
            random_game(&mut rng, 2),
            Dyadic::new(rng.i64(0..12), 2),
        );
        assert_eq!(
            (g + h).cool(&t).unwrap(),
            g.cool(&t).unwrap() + h.cool(&t).unwrap()
        );
        assert!(Player::BOTH.iter().all(
            |&player| g.thermograph().wall(player).at(&t) == *g.cool(&t).unwrap().stop(player)
        ));
        let reduced = g.reduced_canonical_form();
        assert!(
            (g - reduced).is_infinitesimal() && (g + Game::UP).reduced_canonical_form() == reduced,
            "{g}"
        );
        let [a, b] = [g, h].map(|game| game.freeze() - game.mean().into());
        if let [Some(ours), Some(theirs), Some(both)] = [a, b, a + b].map(Game::atomic_weight) {
            assert_eq!(ours + theirs, both, "{a} and {b}");
        }
        let [a, b] = [a, b].map(|game| if game < Game::ZERO { -game } else { game });
        match a.infinitely_smaller_than(b, &4.into()) {
            Some(Smallness::Proved(_)) => assert!(a.times(6) < b, "{a} and {b}"),
            Some(Smallness::Refuted(copies)) => assert!(
                a.times(&copies - 1) < b
                    && a.times(copies)
                        .partial_cmp(&b)
                        .is_none_or(|order| order.is_ge())
            ),
            _ => {}
        }
    }
}

#[test]
fn a_product_that_outgrows_its_limit_says_so() {
    let product =
        || Session::default().evaluate("Sum(+-k for k in 1..6) ConwayProduct (^[9] + {7|1/2||-3})");
    assert_eq!(
        Budget::default()
            .with_time(Duration::from_millis(50))
            .run(product)
            .unwrap()
            .unwrap_err()
            .halt(),
        Some(Halt::Time)
    );
}

#[test]
fn advice_shows_where_the_hottest_move_is_not_best() {
    // If Right moves in the hotter component, play stops at 4.
    let advice = &run(&["advise", "--format", "json", "{4|0}", "{100|3||0}"], "").objects()[0];
    assert_eq!(
        [
            &advice["Left"]["hottest"],
            &advice["Left"]["best"][0]["component"]
        ],
        [2, 2]
    );
    assert_eq!(
        [
            &advice["Right"]["hottest"],
            &advice["Right"]["best"][0]["component"]
        ],
        [2, 1]
    );
    assert_eq!(advice["Right"]["best"][0]["stop"], "3");
}

#[test]
fn explain_takes_every_form_to_its_canonical_one() {
    let mut rng = Rng::with_seed(6);
    for _ in 0..300 {
        let mut side = || {
            (0..rng.usize(..4))
                .map(|_| random_game(&mut rng, 2).to_string())
                .collect::<Vec<_>>()
                .join(",")
        };
        let input = format!("{{{}|{}}}", side(), side());
        let whole = Session::default()
            .explain(&input)
            .unwrap()
            .forms
            .pop()
            .unwrap();
        let last = whole
            .steps
            .last()
            .map_or(&whole.options, |step| &step.result);
        assert_eq!(whole.value, game(&input));
        assert!(
            Player::BOTH
                .iter()
                .all(|&player| Game::undominated(player, last[player].clone())
                    == whole.value.options(player)),
            "{input}"
        );
    }
}
