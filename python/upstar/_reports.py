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


def with_picture(text: str, draw: Callable[[], Picture]) -> str | None:
    """The HTML in which a notebook shows a result, unless it has no picture."""
    try:
        return f"<pre>{html.escape(text)}</pre>{draw().render().decode()}"
    except UpstarError:
        return None
