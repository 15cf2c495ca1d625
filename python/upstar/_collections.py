"""Matrices, neighbours and searches, here or on a Dask cluster."""

from __future__ import annotations

import importlib
import math
import warnings
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from . import _core
from ._distances import Distance, to_distance
from ._errors import LimitError
from ._games import Game, GameLike, Position, operand
from ._limits import counting, limits, settings
from ._pictures import Picture
from ._values import Value, apply, run, to_number

if TYPE_CHECKING:
    import numpy as np
    from distributed import Client
    from numpy.typing import NDArray

T = TypeVar("T")

_TASKS_A_THREAD = 8


def _spread(client: Client | None, task: Callable[[Any, int, int], T], job: object, most: int) -> list[T]:
    """The results of `task(job, shard, shards)` for every shard. A cluster redoes those that a lost worker had."""
    if client is None:
        return [task(job, 0, 1)]
    distributed: Any = importlib.import_module("distributed")
    cluster: Any = client
    shards = max(1, min(most, _TASKS_A_THREAD * max(1, sum(cluster.nthreads().values()))))
    # The job is the result of a task, and not scattered, so that it too can be made again.
    shared = cluster.submit(_Job.open, _Job(job), pure=False)
    seconds, memory, _ = settings()
    futures = [
        cluster.submit(_within_limits, seconds, memory, task, shared, shard, shards, pure=False)
        for shard in range(shards)
    ]
    try:
        for future in distributed.as_completed(futures, timeout=None if seconds == math.inf else seconds):
            future.result()
        return list(cluster.gather(futures))
    except (TimeoutError, distributed.TimeoutError):
        raise LimitError("the time limit was reached") from None
    finally:
        cluster.cancel([future for future in futures if not future.done()])


def _within_limits(seconds: float, memory: int | None, task: Callable[..., T], *arguments: object) -> T:
    """A worker has none of the caller's context, so the limits come with each task."""
    with limits(seconds=seconds, memory=memory, progress=False):
        return task(*arguments)


@dataclass(eq=False)
class _Job:
    """Keeps Dask from looking through a long list for tasks."""

    contents: object

    def open(self) -> object:
        return self.contents


def _games(games: Iterable[GameLike]) -> list[Game]:
    if isinstance(games, str):
        raise TypeError("expected a list of games, found one string")
    return [Game(game) for game in games]


def _subjects(games: Sequence[Game]) -> _core.Subjects:
    return _core.Subjects([game._handle for game in games])


def born_by(day: int) -> list[Game]:
    """The games born by day 0, 1, 2 or 3."""
    return [Game._of(game) for game in apply("BornBy", day).elements()]


def _rows(job: tuple[list[Game], str, float], shard: int, shards: int) -> bytes:
    games, metric, seconds = job
    rows = range(shard, len(games), shards)
    return _subjects(games).rows(counting("pairs", sum(len(games) - row for row in rows)), metric, seconds, list(rows))


def matrix(
    games: Iterable[GameLike],
    metric: str = "wd",
    *,
    time_limit: float = 10,
    bounds: Literal["nan", "lower", "upper"] = "nan",
    client: Client | None = None,
) -> NDArray[np.float64]:
    """All the distances, as a square array for `metric="precomputed"` or `squareform`. To cluster, use "wd-l1".

    A pair that is only bounded after `time_limit` seconds is NaN, or the bound that `bounds` names; a warning counts them.
    """
    import numpy as np

    if bounds not in ("nan", "lower", "upper"):
        raise ValueError('`bounds` must be "nan", "lower" or "upper"')
    listed = _games(games)
    size, bounded = len(listed), 0
    square = np.empty((size, size))
    pieces = _spread(client, _rows, (listed, metric, time_limit), size)
    for shard, piece in enumerate(pieces):
        lower, upper = np.frombuffer(piece, dtype="<f8").reshape(-1, 2).T
        bounded += int(np.count_nonzero(lower != upper))
        cells = lower if bounds == "lower" else upper if bounds == "upper" else np.where(lower == upper, upper, np.nan)
        for row in range(shard, size, len(pieces)):
            square[row, row:] = square[row:, row] = cells[: size - row]
            cells = cells[size - row :]
    if bounded:
        warnings.warn(f"{bounded} pair(s) are only bounded, and are given as {bounds!r}", stacklevel=2)
    return square


