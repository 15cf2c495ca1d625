"""The distance between two games, and the limits of sequences."""

import json
from collections.abc import Callable, Iterable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, TypeAlias

from . import _core
from ._core import Handle
from ._errors import UpstarError
from ._games import Game, GameLike
from ._limits import current
from ._pictures import Picture
from ._values import run, to_number, to_python

Terms: TypeAlias = Callable[[int], GameLike] | Iterable[GameLike]


@dataclass(frozen=True)
class Distance:
    """Proved bounds on a distance. They are fractions, except that bd is infinite between equal games.

    `witness` has the fields of `upstar distance --explain --format json`, such as "edits".
    """

    lower: Fraction | float
    upper: Fraction | float
    witness: dict[str, Any] | None = field(default=None, repr=False, compare=False)
    _picture: Picture | None = field(default=None, repr=False, compare=False)

    @property
    def is_exact(self) -> bool:
        """Whether the bounds meet."""
        return self.lower == self.upper

    @property
    def value(self) -> Fraction | float:
        """The distance. It is an error to ask for it if it is only bounded."""
        if not self.is_exact:
            raise UpstarError(f"this distance is only bounded: {self}")
        return self.upper

    def draw(self) -> Picture:
        """The alignment, with the edges that are kept, removed and added."""
        if self._picture is None:
            raise UpstarError(
                "there is a picture for wd and wd-l1, with a witness of at most 1,200 vertices; pickles leave it out"
            )
        return self._picture

    def __str__(self) -> str:
        return str(self.upper) if self.is_exact else f"at least {self.lower}, at most {self.upper}"

    def __float__(self) -> float:
        return float(self.value)

    def __copy__(self) -> "Distance":
        return replace(self)

    def __deepcopy__(self, memo: dict[int, object]) -> "Distance":
        return replace(self, witness=deepcopy(self.witness, memo))

    def __reduce__(self) -> tuple[type["Distance"], tuple[object, ...]]:
        return Distance, (self.lower, self.upper, self.witness)

    def _repr_svg_(self) -> str | None:
        return self._picture._repr_svg_() if self._picture else None


def to_distance(handle: Handle) -> Distance:
    """From a number, or from the calculator's `Bounds`."""
    lower, upper = [part for _, part in handle.entries()][:2] or (handle, handle)
    return Distance(to_number(lower), to_number(upper))


def distance(g: GameLike, h: GameLike, metric: str = "wd", *, time_limit: float = 10, witness: bool = True) -> Distance:
    """How far apart two games are. After `time_limit` seconds the answer is a pair of bounds.

    To a loopy game it is the least over the unfoldings of its graph. Leaving out the witness and its picture saves time.
    """
    lower, upper, fields, picture = _core.Subjects([Game(g)._handle, Game(h)._handle]).distance(
        current(), metric, time_limit, witness
    )
    return Distance(
        to_number(lower),
        to_number(upper),
        json.loads(fields) if fields else None,
        Picture._of(picture) if picture else None,
    )


@dataclass(frozen=True)
class Evidence:
    """What finitely many terms suggest, which is never proof. The distances are under wd-l1."""

    verdict: str
    limit: Game | None
    terms: list[Game]
    distances: list[Distance]


def _evidence(handle: Handle) -> Evidence:
    verdict, limit, terms, distances = (part for _, part in handle.entries())
    found = None if limit.kind() == "nothing" else Game._of(limit)
    return Evidence(
        to_python(verdict),
        found,
        [Game._of(term) for term in terms.elements()],
        [to_distance(step) for step in distances.elements()],
    )


def listed(terms: Terms, count: int) -> list[Game]:
    """Terms 1 to `count` of a function, or all of a collection."""
    if isinstance(terms, str):
        raise TypeError('expected a function of n, or a list of terms; try `lambda n: f"1/2^{n}"`')
    return [Game(term) for term in (map(terms, range(1, count + 1)) if callable(terms) else terms)]


def limit(terms: Terms, count: int = 12) -> Evidence:
    """Whether a sequence seems to converge, and to which loopy game. The distances are from each term to the next."""
    return _evidence(run("Limit", listed(terms, count)))


def approximate(game: GameLike, count: int = 16) -> Evidence:
    """Look for short games that approach a loopy one. The distances are from each term to it."""
    return _evidence(run("Approximate", Game(game), count))


def sidle(game: GameLike, count: int = 8, start: GameLike = "on") -> list[Game]:
    """The first terms of sidling a loopy game from `start`."""
    return [Game._of(term) for term in run("Sidle", Game(game), count, Game(start)).elements()]


def draw_terms(terms: Terms, count: int = 4, depth: int | None = None) -> Picture:
    """The graphs of some terms, side by side."""
    return Picture._of(run("DrawTerms", listed(terms, count), depth))


def draw_distances(terms: Terms, count: int = 12, to: GameLike | None = None) -> Picture:
    """A log plot of wd-l1 from each term to the next, or to a game."""
    return Picture._of(run("DrawDistances", listed(terms, count), None if to is None else Game(to)))
