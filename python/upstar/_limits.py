"""What a call may spend, and how it shows its progress."""

import math
import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from . import _core

_PATIENCE = 2.0
_INTERVAL = 0.25
_USUAL_MEMORY = 8 << 30


class Progress(threading.local):
    """A line on standard error, once a call has run for a while in a terminal or a notebook."""

    def __init__(self, unit: str = "positions searched", total: int | None = None) -> None:
        self.suffix = f" of {total:,} {unit}" if total else f" {unit}"
        self.due: float | None = None
        self.width = 0

    def __call__(self, done: int | None) -> None:
        now = time.monotonic()
        if done is None:
            if self.width:
                print("\r" + " " * self.width, end="\r", file=sys.stderr, flush=True)
            self.due, self.width = None, 0
        elif self.due is None:
            self.due = now + _PATIENCE
        elif now >= self.due and done and _settings.get()[2] and _is_watched():
            line = f"{done:,}{self.suffix}"
            print("\r" + line, end="", file=sys.stderr, flush=True)
            self.due, self.width = now + _INTERVAL, len(line)


def _is_watched() -> bool:
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())


_settings: ContextVar[tuple[float, int | None, bool]] = ContextVar(
    "settings", default=(math.inf, _USUAL_MEMORY, True)
)
_usual = _core.Limits(math.inf, _USUAL_MEMORY, Progress())
_current: ContextVar[_core.Limits] = ContextVar("limits", default=_usual)
current = _current.get
settings = _settings.get

if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_core.after_fork)


def counting(unit: str, total: int | None = None) -> _core.Limits:
    """The limits in force, for work that counts something of its own."""
    seconds, memory, _ = _settings.get()
    return _core.Limits(seconds, memory, Progress(unit, total))


@contextmanager
def limits(
    *, seconds: float = math.inf, memory: int | None = _USUAL_MEMORY, progress: bool = True
) -> Iterator[None]:
    """Within the block, a call raises `LimitError` after `seconds`, or past `memory` bytes."""
    outer = _current.set(_core.Limits(seconds, memory, Progress()))
    outer_settings = _settings.set((seconds, memory, progress))
    try:
        yield
    finally:
        _settings.reset(outer_settings)
        _current.reset(outer)
