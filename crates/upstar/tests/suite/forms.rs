//! The operations that depend on the form of a game agree with a naive model, on values, forms and positions.

use fastrand::Rng;
use upstar::{Game, Player, Session, Style, Value};

use crate::support::naive::Forms;
use crate::support::{assert_prints, game, printed, random_game, run};

const POSITIONS: [&str; 8] = [
    "Domineering(2,2)",
    "Domineering(1,4)",
    "Clobber(\"xxo\")",
    "Nim(1,1)",
    "Kayles(3)",
    "Hackenbush(\"lrl\")",
    "ToadsAndFrogs(\"t.f\")",
    "Col(\".L 0-1\")",
];

/// The tree that the options of a position give.
fn tree_of(forms: &mut Forms, position: &Value) -> usize {
    let sides = Player::BOTH.map(|player| {
        let options = Session::default()
            .call("Options", vec![position.clone(), player.into()])
            .unwrap();
        options
            .as_elements()
            .unwrap()
            .iter()
            .map(|option| tree_of(forms, option))
            .collect()
    });
    forms.make(sides)
}

/// A value by its name, a quoted form or a position; and the form that it stands for.
fn operand(forms: &mut Forms, rng: &mut Rng) -> (String, usize) {
    match rng.u8(..3) {
        0 => {
            let value = random_game(rng, 1);
            (
                format!("({})", value.to_text(Style::Unicode).unwrap()),
                forms.canonical_form_of(value),
            )
        }
        1 => {
            let form = forms.random(rng, 2);
            (forms.text(form, "'"), form)
        }
        _ => {
            let text = POSITIONS[rng.usize(..POSITIONS.len())];
            (
                text.into(),
                tree_of(forms, &Session::default().evaluate(text).unwrap().unwrap()),
            )
        }
    }
}

#[test]
fn misere_outcomes_are_those_of_the_form_as_typed() {
    let (mut forms, mut rng) = (Forms::default(), Rng::with_seed(23));
    for _ in 0..500 {
        let ((g, a), (h, b)) = (operand(&mut forms, &mut rng), operand(&mut forms, &mut rng));
        let minus_b = forms.negative(b);
        let switch = forms.make([vec![b], vec![minus_b]]);
        let cases = [
            (g.clone(), a),
            (format!("{g} + {h}"), forms.sum(a, b)),
            (format!("{g} - {h}"), forms.sum(a, minus_b)),
            (format!("2 * {g}"), forms.sum(a, a)),
            (format!("{g} * 2"), forms.sum(a, a)),
            (format!("{{{g}|{h}}}"), forms.make([vec![a], vec![b]])),
            (format!("+-{h}"), switch),
            (format!("{g} +- {h}"), forms.sum(a, switch)),
            (format!("{g} : {h}"), forms.ordinal_sum(a, b)),
        ];
        for (text, form) in cases {
            assert_eq!(
                printed(&format!("({text}).MisereOutcomeClass")),
                forms.misere_outcome(form),
                "{text}"
            );
        }
    }
}

#[test]
fn a_name_stands_for_one_canonical_form() {
    let mut forms = Forms::default();
    for name in [
        "v*", "^*", "1*", "-1^", "1/2^^*", "^3*2", "v[2]*", "^<2>*", "1Tiny(2)", "1½", "+-1",
        "+-{0,*}",
    ] {
        let form = forms.canonical_form_of(game(name));
        assert_eq!(
            printed(&format!("({name}).MisereOutcomeClass")),
            forms.misere_outcome(form),
            "{name}"
        );
    }
    assert_prints(&[(
        "[(v*).MisereOutcomeClass, (v + *).MisereOutcomeClass]",
        "[R,N]",
    )]);
    assert!(
        run(&["eval", "{0|{pass|-1},-1}.MisereOutcomeClass"], "")
            .err
            .contains("cycle")
    );
}

#[test]
fn ordinal_sums_and_compounds_keep_the_form() {
    let (mut forms, mut rng) = (Forms::default(), Rng::with_seed(24));
    for _ in 0..300 {
        let [(g, a), (h, b), (k, c)] = [(); 3].map(|()| operand(&mut forms, &mut rng));
        let sum = forms.ordinal_sum(a, b);
        let mut cases = vec![
            (format!("{g} : {h}"), sum),
            (format!("{g}.OrdinalSum({h})"), sum),
            (
                format!("{g} ConjunctiveSum {h}"),
                forms.simultaneous_sum(a, b, false),
            ),
            (
                format!("{g} SelectiveSum {h}"),
                forms.simultaneous_sum(a, b, true),
            ),
        ];
        if !g.starts_with('(') {
            cases.push((
                format!("begin x := {g} : {h}; x : {k} end"),
                forms.ordinal_sum(sum, c),
            ));
        }
        for (text, form) in cases {
            assert_eq!(
                game(&format!("({text}).CanonicalForm")),
                forms.value(form),
                "{text}"
            );
        }
    }
    assert_prints(&[
        (
            "[('{-1|1}':1).CanonicalForm, {-1|1}:1, ('{-1|1}':on).GameValue]",
            "[1/2,1,1under]",
        ),
        ("('{0|3}' : (-1)).CanonicalForm", "1/2"),
    ]);
}

#[test]
fn conway_products_keep_the_form() {
    let (mut forms, mut rng) = (Forms::default(), Rng::with_seed(25));
    let small = Game::born_by(2).unwrap();
    for _ in 0..200 {
        let (a, h) = (forms.random(&mut rng, 2), small[rng.usize(..small.len())]);
        let b = forms.canonical_form_of(h);
        let text = format!("{} ConwayProduct ({h})", forms.text(a, "'"));
        assert_eq!(game(&text), forms.product(a, b), "{text}");
    }
}

#[test]
fn nothing_in_a_position_is_dropped_unsaid() {
    for (position, cause) in [
        (
            r#"Hackenbush("l;rr")"#,
            "2r3,3r4 is not joined to the ground",
        ),
        (r#"Hackenbush("... 0l1")"#, "vertex 2 is not joined"),
        ("FoxAndGeese({(99,99)},(98,98),100,100)", "4096 cells"),
        ("PokerNim([3,4],2)", "both players"),
    ] {
        let error = Session::default().evaluate(position).unwrap_err();
        assert!(error.message().contains(cause), "{error}");
    }
    assert_prints(&[
        (r#"Hackenbush("l;grr").CanonicalForm"#, "-1"),
        (
            r#"[Col(". 0-0").CanonicalForm, Col(".. 0-0,0-1").CanonicalForm]"#,
            "[0,*]",
        ),
        (r#"Snort(":{a b};:{ab}").GridString"#, r#""..""#),
    ]);
}
