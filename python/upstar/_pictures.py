"""Pictures and thermographs."""

import os
from fractions import Fraction

from ._limits import current
from ._values import Player, Value, apply, run, to_python


class Picture(Value, kind="picture"):
    """Something drawn. A notebook shows it."""

    __slots__ = ()

    def render(self, format: str = "svg") -> bytes:
        """The contents of a file: svg, png, tikz (a fragment), tex (a document) or dot."""
        return self._handle.render(current(), format)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write it in the format that the extension names."""
        run("Save", self, os.fspath(path))

    def _repr_svg_(self) -> str:
        return self.render().decode()


class Thermograph(Value, kind="thermograph"):
    """The two stops of a game as a tax on each move rises from -1."""

    __slots__ = ()

    @property
    def mean(self) -> Fraction:
        """The value of the mast."""
        return Fraction(to_python(apply("Mean", self)))

    @property
    def temperature(self) -> Fraction:
        """Where the walls meet."""
        return Fraction(to_python(apply("Temperature", self)))

    def wall(self, player: Player) -> list[tuple[Fraction, Fraction]]:
        """The tax and the stop at each corner, from the foot up."""
        return [(Fraction(tax), Fraction(stop)) for tax, stop in to_python(apply("Wall", self, player))]

    def draw(self) -> Picture:
        """Its picture."""
        return Picture._of(run("Draw", self))

    def _repr_svg_(self) -> str:
        return self.draw()._repr_svg_()
