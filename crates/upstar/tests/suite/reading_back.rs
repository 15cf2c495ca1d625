//! Every value reads back from its text, in every format.

use fastrand::Rng;
use upstar::{Loopy, Session, Style, Value};

use crate::support::{assert_prints, loopy, random_form, random_game};

const STYLES: [Style; 4] = [Style::Text, Style::Explicit, Style::Unicode, Style::Latex];
const SIDED: [&str; 6] = ["tis", "tisn", "dud", "1 & -1", "on & 0", "{2|0} & {0|-2}"];
const SMALL: [&str; 9] = [
    "0",
    "*2",
    "*5",
    "^3",
    "^3*2",
    "v4*3",
    "1/2",
    "-3/4 + *2",
    "-2 + ^4",
];

fn value(text: &str) -> Value {
    Session::default()
        .evaluate(text)
        .unwrap_or_else(|error| panic!("{text}: {error}"))
        .unwrap()
}

fn pick(rng: &mut Rng, choices: &[&str]) -> String {
    choices[rng.usize(..choices.len())].into()
}

fn short_game(rng: &mut Rng) -> String {
    format!("({})", random_game(rng, 2))
}

fn loopy_game(rng: &mut Rng) -> String {
    let graph = if rng.bool() {
        pick(rng, &SIDED)
    } else {
        random_form(rng, 3).to_text(Style::Text).unwrap()
    };
    format!("(({graph}) + {})", pick(rng, &SMALL))
}

fn position(rng: &mut Rng) -> String {
    let family = upstar_rules::FAMILIES[rng.usize(..upstar_rules::FAMILIES.len())];
    let mut position = value(family.example[0]);
    for _ in 0..rng.usize(..3) {
        let moved = Session::default()
            .call("Options", vec![position.clone()])
            .unwrap();
        position = rng
            .choice(moved.as_elements().unwrap())
            .cloned()
            .unwrap_or(position);
    }
    position.to_string()
}

/// A game that has not been reduced to its value.
fn form(rng: &mut Rng, depth: u32) -> String {
    let operand = |rng: &mut Rng| match rng.u8(..4) {
        0 if depth > 0 => form(rng, depth - 1),
        1 => loopy_game(rng),
        _ => short_game(rng),
    };
    let (g, h) = (operand(rng), operand(rng));
    match rng.u8(..7) {
        0 => position(rng),
        1 => format!("'{{{g}|{h}}}'"),
        2 => format!("('{{{g}|}}' - {h})"),
        3 => format!("(-({g}) - Nim(2) + {h})"),
        4 => format!("'{g} + {h} + Nim(1)'"),
        5 => format!("('{{|{}}}' : {h})", short_game(rng)),
        _ => format!("ImpartialVariantGame('{g} - {h}')"),
    }
}

fn any_value(rng: &mut Rng, depth: u32) -> String {
    let several = |rng: &mut Rng| {
        let elements: Vec<String> = (0..rng.usize(..4))
            .map(|_| any_value(rng, depth - 1))
            .collect();
        elements.join(",")
    };
    match rng.u8(..if depth == 0 { 9 } else { 14 }) {
        0 => short_game(rng),
        1 | 2 => loopy_game(rng),
        3 => form(rng, 1),
        4 => format!("({}/{})", rng.i32(-9..9) | 1, rng.u8(..7)),
        5 => format!("{}.Thermograph", short_game(rng)),
        6 => format!(
            "({} + {}*^<2> - ^<3>).UptimalExpansion",
            pick(rng, &SMALL),
            rng.i8(-12..12)
        ),
        7 => format!("Kayles({}).MisereCanonicalForm", rng.u8(..9)),
        8 => pick(
            rng,
            &[
                "Nothing",
                "true",
                "Left",
                "dud.OutcomeClass",
                "(-3,4)",
                "-2..3",
                "5..-5..-2",
                r#""a\"b\\c\n{|} é""#,
                "Grid.Empty(2,0)",
                "Grid.Empty(0,3)",
                "Strip.Empty(0)",
                r#"Grid.Parse("a.|..", ".a")"#,
                "Subtraction([1,3])",
                "Col",
                "Birthday",
                "Kayles.CheckPeriodicity(400)",
                "DistanceBounds(0, 1)",
                "BestMoves([+-1,*2], Left)",
            ],
        ),
        9 => format!("[{}]", several(rng)),
        10 => format!("{{{}}}", several(rng)),
        11 => format!("MutableList([{}])", several(rng)),
        12 => format!(
            "{{{} => {}}}",
            any_value(rng, depth - 1),
            any_value(rng, depth - 1)
        ),
        _ => format!(
            "{{{}|{},{}}}",
            loopy_game(rng),
            short_game(rng),
            loopy_game(rng)
        ),
    }
}

