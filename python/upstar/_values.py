"""What every wrapped value has, and the way between Python's values and the calculator's."""

import enum
import json
import math
import numbers
import re
import zlib
from collections.abc import Callable, Iterable
from fractions import Fraction
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any, TypeVar

from . import _core
from ._core import Handle
from ._errors import LimitError, UpstarError
from ._limits import current

if TYPE_CHECKING:
    from typing_extensions import Self

PICKLE_VERSION = 1

_BINARY = {
    "add": "a + b",
    "subtract": "a - b",
    "multiply": "a * b",
    "divide": "a / b",
    "braces": "{a|b}",
    "point": "(a, b)",
    "map": "{a[k] => b[k] for k in 1..a.Size}",
}
_RELATIONS = {"equal": "==", "less": "<", "at_most": "<=", "confused": "<>"}
_DEFINITIONS = [f"def _{name}(a, b) := {body};" for name, body in _BINARY.items()]
_DEFINITIONS += [f"def _{name}(a, b) := a {sign} b;" for name, sign in _RELATIONS.items()]
_session = _core.Session("".join([*_DEFINITIONS, "def _negate(a) := -a;"]), [], True, False)

V = TypeVar("V", bound="Value")
WRAPPERS: dict[str, type["Value"]] = {}


class Player(enum.Enum):
    """Left, who prefers greater games, or Right."""

    LEFT = "Left"
    RIGHT = "Right"

    @property
    def opponent(self) -> "Player":
        """The other player."""
        return Player.RIGHT if self is Player.LEFT else Player.LEFT


class Value:
    """Anything that the calculator gives and Python has no type for."""

    __slots__ = ("_handle",)
    _handle: Handle

    def __init_subclass__(cls, kind: str | None = None) -> None:
        if kind:
            WRAPPERS[kind] = cls

    @classmethod
    def _of(cls, handle: Handle) -> "Self":
        value = object.__new__(cls)
        value._handle = handle
        return value

    def __str__(self) -> str:
        return self._handle.text(current(), "summary") or ""

    def __repr__(self) -> str:
        return str(self)

    def __eq__(self, other: object) -> bool:
        return self._handle.is_same(current(), other._handle) if isinstance(other, Value) else NotImplemented

    def __hash__(self) -> int:
        return self._handle.digest(current())

    def _stored(self) -> str:
        """Text that reads back, which is checked since a script's object or a picture has none."""
        text = self._handle.text(current(), "text")
        try:
            if text is not None and _core.Session.parse(current(), text).is_same(current(), self._handle):
                return text
        except UpstarError:
            pass
        raise TypeError(f"cannot pickle {str(self)[:60]}")

    def __reduce__(self) -> tuple[Callable[..., "Value"], tuple[int, str, bytes]]:
        kind = next((kind for kind, wrapper in WRAPPERS.items() if isinstance(self, wrapper)), "other")
        return restore, (PICKLE_VERSION, kind, zlib.compress(self._stored().encode()))


def restore(version: int, kind: str, data: bytes) -> Value:
    """Open a pickle. Stored pickles name this function, so it stays here."""
    if version != PICKLE_VERSION:
        raise UpstarError("a later version of Upstar wrote this pickle, or it is damaged")
    try:
        text = zlib.decompress(data).decode()
        is_graph = kind == "game" and text.startswith("[")
        handle = Handle.of_graph(current(), json.loads(text)) if is_graph else _core.Session.parse(current(), text)
        if kind == "game" and handle.kind() == "number":
            handle = apply("GameValue", handle)
    except LimitError:
        raise
    except (zlib.error, TypeError, ValueError, OverflowError, RecursionError) as cause:
        raise UpstarError("this pickle is damaged") from cause
    if handle.kind() not in (kind, "number" if kind == "game" else kind):
        raise UpstarError("this pickle is damaged")
    return WRAPPERS.get(kind, Value)._of(handle)


def to_handle(value: object) -> Handle:
    """The calculator's form of a Python value. A string stays a string."""
    if isinstance(value, Value):
        return value._handle
    if isinstance(value, Handle):
        return value
    if value is None:
        return Handle.nothing()
    if isinstance(value, bool):
        return Handle.of_bool(value)
    if isinstance(value, numbers.Integral):
        return Handle.of_integer(f"{int(value):x}")
    if isinstance(value, numbers.Rational):
        return apply("_divide", value.numerator, value.denominator)
    if isinstance(value, float) and not math.isnan(value):
        return apply("_divide", int(math.copysign(1, value)), 0) if math.isinf(value) else to_handle(Fraction(value))
    if isinstance(value, str):
        return Handle.of_text(value)
    if isinstance(value, Player):
        return Handle.of_player(value is Player.LEFT)
    if isinstance(value, tuple) and len(value) == 2 and all(isinstance(part, numbers.Integral) for part in value):
        return apply("_point", *value)
    if isinstance(value, dict):
        return apply("_map", list(value), list(value.values()))
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        elements = Handle.of_list([to_handle(element) for element in value])
        return apply("ToSet", elements) if isinstance(value, (set, frozenset)) else elements
    raise TypeError(f"Upstar has no form of {value!r}")


def to_number(handle: Handle) -> Fraction | float:
    """A fraction, or infinity."""
    numerator, denominator = (int(part, 16) for part in handle.ratio() or ())
    return Fraction(numerator, denominator) if denominator else math.copysign(math.inf, numerator)


def snake_case(name: str) -> str:
    return re.sub("(?<=.)([A-Z])", r"_\1", name).lower()


def to_python(handle: Handle) -> Any:
    """The most natural Python value: sets become lists, and results with named parts become namespaces."""
    kind = handle.kind()
    if kind == "number":
        number = to_number(handle)
        return int(number) if isinstance(number, Fraction) and number.denominator == 1 else number
    if kind in ("nothing", "boolean"):
        return None if kind == "nothing" else handle.truth()
    if kind in ("text", "outcome", "player"):
        text = handle.text(current(), "summary")
        return Player(text) if kind == "player" else text
    if kind in ("list", "set"):
        return [to_python(element) for element in handle.elements()]
    if kind == "record":
        return SimpleNamespace(**{snake_case(to_python(name)): to_python(part) for name, part in handle.entries()})
    if kind == "map":
        entries = handle.entries()
        mapping = {_as_key(to_python(key)): to_python(value) for key, value in entries}
        if len(mapping) < len(entries):
            raise UpstarError("two keys of this map, such as 1 and true, are one key in Python")
        return mapping
    return WRAPPERS.get(kind, Value)._of(handle)


def _as_key(value: object) -> object:
    return tuple(map(_as_key, value)) if isinstance(value, list) else value


def apply(name: str, *arguments: object) -> Handle:
    """Call a built-in that only computes, and has no time limit of its own."""
    return _session.call(current(), name, [to_handle(argument) for argument in arguments], True)


def run(name: str, *arguments: object) -> Handle:
    """Call any built-in."""
    return _session.call(current(), name, [to_handle(argument) for argument in arguments], False)


def call(name: str, *arguments: object) -> Any:
    """Call any built-in of the reference, by its name there or in snake_case: `call("check_periodicity", Kayles, 400)`."""
    return to_python(run("".join(word[:1].upper() + word[1:] for word in name.split("_")), *arguments))
