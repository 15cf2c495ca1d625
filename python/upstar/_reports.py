"""How a result shows itself."""

import html
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ._core import Picture
from ._errors import UpstarError


@dataclass(frozen=True, repr=False)
class Report:
    """A result that shows as its `text`, which is what the command prints for it."""

    text: str = field(default="", kw_only=True, repr=False, compare=False)

    def __str__(self) -> str:
        return self.text or repr(self)

    def __repr__(self) -> str:
        return self.text

    def _repr_pretty_(self, printer: Any, is_cycle: bool) -> None:
        printer.text(str(self))


@dataclass(frozen=True, repr=False)
class TabularReport(Report):
    """A result that can be set as a table."""

    _tables: object = field(default=None, kw_only=True, repr=False, compare=False)

    def to_latex(self) -> str:
        """What `--format latex` prints for it: tables that need only the package booktabs."""
        return latex_of(self._tables)


def latex_of(tables: object) -> str:
    """The LaTeX of what a result keeps of its tables."""
    if tables is None:
        raise UpstarError("this result was made or stored without its table; compute it again")
    return str(tables)


def with_picture(text: str, draw: Callable[[], Picture]) -> str | None:
    """The HTML in which a notebook shows a result, unless it has no picture."""
    try:
        return f"<pre>{html.escape(text)}</pre>{draw().render().decode()}"
    except UpstarError:
        return None
