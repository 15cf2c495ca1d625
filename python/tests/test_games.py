import copy
import doctest
import pickle
import random
import zlib
from fractions import Fraction
from pathlib import Path

import networkx
import pytest

import upstar
from upstar import LEFT, RIGHT, Game, Position, Ruleset, UpstarError
from upstar._values import restore
from upstar.rulesets import Clobber, Domineering, FoxAndGeese, Kayles, Nim, Subtraction


def test_the_manual_and_the_docstrings(tmp_path, monkeypatch):
    page = (
        (Path(__file__).parents[2] / "docs/how-to/python.md").read_text().replace("\n```", "\n\n")
    )
    monkeypatch.chdir(tmp_path)
    examples = doctest.DocTestParser().get_doctest(
        page, {"__name__": "manual"}, "python.md", None, 0
    )
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert (failed, attempted > 10) == (0, True)
    assert doctest.testmod(upstar) == (0, 3)


def test_operators_mix_with_numbers():
    g = Game("{1|*}")
    assert 1 + g - Fraction(1, 2) == Game("{3/2|1/2*}") == g + Game([0], [1])
    assert (2 * g, g * -1, 1 - g, sum([g, g])) == (g + g, -g, -(g - 1), g + g)
    assert Game(10**5000) + 1 == 10**5000 + 1
    assert Fraction(1, 3) < Game("{1|1/2}") and Game("1/2").to_fraction() == Fraction(1, 2)
    for bad in (
        lambda: Game(1) + Fraction(1, 3),
        lambda: Game("{1|"),
        lambda: Game("[1]"),
        lambda: g.cool(-2),
    ):
        with pytest.raises(UpstarError):
            bad()
    for bad in (
        lambda: g + 0.5,
        lambda: g + "1",
        lambda: g * g,
        lambda: Game(None),
        lambda: g < "1",
    ):
        with pytest.raises(TypeError):
            bad()


def test_cached_operators_agree_with_the_language():
    games = [*upstar.born_by(2)[::3], Game("{7|3||-1}"), Game("over"), Game('Uptimal("0.11")')]
    for g in games:
        for h in [*games, 2]:
            expected = upstar.evaluate("[g+h, g-h, h-g, -g, g<=h, g<h, g==h, g>=h, g>h]", g=g, h=h)
            # The first round fills the caches, and the second reads them.
            for _ in range(2):
                assert [g + h, g - h, h - g, -g, g <= h, g < h, g == h, g >= h, g > h] == expected


def test_a_subclass_may_take_other_arguments():
    class Halved(Game):
        def __init__(self, times):
            super().__init__(Fraction(1, 2**times))

    assert Halved(3) + Halved(3) == Fraction(1, 4)
    with pytest.raises(TypeError, match="cannot be changed"):
        (Game(1) + Game(1)).__init__(3)
    assert Game(1) + Game(1) == 2


def test_the_order_is_partial_and_hashes_follow_equality():
    games = [
        *upstar.born_by(2),
        *map(Game, ["on", "over", "{0|{0|pass}}", "dud", "{pass|1}", "1 & 1", "{-1|pass}"]),
    ]
    for g in games:
        for h in games:
            assert (g != h) is not (g == h)
            assert [g < h, g == h, g > h, g.is_confused_with(h)].count(True) == 1
            assert (g <= h) == (g < h or g == h)
            assert g != h or hash(g) == hash(h)
    assert len({Game(1), 1, Game("{0|}"), Game("1/2"), Fraction(1, 2), Game("1 & 1"), 0}) == 3
    assert Game("*") != "*" and not Game(0) and Game("*")


def test_pickles_go_by_structure():
    deep = Game("Sum(+-(k*k) for k in 1..16)")
    for value in (
        deep,
        Game("tis"),
        Game(3),
        Domineering(2, 3) + 1,
        Kayles,
        Game("+-1").thermograph,
    ):
        assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value
    assert len(pickle.dumps(deep)) < 100_000
    assert len(upstar.to_networkx(pickle.loads(pickle.dumps(Game("a{0|{0|a}}"))))) == 3


def test_a_version_1_pickle_opens():
    stored = (Path(__file__).parent / "version-1.pickle").read_bytes()
    assert pickle.loads(stored) == [Game("{3|2||1*}"), Game("over"), Clobber("xo|o.")]