@dataclass(frozen=True)
class Neighbour:
    """A game of a list, its place there, and its distance."""

    index: int
    game: Game
    distance: Distance


def _nearest(
    job: tuple[Game, list[Game], tuple[str, float], int, str | None], shard: int, shards: int
) -> list[tuple[int, Distance]]:
    target, games, gauging, count, within = job
    found = _subjects(games[shard::shards]).nearest(counting("games"), target._handle, gauging, count, within)
    return [(shard + place * shards, Distance(to_number(lower), to_number(upper))) for place, lower, upper in found]


def nearest(
    game: GameLike,
    among: Iterable[GameLike],
    k: int | None = None,
    *,
    within: Fraction | float | None = None,
    metric: str = "wd",
    time_limit: float = 10,
    client: Client | None = None,
) -> list[Neighbour]:
    """The `k` nearest games (5, or all `within` a distance), with ties to the earlier one.

    If a distance is only bounded, every game that the bounds do not rule out is listed.
    """
    games = _games(among)
    if k is not None and k < 1:
        raise ValueError("`k` must be 1 or more")
    count = k or (5 if within is None else len(games) + 1)
    radius = None if within is None or within == math.inf else str(Fraction(within))
    job = (Game(game), games, (metric, time_limit), count, radius)
    found = sorted(
        (pair for piece in _spread(client, _nearest, job, len(games)) for pair in piece),
        key=lambda pair: (pair[1].upper, pair[0]),
    )
    if len(found) > count:
        place, worst = found[count - 1]
        found = [pair for pair in found if (pair[1].lower, pair[0]) <= (worst.upper, place)]
    return [Neighbour(place, games[place], distance) for place, distance in found]


@dataclass(frozen=True)
class Find:
    """A position that a search found, with its distance if the search was for the nearest."""

    position: Position
    value: Game
    distance: Distance | None
    is_proved_best: bool


def _plan(job: tuple[Any, ...]) -> _core.Plan:
    ruleset, size, targets, *rest = job
    return _core.Plan(
        ruleset._handle, size, [target if target is None else target._handle for target in targets], *rest
    )


def _shard(job: tuple[Any, ...], shard: int, shards: int) -> tuple[list[_core.Key], int]:
    return _plan(job).shard(counting("units"), shard, shards)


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
) -> list[Find]:
    """The positions up to a size that are nearest a game, equal to one, or else hottest. The rest is as in `upstar search`."""
    if nearest is not None and equal is not None:
        raise ValueError("give `nearest` or `equal`, and not both")
    sides = size if isinstance(size, tuple) else (size, size)
    if min(k, *sides) < 1:
        raise ValueError("`k` and the size must be 1 or more")
    rules = Value._of(operand(ruleset)) if isinstance(ruleset, str) else ruleset
    targets = [None if target is None else Game(target) for target in (nearest, equal)]
    job = (
        rules,
        sides,
        targets,
        (metric, time_limit),
        k,
        pieces,
        (exhaustive, runs, seed),
    )
    shards = _spread(client, _shard, job, 1 << 16)
    best, is_whole = _plan(job).merge(counting("units"), [key for keys, _ in shards for key in keys])
    is_proved = is_whole and not any(doubtful for _, doubtful in shards)
    if not is_proved and not best.elements():
        warnings.warn("nothing was found, but not every position was tried", stacklevel=2)
    rows = (find.elements() for find in best.elements())
    return [
        Find(Position._of(position), Game._of(value), None if nearest is None else to_distance(score), is_proved)
        for position, value, score in rows
    ]


def draw_heat_map(games: Iterable[GameLike], names: Iterable[str] | None = None, metric: str = "wd") -> Picture:
    """A picture of all the distances between up to 400 games."""
    return Picture._of(run("DrawHeatMap", _games(games), names, metric))


def draw_map(games: Iterable[GameLike], names: Iterable[str] | None = None, metric: str = "wd-l1") -> Picture:
    """Up to 2,000 games as points in the plane, as far apart as the metric says where that can be."""
    return Picture._of(run("DrawMap", _games(games), names, metric))
