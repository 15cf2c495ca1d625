//! Each proof is held against computed games, and against the search for the opposite proof.

use fastrand::Rng;
use serde_json::Value as Json;
use upstar_check::Meter;
use upstar_check::approach::{ApproachProof, Reason};
use upstar_check::graph::Graph;
use upstar_distance::Agreement;
use upstar_values::Player;

use super::proofs::by_order;
use super::*;
use crate::census::small_graphs;
use crate::mutations::mutations;

/// A graph by the options of its loopy vertices, which are `a`, `b` and so on. The other letters
/// are short games.
fn graph(vertices: &[&str]) -> Form {
    let short = |letter| match letter {
        '0' => Some(Game::ZERO),
        '1' => Some(Game::integer(1)),
        '*' => Some(Game::STAR),
        _ => None,
    };
    Form::build('a', short, |letter, player| {
        let (left, right) = vertices[letter as usize - 'a' as usize]
            .split_once('|')
            .unwrap();
        [left, right][player].chars().collect()
    })
}

/// a{1/2,{1*|1/2,{{1|*},{1|a}|-1}}|-1*}.
fn not_stopper_sided() -> Form {
    let [one, star] = [Game::integer(1), Game::STAR];
    let half = Game::new([Game::ZERO], [one]);
    let short = [
        half,
        one + star,
        Game::new([one], [star]),
        one,
        -one,
        star - one,
    ];
    let loopy: [[&[usize]; 2]; 4] = [
        [&[4, 1], &[9]],
        [&[5], &[4, 2]],
        [&[6, 3], &[8]],
        [&[7], &[0]],
    ];
    let value = |vertex: usize| Some(short[vertex.checked_sub(4)?]);
    Form::build(0, value, |vertex, player| loopy[vertex][player].to_vec())
}

fn settled(graph: &Form, tries: usize) -> Option<Settled> {
    settle(graph, &Prover::new(tries), &Effort::default()).unwrap()
}

fn agreement(game: Game, graph: &Form) -> Agreement {
    Agreement::between(&Form::from(game), graph)
}

/// The game of each height must have the graph's tree for all but a fixed number of moves.
fn assert_terms_agree(construction: &Construction, graph: &Form, heights: usize) {
    let lost = match construction {
        Construction::Cut => 2 * graph.vertex_count(),
        Construction::Heating(proof) => usize::from(proof.large) + 1,
    };
    let mut terms = Terms::new(construction, graph);
    terms.height = lost;
    for moves in (1..).take(heights) {
        let found = agreement(terms.next_game(), graph);
        assert!(found >= Agreement::Moves(moves), "{}", text::of_form(graph));
    }
}

/// The search for evidence shares nothing with the proofs, and must fail on an obstructed graph.
fn assert_no_game_looks_like(graph: &Form) {
    let attempt = Attempt::search(graph, 12, &Attempt::WIDTHS[..2]);
    assert!(
        matches!(attempt, Attempt::Unknown(_)),
        "{}",
        text::of_form(graph)
    );
}

#[test]
fn term_t_agrees_with_the_graph_for_t_moves() {
    for name in ["on", "over", "upon", "dud"] {
        let game = Loopy::named(name).unwrap();
        let found = approximate_graph(game.form().unwrap(), 4, 100, &Effort::hurried()).unwrap();
        assert!(found.proved && found.terms.len() == 4, "{name}");
        for (moves, term) in (1..).zip(found.terms) {
            assert!(term.distance.agreement >= Agreement::Moves(moves), "{name}");
        }
    }
}

#[test]
fn a_count_out_of_range_is_refused() {
    for count in [0, usize::MAX] {
        let found = approximate_graph(&Game::STAR.into(), count, 0, &Effort::default());
        assert!(matches!(found, Err(Unanswered::OutOfRange(_))));
    }
}

#[test]
fn evidence_is_not_called_proof() {
    let found = approximate_graph(&graph(&["a|a"]), 8, 0, &Effort::hurried()).unwrap();
    assert!(!found.proved && found.certificate.is_none() && found.terms.len() == 8);
    assert!(!found.to_string().contains("proved"));
}

#[test]
fn a_limit_need_not_be_stopper_sided() {
    let graph = not_stopper_sided();
    let found = settled(&graph, 0).unwrap();
    assert!(found.certificate.to_string().contains("not stopper-sided"));
    assert_ne!(Loopy::from(graph.clone()).is_stopper_sided(), Some(true));
    assert_terms_agree(&Construction::Cut, &graph, 40);
}

