//! The worked examples of four introductions to the field.

use crate::support::assert_prints;

/// Burke, *Combinatorial Games Crash Course*.
#[test]
fn the_crash_course() {
    assert_prints(&[
        ("Nim(1,2,3).Options.Size", "6"),
        (
            "[0.OutcomeClass, (*).OutcomeClass, (* + *).OutcomeClass, (* + *2).OutcomeClass]",
            "[P,N,P,N]",
        ),
        (
            "[{0,*|0,*}, Nim(2).CanonicalForm, Nim(3).CanonicalForm, Mex([0,1,2,5])]",
            "[*2,*2,*3,3]",
        ),
        ("[*6 + *5, *8 + *7, *9 + *9, *10 + *13]", "[*3,*15,0,*7]"),
        (
            "[Cram(1,n).CanonicalForm for n in 1..8]",
            "[0,*,*,*2,0,*3,*,*]",
        ),
        (
            "[Domineering(s).OutcomeClass for s in [\".\", \"..|..\", \".|.\", \"..\"]]",
            "[P,N,L,R]",
        ),
        (
            "[{0|}, {1,0|}, {0,1|-5}, {5|*,1}, {7|}, {|-7}]",
            "[1,2,{1|-5},{5|*},8,-8]",
        ),
        (
            "[0 < 1, * < 1, 0 <> *, 0 <> *2, (1 + -1).OutcomeClass, -{3|}]",
            "[true,true,true,true,P,-4]",
        ),
        // The slides put 1/2 + * in N, but it is positive.
        (
            "[(1/2).OutcomeClass, (1/2 + *).OutcomeClass, 2 * (1/2*)]",
            "[L,L,1]",
        ),
        ("Domineering(\".#|.#|..\").CanonicalForm", "1/2"),
        (
            "[{0|5}, {-99|5}, {99|103}, {0|1}, {3/4|1}]",
            "[1,0,100,1/2,7/8]",
        ),
        (
            "[Domineering(2,2).CanonicalForm, +-0, {6|0} == 3 +- 3, (2 +- 6 +- 3 +- 2).Mean]",
            "[+-1,*,true,2]",
        ),
        (
            "[{0|*}, ^.OutcomeClass, ^ < 1/2^99, ^.IsAllSmall, Tiny(1) < ^]",
            "[^,L,true,true,true]",
        ),
    ]);
}

/// Müller, *Rational Numbers, Simplest Number and Birthday*.
#[test]
fn numbers_and_birthdays() {
    assert_prints(&[
        (
            "G := {0|1}; [(G + G - 1).OutcomeClass, G.Mean, G.LeftIncentives, G.RightIncentives, G.Temperature]",
            "[P,1/2,{-1/2},{-1/2},-1/2]",
        ),
        (
            "[{4/8|6/8}, (5/8).Incentives, {3/8|13/16}, {-10,-8,-6|-3,-2}]",
            "[5/8,{-1/8},1/2,-4]",
        ),
        (
            "[g.Birthday for g in [0, 1, -1, *, 2, {1|-1}, {0,*|0}, 9, -9, +-9]]",
            "[0,1,1,1,2,2,2,9,9,10]",
        ),
        ("BornBy(2).Count(g -> g.Birthday == 2)", "18"),
    ]);
}

/// *Combinatorial Game Theory XII*, on tiny and miny.
#[test]
fn tiny_and_miny() {
    assert_prints(&[
        (
            "[{{2|0}|0}, -Miny(2), Tiny(0), Miny(^) == Miny(0)]",
            "[Miny(2),Tiny(2),^,true]",
        ),
        (
            "BornBy(2).ForAll(g -> Tiny(g) > 0 and BornBy(2).ForAll(h -> g <| h or Miny(g) >= Miny(h)))",
            "true",
        ),
        ("[Tiny(-2).IsNumber, Tiny(+-1 + 1) < 1/2^99]", "[true,true]"),
        (
            "m := [3, 2, 3/2, 1, 1/2, 0]; {InfinitelySmaller(Tiny(m[k]), Tiny(m[k+1])).Verdict for k in 1..5}",
            "{\"proved\"}",
        ),
        (
            "[InfinitelySmaller(g, h).Verdict for g in [^, Tiny(2*), Tiny({3|2})] for h in [1/8, Tiny(1)]]",
            r#"["proved","refuted","proved","proved","proved","proved"]"#,
        ),
        ("Tiny(2) + Tiny(3/2) + Tiny(5/4) < Tiny(1)", "true"),
        (
            "[{10|-2} Cool 6, {3|-1}.Temperature, {{5|1},2|{-1|-2}}.Temperature > 0]",
            "[4*,2,true]",
        ),
        (
            "[g.AtomicWeight for g in [^, 2 * ^ + *, 5 * v + Tiny(2)]]",
            "[1,2,-5]",
        ),
        ("Kayles.MisereQuotient.IsComplete", "true"),
        ("Domineering(2,4).CanonicalForm", "Miny(2)"),
        ("ToadsAndFrogs(\"tf.tff\").LeftOptions.Size", "1"),
    ]);
}

/// Khan, *Integers, Game Trees and some Unknowns*.
#[test]
fn xiangqi_integers() {
    assert_prints(&[
        (
            "[{|}, -0, 0 + 0, {0|}, {|0}, {0|0}.IsNumber, {0|1}]",
            "[0,0,0,1,-1,false,1/2]",
        ),
        // The paper has Left and Right the wrong way round for 1 and -1.
        ("[g.OutcomeClass for g in [0, 1, -1, *]]", "[P,L,R,N]"),
        ("'{0|1}' ConwayProduct '{1|4}'", "1"),
        (
            "[XiangqiPawns(s).CanonicalForm for s in [\".|.|.|b|.|r|.|.|.|.\", \".|.|.|r|.|.|.|.|b|.\"]]",
            "[0,2]",
        ),
        (
            "[PokerNim([8,4],3,5).CanonicalForm, XiangqiCannons(\"b.|..|.b|..|..|..|..|.r|..|r.\").CanonicalForm]",
            "[*12,*12]",
        ),
        ("{0|dud}.OutcomeClass", "NHat"),
    ]);
}
