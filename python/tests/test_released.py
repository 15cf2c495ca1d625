"""The package answers as version 0.1.0 did, and opens its pickles."""

import json
import pickle
import re

import released

ENDLESS = "UpstarError: misère play needs a short game, but play in this one can go round a cycle"
NO_GRAPH = (
    "UpstarError: this game is known only by its two sides, as `g & h` or a large sum is, and has "
    "no graph; type one with labels, such as `a{{|a}|}`"
)
# This call shows other unfoldings now, and closer bounds.
LOOPY_WITNESSES = (
    "[(d, d.witness, d.draw()) for d in [distance('over', '1/4'), distance('on', 'over', 'wd-l1')]]"
)
# The terms for dud are now those of a proof, and the distances are exact.
APPROXIMATIONS = (
    "approximate('over', 6), approximate('on', 2), approximate('dud', 4), approximate(1, 5)"
)
PLOTS = (
    "[digest(p) for p in (draw_terms(lambda n: n), draw_distances(lambda n: n, 4), Nim(2).draw())]"
)
MAPS = "[digest(p) for p in (draw_heat_map(born_by(1), [1, 2, 3, 4]), draw_map(born_by(1)))]"
# Version 0.1.0 lost the form of the base of an ordinal sum, and had other words for two errors.
MENDED = {
    # The list has gained a format.
    "Game(1).draw().render('gif')": (
        "UpstarError: the formats are svg, pdf, png, tikz (a fragment), tex (a document) and dot"
    ),
    "(Nim(1, 2) - Kayles(2) + 1).ordinal_sum(1)": "Game('{1,1*|1,1+*2,1+*3}')",
    "(Position(\"'{1/4, 0|2}'\")).ordinal_sum(1)": "Game('3/2')",
    "distance(1, 2, 'ed').draw()": (
        "UpstarError: there is a picture for wd and wd-l1, with a witness; pickles leave it out"
    ),
    "(Game('1 & 0')).draw()": NO_GRAPH,
    "(Game('1 & 0')).draw(2)": NO_GRAPH,
    **{
        f"(Game({game!r})).{member}": ENDLESS
        for game in ("over", "dud", "1 & 0", "{0|pass} + 1")
        for member in ("misere_outcome", "genus")
    },
}
# Version 0.1.0 refused these questions about loopy games. Two are still refused, in other words.
EXTENDED = {
    **{
        f"(Game({game!r})).{member}": str(game == "over")
        for game in ("over", "dud", "1 & 0", "{0|pass} + 1")
        for member in ("is_infinitesimal", "is_all_small")
    },
    **{f"Game('on') {sign} Fraction(1, 3)": str(">" in sign) for sign in ("<", "<=", ">=", ">")},
    **{f"Fraction(1, 3) {sign} Game('on')": str("<" in sign) for sign in ("<", "<=", ">=", ">")},
    "Nim(1) + Fraction(1, 3)": "SurrealSum('1/3 + *')",
    "Fraction(1, 3) - Nim(1)": "SurrealSum('1/3 + *')",
    "(Game('over')).ordinal_sum(1)": "Game('over')",
    "(Game('{0|pass} + 1')).ordinal_sum(1)": "Game('1over')",
    **{
        f"(Game({game!r})).ordinal_sum(1)": (
            f"UpstarError: expected a stopper, found `{game}`; take its `Onside` or `Offside`"
        )
        for game in ("dud", "1 & 0")
    },
}
# Version 0.1.0 refused these too. Stoppers now get answers, and other games a closer reason.
HEAT = re.compile(
    r"\(Game\('(over|dud|1 & 0|\{0\|pass\} \+ 1)'\)\)"
    r"\.(left_stop|right_stop|mean|temperature|thermograph)"
)


def test_the_answers_are_the_same():
    recorded = json.loads((released.HERE / "released.json").read_text())
    assert list(recorded) == list(dict.fromkeys(released.calls()))
    del recorded[LOOPY_WITNESSES]
    del recorded[APPROXIMATIONS]
    for call in list(filter(HEAT.match, recorded)):
        assert recorded.pop(call).endswith("is loopy")
        is_stopper = "over" in call or "pass" in call
        assert released.answer(call).startswith("UpstarError") != is_stopper
    # A plot now raises its exponents.
    for typed, raised in {"2^0": "2⁰", "2^-1": "2⁻¹", "2^-2": "2⁻²", "2^-3": "2⁻³"}.items():
        recorded[PLOTS] = recorded[PLOTS].replace(typed, raised)
    # A map now writes values as the other pictures do.
    recorded[MAPS] = recorded[MAPS].replace("'-1'", "'\N{MINUS SIGN}1'")
    recorded[MAPS] = recorded[MAPS].replace("'*'", "'\N{ASTERISK OPERATOR}'")
    assert {call: released.answer(call) for call in recorded} == recorded | MENDED | EXTENDED


def test_a_loopy_witness_keeps_its_fields():
    (exact, witness, _), (bounded, _, _) = released.result(LOOPY_WITNESSES)
    assert (str(exact), witness.keys()) == ("3/4", {"alignment", "edits", "names", "tails"})
    assert witness["tails"][0].keys() >= {"edit", "graph", "depth", "lead", "period", "cost"}
    assert 2 <= bounded.lower <= bounded.upper <= 7 / 2


def test_an_approximation_keeps_its_verdict_and_fields():
    found = released.result(APPROXIMATIONS)
    assert [one.verdict for one in found] == ["approached"] * 4
    assert [str(one.limit) for one in found] == ["over", "on", "dud", "1"]
    assert [len(one.distances) for one in found] == [6, 4, 4, 5]
    assert list(map(str, found[0].terms)) == ["*", "^", "^^*", "^3", "^4*", "^5"]
    assert repr(found[0]).startswith("Evidence(verdict='approached', limit=Game('over'), terms=")


def test_its_pickles_open():
    stored = pickle.loads((released.HERE / "released.pickle").read_bytes())
    fresh = released.result(released.PICKLED)
    assert fresh == pickle.loads(pickle.dumps(fresh))
    # The distances of the terms that approach over were bounds, and are exact now.
    then, now = stored.pop(12), fresh.pop(12)
    assert (then.verdict, then.limit, then.terms) == (now.verdict, now.limit, now.terms)
    assert [old.upper for old in then.distances] == [new.lower for new in now.distances]
    assert stored == fresh
    assert repr(stored) == repr(fresh)
    assert all(str(value) for value in [*stored, then])
