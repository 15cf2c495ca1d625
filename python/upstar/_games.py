"""What may stand for a game."""

from fractions import Fraction
from typing import TypeAlias

from ._core import Game, Playable, Position

# A pickle of one of these classes from version 0.1.0 looks for it here.
__all__ = ["Game", "GameLike", "Playable", "Position"]

GameLike: TypeAlias = Game | Position | int | Fraction | str
