//! Reading and printing.

use fastrand::Rng;
use upstar::{Dyadic, Game, Style};

use crate::support::{as_cgsuite_prints, game, printed, random_game, rows};

fn assert_reads_back(g: Game) {
    for style in [Style::Text, Style::Explicit, Style::Unicode, Style::Latex] {
        let text = g.to_text(style).unwrap();
        assert_eq!(game(&text), g, "{text}");
    }
    assert_eq!(as_cgsuite_prints(&g.to_string()), g);
    assert_eq!(game(&g.to_listing()), g);
}

#[test]
fn values_print_as_in_cgsuite_unless_that_would_not_read_back() {
    for row in rows("notation") {
        let (g, pretty) = (game(&row["expression"]), &row["pretty"]);
        assert_eq!(g, as_cgsuite_prints(pretty));
        assert!(row["explicit"].is_empty() || g == game(&row["explicit"]));
        if upstar::parse(pretty).is_ok_and(|read| read == g) {
            assert_eq!(g.to_string(), *pretty);
        } else {
            assert_eq!(g.to_string().replace('+', ""), *pretty);
        }
        assert_reads_back(g);
    }
}

#[test]
fn random_games_read_back_in_every_style() {
    let mut rng = Rng::with_seed(5);
    Game::born_by(3)
        .unwrap()
        .into_iter()
        .for_each(assert_reads_back);
    for _ in 0..1000 {
        let (g, h) = (random_game(&mut rng, 3), random_game(&mut rng, 1));
        [
            g,
            g.switch(),
            g.tiny(),
            g.miny() + h,
            Game::new([g.tiny()], [h.switch()]),
        ]
        .into_iter()
        .for_each(assert_reads_back);
    }
}

#[test]
fn powers_of_up_keep_their_names_beside_numbers_and_nimbers() {
    for (number, arrow) in ["", "3", "-1/2"]
        .into_iter()
        .flat_map(|number| [(number, '^'), (number, 'v')])
    {
        for (exponent, nimber) in (2..7)
            .flat_map(|exponent| ["", "*", "*2", "*3", "*4", "*7"].map(|nimber| (exponent, nimber)))
        {
            for text in [
                format!("{number}{arrow}[{exponent}]{nimber}"),
                format!("{number}{arrow}<{exponent}>{nimber}"),
            ] {
                assert_eq!(printed(&text), text);
                assert_reads_back(game(&text));
            }
        }
    }
    let sum_of_powers: Game = (1..=5)
        .map(|exponent| Game::UP.pow(&Dyadic::from(exponent)).unwrap())
        .sum();
    assert_eq!(sum_of_powers, game("(*:5) - *"));
}

#[test]
fn pasted_text_means_what_its_author_meant() {
    #[rustfmt::skip]
    let cases = [
        ("1*", "1 + *"), ("1/2^*", "1/2 + ^ + *"), ("-1^", "^ - 1"), ("-3v[2]", "-3 - ^.PowTo(2)"),
        ("1^<2>", "1 + ^.Pow(2)"), ("1Tiny(2)", "1 + {0||0|-2}"), ("2*3", "6"), ("1/2^3", "1/8"), ("2*^", "^ + ^"),
        ("2*-1", "-2"), ("1* + 1", "2 + *"), ("1* - 1", "*"), ("+-1/2", "{1/2|-1/2}"), ("+-1/2^3", "{1/8|-1/8}"),
        ("1^3*", "1 + 3*^ + *"), ("1^3*2", "2"), ("2 - 1^", "1 + v"), ("-2^2", "-4"), ("5 +- 2", "{7|3}"),
        ("0.75", "3/4"), ("6/8", "3/4"), ("{6/8|7/8}", "13/16"), ("-1½", "-3/2"), ("½∗", "1/2 + *"), ("3⁄16", "3/16"),
        ("↑ + ⇑ + ↓", "^^"), ("±1 − ∗2", "+-1 + *2"), ("{3|2‖1|0}", "{{3|2}|{1|0}}"), ("1↑3", "1 + 3*^"),
        ("3∗2", "3 + *2"), ("↑²", "^<2>"), ("↓₂∗", "v<2>*"), ("↑^[2]", "^[2]"), ("↑^2", "^<2>"), ("+₂", "Tiny(2)"),
        ("3·↑", "^3"), ("{\u{a0}1\u{202f}|\u{a0}0 }", "{1|0}"), ("n := 4; *n + 1", "1 + *4"),
        (r"\{\uparrow \mid \frac{1}{2}\}", "{^|1/2}"), (r"$\left\{ \pm 1 \,\middle|\, -\tfrac12\ast \right\}$", "{+-1|-1/2*}"),
        (r"\frac{1}{2^{10}}", "1/1024"), (r"\uparrow\uparrow *", "^^*"), (r"\downarrow_{[2]} \ast", "v[2]*"),
        (r"* + (\uparrow *) \times 3", "^3"), (r"\{3|2\|1\}", "{3|2||1}"), (r"1+_{2}", "1Tiny(2)"),
    ];
    for (text, meaning) in cases {
        assert_eq!(game(text), game(meaning), "{text}");
    }
}

