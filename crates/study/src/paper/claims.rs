//! What sections 3 and 4 of Burke, Fisher and Tennenhouse's *Mind the Gap* say, as things to
//! compute.

use std::ops::RangeInclusive;

use upstar_distance::Measure;
use upstar_values::{Dyadic, Game, Loopy, Outcome, Player};

use super::games::{
    Sequence, a, b, balanced, chi, chi_limit, delta, delta_by_rule, graph_of_psi_terms, h1, h2,
    named, power_of_two, psi, psi_limit, s, semistar, sigma, switch_or_star, up_power, ups,
    zero_or_half, zeta,
};
use super::statement::Argument::{Cauchy, LimitsDiffer, NoLimit, Tends, TendsButIsNotCauchy};
use super::statement::{Cases, Check, Sense, Statement, claim};
use super::{formulas, printed};

fn pair(g: impl Into<Loopy>, h: impl Into<Loopy>) -> [Loopy; 2] {
    [g.into(), h.into()]
}

fn cases(range: RangeInclusive<i64>, games: fn(i64) -> [Loopy; 2]) -> Cases {
    Cases { games, range }
}

/// `numerator` / 2^`exponent`.
fn fraction(numerator: i64, exponent: i64) -> Dyadic {
    &Dyadic::from(numerator) * &power_of_two(-exponent)
}

fn braces(left: &str, right: &str) -> Loopy {
    Loopy::from_options([&named(left)], [&named(right)])
}

/// ↑^on.
fn up_to_on() -> Loopy {
    Loopy::pow_on(Game::UP).expect("up is {0|*}")
}

fn has_sides(name: &str, onside: impl Into<Loopy>, offside: impl Into<Loopy>) -> bool {
    Loopy::with_sides(&onside.into(), &offside.into()) == Some(named(name))
}

fn triangle_games() -> Vec<Game> {
    let one = Game::integer(1);
    let nimbers = (0..4).map(Game::nimber);
    nimbers
        .chain([
            Game::UP,
            Game::new([Game::nimber(2)], [Game::ZERO]),
            one,
            one.switch(),
        ])
        .collect()
}

/// The length of a longest path from the source of D(`game`) to its sink.
fn birthday(game: Game) -> i64 {
    i64::try_from(game.birthday()).unwrap_or(i64::MAX)
}

/// The length of a shortest path from the source of D(`game`) to its sink.
fn depth_of_sink(game: Game) -> i64 {
    if game == Game::ZERO {
        return 0;
    }
    let options = Player::BOTH
        .into_iter()
        .flat_map(|player| game.options(player));
    1 + options
        .map(|&option| depth_of_sink(option))
        .min()
        .unwrap_or_default()
}

fn powers_of_up_are_ordinal_sums(n: i64) -> bool {
    let tower = |height| Game::STAR.ordinal_sum(Game::integer(height));
    up_power(n) == tower(n) - tower(n - 1)
        && up_power(n) == Game::new([Game::ZERO], [Game::STAR - ups(n - 1)])
        && ups(n) == tower(n) - Game::STAR
        && ups(n) == Game::new([ups(n - 1)], [Game::STAR])
}

const FOR_GRAPH_DRAWN: &str = "this is the theorem for the graph that the paper draws";
const UNDER_PRINTED_DEFINITION: &str =
    "the manual's \"Open questions\" argues that these games are Cauchy, and approach such DAGs";

const DELTA_2: [i64; 8] = [6, 5, 4, 3, 3, 2, 1, 0];
const SHIFTED_DELTA_3: [i64; 16] = [6, 5, 4, 3, 3, 2, 1, -1, 1, -1, -2, -3, -3, -4, -5, -6];
const DELTA_3: [i64; 16] = [11, 10, 9, 8, 8, 7, 6, 5, 6, 5, 4, 3, 3, 2, 1, 0];

