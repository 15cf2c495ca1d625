"""Combinatorial game theory: canonical forms, rulesets, and the distance between two games.

>>> from upstar import Game, distance
>>> Game("{1|*}") + 1 > 0
True
>>> distance("1/8", "1/16").value
Fraction(3, 16)
"""

from . import rulesets
from ._collections import Find, Neighbour, born_by, draw_heat_map, draw_map, matrix, nearest, search
from ._distances import Distance, Evidence, approximate, distance, draw_distances, draw_terms, limit, sidle
from ._errors import LimitError, UpstarError
from ._games import Game, GameLike, Playable, Position
from ._graphs import from_networkx, to_networkx
from ._limits import limits
from ._own_rules import Ruleset
from ._pictures import Picture, Thermograph
from ._scripts import Session, command, evaluate
from ._values import Player, Value, call

LEFT = Player.LEFT
RIGHT = Player.RIGHT

__all__ = [
    "LEFT",
    "RIGHT",
    "Distance",
    "Evidence",
    "Find",
    "Game",
    "GameLike",
    "LimitError",
    "Neighbour",
    "Picture",
    "Playable",
    "Player",
    "Position",
    "Ruleset",
    "Session",
    "Thermograph",
    "UpstarError",
    "Value",
    "approximate",
    "born_by",
    "call",
    "command",
    "distance",
    "draw_distances",
    "draw_heat_map",
    "draw_map",
    "draw_terms",
    "evaluate",
    "from_networkx",
    "limit",
    "limits",
    "matrix",
    "nearest",
    "rulesets",
    "search",
    "sidle",
    "to_networkx",
]
