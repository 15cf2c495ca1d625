//! What holds of the picture of any alignment, on seeded short and loopy games.

use std::collections::BTreeSet;
use std::time::Duration;

use fastrand::Rng;
use upstar_distance::{Amount, Fraction, Measure, Subject};
use upstar_study::Effort;
use upstar_values::{Dyadic, Form, Game, Loopy};

use super::{Detail, ROOM};
use crate::drawings::checks::assert_labels_are_apart;
use crate::picture::Shape;
use crate::{DrawnDistance, Picture};

/// A hot game whose options are some of the `count` that were made before it.
fn short_game(rng: &mut Rng, count: usize) -> Subject {
    let mut games = vec![Game::ZERO, Game::STAR];
    for _ in 0..count {
        let mut options = |sign: i64| {
            let mut options = Vec::new();
            for _ in 0..rng.usize(1..3) {
                let earlier = games[rng.usize(games.len().saturating_sub(4)..games.len())];
                options.push(earlier + Game::integer(sign * rng.i64(0..3)));
            }
            options
        };
        let [left, right] = [1, -1].map(&mut options);
        games.push(Game::new(left, right));
    }
    games[games.len() - 1].into()
}

/// A graph on `count` vertices, whose first move closes a cycle sooner or later.
fn loopy_game(rng: &mut Rng, count: u32) -> Subject {
    let moves = |vertex: u32, player| {
        let mut heads: Vec<u32> = (0..rng.usize(0..2)).map(|_| rng.u32(0..=count)).collect();
        if vertex < count && player as u32 == vertex % 2 {
            heads.push((vertex + 1) % count);
        }
        heads.dedup();
        heads
    };
    let known = |vertex| (vertex == count).then_some(Game::STAR);
    Loopy::from(Form::build(0, known, moves)).into()
}

/// The picture, and the upper bound. What is tested holds however early the search stops.
fn drawn(g: &Subject, h: &Subject, measure: Measure, detail: Detail) -> (Picture, Fraction) {
    let effort = Effort::new(Duration::from_millis(10));
    let drawn = DrawnDistance::in_detail(g, h, measure, detail, &effort).unwrap();
    let Amount::Finite(upper) = drawn.measurement.bounds.upper else {
        panic!("wd and wd-l1 are finite");
    };
    (drawn.picture.unwrap(), upper)
}

/// The cost at the end of a note or a line, unless it is rounded or there is none.
fn written_cost(text: &str) -> Option<Fraction> {
    let last = text.trim_end_matches('.').rsplit(' ').next()?;
    let number = last.trim_start_matches(['+', '−', 'Δ', 'Σ']);
    match number.split_once("/2^") {
        Some((above, power)) => {
            let above: upstar_values::IBig = above.parse().ok()?;
            Some(Fraction::from(&Dyadic::new(above, power.parse().ok()?)))
        }
        None => Fraction::parse(number),
    }
}

fn box_labels(picture: &Picture) -> Vec<&str> {
    let nodes = picture.diagrams[0].nodes.iter();
    nodes.map(|node| node.label.text.as_str()).collect()
}

fn assert_steps_add_up(picture: &Picture, upper: &Fraction) {
    let labels = box_labels(picture);
    let mut total = Fraction::default();
    for (number, step) in picture.steps().iter().enumerate() {
        let cost = Fraction::parse(&step.cost).unwrap();
        let marks = picture.marks.iter().filter(|it| it.edit == Some(number));
        let written = marks.filter_map(|mark| mark.shape.label()).next_back();
        let written = &written.expect("each step has its cost in the picture").text;
        if !written.contains('≈') {
            assert_eq!(written_cost(written).as_ref(), Some(&cost), "{written}");
        }
        total = total + cost;
        assert_eq!(step.total, total.to_string());
        for name in step.text.split(['“', '”']).skip(1).step_by(2) {
            assert!(labels.contains(&name), "{} in {labels:?}", step.text);
        }
    }
    assert_eq!(&total, upper);
    let mut numbers = picture.marks.iter().filter_map(|mark| mark.edit);
    assert!(numbers.all(|number| number < picture.steps().len()));
}

