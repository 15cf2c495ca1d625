"""Values of games, and positions."""

from __future__ import annotations

import json
import numbers
from collections.abc import Iterable
from fractions import Fraction
from typing import TypeAlias

from . import _core
from ._core import Handle
from ._errors import UpstarError
from ._limits import current
from ._pictures import Picture, Thermograph
from ._values import Player, Value, apply, run, to_handle, to_number, to_python


def operand(game: GameLike) -> Handle:
    """A game or a position, where a string is an expression."""
    if isinstance(game, str):
        return _core.Session.parse(current(), game)
    if isinstance(game, (Value, numbers.Rational)) and not isinstance(game, bool):
        return to_handle(game)
    raise TypeError(f"expected a game, a position, an int, a Fraction or an expression, found {type(game).__name__}")


def _is_operand(other: object) -> bool:
    return isinstance(other, (Game, numbers.Rational)) and not isinstance(other, bool)


class Playable(Value):
    """What games and positions share. A position answers by its value."""

    __slots__ = ()

    @property
    def outcome(self) -> str:
        """Who wins: "L", "R", "N" (next), "P" (previous), or for a loopy game "D" and the like."""
        return str(to_python(apply("OutcomeClass", self)))

    @property
    def birthday(self) -> int:
        """The longest run of moves in the canonical form."""
        return int(to_number(apply("Birthday", self)))

    @property
    def left_stop(self) -> Fraction:
        """The number reached when Left starts."""
        return Fraction(to_number(apply("LeftStop", self)))

    @property
    def right_stop(self) -> Fraction:
        """The number reached when Right starts."""
        return Fraction(to_number(apply("RightStop", self)))

    @property
    def mean(self) -> Fraction:
        """The number that one copy is worth in a sum of many."""
        return Fraction(to_number(apply("Mean", self)))

    @property
    def temperature(self) -> Fraction:
        """How urgent a move is: -1 for an integer."""
        return Fraction(to_number(apply("Temperature", self)))

    @property
    def thermograph(self) -> Thermograph:
        """Both walls."""
        return Thermograph._of(apply("Thermograph", self))

    @property
    def atomic_weight(self) -> Game:
        """How many ups it is worth beside a remote star."""
        return Game._of(apply("AtomicWeight", self))

    @property
    def nim_value(self) -> int:
        """n, for a game that equals the nimber *n."""
        return int(to_number(apply("NimValue", self)))

    @property
    def is_number(self) -> bool:
        """Whether it equals a number."""
        return apply("IsNumber", self).truth()

    @property
    def is_integer(self) -> bool:
        """Whether it equals an integer."""
        return apply("IsInteger", self).truth()

    @property
    def is_nimber(self) -> bool:
        """Whether it equals 0, *, *2, ..."""
        return apply("IsNimber", self).truth()

    @property
    def is_infinitesimal(self) -> bool:
        """Whether both stops are 0."""
        return apply("IsInfinitesimal", self).truth()

    @property
    def is_all_small(self) -> bool:
        """Whether in every follower both players can move or neither can."""
        return apply("IsAllSmall", self).truth()

    @property
    def is_stopper(self) -> bool:
        """Whether it equals a game in which alternating play ends."""
        return apply("IsStopper", self).truth()

    @property
    def onside(self) -> Game:
        """The value when endless play is a win for Left."""
        return Game._of(apply("Onside", self))

    @property
    def offside(self) -> Game:
        """The value when endless play is a win for Right."""
        return Game._of(apply("Offside", self))

    @property
    def companion(self) -> Game:
        """Norton's companion."""
        return Game._of(apply("Companion", self))

    @property
    def reduced_canonical_form(self) -> Game:
        """The simplest game that differs from it by an infinitesimal."""
        return Game._of(apply("ReducedCanonicalForm", self))

    @property
    def incentives(self) -> list[Game]:
        """The greatest gains of a move by either player."""
        return [Game._of(game) for game in apply("Incentives", self).elements()]

    @property
    def misere_outcome(self) -> str:
        """Who wins if the player who cannot move wins. A `Game` has been simplified by normal play; a `Position` has not."""
        return str(to_python(apply("MisereOutcomeClass", self)))

    @property
    def genus(self) -> str:
        """The genus of an impartial game, such as "4^146"."""
        return str(to_python(apply("Genus", self)))

    def cool(self, tax: GameLike) -> Game:
        """With each move taxed by a number that is -1 or more."""
        return Game._of(apply("Cool", self, operand(tax)))

    def freeze(self) -> Game:
        """Cooled by its temperature."""
        return Game._of(apply("Freeze", self))

    def heat(self, reward: GameLike) -> Game:
        """With `reward` added to what each move gains, down to the numbers."""
        return Game._of(apply("Heat", self, operand(reward)))

    def overheat(self, unit: GameLike, reward: GameLike) -> Game:
        """Heated down to the integers, where n becomes n copies of `unit`."""
        return Game._of(apply("Overheat", self, operand(unit), operand(reward)))

    def ordinal_sum(self, other: GameLike) -> Game:
        """With `other` on top of it. A position is taken move by move, and a game in its canonical form."""
        return Game._of(apply("GameValue", apply("OrdinalSum", self, operand(other))))

    def norton_product(self, unit: GameLike) -> Game:
        """This many copies of a positive unit."""
        return Game._of(apply("NortonProduct", self, operand(unit)))

    def conway_product(self, other: GameLike) -> Game:
        """Conway's product."""
        return Game._of(apply("ConwayProduct", self, operand(other)))

    def conjunctive_sum(self, other: GameLike) -> Game:
        """The game in which a player must move in both."""
        return Game._of(apply("ConjunctiveSum", self, operand(other)))

    def selective_sum(self, other: GameLike) -> Game:
        """The game in which a player moves in one or in both."""
        return Game._of(apply("SelectiveSum", self, operand(other)))

    def draw(self, depth: int | None = None) -> Picture:
        """A position's board, or a game's graph. A depth cuts a short game and unfolds a loopy one."""
        return Picture._of(run("Draw", self, depth))


