"""The census of small loopy graphs, and the claims of the paper "Mind the Gap"."""

from dataclasses import dataclass

from . import _core
from ._core import Certificate, Game, Picture
from ._reports import Report, TabularReport


@dataclass(frozen=True)
class CensusSize:
    """How many graphs have this many vertices that reach a cycle."""

    vertices: int
    graphs: int
    sample: int | None
    """The number of seeded draws that they came from, unless they are all that there are."""


@dataclass(frozen=True)
class CensusEntry:
    """A graph, and whether short games approach it: "approached", "unknown" or "obstructed"."""

    graph_text: str
    """The graph as it would be typed. A `Game` keeps its graph, but prints as its value."""
    graph: Game
    value: Game
    is_plum_tree: bool
    is_stopper: bool
    is_stopper_sided: bool | None
    verdict: str
    proved: bool = False
    """Whether the verdict is proved. If it is not, "approached" is only evidence."""
    method: str | None = None


@dataclass(frozen=True, repr=False)
class Census(TabularReport):
    """The small loopy graphs, from the smallest."""

    sizes: list[CensusSize]
    entries: list[CensusEntry]


def census(
    vertices: int = 3, *, sample: int = 100_000, tries: int = 100, time_limit: float = 0.5
) -> Census:
    """Which loopy graphs short games approach. A size with more graphs than `sample` is sampled.

    `tries` says how far to search for a proof for each graph.
    """
    return _core.census(vertices, sample, tries, time_limit)


@dataclass(frozen=True, repr=False)
class Claim(Report):
    """A claim of the paper. Unless it is `proved`, its verdict is from the cases computed."""

    section: str
    statement: str
    computed: str
    verdict: str
    proved: bool = False
    """Whether the verdict follows, for all n, from the certificate."""
    certificate: Certificate | None = None
    note: str | None = None
    """How the claim has been read, or what else a reader should know."""


@dataclass(frozen=True, repr=False)
class Paper(TabularReport):
    """The paper's claims, in its order."""

    claims: list[Claim]
    unjudged: list[tuple[str, str]]
    """Each statement whose check met a limit, with that limit."""


def paper(*, time_limit: float = 0.5) -> Paper:
    """Recompute the claims of "Mind the Gap". `time_limit` is for each distance."""
    return _core.paper(time_limit)


def draw_paper(depth: int | None = None) -> list[Picture]:
    """The figures of "Mind the Gap". A depth unfolds their loopy games."""
    return _core.draw_paper(depth)
