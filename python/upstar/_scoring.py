"""Games that are played for points."""

import abc
import operator
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from . import _core
from ._core import Picture, Position
from ._errors import UpstarError
from ._values import Dominated, Player

P = TypeVar("P", bound=Hashable)


@dataclass(frozen=True)
class ScoringMove(Generic[P]):
    """A move to `position` that earns `points`. Points given to the opponent count as negative."""

    position: P
    points: int = 0
    moves_again: bool = False


class ScoringRuleset(abc.ABC, Generic[P]):
    """Subclass this and write `moves`. A position is anything hashable.

    Play ends when the player to move has no move, and may not cycle. A score is the points of the
    player who starts less the opponent's, if both play best.
    """

    is_impartial: bool = False
    """Set this if the rules are the same for both players, so that one score serves both."""

    @abc.abstractmethod
    def moves(self, position: P, player: Player) -> Iterable[ScoringMove[P]]:
        """The player's moves. The search is quickest if the best come first."""

    def final_points(self, position: P, player: Player) -> int:
        """What the player earns on having no move."""
        return 0

    def normalize(self, position: P) -> P:
        """One position to stand for all that are symmetric to this one, and so have its scores."""
        return position

    def score(self, position: P, player: Player = Player.LEFT) -> int:
        """The score of the player, going first."""
        return _core.own_score(_Table(self, position), player)

    def best_moves(self, position: P, player: Player = Player.LEFT) -> list[ScoringMove[P]]:
        """The moves that reach the score."""
        table = _Table(self, position)
        return [table.restored(move) for move in _core.own_best_moves(table, player)]

    def move_scores(
        self, position: P, player: Player = Player.LEFT
    ) -> list[tuple[ScoringMove[P], int]]:
        """Each move with its score."""
        table = _Table(self, position)
        scores = _core.own_move_scores(table, player)
        return [(table.restored(move), score) for move, score in scores]

    def draw_tree(
        self,
        position: P,
        depth: int | None = None,
        *,
        show: Callable[[P], object] = str,
        dominated: Dominated | None = None,
        share: bool = False,
        values: bool = True,
        nodes: int | None = None,
        seconds: float = 5.0,
    ) -> Picture:
        """The tree of play from a position with its scores, as `Ruleset.draw_tree` draws it."""
        table = _Table(self, position)
        return _core.own_scoring_tree(
            table,
            lambda number: show(table.positions[number]),
            (depth, dominated, share, values, nodes, seconds),
        )


def _points(points: int) -> int:
    if not -(2**31) <= operator.index(points) < 2**31:
        raise UpstarError(f"the points of a move must be from -2^31 to 2^31 - 1, not {points}")
    return points


class _Table(Generic[P]):
    """Numbers the positions for one question to the solver."""

    def __init__(self, rules: ScoringRuleset[P], start: P) -> None:
        self.rules = rules
        self.is_impartial = bool(rules.is_impartial)
        self.positions: list[P] = []
        self.numbers: dict[P, int] = {}
        self.start = self.describe(start)

    def number(self, position: P) -> int:
        number = self.numbers.setdefault(position, len(self.positions))
        if number == len(self.positions):
            self.positions.append(position)
        return number

    def describe(self, position: P) -> tuple[int, int]:
        return self.number(position), self.number(self.rules.normalize(position))

    def moves(self, number: int, is_left: bool) -> Iterator[tuple[tuple[int, int], int, bool]]:
        player = Player.LEFT if is_left else Player.RIGHT
        for move in self.rules.moves(self.positions[number], player):
            if not isinstance(move, ScoringMove):
                raise TypeError(f"`moves` must give instances of ScoringMove, not {move!r}")
            yield self.describe(move.position), _points(move.points), bool(move.moves_again)

    def final_points(self, number: int, is_left: bool) -> int:
        player = Player.LEFT if is_left else Player.RIGHT
        return _points(self.rules.final_points(self.positions[number], player))

    def text(self, number: int) -> str:
        return repr(self.positions[number])

    def restored(self, move: ScoringMove[int]) -> ScoringMove[P]:
        return ScoringMove(self.positions[move.position], move.points, move.moves_again)


@dataclass(frozen=True)
class AdvisedMove:
    """A line or a string, as the game for points and Nimstring each judge it."""

    name: str
    move: ScoringMove[Position]
    score: int
    is_best: bool
    wins_nimstring: bool
    is_misleading: bool
    """Whether it wins Nimstring, although another move scores more."""


@dataclass(frozen=True)
class NimstringAdvice:
    """Best play for points beside best play in Nimstring, for the player to move."""

    score: int
    wins_nimstring: bool
    moves: list[AdvisedMove]
    picture: Picture = field(repr=False, compare=False)
    """The position, with the score of each move."""

    def _repr_svg_(self) -> str:
        return self.picture.render().decode()


def nimstring_advice(position: Position) -> NimstringAdvice:
    """The score of each move in Dots-and-Boxes or Strings-and-Coins, and whether it wins Nimstring.

    Nimstring has the same moves, but whoever must move with no line or string left loses.
    """
    return _core.nimstring_advice(position)