fn assert_is_sound(g: &Subject, h: &Subject, round: usize) {
    let measure = [Measure::Wd, Measure::WdL1][round % 2];
    let details = [Detail::Readable, Detail::Edits(round % 7), Detail::Whole];
    let detail = details[round % 3];
    let (picture, upper) = drawn(g, h, measure, detail);
    assert_steps_add_up(&picture, &upper);
    assert_labels_are_apart(&picture);
    let labels = box_labels(&picture);
    let different: BTreeSet<&str> = labels.iter().copied().collect();
    assert_eq!(different.len(), labels.len(), "{labels:?}");
    let heads = picture.diagrams[0].arcs.iter().map(|arc| arc.ends[1]);
    let reached: BTreeSet<usize> = heads.chain([0]).collect();
    assert_eq!(
        reached.len(),
        labels.len(),
        "a box of {labels:?} hangs loose"
    );
    match detail {
        Detail::Readable => assert!((0..2).all(|axis| picture.size[axis] <= ROOM[axis])),
        Detail::Whole => assert_eq!(picture.cut(), None),
        Detail::Edits(_) => {}
    }
}

#[test]
fn pictures_of_short_pairs_add_up_and_can_be_read() {
    let mut rng = Rng::with_seed(20);
    for round in 0..30 {
        let g = short_game(&mut rng, 1 + round % 8);
        let h = short_game(&mut rng, 2 + round % 5);
        assert_is_sound(&g, &h, round);
    }
}

#[test]
fn pictures_of_loopy_pairs_add_up_and_can_be_read() {
    let mut rng = Rng::with_seed(21);
    for round in 0..45 {
        let loopy = loopy_game(&mut rng, 1 + round as u32 % 4);
        let other = match round % 5 {
            0 | 1 => loopy_game(&mut rng, 2),
            size => short_game(&mut rng, size - 1),
        };
        match rng.bool() {
            true => assert_is_sound(&loopy, &other, round),
            false => assert_is_sound(&other, &loopy, round),
        }
    }
}

fn settled(g: impl Into<Subject>, h: impl Into<Subject>, detail: Detail) -> Picture {
    let effort = Effort::default();
    let drawn = DrawnDistance::in_detail(&g.into(), &h.into(), Measure::Wd, detail, &effort);
    drawn.unwrap().picture.unwrap()
}

#[test]
fn what_is_kept_is_folded_and_the_edits_are_not() {
    let [g, h] = [40, 41].map(Game::integer);
    let picture = settled(g, h, Detail::Readable);
    let labels = ["40 → 41", "A: 39 kept", "0 → 1", "· → 0"];
    assert_eq!(box_labels(&picture), labels);
    assert_eq!(picture.cut(), None);
    let text = "Add Left's move from “0 → 1” to “· → 0”.";
    assert_eq!(picture.steps()[0].text, text);
    assert_eq!(box_labels(&settled(g, h, Detail::Whole)).len(), 42);
}

#[test]
fn a_cut_picture_has_the_costliest_edits_and_names_the_flag_for_the_rest() {
    let picture = settled(Game::ZERO, Game::integer(9), Detail::Edits(2));
    let costs: Vec<&str> = picture.steps().iter().map(|it| it.cost.as_str()).collect();
    assert_eq!(costs, ["1", "1/2", "127/256"]);
    let notice = "Only the 2 costliest of 9 edits are drawn. --edits 9 draws them all.";
    assert_eq!(picture.cut(), Some(notice));
    assert!(picture.to_svg().contains("--edits 9"));
}

#[test]
fn the_tail_of_a_loopy_partner_is_a_cycle_and_the_last_step() {
    let over = Loopy::named("over").unwrap();
    let picture = settled(Game::from(Dyadic::new(1, 2)), over, Detail::Readable);
    let last = picture.steps().len() - 1;
    assert_eq!(picture.steps()[last].total, "3/4");
    assert!(picture.steps()[last].text.contains("endless tail of H"));
    let is_loop_of_the_tail = |mark: &crate::picture::Mark| match &mark.shape {
        Shape::Edge(edge) => mark.edit == Some(last) && edge.ends.is_some_and(|[a, b]| a == b),
        _ => false,
    };
    assert!(picture.marks.iter().any(is_loop_of_the_tail));
}
