"""Rulesets written in Python."""

import abc
import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from functools import cached_property
from typing import Any, Generic, TypeVar

from . import _core
from ._core import Game, Picture
from ._values import Dominated, Player

P = TypeVar("P", bound=Hashable)


class Ruleset(abc.ABC, Generic[P]):
    """Subclass this and write `options`. A position is anything hashable, and play may cycle.

    Values are remembered, so the rules of one instance must not change.
    """

    @abc.abstractmethod
    def options(self, position: P, player: Player) -> Iterable[P]:
        """The positions to which the player can move."""

    def split(self, position: P) -> Iterable[P]:
        """Positions whose sum equals this one."""
        return (position,)

    def normalize(self, position: P) -> P:
        """One position to stand for all that are symmetric to this one, and so have its value."""
        return position

    def exchange_colours(self, position: P) -> P | None:
        """The position with the players exchanged, which is its negative; or None."""
        return None

    def check_declarations(self, *positions: P) -> int:
        """Test `split`, `normalize` and `exchange_colours` on all that the positions lead to.

        A false one gives wrong values and no error. This values each position by its options alone,
        so they should be small. It gives the number tested, or raises `UpstarError` with one that
        fails.
        """
        table = _Table(self)
        return table.solver.check(table.describe(positions), lambda n: repr(table.positions[n]))

    def value(self, position: P) -> Game:
        """The value of a position.

        If it is not a stopper it has only its two sides, and no options or picture.
        """
        return self._table.solver.value(self._table.describe([position]))

    def winning_moves(self, position: P, player: Player) -> list[P]:
        """The options by which the player wins, going first."""
        player = Player(player)
        wins = ("P", "L", "PHat") if player is Player.LEFT else ("P", "R", "PCheck")
        options = _core.listed(self.options(position, player))
        return [option for option in options if self.value(option).outcome in wins]

    def draw_tree(
        self,
        position: P,
        depth: int | None = None,
        *,
        show: Callable[[P], object] = str,
        dominated: Dominated | None = None,
        share: bool = False,
        values: bool = True,
        nodes: int | None = None,
        seconds: float = 5.0,
    ) -> Picture:
        """The tree of play from a position, as `Position.draw_tree` draws it.

        `show` gives what stands for a position: text, which may have several lines, a `Picture`,
        or None for nothing.
        """
        table = self._table
        return table.solver.draw_tree(
            table.describe([position]),
            lambda number: show(table.positions[number]),
            (depth, dominated, share, values, nodes, seconds),
        )

    @cached_property
    def _table(self) -> "_Table[P]":
        return _Table(self)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_table"}


# What a number in a stream stands for: a position, a part of the last position, or a normal form
# that equals the last part or is its negative.
_POSITION, _PART, _EQUAL, _NEGATIVE = range(4)


class _Table(Generic[P]):
    """Numbers the positions for the solver."""

    def __init__(self, rules: Ruleset[P]) -> None:
        self.rules = rules
        self.positions: list[P] = []
        self.numbers: dict[P, int] = {}
        self.lock = threading.Lock()
        self.solver = _core.Solver(self.options)

    def number(self, position: P) -> int:
        with self.lock:
            number = self.numbers.setdefault(position, len(self.positions))
            if number == len(self.positions):
                self.positions.append(position)
            return number

    def options(self, number: int, is_left: bool) -> Iterator[tuple[int, int]]:
        player = Player.LEFT if is_left else Player.RIGHT
        return self.describe(self.rules.options(self.positions[number], player))

    def describe(self, positions: Iterable[P]) -> Iterator[tuple[int, int]]:
        """The number of each position, and then those of its parts, each with its normal form.

        The solver draws on this a little at a time, and checks its limits in between.
        """
        for position in positions:
            yield _POSITION, self.number(position)
            for part in self.rules.split(position):
                role, normal = self.normal_form(part)
                yield _PART, self.number(part)
                if role != _EQUAL or normal != part:
                    yield role, self.number(normal)

    def normal_form(self, part: P) -> tuple[int, P]:
        """The position that stands for a part. Of it and its negative, the first met is kept."""
        normal = self.rules.normalize(part)
        exchanged = self.rules.exchange_colours(part)
        if exchanged is None:
            return _EQUAL, normal
        negative = self.rules.normalize(exchanged)
        if self.number(normal) <= self.number(negative):
            return _EQUAL, normal
        return _NEGATIVE, negative