#[test]
fn the_order_test_refutes_what_no_single_need_does() {
    for vertices in [&["b|b", "ab|b0"][..], &["0b|c", "c|c1", "c|c"]] {
        let graph = graph(vertices);
        assert!(Prover::outright(&graph).is_none());
        let found = settled(&graph, 300).unwrap();
        assert_eq!(found.method, ProofMethod::OrderTest);
        assert_no_game_looks_like(&graph);
    }
}

#[test]
fn heating_reaches_the_limits_that_are_not_outright_canonical() {
    let (dud, psi, chi) = (["a|a"], ["0a|0a"], ["c|b", "a|d", "c|", "|d"]);
    for vertices in [&dud[..], &psi, &chi, &["ab|a", "b|b"], &["0|b", "b|b"]] {
        let graph = graph(vertices);
        let found = settled(&graph, 3000).unwrap();
        assert_eq!(found.method, ProofMethod::Heating);
        let Finding::Limit(construction) = found.finding else {
            panic!("a heating proves a limit");
        };
        assert_terms_agree(&construction, &graph, 10);
    }
}

#[test]
fn claims_on_heights_that_are_far_apart_are_needed_and_checked() {
    let graph = graph(&["0b|b", "b|b"]);
    let Finding::Limit(construction) = settled(&graph, 3000).unwrap().finding else {
        panic!("this graph is a limit");
    };
    assert_terms_agree(&construction, &graph, 8);
    let Construction::Heating(proof) = construction else {
        panic!("this graph is not outright canonical");
    };
    let far = [u16::from(proof.large), u16::from(proof.large + proof.far)];
    let mut far_claims = 0;
    for (place, claim) in proof.claims.iter().enumerate() {
        if claim.corner == far || claim.corner == [far[1], far[0]] {
            let mut changed = proof.clone();
            changed.claims[place].holds ^= true;
            let changed = ApproachProof {
                graph: crate::certificate::listed_graph(&graph),
                reason: Reason::Heating(changed),
            };
            assert!(changed.check(&Meter::default()).is_err());
            far_claims += 1;
        }
    }
    assert!(far_claims > 0);
}

#[test]
fn a_graph_that_is_not_reduced_is_said_to_be_merged() {
    for (vertices, is_reduced) in [(&["0|a"][..], true), (&["0|b", "0|a"], false)] {
        let found = approximate_graph(&graph(vertices), 4, 0, &Effort::hurried()).unwrap();
        assert!(found.proved);
        assert_eq!(found.reduced, is_reduced);
        assert_eq!(found.to_string().contains("not reduced"), !is_reduced);
    }
}

#[test]
fn two_options_with_one_graph_are_written_apart() {
    let twins = graph(&["bc|", "b|", "c|"]);
    let found = approximate_graph(&twins, 4, 0, &Effort::hurried()).unwrap();
    assert_eq!(found.graph_text(), "{on,{pass|}|}");
}

#[test]
fn a_graph_and_its_negative_have_one_answer() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..150 {
        let graph = random_graph(&mut rng);
        let negative = Form::build(
            0,
            |vertex| graph.short_value(vertex).map(|game| -game),
            |vertex, player| graph.options(vertex, player.opponent()).to_vec(),
        );
        let answer = |graph| settled(graph, 60).map(|found| Answer::from(&found.finding));
        assert_eq!(answer(&graph), answer(&negative));
    }
}

/// A graph with up to five loopy vertices, each with a move or two for each player.
fn random_graph(rng: &mut Rng) -> Form {
    let count = rng.u8(2..=5);
    let mut side = || -> String {
        let moves = 1 + usize::from(rng.u8(..4) == 0);
        let mut letter = || match rng.u8(..count + 2) {
            vertex if vertex < count => char::from(b'a' + vertex),
            _ => ['0', '0', '1', '*'][rng.usize(..4)],
        };
        (0..moves).map(|_| letter()).collect()
    };
    let vertices: Vec<String> = (0..count)
        .map(|_| format!("{}|{}", side(), side()))
        .collect();
    graph(&vertices.iter().map(String::as_str).collect::<Vec<_>>())
}

