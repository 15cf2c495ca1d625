"""Matrices, neighbours and searches, here or on a Dask cluster."""

from __future__ import annotations

import math
import os
import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from operator import index
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._cluster import spread
from ._core import Game, Picture, Position, Value
from ._distances import Distance, GapLike, gap_text
from ._games import GameLike
from ._reports import Report, latex_of, with_picture

if TYPE_CHECKING:
    import numpy as np
    from distributed import Client
    from numpy.typing import NDArray

_MOST_SHARDS = 1 << 16


def _games(games: Iterable[GameLike]) -> list[Game]:
    if isinstance(games, str):
        raise TypeError("expected a list of games, found one string")
    return [Game(game) for game in games]


@dataclass(frozen=True)
class _Pairs:
    games: list[Game]
    metric: str
    seconds: float
    gap: str

    def measure(self, shard: int, shards: int) -> bytes:
        part = (shard + 1, shards)
        return _core.matrix_part(self.games, self.metric, self.seconds, self.gap, part)


def matrix(
    games: Iterable[GameLike],
    metric: str = "wd",
    *,
    time_limit: float = 10,
    gap: GapLike | None = None,
    bounds: Literal["nan", "lower", "upper"] = "nan",
    client: Client | None = None,
) -> NDArray[np.float64]:
    """All the distances, as a square array for `metric="precomputed"` or `squareform`.

    To cluster, use "wd-l1". A pair that is only bounded after `time_limit` seconds is NaN, or the
    bound that `bounds` names; a warning counts them. So is one whose search stopped at the `gap`,
    which is as in `distance`.
    """
    import numpy as np

    if bounds not in ("nan", "lower", "upper"):
        raise ValueError('`bounds` must be "nan", "lower" or "upper"')
    listed = _games(games)
    size = len(listed)
    parts = spread(client, _Pairs.measure, _Pairs(listed, metric, time_limit, gap_text(gap)), size)

    # The shards interleave the pairs above the diagonal, which go row by row.
    cells = np.empty(size * (size - 1) // 2)
    bounded = 0
    for shard, part in enumerate(parts):
        lower, upper = np.frombuffer(part, dtype="<f8").reshape(-1, 2).T
        bounded += int(np.count_nonzero(lower != upper))
        if bounds == "nan":
            cells[shard :: len(parts)] = np.where(lower == upper, upper, np.nan)
        else:
            cells[shard :: len(parts)] = lower if bounds == "lower" else upper

    square = np.empty((size, size))
    np.fill_diagonal(square, _core.matrix_diagonal(metric))
    start = 0
    for row in range(size):
        end = start + size - row - 1
        square[row, row + 1 :] = square[row + 1 :, row] = cells[start:end]
        start = end
    if bounded:
        message = f"{bounded} pair(s) are only bounded, and are given as {bounds!r}"
        warnings.warn(message, stacklevel=2)
    return square


@dataclass(frozen=True)
class MatrixSummary:
    """What a matrix's file holds."""

    games: int
    bounded: int
    """The number of pairs that are only bounded."""
    failures: int
    """The number of pairs that could not be measured."""
    left_out: int
    """The number of bad rows that the command read the list without."""
    notes: list[str]


def _remarked(summary: MatrixSummary) -> MatrixSummary:
    if summary.failures:
        message = f"the file is written, but {summary.failures} pair(s) could not be measured"
        warnings.warn(message, stacklevel=3)
    return summary


def write_matrix(
    path: str | os.PathLike[str],
    games: Iterable[GameLike],
    metric: str = "wd",
    *,
    names: Iterable[str] | None = None,
    shard: tuple[int, int] | None = None,
    plain_names: bool = False,
    time_limit: float = 10,
    gap: GapLike | None = None,
) -> MatrixSummary:
    """Write all the distances as .csv, .jsonl, .npy or .tex. A run that was stopped goes on.

    With `shard=(3, 8)` it writes part 3 of 8, for `merge_shards`. The rest is as in
    `upstar matrix`.
    """
    listed = None if names is None else list(names)
    until = (time_limit, gap_text(gap))
    return _remarked(_core.write_matrix(path, games, listed, metric, until, shard, plain_names))


def merge_shards(
    shards: Iterable[str | os.PathLike[str]],
    path: str | os.PathLike[str],
    *,
    plain_names: bool = False,
) -> MatrixSummary:
    """Put the files of all the shards of a matrix together, as .csv, .jsonl, .npy or .tex."""
    files = [shards] if isinstance(shards, (str, os.PathLike)) else list(shards)
    return _remarked(_core.merge_shards(files, path, plain_names))


@dataclass(frozen=True)
class Neighbour:
    """A game of a list, its place there, and its distance."""

    index: int
    game: Game
    distance: Distance


class Neighbours(list[Neighbour]):
    """The list of the games that are nearest the `target` under the `metric`, from the nearest."""

    def __init__(
        self, neighbours: Iterable[Neighbour] = (), *, target: GameLike = 0, metric: str = "wd"
    ) -> None:
        super().__init__(neighbours)
        self.target = Game(target)
        self.metric = metric

    def to_latex(self) -> str:
        """The table that `upstar nearest --format latex` prints."""
        games, distances = [near.game for near in self], [near.distance for near in self]
        return _core.nearest_table(self.target, games, distances, self.metric)


@dataclass(frozen=True)
class _Neighbourhood:
    target: Game
    games: list[Game]
    count: int | None
    within: Fraction | float | None
    metric: str
    seconds: float
    gap: str

    def find(self, shard: int, shards: int) -> dict[int, Distance]:
        """The distances of the nearest in one shard, by their places in the whole list."""
        games = self.games[shard::shards]
        found = _core.nearest(
            self.target, games, self.count, self.within, self.metric, self.seconds, self.gap
        )
        return {shard + place * shards: distance for place, distance in found}


def nearest(
    game: GameLike,
    among: Iterable[GameLike],
    k: int | None = None,
    *,
    within: Fraction | float | None = None,
    metric: str = "wd",
    time_limit: float = 10,
    gap: GapLike | None = None,
    client: Client | None = None,
) -> Neighbours:
    """The `k` nearest games (5, or all `within` a distance), with ties to the earlier one.

    If a distance is only bounded, every game that the bounds do not rule out is listed. The
    `gap` is as in `distance`.
    """
    games = _games(among)
    if k is not None and k < 1:
        raise ValueError("`k` must be 1 or more")
    radius = within if within is None or within == math.inf else Fraction(within)
    job = _Neighbourhood(Game(game), games, k, radius, metric, time_limit, gap_text(gap))
    distances: dict[int, Distance] = {}
    for part in spread(client, _Neighbourhood.find, job, len(games)):
        distances.update(part)
    places = _core.nearest_among(list(distances.items()), k, radius, metric)
    found = [Neighbour(place, games[place], distances[place]) for place in places]
    return Neighbours(found, target=job.target, metric=metric)


@dataclass(frozen=True)
class Find(Report):
    """A position that a search found. The nearest have a distance, the hottest a temperature."""

    position: Position
    value: Game
    distance: Distance | None
    is_proved_best: bool
    temperature: Fraction | None = field(default=None, kw_only=True, repr=False, compare=False)


class SearchResult(list[Find]):
    """The list of what a search found, from the best, with how far the search went.

    The sizes `in_full` were searched in full, and those `annealed` may hold better positions.
    `skipped` positions met a limit, and `bounded` ones were ranked by an upper bound.
    """

    # A pickle of an earlier release has no table.
    _tables: object = None

    def __init__(
        self,
        finds: Iterable[Find] = (),
        *,
        is_proved_best: bool = False,
        in_full: Iterable[str] = (),
        annealed: Iterable[str] = (),
        skipped: int = 0,
        bounded: int = 0,
        text: str = "",
        _tables: object = None,
    ) -> None:
        super().__init__(finds)
        self.is_proved_best = is_proved_best
        self.in_full = list(in_full)
        self.annealed = list(annealed)
        self.skipped = skipped
        self.bounded = bounded
        self.text = text
        self._tables = _tables

    def to_latex(self) -> str:
        """The table that `upstar search --format latex` prints."""
        return latex_of(self._tables)

    def draw(self) -> Picture:
        """The boards, side by side."""
        return _core.draw_sequence([find.position for find in self], None)

    def __str__(self) -> str:
        return self.text or repr(self)

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(str(self))

    def _repr_html_(self) -> str | None:
        return with_picture(self.text, self.draw) if self else None


@dataclass(frozen=True)
class _Plan:
    ruleset: Value
    size: tuple[int, int]
    nearest: Game | None
    equal: Game | None
    count: int
    metric: str
    seconds: float
    pieces: str | None
    exhaustive: int
    runs: int
    seed: int

    def search(self, shard: int, shards: int) -> _core._Part:
        return _core.search_part(self, (shard + 1, shards))


def search(
    ruleset: Value | str,
    size: int | tuple[int, int],
    *,
    nearest: GameLike | None = None,
    equal: GameLike | None = None,
    k: int = 5,
    metric: str = "wd",
    time_limit: float = 10,
    pieces: str | None = None,
    exhaustive: int = 4_000_000,
    runs: int = 64,
    seed: int = 0,
    client: Client | None = None,
) -> SearchResult:
    """The positions up to a size that are nearest a game, equal to one, or else hottest.

    The rest is as in `upstar search`.
    """
    if nearest is not None and equal is not None:
        raise ValueError("give `nearest` or `equal`, and not both")
    sides = size if isinstance(size, tuple) else (size, size)
    rows, columns = sides
    if min(exhaustive, runs, seed) < 0:
        raise OverflowError("`exhaustive`, `runs` and `seed` must be 0 or more")
    if min(k, rows, columns) < 1:
        raise ValueError("`k` and the size must be 1 or more")
    plan = _Plan(
        ruleset=_core.parse(ruleset) if isinstance(ruleset, str) else ruleset,
        size=(index(rows), index(columns)),
        nearest=None if nearest is None else Game(nearest),
        equal=None if equal is None else Game(equal),
        count=index(k),
        metric=metric,
        seconds=time_limit,
        pieces=pieces,
        exhaustive=index(exhaustive),
        runs=index(runs),
        seed=index(seed),
    )
    found = _core.conclude_search(plan, spread(client, _Plan.search, plan, _MOST_SHARDS))
    if not found and not found.is_proved_best:
        warnings.warn("nothing was found, but not every position was tried", stacklevel=2)
    return found


def draw_heat_map(
    games: Iterable[GameLike], names: Iterable[str] | None = None, metric: str = "wd"
) -> Picture:
    """A picture of all the distances between up to 400 games."""
    return _core.draw_heat_map(games, names, metric)


def draw_map(
    games: Iterable[GameLike], names: Iterable[str] | None = None, metric: str = "wd-l1"
) -> Picture:
    """Up to 2,000 games as points in the plane, as far apart as the metric says where possible."""
    return _core.draw_map(games, names, metric)
