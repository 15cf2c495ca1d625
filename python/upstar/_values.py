"""The players, and the pickles of values. Stored pickles name this module, so both stay here."""

import enum
import json
import zlib
from collections.abc import Callable
from typing import Literal, TypeAlias, cast

from . import _core
from ._core import Certificate, Game, Surreal, SurrealSum, TransfiniteNimber, Value
from ._errors import LimitError, UpstarError

PICKLE_VERSION = 1

# What a game tree does with dominated moves.
Dominated: TypeAlias = Literal["show", "dim", "omit"]


class Player(enum.Enum):
    """Left, who prefers greater games, or Right."""

    LEFT = "Left"
    RIGHT = "Right"

    @property
    def opponent(self) -> "Player":
        """The other player."""
        return Player.RIGHT if self is Player.LEFT else Player.LEFT


def _stored_game(game: Game) -> str:
    """The moves of a loopy game's graph, or else a listing."""
    moves = _core.loopy_moves(game)
    return json.dumps(moves, separators=(",", ":")) if moves else game.to_text("listing")


def _stored_value(value: Value) -> str:
    """Text that reads back, which is checked since a script's object or a picture has none."""
    text = _core.text(value)
    try:
        if text is not None and _core.parse(text) == value:
            return text
    except UpstarError:
        pass
    raise TypeError(f"cannot pickle {str(value)[:60]}")


def reduce(value: Value) -> tuple[Callable[..., Value], tuple[int, str, bytes]]:
    """What a pickle holds of a value."""
    if isinstance(value, Game):
        kind = "game"
        text = _stored_game(value)
    elif isinstance(value, Certificate):
        kind = "certificate"
        text = value.to_json()
    elif isinstance(value, Surreal):
        kind = "surreal"
        text = value.to_text()
    elif isinstance(value, SurrealSum):
        kind = "sum"
        text = value.to_text()
    elif isinstance(value, TransfiniteNimber):
        kind = "nimber"
        text = value.nim_value.to_text()
    else:
        kind = _core.kind(value)
        text = _stored_value(value)
    return restore, (PICKLE_VERSION, kind, zlib.compress(text.encode()))


def restore(version: int, kind: str, data: bytes) -> Value:
    """Open a pickle."""
    if version != PICKLE_VERSION:
        raise UpstarError("a later version of Upstar wrote this pickle, or it is damaged")
    try:
        text = zlib.decompress(data).decode()
        if kind == "game" and text.startswith("["):
            return _core.from_graph(json.loads(text))
        if kind == "certificate":
            return Certificate.from_json(text)
        if kind == "surreal":
            return Surreal(text)
        if kind == "sum":
            return SurrealSum(text)
        if kind == "nimber":
            return TransfiniteNimber(text)
        value = _core.parse(text)
        if kind == "game" and _core.kind(value) == "number":
            return Game(cast(Game, value))
    except LimitError:
        raise
    except (zlib.error, TypeError, ValueError, OverflowError, RecursionError) as cause:
        raise UpstarError("this pickle is damaged") from cause
    if _core.kind(value) != kind:
        raise UpstarError("this pickle is damaged")
    return value
