"""Impartial heap games, in normal and in misère play."""

from dataclasses import dataclass

from . import _core
from ._core import Rules
from ._reports import TabularReport


@dataclass(frozen=True, repr=False)
class NimSequence(TabularReport):
    """The Grundy values from heap 0, and their least period if it is proved."""

    values: list[int]
    checked_to: int
    """The largest heap that the search for a period reached."""
    period: int | None
    preperiod: int | None
    stopped: str | None
    """What ended the search early, if anything did."""
    arithmetic_period: int | None = None
    """The least period over which the values rise by `saltus`. They then have no plain `period`."""
    arithmetic_preperiod: int | None = None
    saltus: int | None = None


def nim_sequence(
    ruleset: Rules | str, count: int = 40, *, largest: int | None = None, time_limit: float = 10
) -> NimSequence:
    """The first `count` values of a heap game, and a period from the heaps up to `largest`.

    That is 2^20 unless it is given, or 2^10 for an endless code.
    """
    return _core.nim_sequence(ruleset, count, largest, time_limit)


@dataclass(frozen=True, repr=False)
class MisereQuotient(TabularReport):
    """The misère quotient of the heaps up to `largest_heap`. Its elements are words."""

    is_complete: bool
    """Whether it is proved that no larger heap changes it."""
    largest_heap: int
    period: int | None
    preperiod: int | None
    order: int
    generators: list[tuple[str, int]]
    """Each generator, with the heap that it stands for."""
    relations: list[tuple[str, str]]
    presentation: str
    p_portion: list[str]
    """The elements whose positions the second player wins."""
    heaps: list[str]
    """The element of each heap from 1."""
    growth: list[tuple[int, int, int]]
    """Each heap at which it grew, with its order and the size of its P-portion there."""


def misere_quotient(
    ruleset: Rules | str, *, largest: int | None = None, time_limit: float = 10
) -> MisereQuotient:
    """The quotient of a heap game: complete, or as far as `largest` and the time allow."""
    return _core.misere_quotient(ruleset, largest, time_limit)
