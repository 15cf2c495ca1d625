"""The built-in rulesets. `upstar help NAME` gives the rules and the syntax of each.

Call one for a position: `Domineering(4, 4)`, `Clobber("xo|ox")`, `Subtraction([2, 5, 7])(30)`.
"""

from ._games import Position, operand
from ._values import Value, run


class Rules(Value, kind="rules"):
    """A built-in ruleset."""

    __slots__ = ()

    def __call__(self, *board: object) -> Position:
        """The position with this board, size, graph or heaps."""
        return Position._of(run("Position", self, *board))


def _named(name: str) -> Rules:
    return Rules._of(operand(name))


Amazons = _named("Amazons")
ArcKayles = _named("ArcKayles")
BackslidingToadsAndFrogs = _named("BackslidingToadsAndFrogs")
Clobber = _named("Clobber")
Col = _named("Col")
Cram = _named("Cram")
Cutcake = _named("Cutcake")
Domineering = _named("Domineering")
ElephantsAndRhinos = _named("ElephantsAndRhinos")
Fission = _named("Fission")
FoxAndGeese = _named("FoxAndGeese")
Go = _named("Go")
GrundysGame = _named("GrundysGame")
Hackenbush = _named("Hackenbush")
Kayles = _named("Kayles")
Konane = _named("Konane")
Nim = _named("Nim")
Nimstring = _named("Nimstring")
NoGo = _named("NoGo")
PartizanArcKayles = _named("PartizanArcKayles")
PokerNim = _named("PokerNim")
SkiJumps = _named("SkiJumps")
Snort = _named("Snort")
ToadsAndFrogs = _named("ToadsAndFrogs")
TopplingDominoes = _named("TopplingDominoes")
Tree = _named("Tree")
Wythoff = _named("Wythoff")
XiangqiCannons = _named("XiangqiCannons")
XiangqiPawns = _named("XiangqiPawns")


def GenToadsAndFrogs(
    min_slide: int = 1, max_slide: int = 1, max_jump: int = 1, allow_friendly_jump: bool = False
) -> Rules:
    """Toads and Frogs with bounds on slides and jumps."""
    return Rules._of(run("GenToadsAndFrogs", min_slide, max_slide, max_jump, allow_friendly_jump))


def PartizanSubtraction(left: list[int], right: list[int]) -> Rules:
    """A player takes one of that player's own amounts from a heap."""
    return Rules._of(run("PartizanSubtraction", left, right))


def Subtraction(amounts: list[int], all_but: bool = False) -> Rules:
    """A move takes one of the amounts from a heap, or with `all_but` any other."""
    return Rules._of(run("Subtraction", amounts, all_but))


def TakeAndBreak(code: str) -> Rules:
    """An octal or hexadecimal game, such as "0.137"."""
    return Rules._of(run("TakeAndBreak", code))
