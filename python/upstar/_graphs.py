"""Games as networkx graphs."""

from __future__ import annotations

from collections.abc import Hashable
from typing import TYPE_CHECKING, Any

from . import _core
from ._errors import UpstarError
from ._games import Game, GameLike
from ._values import Player

if TYPE_CHECKING:
    import networkx

_PLAYERS = [player.value for player in Player]


def to_networkx(game: GameLike) -> networkx.MultiDiGraph[int]:
    """The graph of a game, from node 0.

    Each node has its `game`, and each edge its `player`, "Left" or "Right".
    """
    import networkx

    values, moves = _core.to_graph(game)
    graph: networkx.MultiDiGraph[int] = networkx.MultiDiGraph(source=0)
    graph.add_nodes_from((node, {"game": value}) for node, value in enumerate(values))
    for tail, sides in enumerate(moves):
        for player, heads in zip(_PLAYERS, sides, strict=True):
            graph.add_edges_from(((tail, head) for head in heads), player=player)
    return graph


def from_networkx(graph: networkx.DiGraph[Any], source: Hashable | None = None) -> Game:
    """The game of a token on a directed graph, which may have cycles.

    An edge belongs to its `player`, or without one to both. The token starts on `source`, or
    on the graph's attribute of that name, or on the first node.
    """
    start = graph.graph.get("source", next(iter(graph), None)) if source is None else source
    if not graph.is_directed() or start not in graph:
        raise UpstarError("expected a directed graph that has the source")
    numbers = {
        node: number
        for number, node in enumerate([start, *(node for node in graph if node != start)])
    }
    moves: list[list[list[int]]] = [[[], []] for _ in numbers]
    for tail, head, fields in graph.edges(data=True):
        owner = fields.get("player")
        name = owner.value if isinstance(owner, Player) else owner
        if name not in (None, *_PLAYERS):
            raise UpstarError(f'the player of an edge must be "Left" or "Right", and not {owner!r}')
        for side, player in zip(moves[numbers[tail]], _PLAYERS, strict=True):
            if name in (None, player):
                side.append(numbers[head])
    return _core.from_graph(moves)
