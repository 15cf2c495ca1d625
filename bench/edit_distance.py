"""Times networkx's graph_edit_distance on pairs of edge lists, one pair a line."""

import sys
import time

import networkx

SECONDS_FOR_A_PAIR = 5.0


def graph(edges: str) -> "networkx.DiGraph[str]":
    """Each edge has a set of colours, since two vertices may be joined in both."""
    result: networkx.DiGraph[str] = networkx.DiGraph()
    for edge in edges.split():
        tail, head, colour = edge.split(",")
        result.add_edge(tail, head)
        result[tail][head].setdefault("colours", set()).add(colour)
    return result


def main() -> None:
    for line in sys.stdin:
        first, second = map(graph, line.split("\t"))
        start = time.perf_counter()
        cost = networkx.graph_edit_distance(
            first,
            second,
            edge_subst_cost=lambda a, b: len(a["colours"] ^ b["colours"]),
            edge_del_cost=lambda edge: len(edge["colours"]),
            edge_ins_cost=lambda edge: len(edge["colours"]),
            timeout=SECONDS_FOR_A_PAIR,
        )
        seconds = time.perf_counter() - start
        print(cost, seconds, int(seconds < SECONDS_FOR_A_PAIR), sep="\t")


if __name__ == "__main__":
    main()