class Game(Playable, kind="game"):
    """The value of a short or loopy game.

    `Game("{1|*}")`, `Game(Fraction(1, 2))` and `Game(position)` give one, and so does `Game(left, right)` from the
    options. The order is partial: for confused games `<`, `>` and `==` are all false.
    """

    __slots__ = ()

    def __init__(self, game: GameLike | Iterable[GameLike] = 0, right: Iterable[GameLike] | None = None) -> None:
        if right is None:
            handle = operand(game)  # type: ignore[arg-type]
        elif isinstance(game, Iterable) and not isinstance(game, str) and not isinstance(right, str):
            handle = apply("_braces", [Game(option) for option in game], [Game(option) for option in right])
        else:
            raise TypeError("the options of each player must be a list")
        self._handle = handle if handle.kind() == "game" else apply("GameValue", handle)

    def options(self, player: Player) -> list[Game]:
        """The options of the simplest form."""
        return [Game._of(option) for option in apply("Options", self, player).elements()]

    def winning_moves(self, player: Player) -> list[Game]:
        """The options by which the player wins, going first."""
        return [Game._of(option) for option in apply("WinningMoves", self, player).elements()]

    @property
    def left_options(self) -> list[Game]:
        """Left's options."""
        return self.options(Player.LEFT)

    @property
    def right_options(self) -> list[Game]:
        """Right's options."""
        return self.options(Player.RIGHT)

    @property
    def followers(self) -> list[Game]:
        """The games that play can reach, with this one."""
        return [Game._of(game) for game in apply("Followers", self).elements()]

    @property
    def is_short(self) -> bool:
        """Whether it equals a game in which all play ends."""
        return self._handle.short(current()) is not None

    def to_fraction(self) -> Fraction:
        """The number that it equals."""
        if not self.is_number:
            raise UpstarError(f"{str(self)[:60]} is not a number")
        return self.left_stop

    def to_text(self, style: str = "text") -> str:
        """In the style text, explicit, unicode, latex or listing. Only a listing has no limit on its length."""
        text = self._handle.text(current(), style)
        if text is None:
            raise UpstarError('the text would pass the print limit of 1 MiB; use the style "listing"')
        return text

    def is_confused_with(self, other: GameLike) -> bool:
        """Whether neither is at least the other."""
        return apply("_confused", self, other if _is_operand(other) else Game(other)).truth()

    def _stored(self) -> str:
        moves = self._handle.loopy_moves()
        return json.dumps(moves, separators=(",", ":")) if moves else self.to_text("listing")

    def __repr__(self) -> str:
        return f"Game({str(self)!r})"

    def _repr_latex_(self) -> str | None:
        latex = self._handle.text(current(), "latex")
        return f"${latex}$" if latex and len(latex) < 5000 else None

    def __hash__(self) -> int:
        short = self._handle.short(current())
        if short is None:
            return hash(self.outcome)
        return hash(to_number(short)) if short.kind() == "number" else short.digest(current())

    def __bool__(self) -> bool:
        return self != 0

    def __neg__(self) -> Game:
        return Game._of(apply("_negate", self))

    def __pos__(self) -> Game:
        return self

    def __eq__(self, other: object) -> bool:
        return apply("_equal", self, other).truth() if _is_operand(other) else NotImplemented

    def __lt__(self, other: Game | int | Fraction) -> bool:
        return apply("_less", self, other).truth() if _is_operand(other) else NotImplemented

    def __le__(self, other: Game | int | Fraction) -> bool:
        return apply("_at_most", self, other).truth() if _is_operand(other) else NotImplemented

    def __gt__(self, other: Game | int | Fraction) -> bool:
        return apply("_less", other, self).truth() if _is_operand(other) else NotImplemented

    def __ge__(self, other: Game | int | Fraction) -> bool:
        return apply("_at_most", other, self).truth() if _is_operand(other) else NotImplemented

    def __add__(self, other: Game | int | Fraction) -> Game:
        return Game._of(apply("_add", self, _as_game(other))) if _is_operand(other) else NotImplemented

    def __sub__(self, other: Game | int | Fraction) -> Game:
        return Game._of(apply("_subtract", self, _as_game(other))) if _is_operand(other) else NotImplemented

    def __rsub__(self, other: Game | int | Fraction) -> Game:
        return Game._of(apply("_subtract", _as_game(other), self)) if _is_operand(other) else NotImplemented

    def __mul__(self, copies: int) -> Game:
        if not isinstance(copies, numbers.Integral):
            return NotImplemented
        return Game._of(apply("_multiply", copies, self))

    __radd__ = __add__
    __rmul__ = __mul__