/// The claims with their sections, in the paper's order.
pub(super) fn all() -> Vec<(&'static str, Statement)> {
    let sections = [
        ("3", section_3()),
        ("3.1", section_3_1()),
        ("3.2", section_3_2()),
        ("3.3", section_3_3()),
        ("4", section_4()),
    ];
    let mut all = Vec::new();
    for (section, statements) in sections {
        all.extend(statements.into_iter().map(|statement| (section, statement)));
    }
    all
}

fn section_3() -> Vec<Statement> {
    vec![
        claim(
            "wd obeys the triangle inequality (Theorem 3.2)",
            Check::Triangle(Measure::Wd, triangle_games),
        ),
        claim(
            [
                "sidling over from on gives 1, 1/2, 1/4, ...",
                r"sidling over from on gives $1, \frac{1}{2}, \frac{1}{4}, \dots$",
            ],
            Check::Sidles("over", Loopy::on, |n| a(n - 1)),
        ),
        claim(
            [
                "sidling over from 0 gives *, ^, ^^*, ...",
                r"sidling over from 0 gives ${\ast}, {\uparrow}, {\Uparrow}{\ast}, \dots$",
            ],
            Check::Sidles("over", || Game::ZERO.into(), |n| b(n - 1)),
        ),
        claim(
            [
                "a_n is Cauchy (Theorem 3.3)",
                "$a_n$ is Cauchy (Theorem 3.3)",
            ],
            Check::Vanishes(cases(1..=8, |n| pair(a(n), a(n + 1)))),
        )
        .settled_by(Cauchy(|| formulas::of(Sequence::A), true)),
        claim(
            [
                "b_n is Cauchy (Theorem 3.3)",
                "$b_n$ is Cauchy (Theorem 3.3)",
            ],
            Check::Vanishes(cases(1..=8, |n| pair(b(n), b(n + 1)))),
        )
        .settled_by(Cauchy(|| formulas::of(Sequence::B), true)),
        claim(
            [
                "wd(a_m, a_n) <= 3(2^-n - 2^-m), here for m = n + 3",
                r"wd$(a_m, a_n) \le 3(2^{-n} - 2^{-m})$, here for $m = n + 3$",
            ],
            Check::Distance(Sense::AtMost, cases(1..=5, |n| pair(a(n + 3), a(n))), |n| {
                &fraction(3, n) - &fraction(3, n + 3)
            }),
        ),
        claim(
            [
                "wd(b_m, b_n) <= 2^(2-n) - 2^(1-m), here for m = n + 3",
                r"wd$(b_m, b_n) \le 2^{2-n} - 2^{1-m}$, here for $m = n + 3$",
            ],
            Check::Distance(Sense::AtMost, cases(1..=5, |n| pair(b(n + 3), b(n))), |n| {
                &power_of_two(2 - n) - &power_of_two(-2 - n)
            }),
        ),
        claim(
            ["wd(a_n, b_n) = 2^-(n+1)", "wd$(a_n, b_n) = 2^{-(n+1)}$"],
            Check::Distance(Sense::Exactly, cases(1..=5, |n| pair(a(n), b(n))), |n| {
                fraction(1, n + 1)
            }),
        ),
        claim(
            [
                "a_n and b_n are equivalent sequences",
                "$a_n$ and $b_n$ are equivalent sequences",
            ],
            Check::Vanishes(cases(1..=8, |n| pair(a(n), b(n)))),
        )
        .settled_by(Cauchy(formulas::a_and_b_in_turn, true)),
        claim(
            [
                "wd(a_n, over) <= 3/2^n",
                r"wd$(a_n, \mathrm{over}) \le 3/2^n$",
            ],
            Check::Distance(
                Sense::AtMost,
                cases(1..=5, |n| pair(a(n), named("over"))),
                |n| fraction(3, n),
            ),
        ),
        claim(
            ["a_n tends to over", "$a_n$ tends to over"],
            Check::Vanishes(cases(1..=8, |n| pair(a(n), named("over")))),
        )
        .settled_by(Tends(|| formulas::of(Sequence::A), || named("over"))),
        claim(
            ["b_n tends to over", "$b_n$ tends to over"],
            Check::Vanishes(cases(1..=8, |n| pair(b(n), named("over")))),
        )
        .settled_by(Tends(|| formulas::of(Sequence::B), || named("over"))),
        claim(
            [
                "a sequence that tends to a loopy game is Cauchy, here for {n + n%2|n}",
                "a sequence that tends to a loopy game is Cauchy, here for $\\{n + n \\bmod 2 \
                 \\mid n\\}$",
            ],
            Check::Vanishes(cases(1..=8, |n| {
                pair(switch_or_star(n), switch_or_star(n + 1))
            })),
        )
        .settled_by(TendsButIsNotCauchy(formulas::switches_and_stars)),
        claim(
            ["wd(n, on) = 2^(1-n)", r"wd$(n, \mathrm{on}) = 2^{1-n}$"],
            Check::Distance(
                Sense::Exactly,
                cases(1..=5, |n| pair(Game::integer(n), named("on"))),
                |n| power_of_two(1 - n),
            ),
        ),
        claim(
            ["n tends to on", "$n$ tends to on"],
            Check::Vanishes(cases(1..=8, |n| pair(Game::integer(n), named("on")))),
        )
        .settled_by(Tends(formulas::integers, || named("on"))),
        claim(
            [
                "^<n> = (*:n) - (*:(n-1)) = {0|v[n-1]*}, and ^[n] = (*:n) - * = {^[n-1]|*}",
                "${\\uparrow}^n = ({\\ast}:n) - ({\\ast}:(n-1)) = \\{0 \\mid \
                 {\\downarrow}_{[n-1]}{\\ast}\\}$, and ${\\uparrow}^{[n]} = ({\\ast}:n) - \
                 {\\ast} = \\{{\\uparrow}^{[n-1]} \\mid {\\ast}\\}$",
            ],
            Check::Fact(
                "[n for n in 2..8 where not (^<n> == (*:n) - (*:(n-1)) and ^<n> == \
                 {0|v[n-1]*} and ^[n] == (*:n) - * and ^[n] == {^[n-1]|*})].IsEmpty",
                || (2..=8).all(powers_of_up_are_ordinal_sums),
            ),
        ),
        claim(
            [
                "sidling upon from 0 gives ^[n]",
                r"sidling upon from 0 gives ${\uparrow}^{[n]}$",
            ],
            Check::Sidles("upon", || Game::ZERO.into(), ups),
        ),
        claim(
            [
                "wd(^[n], upon) <= 2^(3-n)",
                r"wd$({\uparrow}^{[n]}, \mathrm{upon}) \le 2^{3-n}$",
            ],
            Check::Distance(
                Sense::AtMost,
                cases(1..=5, |n| pair(ups(n), named("upon"))),
                |n| power_of_two(3 - n),
            ),
        ),
        claim(
            ["^[n] tends to upon", r"${\uparrow}^{[n]}$ tends to upon"],
            Check::Vanishes(cases(1..=8, |n| pair(ups(n), named("upon")))),
        )
        .settled_by(Tends(formulas::ups, || named("upon"))),
        claim(
            [
                "^<n> tends to ^<on>",
                r"${\uparrow}^n$ tends to ${\uparrow}^{\mathrm{on}}$",
            ],
            Check::Vanishes(cases(1..=8, |n| pair(up_power(n), up_to_on()))),
        )
        .settled_by(Tends(formulas::up_powers, up_to_on)),
    ]
}

