//! The notation, the titles and the layout of trees and of boards.

use upstar::{Format, Picture};

use super::{Tree, value};
use crate::support::run;

fn tikz(picture: &Picture) -> String {
    String::from_utf8(picture.render(Format::Tikz).unwrap()).unwrap()
}

fn root(input: &str) -> Tree {
    Tree::drawn(input, |options| {
        options.depth = Some(0);
        options.values = false;
    })
}

#[test]
fn an_operand_that_could_be_misread_has_parentheses() {
    for (input, expected) in [
        ("Nim(1) - 1^", "1 − (1↑)"),
        ("Nim(1) - (-1*)", "1 − (−1∗)"),
        ("Nim(1) + Tiny(2)", "1 + (Tiny(2))"),
        ("Nim(1) + (+-1).CanonicalForm", "1 + (±1)"),
        ("Nim(1) + dud", "1 + dud"),
        ("Nim(1) + tis", "1 + (1 & 0)"),
        ("Nim(1) + 1/2 + *2 - ^", "1 + 1/2 + ∗2 − ↑"),
    ] {
        assert_eq!(root(input).labels, [expected]);
    }
}

#[test]
fn a_title_has_the_whole_expression_or_names_the_rulesets() {
    for (input, name) in [
        ("Nim(1)+Kayles(2)-Nim(1)", "Nim(1) + Kayles(2) - Nim(1)"),
        ("-Domineering(2,2)", r#"-Domineering("..|..")"#),
        ("'{1,0|3}'", "{1,0|3}"),
        ("over", "over"),
        ("a{a,0|a}", "a loopy game"),
        ("Domineering(8,8)", "a position of Domineering"),
        (
            "-Domineering(8,8)",
            "the negative of a position of Domineering",
        ),
        ("Cram(8,8) - Nim(1)", "a sum of positions of Cram and Nim"),
    ] {
        assert_eq!(
            root(input).picture.title(),
            format!("the game tree of {name}")
        );
    }
    let boards = value("Cram(8,8) - Nim(1) + *").draw_boards().unwrap();
    let title = "the boards of a sum of positions of Cram and Nim, with other games";
    assert_eq!(boards.title(), title);
}

#[test]
fn braces_in_a_sum_are_mathematics() {
    let plain = tikz(&root("'{1|0}' + '{2|0}'").picture);
    assert!(
        plain.contains(r"$\{ 1 \mid 0 \} + \{ 2 \mid 0 \}$"),
        "{plain}"
    );
    let mixed = root("'{Nim(1)|0}' + Nim(1)").picture;
    assert_eq!(tikz(&mixed).matches("[chip").count(), 2);
    assert!(tikz(&mixed).contains(r"{$\mid$}"));
}

#[test]
fn positions_are_framed_if_they_could_run_together_or_hide_a_move() {
    for (input, is_framed) in [
        (r#"Snort("....")"#, true),
        ("GrundysGame(13)", true),
        ("Nim(1) + Kayles(2)", true),
        ("Domineering(2,2)", false),
        (r#"Hackenbush("lrr")"#, false),
    ] {
        let tree = Tree::drawn(input, |options| options.depth = Some(1));
        assert_eq!(
            tikz(&tree.picture).contains("[position box"),
            is_framed,
            "{input}"
        );
    }
}

#[test]
fn moves_have_arrowheads_where_positions_are_shared() {
    for share in [false, true] {
        let tree = Tree::drawn("Nim(3)", |options| options.share = share);
        assert_eq!(tikz(&tree.picture).contains("->"), share);
    }
}

#[test]
fn a_tree_that_is_wider_than_a_page_loses_its_dominated_moves_or_says_so() {
    let notes = |flags: &[&str]| {
        let words = ["draw", "Domineering(3,3)", "--tree", "--depth", "1"];
        run(&[&words, flags].concat(), "").err
    };
    assert!(notes(&[]).contains("Dominated moves are left out") && !notes(&[]).contains("wide"));
    assert!(notes(&["--dominated", "dim"]).contains("points wide"));
}

#[test]
fn a_stacked_fraction_has_more_room_than_an_integer() {
    let height = |input: &str| -> f64 {
        let svg = Tree::drawn(input, |it| it.depth = Some(0)).picture.to_svg();
        let view = svg.split("viewBox=\"").nth(1).unwrap().split('"').next();
        view.unwrap().rsplit(' ').next().unwrap().parse().unwrap()
    };
    assert!(height(r#"Hackenbush("lr")"#) > height(r#"Hackenbush("ll")"#) + 4.0);
}

#[test]
fn the_boards_of_hackenbush_are_stalks() {
    for (input, count) in [
        (r#"Hackenbush("lr")"#, 1),
        (r#"Hackenbush("lr") - Hackenbush("e")"#, 2),
    ] {
        let boards = value(input).draw_boards().unwrap();
        assert_eq!(tikz(&boards).matches("[ground]").count(), count);
        assert!(!boards.to_svg().contains(">ground<"));
    }
}