def _as_game(operand: Game | int | Fraction) -> Game:
    """A third plus a number would be a number, and no game."""
    return operand if isinstance(operand, Game) else Game(operand)


class Position(Playable, kind="position"):
    """A position of a ruleset, a form as typed, or a sum of them. Two are equal if they look the same."""

    __slots__ = ()

    def __init__(self, expression: str) -> None:
        self._handle = operand(expression)
        if self._handle.kind() != "position":
            raise UpstarError(f"{str(self)[:60]} is not a position")

    @property
    def value(self) -> Game:
        """Its value."""
        return Game._of(run("GameValue", self))

    def options(self, player: Player) -> list[Position | Game]:
        """Where the player can move."""
        return [_playable(option) for option in run("Options", self, player).elements()]

    def winning_moves(self, player: Player) -> list[Position | Game]:
        """The options by which the player wins, going first. Boards are searched, without their values."""
        return [_playable(option) for option in run("WinningMoves", self, player).elements()]

    def __add__(self, other: Position | Game | int | Fraction) -> Position:
        return Position._of(apply("_add", self, operand(other)))

    def __sub__(self, other: Position | Game | int | Fraction) -> Position:
        return Position._of(apply("_subtract", self, operand(other)))

    def __rsub__(self, other: Game | int | Fraction) -> Position:
        return -self + other

    def __neg__(self) -> Position:
        return Position._of(apply("_negate", self))

    __radd__ = __add__

    def _repr_svg_(self) -> str | None:
        """Only a single board is drawn unasked, since a sum would need its value."""
        try:
            apply("GridString", self)
        except UpstarError:
            return None
        return self.draw()._repr_svg_()


def _playable(handle: Handle) -> Position | Game:
    return Position._of(handle) if handle.kind() == "position" else Game._of(handle)


GameLike: TypeAlias = Game | Position | int | Fraction | str