fn section_3_1() -> Vec<Statement> {
    vec![
        claim(
            ["sigma_n is Cauchy", r"$\sigma_n$ is Cauchy"],
            Check::Vanishes(cases(1..=8, |n| pair(sigma(n), sigma(n + 1)))),
        )
        .settled_by(Cauchy(|| formulas::of(Sequence::Sigma), true)),
        claim(
            [
                "wd(sigma_m, sigma_n) <= 2^(1-n) - 2^-m, here for m = n + 3",
                r"wd$(\sigma_m, \sigma_n) \le 2^{1-n} - 2^{-m}$, here for $m = n + 3$",
            ],
            Check::Distance(
                Sense::AtMost,
                cases(1..=5, |n| pair(sigma(n + 3), sigma(n))),
                |n| &power_of_two(1 - n) - &fraction(1, n + 3),
            ),
        ),
        claim(
            [
                "sigma_n tends to {on|on}",
                r"$\sigma_n$ tends to $\{\mathrm{on} \mid \mathrm{on}\}$",
            ],
            Check::Vanishes(cases(1..=8, |n| pair(sigma(n), braces("on", "on")))),
        )
        .settled_by(Tends(
            || formulas::of(Sequence::Sigma),
            || braces("on", "on"),
        )),
        claim(
            [
                "{on|on} equals on",
                r"$\{\mathrm{on} \mid \mathrm{on}\}$ equals on",
            ],
            Check::Fact("{on|on} == on", || braces("on", "on") == named("on")),
        ),
        claim(
            [
                "sigma_n and n are not equivalent sequences",
                r"$\sigma_n$ and $n$ are not equivalent sequences",
            ],
            Check::Persists(cases(1..=8, |n| pair(sigma(n), Game::integer(n)))),
        )
        .settled_by(LimitsDiffer(
            || formulas::of(Sequence::Sigma),
            formulas::integers,
        )),
        claim(
            [
                "zeta_n tends to {over|under}",
                r"$\zeta_n$ tends to $\{\mathrm{over} \mid \mathrm{under}\}$",
            ],
            Check::Vanishes(cases(1..=8, |n| pair(zeta(n), braces("over", "under")))),
        )
        .settled_by(Tends(
            || formulas::of(Sequence::Zeta),
            || braces("over", "under"),
        )),
        claim(
            [
                "no zeta_n collapses in canonical form",
                r"no $\zeta_n$ collapses in canonical form",
            ],
            Check::Fact(
                "[n for n in 1..8 where Zeta(n).LeftOptions != {B(n)}].IsEmpty",
                || (1..=8).all(|n| zeta(n).options(Player::Left) == [b(n)]),
            ),
        )
        .noting([
            "only zeta_1 does, to *, which does not change the limit",
            r"only $\zeta_1$ does, to $\ast$, which does not change the limit",
        ]),
        claim(
            [
                "every zeta_n is confused with {over|under}",
                r"every $\zeta_n$ is confused with $\{\mathrm{over} \mid \mathrm{under}\}$",
            ],
            Check::Fact(
                "[n for n in 1..8 where not Zeta(n) <> {over|under}].IsEmpty",
                || {
                    let limit = braces("over", "under");
                    (1..=8).all(|n| limit.partial_cmp(&zeta(n).into()).is_none())
                },
            ),
        ),
        claim(
            [
                "wd(chi_n, chi) <= 2^(3-2n) + 5*4^(1-n)",
                r"wd$(\chi_n, \chi) \le 2^{3-2n} + 5 \cdot 4^{1-n}$",
            ],
            Check::Distance(
                Sense::AtMost,
                cases(1..=5, |n| pair(chi(n), chi_limit())),
                |n| fraction(28, 2 * n),
            ),
        ),
        claim(
            ["chi_n tends to chi", r"$\chi_n$ tends to $\chi$"],
            Check::Vanishes(cases(1..=8, |n| pair(chi(n), chi_limit()))),
        )
        .settled_by(Tends(|| formulas::of(Sequence::Chi), chi_limit)),
        claim(
            [
                "wd(psi_n, psi) <= 2^(4-n), for unfoldings of psi",
                r"wd$(\psi_n, \psi) \le 2^{4-n}$, for unfoldings of $\psi$",
            ],
            Check::Distance(
                Sense::AtMost,
                cases(3..=7, |n| pair(psi(n), psi_limit())),
                |n| power_of_two(4 - n),
            ),
        ),
        claim(
            [
                "psi_n tends to psi, for unfoldings of psi",
                r"$\psi_n$ tends to $\psi$, for unfoldings of $\psi$",
            ],
            Check::Vanishes(cases(1..=8, |n| pair(psi(n), psi_limit()))),
        )
        .settled_by(Tends(|| formulas::of(Sequence::Psi), psi_limit)),
        claim(
            [
                "psi_n converges (its limit is the graph {0,v*|0,pass})",
                "$\\psi_n$ converges (its limit is the graph $\\{0,{\\downarrow}{\\ast} \\mid \
                 0,\\mathrm{pass}\\}$)",
            ],
            Check::Vanishes(cases(1..=8, |n| pair(psi(n), graph_of_psi_terms()))),
        )
        .settled_by(Tends(|| formulas::of(Sequence::Psi), graph_of_psi_terms)),
        claim(
            [
                "the limit of psi_n equals psi",
                r"the limit of $\psi_n$ equals $\psi$",
            ],
            Check::Fact("{0,v*|0,pass} == psi", || {
                graph_of_psi_terms() == psi_limit()
            }),
        ),
        claim(
            [
                "the recurrence with F(n+4) gives the printed delta_2",
                r"the recurrence with $F(n+4)$ gives the printed $\delta_2$",
            ],
            Check::Fact("DeltaByRule(2) == {6|5||4|3|||3|2||1|0}", || {
                delta_by_rule(2) == balanced(&DELTA_2)
            }),
        ),
        claim(
            [
                "with F(n+3) it gives the printed delta_2 and delta_3",
                r"with $F(n+3)$ it gives the printed $\delta_2$ and $\delta_3$",
            ],
            Check::Fact(
                "Delta(2) == {6|5||4|3|||3|2||1|0} and Delta(3) == \
                 {11|10||9|8|||8|7||6|5||||6|5||4|3|||3|2||1|0}",
                || delta(2) == balanced(&DELTA_2) && delta(3) == balanced(&DELTA_3),
            ),
        ),
        claim(
            ["delta_n tends to dud", r"$\delta_n$ tends to dud"],
            Check::Vanishes(cases(1..=9, |n| pair(delta(n), named("dud")))),
        )
        .noting([
            "delta_n is the sequence whose terms the paper prints, which has F(n+3)",
            r"$\delta_n$ is the sequence whose terms the paper prints, which has $F(n+3)$",
        ]),
        claim(
            ["-delta_n tends to dud", r"$-\delta_n$ tends to dud"],
            Check::Vanishes(cases(1..=9, |n| pair(-delta(n), named("dud")))),
        ),
        claim(
            ["Left wins every delta_n", r"Left wins every $\delta_n$"],
            Check::Fact(
                "[n for n in 1..8 where Delta(n).OutcomeClass != L].IsEmpty",
                || (1..=8).all(|n| delta(n).outcome() == Outcome::L),
            ),
        ),
        claim(
            [
                "the shifted terms delta_1 and delta_2 are first-player wins",
                r"the shifted terms $\delta_1$ and $\delta_2$ are first-player wins",
            ],
            Check::Fact(
                "{2|1||-1|-2} <> 0 and {3|2||1|0|||0|-1||-2|-3} <> 0",
                || {
                    let terms = [
                        balanced(&[2, 1, -1, -2]),
                        balanced(&[3, 2, 1, 0, 0, -1, -2, -3]),
                    ];
                    terms.iter().all(|term| term.outcome() == Outcome::N)
                },
            ),
        ),
        claim(
            [
                "the shifted term delta_3 is a first-player win",
                r"the shifted term $\delta_3$ is a first-player win",
            ],
            Check::Fact(
                "{6|5||4|3|||3|2||1|-1||||1|-1||-2|-3|||-3|-4||-5|-6} <> 0",
                || balanced(&SHIFTED_DELTA_3).outcome() == Outcome::N,
            ),
        ),
        claim(
            "dud is on & off, and absorbs other games",
            Check::Fact(
                "dud == on & off and dud + upon == dud and dud + 5 == dud",
                || {
                    let dud = named("dud");
                    let absorbs = |game: Loopy| &dud + &game == dud;
                    has_sides("dud", named("on"), named("off"))
                        && absorbs(named("upon"))
                        && absorbs(Game::integer(5).into())
                },
            ),
        ),
    ]
}

