"""The distance between two games."""

import math
from copy import deepcopy
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from typing import Any, Literal

from . import _core
from ._core import Certificate, Picture, Surreal, SurrealSum
from ._errors import UpstarError
from ._games import GameLike
from ._reports import TabularReport, latex_of

GapLike = Fraction | float | str
"""The gap 1 - lower/upper at which a search may stop, such as 0.05, "5%" or Fraction(1, 20)."""


def gap_text(gap: GapLike | None) -> str:
    """The gap as the command would be given it. A float stands for the decimal that it shows."""
    if isinstance(gap, float) and math.isfinite(gap):
        return str(Fraction(str(gap)))
    return "0" if gap is None else str(gap)


@dataclass(frozen=True)
class Distance:
    """Proved bounds on a distance. They are fractions, or `math.inf`.

    bd is infinite between equal games, and so is wd from a number such as ω to a short game.

    `witness` has the fields of `upstar distance --explain --format json`, such as "edits", and
    `text` is what the command prints. `certificate`, if it was asked for, proves the upper bound.
    `answer` says whether the distance is `at_most` a threshold, if that was asked.
    """

    lower: Fraction | float
    upper: Fraction | float
    witness: dict[str, Any] | None = field(default=None, repr=False, compare=False)
    _picture: Picture | None = field(default=None, repr=False, compare=False)
    text: str = field(default="", kw_only=True, repr=False, compare=False)
    certificate: Certificate | None = field(default=None, kw_only=True, repr=False, compare=False)
    answer: Literal["yes", "no", "undecided"] | None = field(
        default=None, kw_only=True, repr=False, compare=False
    )
    _tables: object = field(default=None, kw_only=True, repr=False, compare=False)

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
        """The alignment, folded to fit a page. `draw_alignment` can draw more of one."""
        if self._picture is None:
            raise UpstarError(
                "there is a picture for wd and wd-l1, with a witness; pickles leave it out"
            )
        return self._picture

    def to_latex(self) -> str:
        """What `--format latex` prints for it: a table, and those of the witness if it has one."""
        return latex_of(self._tables)

    def __str__(self) -> str:
        return str(self.upper) if self.is_exact else f"at least {self.lower}, at most {self.upper}"

    def __float__(self) -> float:
        return float(self.value)

    def __copy__(self) -> "Distance":
        return replace(self)

    def __deepcopy__(self, memo: dict[int, object]) -> "Distance":
        return replace(self, witness=deepcopy(self.witness, memo))

    def __reduce__(self) -> tuple["partial[Distance]", tuple[object, ...]]:
        rebuild = partial(
            Distance,
            text=self.text,
            certificate=self.certificate,
            answer=self.answer,
            _tables=self._tables,
        )
        return rebuild, (self.lower, self.upper, self.witness)

    def _repr_svg_(self) -> str | None:
        return self._picture._repr_svg_() if self._picture else None


def distance(
    g: GameLike | Surreal | SurrealSum,
    h: GameLike | Surreal | SurrealSum,
    metric: str = "wd",
    *,
    time_limit: float = 10,
    witness: bool = True,
    certificate: bool = False,
    gap: GapLike | None = None,
    at_most: Fraction | float | str | None = None,
) -> Distance:
    """How far apart two games are. After `time_limit` seconds the answer is a pair of bounds.

    To a loopy game it is the least over the unfoldings of its graph. Leaving out the witness and
    its picture saves time. Under wd and wd-l1, `certificate=True` adds a certificate of the upper
    bound, which its `save` writes to a file.

    With a `gap` such as 0.05 or "5%", the search stops once 1 - lower/upper is at most that. With
    `at_most`, it stops once the bounds decide whether the distance is at most that number, and the
    result's `answer` is "yes", "no" or "undecided".
    """
    if isinstance(at_most, float) and not math.isfinite(at_most):
        raise UpstarError("`at_most` must be finite, and 0 or more")
    threshold = None if at_most is None else Fraction(at_most)
    extras = (witness, certificate)
    return _core.distance(g, h, metric, time_limit, extras, gap_text(gap), threshold)


def draw_alignment(
    g: GameLike,
    h: GameLike,
    metric: str = "wd",
    *,
    edits: int | None = None,
    whole: bool = False,
    time_limit: float = 10,
) -> Picture:
    """Two games aligned under wd or wd-l1, with the edges that are kept, removed and added.

    It draws so many of the costliest `edits`, or as many as can be read on a page, and folds the
    rest. With `whole=True` it folds nothing.
    """
    return _core.draw_alignment(g, h, metric, time_limit, edits, whole)


# Stored pickles look for this class in this module.
@dataclass(frozen=True, eq=False, repr=False)
class Evidence(TabularReport):
    """Some terms and a verdict, which is only evidence unless a subclass says `proved`."""

    verdict: str
    limit: _core.Game | None
    terms: list[_core.Game]
    distances: list[Distance]

    def _findings(self) -> dict[str, object]:
        return {name: getattr(self, name) for name in ("verdict", "limit", "terms", "distances")}

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Evidence):
            return NotImplemented
        return self._findings() == other._findings()

    def __repr__(self) -> str:
        fields = ", ".join(f"{name}={value!r}" for name, value in self._findings().items())
        return f"Evidence({fields})"
