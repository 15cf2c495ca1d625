//! Values against those that CGSuite computed.

use std::cmp::Ordering;

use upstar::{Game, Player};

use crate::support::{SEQUENCES, as_cgsuite_prints, game, printed, rows};

#[test]
fn canonical_forms_and_their_properties() {
    for row in rows("canonical") {
        let g = game(&row["expression"]);
        assert_eq!(g, game(&row["explicit"]));
        assert_eq!(g, as_cgsuite_prints(&row["pretty"]));
        let members = "[G.Birthday, G.OutcomeClass, G.LeftStop, RightStop(G), G.FollowerCount, G.Mean, G.Temperature]";
        let expected = [
            "birthday",
            "outcome",
            "left_stop",
            "right_stop",
            "followers",
            "mean",
            "temperature",
        ]
        .map(|column| &*row[column]);
        assert_eq!(
            printed(&format!("G := {}; {members}", row["expression"])),
            format!("[{}]", expected.join(","))
        );
    }
}

#[test]
fn sums_differences_comparisons_and_ordinal_sums() {
    for row in rows("arithmetic") {
        let (g, h) = (game(&row["g"]), game(&row["h"]));
        let comparison = match g.partial_cmp(&h) {
            Some(Ordering::Less) => "<",
            Some(Ordering::Equal) => "=",
            Some(Ordering::Greater) => ">",
            None => "confused",
        };
        assert_eq!(comparison, row["comparison"], "{g} and {h}");
        for (name, result) in [
            ("sum", g + h),
            ("difference", g - h),
            ("ordinal_sum", g.ordinal_sum(h)),
        ] {
            for text in ["pretty", "explicit"].map(|form| &row[&format!("{name}_{form}")]) {
                assert!(
                    text.is_empty() || as_cgsuite_prints(text) == result,
                    "the {name} of {g} and {h}"
                );
            }
        }
    }
}

#[test]
fn large_sums_have_the_right_shape() {
    for row in rows("large")
        .into_iter()
        .filter(|row| !row["followers"].is_empty())
    {
        let g = game(&format!("{} {}", row["setup"], row["expression"]));
        let followers = g.followers();
        let edges: usize = followers
            .iter()
            .map(|follower| follower.moves().count())
            .sum();
        let found = [
            ("followers", followers.len().to_string()),
            ("edges", edges.to_string()),
            ("left_options", g.options(Player::Left).len().to_string()),
            ("right_options", g.options(Player::Right).len().to_string()),
            ("birthday", g.birthday().to_string()),
            ("outcome", g.outcome().to_string()),
            ("mean", g.mean().to_string()),
            ("temperature", g.temperature().to_string()),
            ("left_stop", g.stop(Player::Left).to_string()),
            ("right_stop", g.stop(Player::Right).to_string()),
        ];
        for (column, value) in found
            .into_iter()
            .filter(|(column, _)| !row[*column].is_empty())
        {
            assert_eq!(value, row[column], "{column} of {}", row["expression"]);
        }
    }
}

#[test]
fn harrowing_sums_can_be_undone_and_the_hundredth_finishes() {
    let input =
        format!("{SEQUENCES} [H1(12) + H2(12) - H1(12) == H2(12), (H1(100) + H2(100)).Birthday]");
    assert_eq!(printed(&input), "[true,202]");
}

#[test]
fn the_first_days_have_the_published_counts() {
    assert_eq!(
        [0, 1, 2, 3].map(|day| Game::born_by(day).unwrap().len()),
        [1, 4, 22, 1474]
    );
    assert!(
        Game::born_by(3)
            .unwrap()
            .is_sorted_by_key(|game| game.birthday())
    );
    assert_eq!(Game::born_by(4), None);
}
