use std::collections::BTreeSet;

use upstar_rules::{FAMILIES, Pieces};

use super::*;

fn evaluate(session: &mut Session, text: &str) -> Value {
    let value = session.evaluate(text);
    value
        .unwrap_or_else(|error| panic!("{text}: {error}"))
        .unwrap()
}

/// The arguments of a position, from nothing but what the page is sent.
fn arguments(board: &Board) -> Vec<String> {
    match board {
        Board::Cells { rows, extras } => {
            let rows: Vec<String> = rows.iter().map(String::from_iter).collect();
            [vec![quoted(&rows.join("|"))], extras.clone()].concat()
        }
        Board::Numbers { parts, extras } => [parts.concat(), extras.clone()].concat(),
        Board::Graph { vertices, edges } => {
            let label = |vertex: &board::Vertex| match vertex.label.len() {
                1 => vertex.label.clone(),
                _ => format!("{{{}}}", vertex.label),
            };
            let edge = |edge: &board::Edge| format!("{}{}{}", edge.from, edge.letter, edge.to);
            let labels: String = vertices.iter().map(label).collect();
            let edges: Vec<String> = edges.iter().map(edge).collect();
            vec![quoted(&format!("{labels} {}", edges.join(",")))]
        }
        Board::Text { text } => vec![text.clone()],
    }
}

fn written(editable: &Editable) -> String {
    let mut text = String::new();
    for part in &editable.parts {
        text += match (part.negated, text.is_empty()) {
            (true, _) => " - ",
            (false, true) => "",
            (false, false) => " + ",
        };
        text += &part.name;
        if !part.parameters.is_empty() {
            let named = |field: &Field| format!("{} => {}", field.name, field.value);
            let parameters: Vec<String> = part.parameters.iter().map(named).collect();
            text += &format!("({})", parameters.join(", "));
        }
        text += &format!("({})", arguments(&part.board).join(","));
    }
    text
}

fn assert_writes_back(session: &mut Session, text: &str) {
    let game = evaluate(session, text);
    let editable = describe(session, &game).unwrap_or_else(|| panic!("{text} has no editor"));
    let again = written(&editable);
    assert!(evaluate(session, &again) == game, "{text} became {again}");
}

#[test]
fn the_example_of_every_family_writes_back_to_an_equal_position() {
    let mut session = Session::default();
    for family in FAMILIES {
        assert_writes_back(&mut session, family.example[0]);
    }
}

#[test]
fn sums_and_unusual_positions_write_back() {
    let mut session = Session::default();
    for text in [
        r#"Domineering("..|.#") + Hackenbush("lr") + 1/2 + ^ - Nim(3,4)"#,
        r#"-ToadsAndFrogs("t.f")"#,
        r#"Go("XXXX|O..X|XXXX",-3)"#,
        r#"WeightedArcKayles("2{15}0 0-1,1-1")"#,
        r#"Domineering("") + Col("") + Nim() + PokerNim([],1,2)"#,
        "Nim(9007199254740993) + Cutcake(1,2,3,4)",
        "PartizanSubtraction([1],[2],true)(5)",
        "Domineering(60,60)",
    ] {
        assert_writes_back(&mut session, text);
    }
}

#[test]
fn a_game_without_a_board_or_a_text_is_not_editable() {
    let mut session = Session::default();
    for text in [
        "^*",
        "[Nim(1)]",
        "Domineering",
        "Nim(1):Nim(2)",
        "65 * Nim(1)",
        "f := (k -> n -> [[n - k]].Take(n))(1); HeapRuleset(f)(3)",
    ] {
        let game = evaluate(&mut session, text);
        assert!(describe(&mut session, &game).is_none(), "{text}");
    }
}

#[test]
fn every_family_names_each_of_its_pieces_and_numbers() {
    let mut session = Session::default();
    for family in FAMILIES {
        let example = evaluate(&mut session, family.example[0]);
        let rules = example.as_position().unwrap().rules();
        assert_eq!(rules.family().path, family.path);
        let meanings = [rules.piece_meanings(), rules.edge_meanings()].concat();
        let names: BTreeSet<&str> = meanings.iter().map(|meaning| meaning.name).collect();
        assert!(!names.contains(""), "{}", family.path);
        assert_eq!(names.len(), meanings.len(), "{}", family.path);
        if let Pieces::Numbers(count) = rules.pieces() {
            assert_eq!(rules.legend().numbers.len(), count, "{}", family.path);
        }
    }
}
