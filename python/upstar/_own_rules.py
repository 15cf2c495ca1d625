"""Rulesets written in Python."""

import abc
import threading
from collections.abc import Hashable, Iterable, Iterator
from functools import cached_property
from typing import Any, Generic, TypeVar

from . import _core
from ._core import Game
from ._values import Player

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

    @cached_property
    def _table(self) -> "_Table[P]":
        return _Table(self)

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_table"}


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

    def options(self, number: int, is_left: bool) -> Iterator[tuple[bool, int]]:
        player = Player.LEFT if is_left else Player.RIGHT
        return self.describe(self.rules.options(self.positions[number], player))

    def describe(self, positions: Iterable[P]) -> Iterator[tuple[bool, int]]:
        """The number of each position and then those of its parts, with whether it is a part.

        The solver draws on this a little at a time, and checks its limits in between.
        """
        for position in positions:
            yield False, self.number(position)
            for part in self.rules.split(position):
                yield True, self.number(self.rules.normalize(part))