fn section_3_2() -> Vec<Statement> {
    vec![
        claim(
            "no short games approach Bach's Carousel (Theorem 3.5), for unfoldings",
            Check::Obstructed("carousel"),
        )
        .settled_by(NoLimit("carousel"))
        .noting(FOR_GRAPH_DRAWN),
        claim(
            "Theorem 3.5, under the printed definition, which takes every DAG of equal value",
            Check::Unreachable(
                "carousel",
                cases(1..=4, |t| printed::near_any_game(t, &named("carousel"))),
            ),
        )
        .noting(UNDER_PRINTED_DEFINITION),
        claim(
            "Bach's Carousel is not stopper-sided",
            Check::Fact("not carousel.IsStopperSided", || {
                named("carousel").is_stopper_sided() == Some(false)
            }),
        ),
        claim(
            "no short games approach tis or tisn (Theorem 3.6), for unfoldings",
            Check::Obstructed("tis"),
        )
        .settled_by(NoLimit("tis"))
        .noting(FOR_GRAPH_DRAWN),
        claim(
            "Theorem 3.6, under the printed definition, which takes every DAG of equal value",
            Check::Unreachable(
                "tis",
                cases(3..=7, |t| pair(printed::near_tis(t), printed::like_tis())),
            ),
        )
        .noting(UNDER_PRINTED_DEFINITION),
        claim(
            [
                "tis is 1 & 0, and tisn is 0 & -1",
                "tis is $1$ & $0$, and tisn is $0$ & $-1$",
            ],
            Check::Fact("tis == 1 & 0 and tisn == 0 & -1", || {
                let one = Game::integer(1);
                has_sides("tis", one, Game::ZERO) && has_sides("tisn", Game::ZERO, -one)
            }),
        ),
        claim(
            ["two semi-stars make *", r"two semi-stars make $\ast$"],
            Check::Fact("semistar + semistar == *", || {
                semistar() + semistar() == Game::STAR
            }),
        ),
        claim(
            [
                "wd(H1_n, B1) <= 2^(2-n), with H1_(n+12) for B1",
                r"wd$(H^1_n, B^1) \le 2^{2-n}$, with $H^1_{n+12}$ for $B^1$",
            ],
            Check::Distance(
                Sense::AtMost,
                cases(1..=5, |n| pair(h1(n), h1(n + 12))),
                |n| power_of_two(2 - n),
            ),
        ),
        claim(
            [
                "wd(H2_n, B2) <= 11/2^(n+1), with H2_(n+6) for B2",
                r"wd$(H^2_n, B^2) \le 11/2^{n+1}$, with $H^2_{n+6}$ for $B^2$",
            ],
            Check::Distance(
                Sense::AtMost,
                cases(1..=4, |n| pair(h2(n), h2(n + 6))),
                |n| fraction(11, n + 1),
            ),
        ),
        claim(
            [
                "H1_n is Cauchy: successive distances die away",
                "$H^1_n$ is Cauchy: successive distances die away",
            ],
            Check::Vanishes(cases(1..=8, |n| pair(h1(n), h1(n + 1)))),
        )
        .settled_by(Cauchy(|| formulas::of(Sequence::H1), true)),
        claim(
            [
                "H2_n is Cauchy: successive distances die away",
                "$H^2_n$ is Cauchy: successive distances die away",
            ],
            Check::Vanishes(cases(3..=8, |n| pair(h2(n), h2(n + 1)))),
        )
        .settled_by(Cauchy(|| formulas::of(Sequence::H2), true)),
        claim(
            [
                "0, 1/2, 0, 1/4, ... has terms at least 1 apart",
                r"$0, \frac{1}{2}, 0, \frac{1}{4}, \dots$ has terms at least 1 apart",
            ],
            Check::Distance(
                Sense::AtLeast,
                cases(1..=5, |n| pair(a(n), Game::ZERO)),
                |_| Dyadic::ONE,
            ),
        ),
        claim(
            [
                "0, 1/2, 0, 1/4, ... is not Cauchy",
                r"$0, \frac{1}{2}, 0, \frac{1}{4}, \dots$ is not Cauchy",
            ],
            Check::Persists(cases(1..=8, |n| pair(zero_or_half(n), zero_or_half(n + 1)))),
        )
        .settled_by(Cauchy(formulas::zeros_and_halves, false)),
        claim(
            [
                "H1_n + H2_n is unlikely to be Cauchy (a conjecture)",
                "$H^1_n + H^2_n$ is unlikely to be Cauchy (a conjecture)",
            ],
            Check::Persists(cases(8..=13, |n| {
                pair(h1(n) + h2(n), h1(n + 1) + h2(n + 1))
            })),
        )
        .settled_by(Cauchy(formulas::h1_plus_h2, false)),
    ]
}

