//! What sections 3 to 3.3 of Burke, Fisher and Tennenhouse's *Mind the Gap* say, as things to compute.

/// The paper's sequences. `Delta` follows its printed terms, and `DeltaByRule` its printed recurrence.
pub const DEFINITIONS: &str = "
    def A(n) := 1/2^n;
    def B(n) := * + n*(^*);
    def Sigma(n) := {n+1|n};
    def Zeta(n) := {B(n)|-B(n)};
    def Chi(n) := if n == 1 then +-1 else {2*n-1 | {Chi(n-1) | 2-2*n}} end;
    def PsiStep(p) := {p,0 | {p,0 | p,0}, 0};
    def Psi(n) := if n == 1 then v* else PsiStep(Psi(n-1)) end;
    def DeltaStep(d, shift) := {d + shift | d};
    def Delta(n) := if n == 1 then {3|2||1|0} else DeltaStep(Delta(n-1), Fibonacci(n+2)) end;
    def DeltaByRule(n) := if n == 1 then {3|2||1|0} else DeltaStep(DeltaByRule(n-1), Fibonacci(n+3)) end;
    semistar := {*,^|v*,0};
    def H1(n) := if n == 1 then * else {0 | H1(n-1) - 1} end;
    def H2(n) := if n == 1 then * else {H2(n-1) + 1 + semistar | 0} end;
    def S(n) := +-[n +- k for k from 1 to n-1];
    chi := a{on|{a|off}};
    psi := {0,pass|0,pass};";

