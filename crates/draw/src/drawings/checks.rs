//! Tests that the drawings can be read: that labels are apart, and that large graphs are cut.

use std::collections::BTreeSet;

use fastrand::Rng;
use upstar_values::{Form, Game, Loopy};

use crate::Picture;
use crate::picture::{Point, Primitive, Shape};

/// The top left and the bottom right corner of a shape.
fn corners(shape: &Shape) -> [Point; 2] {
    let mut least = [f64::MAX; 2];
    let mut most = [f64::MIN; 2];
    shape.outline(|[x, y]| {
        least = [least[0].min(x), least[1].min(y)];
        most = [most[0].max(x), most[1].max(y)];
    });
    [least, most]
}

/// Checks that no two labels overlap, and that each is within the picture. A label that is in a
/// node takes the room of the whole node.
pub(super) fn assert_labels_are_apart(picture: &Picture) {
    let mut labels = Vec::new();
    for mark in &picture.marks {
        for primitive in mark.shape.primitives() {
            if let Primitive::Text(text) = primitive {
                let words = text.label.text.clone();
                labels.push(match &mark.shape {
                    Shape::Tile(_) => (words, corners(&mark.shape)),
                    _ => (words, corners(&Shape::Text(text))),
                });
            }
        }
    }
    for (place, (text, [least, most])) in labels.iter().enumerate() {
        let is_within = |axis: usize| least[axis] >= 0.0 && most[axis] <= picture.size[axis];
        assert!((0..2).all(is_within), "{text} is outside the picture");
        for (other, [start, end]) in &labels[..place] {
            let is_apart = |axis: usize| most[axis] <= start[axis] || end[axis] <= least[axis];
            assert!((0..2).any(is_apart), "{text} overlaps {other}");
        }
    }
}

/// The sum of the switches of temperatures 1, 4, 9, ..., `count` of them, and a star.
fn switches(count: i64) -> Game {
    let switch = |k: i64| Game::new([Game::integer(k * k)], [Game::integer(-k * k)]);
    (1..=count).fold(Game::STAR, |sum, k| sum + switch(k))
}

#[test]
fn a_graph_that_could_not_be_read_is_cut_and_says_how_to_see_more() {
    for game in [switches(6), Game::integer(50), Game::nimber(60)] {
        let picture = Picture::of_game(game, None);
        assert!(picture.size[0] <= 460.0 && picture.size[1] <= 800.0);
        assert_labels_are_apart(&picture);
        let nodes = &picture.diagrams[0].nodes;
        let names: BTreeSet<&str> = nodes.iter().map(|it| it.label.text.as_str()).collect();
        assert_eq!(names.len(), nodes.len());

        let (_, advice) = picture.cut().unwrap().split_once("--depth ").unwrap();
        assert!(picture.to_svg().contains(&format!("--depth {advice}")));
        let depth = advice.split(' ').next().unwrap().parse().unwrap();
        let deeper = Picture::of_game(game, Some(depth));
        assert!(deeper.diagrams[0].nodes.len() > nodes.len());
        assert_eq!(deeper.cut(), None);
    }
    assert_eq!(Picture::of_game(switches(2), None).cut(), None);
}

#[test]
fn dot_is_not_cut_to_fit_a_page() {
    let picture = Picture::of_game(Game::nimber(20), None);
    let dot = picture.render(crate::Format::Dot).unwrap();
    assert!(picture.cut().is_some() && picture.cut_in(crate::Format::Dot).is_none());
    assert_eq!(
        String::from_utf8(dot).unwrap().matches("->").count(),
        20 * 21
    );
}

#[test]
fn a_long_cycle_is_cut_unless_it_is_asked_for_whole() {
    let moves = |vertex: u32, player| match player as u32 == u32::from(vertex == 0) {
        true => vec![(vertex + 1) % 70],
        false => Vec::new(),
    };
    let game = Loopy::from(Form::build(0, |_| None, moves));
    let cut = Picture::of_loopy(&game, None).unwrap();
    assert!(cut.cut().unwrap().contains("--whole"));
    let whole = Picture::of_whole(&game).unwrap();
    assert_eq!(whole.diagrams[0].arcs.len(), 70);
    assert_eq!(whole.cut(), None);
}

#[test]
fn a_long_row_is_broken_and_keeps_the_notice_of_a_term() {
    let terms = (1..=20).map(|n| Picture::of_game(Game::integer(n), None));
    let row = Picture::of_sequence(terms.collect());
    assert_labels_are_apart(&row);
    assert!(row.size[0] < row.size[1] && row.cut().is_some());
    assert_eq!(row.heading(), "20 games, from n = 1 to n = 20");
}

#[test]
fn the_names_in_maps_and_heat_maps_are_apart_and_different() {
    let mut rng = Rng::with_seed(22);
    for count in [1, 2, 5, 12, 30] {
        let name = |place: usize| format!("{}{place}", "x".repeat(7 * (place % 6)));
        let names: Vec<String> = (0..count).map(name).collect();
        let points: Vec<f64> = (0..count).map(|_| rng.f64() / 1e4).collect();
        let row = |a: &f64| points.iter().map(|b| [(a - b).abs(); 2]).collect();
        let distances: Vec<Vec<[f64; 2]>> = points.iter().map(row).collect();
        assert_labels_are_apart(&Picture::of_map(&names, &distances, "wd-l1"));
        let heat_map = Picture::of_heat_map(&names, &distances, "wd");
        assert_labels_are_apart(&heat_map);
        let labels = heat_map.marks.iter().filter_map(|mark| mark.shape.label());
        let texts: BTreeSet<&str> = labels.map(|label| label.text.as_str()).collect();
        let long = |text: &&str| text.starts_with('x');
        let shown = texts.iter().copied().filter(long).count();
        assert_eq!(shown, names.iter().map(String::as_str).filter(long).count());
        assert_eq!(texts.iter().any(|text| text.contains("e-")), count > 1);
    }
}