fn section_3_3() -> Vec<Statement> {
    vec![
        claim(
            [
                "wd(s_n, s_(n+1)) increases without bound",
                "wd$(s_n, s_{n+1})$ increases without bound",
            ],
            Check::Grows(cases(2..=7, |n| pair(s(n), s(n + 1)))),
        )
        .noting(
            "an upper bound under wd holds under every reading. The manual's \"Open questions\" \
             gives edits that cost at most 6 for every n",
        ),
        claim(
            [
                "the space is unbounded: wd(s_2, s_n) grows",
                "the space is unbounded: wd$(s_2, s_n)$ grows",
            ],
            Check::Grows(cases(3..=7, |n| pair(s(2), s(n)))),
        ),
        claim(
            [
                "wd(*m, *n) >= 2(m - n), here for m = 2n",
                r"wd$({\ast}m, {\ast}n) \ge 2(m - n)$, here for $m = 2n$",
            ],
            Check::Distance(
                Sense::AtLeast,
                cases(1..=5, |n| {
                    pair(Game::nimber(2 * n as u64), Game::nimber(n as u64))
                }),
                |n| (2 * n).into(),
            ),
        ),
        claim(
            [
                "no two games are nearer than 2^(1-d), where d is the larger distance from the \
                 source to the sink",
                "no two games are nearer than $2^{1-d}$, where $d$ is the larger distance \
                 from the source to the sink",
            ],
            Check::Separated(|| vec![a(3), a(2)], depth_of_sink),
        ),
        claim(
            [
                "different games are at least 2^(1-d) apart, where d is the later birthday",
                "different games are at least $2^{1-d}$ apart, where $d$ is the later birthday",
            ],
            Check::Separated(|| Game::born_by(2).unwrap_or_default(), birthday),
        )
        .noting(
            "this is not what the paper prints, but the claim above with d as the length of a \
             longest path to the sink",
        ),
    ]
}

fn section_4() -> Vec<Statement> {
    vec![claim(
        "bd is a metric (Definition 4.1)",
        Check::Triangle(Measure::Bd, || {
            vec![Game::integer(5), Game::integer(6), Game::STAR]
        }),
    )]
}