/// Makes every search on every graph, whatever the others have found. Gives the numbers of limits
/// and of obstructed graphs.
fn cross_check(graphs: impl IntoIterator<Item = Form>, tries: usize) -> [usize; 2] {
    let prover = Prover::new(tries);
    let mut counts = [0, 0];
    for graph in graphs {
        let findings = [
            Prover::outright(&graph),
            by_order(&graph, tries),
            prover.by_heating(&graph, tries),
        ];
        let mut answers = [false, false];
        for Settled { finding, .. } in findings.into_iter().flatten() {
            match finding {
                Finding::Limit(construction) => {
                    assert_terms_agree(&construction, &graph, 4);
                    answers[0] = true;
                }
                Finding::Obstructed(_) => answers[1] = true,
            }
        }
        assert_ne!(answers, [true, true], "{}", text::of_form(&graph));
        for (count, answer) in counts.iter_mut().zip(answers) {
            *count += usize::from(answer);
        }
    }
    counts
}

#[test]
fn no_graph_of_the_census_is_both_a_limit_and_obstructed() {
    let graphs = (1..=2).flat_map(|size| small_graphs(size, u64::MAX).graphs);
    let [limits, obstructed] = cross_check(graphs, 30);
    assert!(limits > 50 && obstructed > 2121, "{limits}, {obstructed}");
}

#[test]
fn no_larger_graph_is_both_a_limit_and_obstructed() {
    let mut rng = Rng::with_seed(1);
    let [limits, obstructed] = cross_check((0..200).map(|_| random_graph(&mut rng)), 60);
    assert!(limits > 20 && obstructed > 20, "{limits}, {obstructed}");
}

/// The form of a graph that the checker has passed, unless making its short followers canonical
/// would change it.
fn as_form(graph: &Graph) -> Option<Form> {
    let options = |vertex: usize, player: Player| {
        [&graph.0[vertex].left, &graph.0[vertex].right][player].clone()
    };
    let form = Form::build(0, |_| None, options);
    let edges: usize = graph.0.iter().map(|options| options.all().count()).sum();
    (form.vertex_count() == graph.0.len() && form.edge_count() == edges).then_some(form)
}

#[test]
fn a_changed_proof_is_refused_or_is_still_true() {
    let graphs = [
        &["a|*"][..],
        &["0b|b", "0|b"],
        &["a0|"],
        &["b|b", "ab|b0"],
        &["a|a"],
        &["0a|0a"],
    ];
    for vertices in graphs {
        let file = settled(&graph(vertices), 300)
            .unwrap()
            .certificate
            .to_json();
        let original = serde_json::from_str::<Json>(&file).unwrap()["proofs"][0]["approach"].take();
        let changed = mutations(&original);
        let mut passed = 0;
        for json in changed.iter().filter(|&json| *json != original) {
            let Ok(proof) = serde_json::from_value::<ApproachProof>(json.clone()) else {
                continue;
            };
            if proof.check(&Meter::default()).is_err() {
                continue;
            }
            passed += 1;
            let is_same_graph = json["graph"] == original["graph"];
            let Some(graph) = as_form(&proof.graph) else {
                continue;
            };
            match proof.reason {
                Reason::OutrightCanonical(_) => assert_terms_agree(&Construction::Cut, &graph, 6),
                Reason::Heating(proof) => {
                    assert_terms_agree(&Construction::Heating(proof), &graph, 4);
                }
                _ if is_same_graph => {}
                _ => assert_no_game_looks_like(&graph),
            }
        }
        assert!(3 * passed < changed.len(), "{passed} changes pass");
    }
}

#[test]
fn a_proof_of_one_answer_is_refused_for_a_graph_with_the_other() {
    let mut proofs: Vec<(Answer, ApproachProof)> = Vec::new();
    for graph in small_graphs(2, 400).graphs {
        if let Some(found) = settled(&graph, 60) {
            let mut file: Json = serde_json::from_str(&found.certificate.to_json()).unwrap();
            let proof = serde_json::from_value(file["proofs"][0]["approach"].take()).unwrap();
            proofs.push((Answer::from(&found.finding), proof));
        }
    }
    let mut swaps = 0;
    for (answer, own) in &proofs {
        for (_, other) in proofs.iter().filter(|(other, _)| other != answer) {
            let graph = own.graph.clone();
            let swapped = ApproachProof {
                graph,
                ..other.clone()
            };
            assert!(swapped.check(&Meter::default()).is_err());
            swaps += 1;
        }
    }
    assert!(swaps > 1000);
}