#[test]
fn cgsuite_output_has_its_own_readings() {
    let cases = [
        ("3*2", "3 + *2"),
        ("1^3", "1 + ^3"),
        ("-1/2^3*2", "^3*2 - 1/2"),
        ("0.11", "^[2]"),
        ("-3/2.1-", "v - 3/2"),
    ];
    for (text, meaning) in cases.into_iter().chain([
        ("*2.02-", "*2 - 2*(^<2>)"),
        ("-1*.1", "^* - 1"),
        ("{1*2|0}", "{1+*2|0}"),
    ]) {
        assert_eq!(as_cgsuite_prints(text), game(meaning), "{text}");
    }
}

#[test]
fn expressions_evaluate_as_in_cgscript() {
    #[rustfmt::skip]
    let cases = [
        ("7 - 2 * 3", "1"), ("2^(-3)", "1/8"), ("2^3^2", "512"), ("-11 % 4", "-3"), ("1/3 + 1/6", "1/2"), ("1/0", "inf"),
        ("[(-7/3).Floor, (7/3).Ceiling, (-5/8).Abs, (10/4).Numerator]", "[-3,3,5/8,5]"), ("1:1/2 + 1", "5/2"),
        ("{[0,*,*2]|{0,*}}", "{0,*,*2|0,*}"), ("+-{*,^}", "+-{*,^}"), ("{3, 1, 2, 1}", "{1,2,3}"),
        ("[^ > 0, ^ > *, ^ <> *, * <| 0, 1 |> 0, ↑ ‖ ∗, ^ < 1/3, +-1 <> 1/3]", "[true,false,true,true,true,true,true,true]"),
        ("true == 1 < 2", "true"), ("not 1 > 2 and (true or 1/0 > *)", "true"), ("1 + 1 Max 1 + 2", "3"),
        ("x := y := 3; x + y", "6"), ("x := 3;", ""), ("(^*).Options(Left)", "{0,*}"), ("1/2.Birthday", "1/2"),
        ("n := 4; [^n, v(n), ^(n-1)*2]", "[^4,v4,^3*2]"), ("1 + /* no */ 5 // nor this", "6"), ("BornBy(1)[4]", "*"),
        ("[i*j for i in 1..2 for j from 5 to 1 by -2 where j > i]", "[5,3,10,6]"), ("def F(x) := x + x; F(^*)", "^^"),
    ];
    for (input, output) in cases {
        assert_eq!(printed(input), output, "{input}");
    }
}

#[test]
fn a_listing_of_version_1_opens() {
    let listing = "/* upstar listing 1 */ _1 := {1|3+*2}; _2 := {_1|-1/2^*}; {_1,5|_2}";
    assert_eq!(game(listing), game("{{1|3+*2},5 | {{1|3+*2}|-1/2^*}}"));
    assert_eq!(
        game("{3|2||1}").to_listing(),
        "/* upstar listing 1 */ _1 := {3|2}; {_1|1}"
    );
}