#[test]
fn random_values_of_every_type_read_back() {
    let mut rng = Rng::with_seed(21);
    for _ in 0..1500 {
        let input = any_value(&mut rng, 2);
        let original = value(&input);
        for style in STYLES {
            let text = original.to_text(style).unwrap();
            assert!(value(&text) == original, "{input} prints as {text}");
        }
    }
}

#[test]
fn listings_of_loopy_games_read_back() {
    let mut rng = Rng::with_seed(22);
    for _ in 0..500 {
        let game: Loopy = loopy(&loopy_game(&mut rng));
        assert_eq!(loopy(&game.to_listing()), game, "{}", game.to_listing());
    }
}

#[test]
fn the_exact_text_of_a_graph_reads_back_as_that_very_graph() {
    let mut rng = Rng::with_seed(23);
    for size in (1..8).cycle().take(1500) {
        let graph = random_form(&mut rng, size);
        for style in STYLES {
            let text = graph.to_exact_text(style).unwrap();
            assert_eq!(loopy(&text).form(), Some(&graph), "{text}");
        }
    }
}

#[test]
fn one_vertex_is_written_apart_from_two_that_are_alike() {
    for text in [
        "{a{1|2,pass}|a}",
        "{1|2,pass||1|2,pass}",
        "{on|on}",
        "{on|{pass|}}",
        "{on,{pass|}|}",
        "{Tiny(on)|off}",
        "{0||0|off|||off}",
        "{+-on|on}",
        "{on|off||on}",
        "{a{0|{a|}},b{1|a,pass}|b}",
    ] {
        let game = loopy(text);
        assert_eq!(
            game.form().unwrap().to_exact_text(Style::Text).unwrap(),
            text
        );
    }
}

#[test]
fn the_usual_text_of_a_graph_keeps_two_options_that_are_alike() {
    let text = |input: &str| loopy(input).form().unwrap().to_text(Style::Text).unwrap();
    assert_eq!(text("{{pass|},{pass|}|}"), "{on,{pass|}|}");
    assert_eq!(text("{0|{0|pass},{0|pass}}"), "{0|over,{0|pass}}");
    assert_eq!(text("{{pass|}|{pass|}}"), "{on|on}");
}

#[test]
fn a_side_that_is_a_sum_has_parentheses() {
    assert_prints(&[
        ("tis + *2", "(1+*2) & *2"),
        ("[tisn + ^3]", "[^3 & (-1+^3)]"),
    ]);
}

#[test]
fn a_listing_of_version_1_means_the_sides_that_were_stored() {
    for (listed, stored) in [
        ("1+*2 & *2", "tis + *2"),
        ("^3*2 & -1+^3*2", "tisn + ^3*2"),
        ("-1/2+*3 & -3/2+*3", "tis - 3/2 + *3"),
    ] {
        assert_eq!(
            loopy(&format!("/* upstar listing 1 */ {listed}")),
            loopy(stored)
        );
    }
    // Outside a listing the operators keep their order.
    assert_eq!(loopy("1+*2 & *2"), loopy("1 + *2"));
}