def test_a_damaged_pickle_is_an_exception():
    restore, (version, kind, data) = Game("{3|2||1}").__reduce__()
    lots = random.Random(1)
    for _ in range(50):
        place = lots.randrange(2, len(data))
        with pytest.raises(UpstarError, match="damaged"):
            restore(version, kind, data[:place] + bytes([data[place] ^ 0xFF]) + data[place + 1 :])
    with pytest.raises(UpstarError, match="later version"):
        restore(version + 1, kind, data)


def test_positions_and_built_ins():
    board = Domineering("...|..#")
    assert (board.value, board.outcome, board.temperature) == (Game("+-1"), "N", 1)
    assert len(board.winning_moves(RIGHT)) == 2 and (board - board).outcome == "P"
    assert (Nim(2) + Nim(2)).misere_outcome == "P" and Position("'{1/4|2}'").options(LEFT) == [
        Fraction(1, 4)
    ]
    assert FoxAndGeese({(2, 2)}, (3, 3)).value == Game("off")
    assert upstar.call("check_periodicity", Subtraction([2, 5, 7]), 99).period == 22
    assert upstar.evaluate("{k => g.Cool(k) for k in ks}", g=Game("+-2"), ks=[1]) == {
        1: Game("+-1")
    }
    assert upstar.command("explain", "{0,1|}")[0]["forms"][0]["value"] == "2"
    with pytest.raises(UpstarError, match="not a piece"):
        Clobber("xz")


def test_notebooks_get_latex_and_pictures():
    assert Game("1/2")._repr_latex_() == r"$\frac{1}{2}$"
    for shown in (Game("^").draw(), Game("+-1").thermograph, Clobber("xo"), upstar.distance(1, 2)):
        assert shown._repr_svg_().startswith("<svg")


def test_graphs_go_to_networkx_and_back():
    for game in map(Game, ["{3|2||^*}", "0", "tis", "over"]):
        assert upstar.from_networkx(upstar.to_networkx(game)) == game
    assert upstar.from_networkx(networkx.DiGraph([(2, 1), (2, 0), (1, 0)])) == Game("*2")


class Ring(Ruleset):
    def options(self, position, player):
        if position == "bad":
            raise KeyError(position)
        return [] if position is None else [None] if player is LEFT else [(position + 1) % 5]


def test_a_python_ruleset_may_loop_or_fail():
    rules = Ring()
    assert rules.value(0) == Game("over") and rules.winning_moves(0, LEFT) == [None]
    with pytest.raises(KeyError, match="bad"):
        rules.value("bad")
    with pytest.raises(TypeError, match="unhashable"):
        rules.value([])
    assert pickle.loads(pickle.dumps(rules)).value(None) == 0


def test_nothing_is_silently_misread():
    class LeftEnds(Ruleset):
        def options(self, position, player):
            return [0] if position and player is LEFT else []

    assert LeftEnds().winning_moves(1, "Left") == LeftEnds().winning_moves(1, LEFT) == [0]
    assert Game("+-1").is_confused_with(Fraction(1, 3))
    assert len(upstar.nearest(0, range(7), within=float("inf"))) == 7
    assert copy.deepcopy(upstar.distance(0, 1)).draw() is not None
    for bad in (
        lambda: LeftEnds().winning_moves(1, "up"),
        lambda: upstar.search(Domineering, -1),
        lambda: upstar.search(Domineering, 2, k=0),
        lambda: upstar.evaluate("{1=>2,true=>3}"),
        *(
            lambda text=text: restore(1, "game", zlib.compress(text))
            for text in (b"1/3", b"1/0", b"[" * 5000)
        ),
    ):
        with pytest.raises((UpstarError, ValueError)):
            bad()


def test_a_long_mean_is_named_on_a_thermograph():
    drawn = Game("2^70 +- 1").thermograph.draw()._repr_svg_()
    assert all(f">{text}<" in drawn for text in ("m", "m+1", "m\N{MINUS SIGN}1", f"m = {2**70}"))


def test_a_sided_value_keeps_its_sides_in_a_pickle():
    stored = pickle.loads((Path(__file__).parent / "version-1-sided.pickle").read_bytes())
    for expression, game in stored.items():
        assert game == Game(expression) == pickle.loads(pickle.dumps(Game(expression))), expression
    assert Position("'{-1|1}'").ordinal_sum(1) == Fraction(1, 2)


def test_a_subclass_that_skips_its_base_is_refused():
    class Labelled(Game):
        def __init__(self, label):
            self.label = label

    for use in (str, lambda game: game == Game("^"), lambda game: game + 1):
        with pytest.raises(TypeError, match="super"):
            use(Labelled("^"))
