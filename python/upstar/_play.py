"""How a game simplifies, and where to play in a sum."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction

from . import _core
from ._core import Game
from ._games import GameLike
from ._reports import Report, TabularReport


@dataclass(frozen=True)
class Simplification:
    """One step, by the rule "dominated", "reversible" or "simplest number"."""

    rule: str
    reason: str
    result: tuple[list[Game], list[Game]]
    """Left's options and Right's after it."""


@dataclass(frozen=True, repr=False)
class Working(Report):
    """The steps from one form, as it was written, to its value."""

    form: str
    options: tuple[list[Game], list[Game]]
    steps: list[Simplification]
    value: Game


@dataclass(frozen=True)
class WinningMove:
    """An option as it is written, and its value."""

    option: str
    value: Game


@dataclass(frozen=True, repr=False)
class Explanation(TabularReport):
    """How a game simplifies, and who wins it. The inner forms come first, and the whole last."""

    forms: list[Working]
    outcome: str
    left_wins: list[WinningMove]
    right_wins: list[WinningMove]


def explain(game: GameLike) -> Explanation:
    """The steps to the canonical form. The braces and sums of a string are taken as typed."""
    return _core.explain(game)


@dataclass(frozen=True)
class Component:
    """A term of a sum."""

    value: Game
    mean: Fraction
    temperature: Fraction


@dataclass(frozen=True)
class BestMove:
    """A move that no other beats. The component becomes `option`, and the sum `result`."""

    component: int
    option: Game
    result: Game
    wins: bool
    stop: Fraction


@dataclass(frozen=True, repr=False)
class PlayerAdvice(Report):
    """Where two rules of thumb play, and the best moves. Components are numbered from 1."""

    hottest: int | None
    thermostrat: int | None
    ambient_temperature: Fraction
    best: list[BestMove]


@dataclass(frozen=True, repr=False)
class Advice(TabularReport):
    """The advice for each player, going first."""

    components: list[Component]
    left: PlayerAdvice
    right: PlayerAdvice


def advise(components: Iterable[GameLike]) -> Advice:
    """Where to play in a sum of short games, by rules of thumb and by best play."""
    return _core.advise(components)
