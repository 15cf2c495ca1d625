//! What figures say, and that they keep within their limits.

use upstar::{Picture, Session};

use crate::support::run;

fn picture(expression: &str) -> Picture {
    let value = Session::default().evaluate(expression).unwrap().unwrap();
    value.as_picture().unwrap().clone()
}

fn width(picture: &Picture) -> f64 {
    let svg = picture.to_svg();
    let (_, size) = svg.split_once("viewBox=\"0 0 ").unwrap();
    size.split(' ').next().unwrap().parse().unwrap()
}

#[test]
fn a_graph_with_long_edges_is_cut_before_it_is_laid_out() {
    let drawn = picture("Draw(over, 100000)");
    assert!(drawn.cut().unwrap().contains("200,000 rows"));
    assert!(drawn.to_svg().len() < 20_000_000);
}

#[test]
fn a_value_with_a_tiny_has_the_signs_of_other_values() {
    let svg = picture("Draw(+-(2 + Tiny(2)))").to_svg();
    assert!(svg.contains('±') && svg.contains(">−2Miny(2)<") && !svg.contains("+-"));
}

#[test]
fn a_sum_with_a_surreal_number_has_the_signs_of_other_values() {
    assert!(picture("Draw(omega + ^, 1)").to_svg().contains(">ω + ↑<"));
}

#[test]
fn maps_fit_the_width_of_a_page() {
    for call in ["DrawMap(BornBy(2))", "DrawHeatMap(BornBy(2))"] {
        assert!(width(&picture(call)) <= 345.0, "{call}");
    }
}

#[test]
fn an_edge_into_the_next_repeat_has_a_sign_and_is_explained() {
    let svg = picture("DrawAlignment(over, under)").to_svg();
    let parts = [">−next<", ">+next<", "leads into the next repeat"];
    assert!(parts.iter().all(|part| svg.contains(part)));
}

#[test]
fn a_block_that_leaves_no_room_for_edits_is_folded() {
    let drawn = picture("DrawAlignment(a{on|{a|off}}, 2)");
    assert!(!drawn.cut().unwrap().starts_with("Only the costliest"));
}

#[test]
fn a_picture_that_is_drawn_already_says_where_its_depth_goes() {
    let notes = run(&["draw", "Draw(*12)", "--depth", "2"], "").err;
    assert!(notes.contains("`Draw(g, N)`") && !notes.contains("no effect"));
}

#[test]
fn a_graph_is_told_from_others_of_its_value() {
    let drawn = picture("Draw({on|on})");
    assert_eq!(drawn.heading(), "the graph of {on|on}");
    let svg = drawn.to_svg();
    assert!(svg.contains(">G0 = on<") && svg.contains(">G1 = on<"));
    assert_eq!(picture("Draw({1|pass})").heading(), "the graph of 1over");
    let aligned = picture("DrawAlignment({on|on}, {3|2})");
    assert!(aligned.heading().starts_with("{on|on} aligned"));
}