/// Games and bounds are expressions in n. Ranges are of n, and include their end.
pub enum Check {
    /// An expression that should be true.
    Fact(&'static str),
    /// wd between the two games is at most, exactly or at least the third expression.
    Distance(Sense, [&'static str; 3], [i64; 2]),
    /// The distance between the two games tends to 0, or does not.
    Vanishes(bool, [&'static str; 2], [i64; 2]),
    /// The distance between the two games grows.
    Grows([&'static str; 2], [i64; 2]),
    /// Sidling the first game from the second gives the third.
    Sidles([&'static str; 3]),
    /// No canonical games approach any vertex of this graph that reaches a cycle.
    Obstructed(&'static str),
    /// The triangle inequality, over these games.
    Triangle(&'static str),
    /// Different games among these are at least 2^(1-d) apart, where d is the later birthday.
    Separated(&'static str),
}

#[derive(Clone, Copy)]
pub enum Sense {
    AtMost,
    Exactly,
    AtLeast,
}

use Check::*;
use Sense::*;

/// Each claim's section, its words, and its check.
#[rustfmt::skip]
pub const CLAIMS: &[(&str, &str, Check)] = &[
    ("3", "wd obeys the triangle inequality (Theorem 3.2)", Triangle("[0, *, *2, *3, ^, {*2|0}, 1, +-1]")),
    ("3", "sidling over from on gives 1, 1/2, 1/4, ...", Sidles(["over", "on", "A(n-1)"])),
    ("3", "sidling over from 0 gives *, ^, ^^*, ...", Sidles(["over", "0", "B(n-1)"])),
    ("3", "wd(a_m, a_n) <= 3(2^-n - 2^-m), here for m = n + 3", Distance(AtMost, ["A(n+3)", "A(n)", "3/2^n - 3/2^(n+3)"], [1, 5])),
    ("3", "wd(b_m, b_n) <= 2^(2-n) - 2^(1-m), here for m = n + 3", Distance(AtMost, ["B(n+3)", "B(n)", "2^(2-n) - 2^(-2-n)"], [1, 5])),
    ("3", "wd(a_n, b_n) = 2^-(n+1)", Distance(Exactly, ["A(n)", "B(n)", "1/2^(n+1)"], [1, 5])),
    ("3", "a_n and b_n are equivalent sequences", Vanishes(true, ["A(n)", "B(n)"], [1, 8])),
    ("3", "wd(a_n, over) <= 3/2^n", Distance(AtMost, ["A(n)", "over", "3/2^n"], [1, 5])),
    ("3", "b_n tends to over", Vanishes(true, ["B(n)", "over"], [1, 8])),
    ("3", "wd(n, on) = 2^(1-n)", Distance(Exactly, ["n", "on", "2^(1-n)"], [1, 5])),
    ("3", "^<n> = (*:n) - (*:(n-1)) = {0|v[n-1]*}, and ^[n] = (*:n) - * = {^[n-1]|*}",
        Fact("[n for n in 2..8 where not (^<n> == (*:n) - (*:(n-1)) and ^<n> == {0|v[n-1]*} and ^[n] == (*:n) - * and ^[n] == {^[n-1]|*})].IsEmpty")),
    ("3", "sidling upon from 0 gives ^[n]", Sidles(["upon", "0", "^[n]"])),
    ("3", "wd(^[n], upon) <= 2^(3-n)", Distance(AtMost, ["^[n]", "upon", "2^(3-n)"], [1, 5])),
    ("3", "^<n> tends to ^<on>", Vanishes(true, ["^<n>", "^<on>"], [1, 8])),
    ("3.1", "wd(sigma_m, sigma_n) <= 2^(1-n) - 2^-m, here for m = n + 3", Distance(AtMost, ["Sigma(n+3)", "Sigma(n)", "2^(1-n) - 1/2^(n+3)"], [1, 5])),
    ("3.1", "sigma_n tends to {on|on}", Vanishes(true, ["Sigma(n)", "{on|on}"], [1, 8])),
    ("3.1", "{on|on} equals on", Fact("{on|on} == on")),
    ("3.1", "sigma_n and n are not equivalent sequences", Vanishes(false, ["Sigma(n)", "n"], [1, 8])),
    ("3.1", "zeta_n tends to {over|under}", Vanishes(true, ["Zeta(n)", "{over|under}"], [1, 8])),
    ("3.1", "every zeta_n is confused with {over|under}", Fact("[n for n in 1..8 where not Zeta(n) <> {over|under}].IsEmpty")),
    ("3.1", "wd(chi_n, chi) <= 2^(3-2n) + 5*4^(1-n)", Distance(AtMost, ["Chi(n)", "chi", "28/4^n"], [1, 5])),
    ("3.1", "wd(psi_n, psi) <= 2^(4-n), for unfoldings of psi", Distance(AtMost, ["Psi(n)", "psi", "2^(4-n)"], [3, 7])),
    ("3.1", "psi_n converges (its limit is the graph {0,v*|0,pass})", Vanishes(true, ["Psi(n)", "{0,v*|0,pass}"], [1, 8])),
    ("3.1", "the limit of psi_n equals psi", Fact("{0,v*|0,pass} == psi")),
    ("3.1", "the recurrence with F(n+4) gives the printed delta_2", Fact("DeltaByRule(2) == {6|5||4|3|||3|2||1|0}")),
    ("3.1", "with F(n+3) it gives the printed delta_2 and delta_3",
        Fact("Delta(2) == {6|5||4|3|||3|2||1|0} and Delta(3) == {11|10||9|8|||8|7||6|5||||6|5||4|3|||3|2||1|0}")),
    ("3.1", "delta_n tends to dud", Vanishes(true, ["Delta(n)", "dud"], [1, 9])),
    ("3.1", "-delta_n tends to dud", Vanishes(true, ["-Delta(n)", "dud"], [1, 9])),
    ("3.1", "Left wins every delta_n", Fact("[n for n in 1..8 where Delta(n).OutcomeClass != L].IsEmpty")),
    ("3.1", "the shifted terms delta_1 and delta_2 are first-player wins", Fact("{2|1||-1|-2} <> 0 and {3|2||1|0|||0|-1||-2|-3} <> 0")),
    ("3.1", "dud is on & off, and absorbs other games", Fact("dud == on & off and dud + upon == dud and dud + 5 == dud")),
    ("3.2", "no short games approach Bach's Carousel (Theorem 3.5), for unfoldings", Obstructed("carousel")),
    ("3.2", "Bach's Carousel is not stopper-sided", Fact("not carousel.IsStopperSided")),
    ("3.2", "no short games approach tis or tisn (Theorem 3.6), for unfoldings", Obstructed("tis")),
    ("3.2", "tis is 1 & 0, and tisn is 0 & -1", Fact("tis == 1 & 0 and tisn == 0 & -1")),
    ("3.2", "two semi-stars make *", Fact("semistar + semistar == *")),
    ("3.2", "wd(H1_n, B1) <= 2^(2-n), with H1_(n+12) for B1", Distance(AtMost, ["H1(n)", "H1(n+12)", "2^(2-n)"], [1, 5])),
    ("3.2", "wd(H2_n, B2) <= 11/2^(n+1), with H2_(n+6) for B2", Distance(AtMost, ["H2(n)", "H2(n+6)", "11/2^(n+1)"], [1, 4])),
    ("3.2", "H1_n is Cauchy: successive distances die away", Vanishes(true, ["H1(n)", "H1(n+1)"], [1, 8])),
    ("3.2", "H2_n is Cauchy: successive distances die away", Vanishes(true, ["H2(n)", "H2(n+1)"], [3, 8])),
    ("3.2", "0, 1/2, 0, 1/4, ... has terms at least 1 apart", Distance(AtLeast, ["A(n)", "0", "1"], [1, 5])),
    ("3.2", "H1_n + H2_n is unlikely to be Cauchy (a conjecture)", Vanishes(false, ["H1(n) + H2(n)", "H1(n+1) + H2(n+1)"], [8, 13])),
    ("3.3", "wd(s_n, s_(n+1)) increases without bound", Grows(["S(n)", "S(n+1)"], [2, 7])),
    ("3.3", "the space is unbounded: wd(s_2, s_n) grows", Grows(["S(2)", "S(n)"], [3, 7])),
    ("3.3", "wd(*m, *n) >= 2(m - n), here for m = 2n", Distance(AtLeast, ["*(2*n)", "*n", "2*n"], [1, 5])),
    ("3.3", "different games are at least 2^(1-d) apart, where d is the later birthday", Separated("BornBy(2)")),
];
