"""Game trees of positions, and of rules written in Python."""

import re
from collections.abc import Iterator

import pytest

from upstar import (
    Game,
    Picture,
    Player,
    Ruleset,
    ScoringMove,
    ScoringRuleset,
    UpstarError,
)
from upstar.rulesets import Domineering, Nim


def labels(picture: Picture) -> list[str]:
    return re.findall(r'^  v\w+ \[label="([^"]*)"', picture.render("dot").decode(), re.MULTILINE)


class Take(Ruleset[int]):
    """Left takes one from a heap, and Right takes two."""

    def options(self, position: int, player: Player) -> Iterator[int]:
        rest = position - (1 if player is Player.LEFT else 2)
        if rest >= 0:
            yield rest


class Ends(ScoringRuleset[tuple[int, ...]]):
    """A player takes the coin at either end of a row, and scores it."""

    def moves(
        self, position: tuple[int, ...], player: Player
    ) -> Iterator[ScoringMove[tuple[int, ...]]]:
        if position:
            yield ScoringMove(position[1:], position[0])
            yield ScoringMove(position[:-1], position[-1])


def test_a_position_and_a_value_have_trees() -> None:
    tree = Domineering(2, 2).draw_tree(1, dominated="omit")
    assert labels(tree) == ["..|.. : ±1", "#.|#. : 1", "##|.. : −1"]
    assert labels(Game("1/2").draw_tree(1)) == ["1/2", "0", "1"]
    assert len(labels(Nim(4).draw_tree(share=True, values=False))) == 5
    assert ">+<" in (Nim(2) + Domineering(2, 2)).draw_boards().render().decode()


def test_bad_arguments_are_refused() -> None:
    with pytest.raises(UpstarError, match="show, dim and omit"):
        Nim(2).draw_tree(dominated="hide")  # type: ignore[arg-type]
    with pytest.raises(UpstarError, match="from 3 to 2000"):
        Nim(2).draw_tree(nodes=10**6)
    with pytest.raises(UpstarError):
        Take().draw_tree(2, -1)


def test_own_rules_have_trees_with_the_boards_that_they_show() -> None:
    assert labels(Take().draw_tree(2, share=True)) == ["2 : {1|0}", "1 : 1", "0 : 0"]
    assert labels(Take().draw_tree(1, show=lambda heap: None)) == ["1", "0"]
    assert "of Nim" in labels(Take().draw_tree(1, show=lambda heap: Nim(heap).draw()))[0]
    assert "%_#$&lt;" in Take().draw_tree(1, show=lambda heap: "%_#$<").render().decode()
    with pytest.raises(ZeroDivisionError):
        Take().draw_tree(2, show=lambda heap: 1 / heap)


def test_own_scoring_rules_have_trees_with_scores() -> None:
    tree = Ends().draw_tree((1, 5), dominated="omit")
    assert labels(tree) == ["(1, 5) : [4]", "(1,) : [1]", "() : [0]"]
