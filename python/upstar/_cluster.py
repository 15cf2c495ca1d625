"""Sharing out a job on a Dask cluster."""

from __future__ import annotations

import importlib
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from ._errors import LimitError
from ._limits import limits, settings

if TYPE_CHECKING:
    from distributed import Client

T = TypeVar("T")
Job = TypeVar("Job")

_TASKS_A_THREAD = 8


def spread(
    client: Client | None, task: Callable[[Job, int, int], T], job: Job, most: int
) -> list[T]:
    """The results of `task(job, shard, shards)` for each shard from 0, of at most `most`.

    A cluster redoes those that a lost worker had.
    """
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
        for future in distributed.as_completed(
            futures, timeout=None if seconds == math.inf else seconds
        ):
            future.result()
        return list(cluster.gather(futures))
    except (TimeoutError, distributed.TimeoutError):
        raise LimitError("the time limit was reached") from None
    finally:
        cluster.cancel([future for future in futures if not future.done()])


def _within_limits(
    seconds: float, memory: int | None, task: Callable[..., T], *arguments: object
) -> T:
    """A worker has none of the caller's context, so the limits come with each task."""
    with limits(seconds=seconds, memory=memory, progress=False):
        return task(*arguments)


@dataclass(eq=False)
class _Job:
    """Keeps Dask from looking through a long list for tasks."""

    contents: object

    def open(self) -> object:
        return self.contents
