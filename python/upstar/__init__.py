"""Combinatorial game theory: canonical forms, rulesets, and the distance between two games.

>>> from upstar import Game, distance
>>> Game("{1|*}") + 1 > 0
True
>>> distance("1/8", "1/16").value
Fraction(3, 16)
"""

from . import rulesets, xiangqi
from ._certificates import check
from ._collections import (
    Find,
    MatrixSummary,
    Neighbour,
    Neighbours,
    SearchResult,
    draw_heat_map,
    draw_map,
    matrix,
    merge_shards,
    nearest,
    search,
    write_matrix,
)
from ._convergence import Fitted, Judgement, Limit, Theorem, limit
from ._core import (
    Certificate,
    Game,
    Misere,
    Picture,
    Playable,
    Position,
    Surreal,
    SurrealSum,
    Thermograph,
    TransfiniteNimber,
    Value,
    born_by,
    nim_inverse,
    nim_power,
    nim_product,
    nim_quotient,
    nim_sum,
    ugly_product,
)
from ._distances import Distance, Evidence, distance, draw_alignment
from ._errors import LimitError, UpstarError
from ._games import GameLike
from ._graphs import from_networkx, to_networkx
from ._heaps import MisereQuotient, NimSequence, misere_quotient, nim_sequence
from ._kos import KoCount, KoRegion, ko
from ._limits import limits
from ._own_rules import Ruleset
from ._play import (
    Advice,
    BestMove,
    Component,
    Explanation,
    PlayerAdvice,
    Simplification,
    WinningMove,
    Working,
    advise,
    explain,
)
from ._scoring import AdvisedMove, NimstringAdvice, ScoringMove, ScoringRuleset, nimstring_advice
from ._scripts import Session, call, command, evaluate
from ._sequences import (
    Approximation,
    Sidling,
    approximate,
    draw_distances,
    draw_terms,
    sidle,
    sidling,
)
from ._surveys import Census, CensusEntry, CensusSize, Claim, Paper, census, draw_paper, paper
from ._values import Player
from .xiangqi import XiangqiPlay

LEFT = Player.LEFT
RIGHT = Player.RIGHT
OMEGA = Surreal("omega")

__all__ = [
    "LEFT",
    "OMEGA",
    "RIGHT",
    "Advice",
    "AdvisedMove",
    "Approximation",
    "BestMove",
    "Census",
    "CensusEntry",
    "CensusSize",
    "Certificate",
    "Claim",
    "Component",
    "Distance",
    "Evidence",
    "Explanation",
    "Find",
    "Fitted",
    "Game",
    "GameLike",
    "Judgement",
    "KoCount",
    "KoRegion",
    "Limit",
    "LimitError",
    "MatrixSummary",
    "Misere",
    "MisereQuotient",
    "Neighbour",
    "Neighbours",
    "NimSequence",
    "NimstringAdvice",
    "Paper",
    "Picture",
    "Playable",
    "Player",
    "PlayerAdvice",
    "Position",
    "Ruleset",
    "ScoringMove",
    "ScoringRuleset",
    "SearchResult",
    "Session",
    "Sidling",
    "Simplification",
    "Surreal",
    "SurrealSum",
    "Theorem",
    "Thermograph",
    "TransfiniteNimber",
    "UpstarError",
    "Value",
    "WinningMove",
    "Working",
    "XiangqiPlay",
    "advise",
    "approximate",
    "born_by",
    "call",
    "census",
    "check",
    "command",
    "distance",
    "draw_alignment",
    "draw_distances",
    "draw_heat_map",
    "draw_map",
    "draw_paper",
    "draw_terms",
    "evaluate",
    "explain",
    "from_networkx",
    "ko",
    "limit",
    "limits",
    "matrix",
    "merge_shards",
    "misere_quotient",
    "nearest",
    "nim_inverse",
    "nim_power",
    "nim_product",
    "nim_quotient",
    "nim_sequence",
    "nim_sum",
    "nimstring_advice",
    "paper",
    "rulesets",
    "search",
    "sidle",
    "sidling",
    "to_networkx",
    "ugly_product",
    "write_matrix",
    "xiangqi",
]
