"""Short games that approach loopy ones, and pictures of sequences."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias

from . import _core
from ._core import Certificate, Game, Picture
from ._distances import Distance, Evidence
from ._games import GameLike
from ._reports import TabularReport, with_picture

Terms: TypeAlias = Callable[[int], GameLike] | Iterable[GameLike]


def _listed(terms: Terms, count: int) -> list[Game]:
    """Terms 1 to `count` of a function, or all of a collection."""
    if isinstance(terms, str):
        raise TypeError('expected a function of n, or a list of terms; try `lambda n: f"1/2^{n}"`')
    if callable(terms):
        terms = map(terms, range(1, count + 1))
    return [Game(term) for term in terms]


@dataclass(frozen=True, eq=False, repr=False)
class Approximation(Evidence):
    """Whether short games approach a graph: "approached", "unknown" or "obstructed"."""

    graph: Game
    obstruction: str | None
    """Why no canonical game can look like the graph for long, if that is so."""
    best_agreement: int | None
    """If too few terms were found, the most moves for which a game looked like the graph."""
    simplest: "Approximation | None"
    """The answer for the game's simplest form, if that is another graph."""
    proved: bool = False
    """Whether the verdict is proved. If it is not, "approached" is only evidence."""
    method: str | None = None
    """How it is proved: "the outright test", "the order test" or "heating"."""
    certificate: Certificate | None = None
    is_reduced: bool = True
    """False if vertices have the same tree. The verdict is then about them merged."""

    def draw(self) -> Picture:
        """A log plot of the distances, or the graph if there are no terms."""
        return draw_distances(self.terms, to=self.graph) if self.terms else self.graph.draw()

    def _repr_html_(self) -> str | None:
        return with_picture(self.text, self.draw)


def approximate(
    game: GameLike, count: int = 16, *, tries: int = 50_000, time_limit: float = 0.5
) -> Approximation:
    """Whether short games approach a loopy one. The distances are from each term to it.

    `tries` says how far to search for a proof.
    """
    return _core.approximate(game, count, tries, time_limit)


def sidle(game: GameLike, count: int = 8, start: GameLike = "on") -> list[Game]:
    """The first terms of sidling a loopy game from `start`. `sidling` measures them too."""
    return _core.sidle(game, count, start)


@dataclass(frozen=True, repr=False)
class Sidling(TabularReport):
    """The terms of sidling a loopy game, up to the first that is one of its sides."""

    start: Game
    terms: list[Game]
    distances: list[Distance | None]
    """From each term to the game, where that can be measured."""
    reached: list[str]
    """The sides that the last term shares with the game: "onside", "offside", both or none."""
    is_stuck: bool
    """Whether the terms stopped changing without reaching a side."""

    def draw(self, depth: int | None = None) -> Picture:
        """The graphs of the terms, side by side."""
        return draw_terms(self.terms, depth=depth)

    def _repr_html_(self) -> str | None:
        return with_picture(self.text, self.draw)


def sidling(
    game: GameLike,
    count: int = 8,
    start: GameLike = "on",
    *,
    metric: str = "wd",
    time_limit: float = 0.5,
) -> Sidling:
    """Sidle a loopy game from `start`, and measure each term against it, under wd or wd-l1."""
    return _core.sidling(game, count, start, metric, time_limit)


def draw_terms(terms: Terms, count: int = 4, depth: int | None = None) -> Picture:
    """The graphs of some terms, side by side."""
    return _core.draw_sequence(_listed(terms, count), depth)


def draw_distances(terms: Terms, count: int = 12, to: GameLike | None = None) -> Picture:
    """A log plot of wd-l1 from each term to the next, or to a game."""
    return _core.draw_steps(_listed(terms, count), to)
