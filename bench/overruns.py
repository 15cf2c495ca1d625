"""How far the command passes its time limit and its memory limit, on large input of every kind.

Usage: overruns.py UPSTAR [PATTERN]. It prints the worst cases, or all whose text has the pattern.
"""

import os
import subprocess
import sys
import tempfile
import threading
import time
from dataclasses import dataclass

SECONDS = 0.2
MEGABYTES = 64
# A run under the memory limit that has not met it by then is stopped by time.
SECONDS_FOR_MEMORY = 1
SECONDS_TO_KILL = 4
WORST = 8


def repeated(text: str, count: int) -> str:
    """An expression for `text` written `count` times, where `count` is a power of two."""
    return f'begin s := "{text}"; for k in 1..{count.bit_length() - 1} do s := s + s end; s end'


def square(row: str, other: str) -> str:
    """A board of 64 by 64 cells, whose rows repeat the two patterns in turn."""
    return repeated(f"{(row * 64)[:64]}|{(other * 64)[:64]}|", 32)


POSITIONS = [
    f"Amazons({square('x.......o.......', '.')})",
    f"Clobber({square('xo', 'ox')})",
    "Cram(64,64)",
    "Domineering(64,64)",
    "Domineering(1,4000)",
    "Domineering(8,8)",
    f"Fission({square('.x.', '.')})",
    "FoxAndGeese({(60,2),(60,4),(60,6),(60,8)},(3,3),64,64)",
    "FoxAndGeese({(8,2),(8,4),(8,6),(8,8)},(1,1))",
    "Go(64,64)",
    f"Konane({square('xo.o', 'ox.x')})",
    "Nimstring(31,31)",
    "NoGo(1,2000)",
    "NoGo(64,64)",
    "NoGo(16,16)",
    f"SkiJumps({square('L...', '..R.')})",
    f'XiangqiCannons({repeated("r", 2)} + "|" + {repeated("..|", 1024)} + "bb")',
    f"XiangqiPawns({square('rb', '.')})",
    f"BackslidingToadsAndFrogs({repeated('t.f.', 1024)})",
    f"ElephantsAndRhinos({repeated('t..f', 1024)})",
    f"GenToadsAndFrogs(1,4000,4000,true)({repeated('t...', 1024)})",
    f"ToadsAndFrogs({repeated('t.f.', 1024)})",
    f"TopplingDominoes({repeated('lrel', 1024)})",
    "Cutcake(10^9,10^9)",
    "Cutcake(3000,3000)",
    "GrundysGame(10^9)",
    "Kayles(10^9)",
    "Nim(10^9,10^9)",
    "PartizanSubtraction([1,3],[2,3])(900000)",
    "PokerNim([10^9],10^9,10^9)",
    "Subtraction([1,30000000])(10^12)",
    "Subtraction([30000000],true)(10^12)",
    'TakeAndBreak("0.[F]")(10^6)',
    'TakeAndBreak("0.6")(10^9)',
    "Wythoff(10^9,10^9)",
    "Wythoff(3000,3000)",
    "ArcKayles(64,64)",
    "Col(64,64)",
    "Hackenbush(64,64)",
    f"Hackenbush({repeated('lrre', 65536)})",
    "PartizanArcKayles(64,64)",
    "Snort(64,64)",
    f"Tree({repeated('lrre', 65536)})",
]
QUESTIONS = ["GameValue", "OutcomeClass", "Options.Size", "FollowerCount", "MisereOutcomeClass", "Draw"]

HOT = "Sum({3*k|k||0|-2*k-1} for k in 1..99)"
LARGE = "Sum(+-(k*k) for k in 1..14)"
EXPRESSIONS = [
    HOT,
    "g := Sum(+-k for k in 1..6) + ^[9]; g ConwayProduct g",
    f"{LARGE} SelectiveSum {LARGE}",
    f"{LARGE} ConjunctiveSum {LARGE}",
    *(f"{LARGE}.{member}" for member in ["Heat(^[9])", "Overheat(1*,1)", "NortonProduct(^)", "Incentives", "Draw"]),
    *(f"(^[200000]).{member}" for member in ["AtomicWeight", "UptimalExpansion", "Companion", "Thermograph", "Draw"]),
    *(f"(*2000).{member}" for member in ["Followers", "MisereCanonicalForm", "Genus", "Heat(1)", "Draw"]),
    "*2000 + {1|-1}",
    "*2000 + ^[3]",
    "^[900000]",
    "(10^6):*",
    "*:(10^6)",
    "1000*upon",
    "{4000000|pass}",
    "{3000|pass} + {pass|-3000} > 0",
    "(1/2^4000 + over).Onside",
    "Sidle(carousel, 10^6).Size",
    "Approximate(dud, 10000)",
    "Limit([Sum(+-(k*k) for k in 1..n) for n in 1..12])",
    f"Distance({LARGE}, ^[3000] + 99)",
    *(f'Distance({LARGE}, *40 + 99, "{metric}")' for metric in ["wd-l1", "wd-live", "ed", "bs", "rd"]),
    "Distance(10^6, 1/2^1000000)",
    f"Distance({LARGE}, carousel)",
    "DistanceMatrix(BornBy(3)).Size",
    f"Nearest({LARGE}, BornBy(3))",
    "DrawMap(BornBy(3))",
    "DrawHeatMap(BornBy(3).Sublist(1,400))",
    "Draw(carousel, 10^6)",
    "Search(Amazons, (5,5))",
    "Search(Snort, 60)",
    "Search(Wythoff, 10^9)",
    "MisereCountBornBy(5)",
    'TakeAndBreak("0.57").MisereQuotient',
    'TakeAndBreak("0.6").CheckPeriodicity(10^8)',
    "Kayles.NimValueSequence(10^7).Size",
    "InfinitelySmaller(^<3>, ^<2> + *, 10^9)",
    "BestMoves([+-(k*k) for k in 1..3000], Left)",
    "Thermostrat([+-(k*k) for k in 1..30000], Left)",
    "Fibonacci(2*10^7) > 0",
    "3^10000000 > 0",
    "x := 2^8000000 - 1; x*x > 0",
    "x := 2^16000000 - 1; x % (2^8000000 - 3) > 0",
    "(2^1000000 - 1) / 3^600000 > 0",
    "2^3000000",
    "1/2^16000000",
    "x := 2^16000000; [x + k for k in 1..99999].Size",
    f"{repeated('7', 1 << 22)}.ToInteger > 0",
    f"{repeated('7', 1 << 22)}.ToValue > 0",
    f"{repeated('{', 1 << 18)}.ToValue",
    f'({repeated("1+", 1 << 23)} + "1").ToValue',
    f's := {repeated("a", 1 << 24)}; while true do s.Replace("a", "b") end',
    f"s := {repeated('a', 1 << 24)}; while true do s.Substring(1, 2) end",
    "(1..10^7).Size",
    "[k for k from 1]",
    "(1..10^6).Apply(k -> (k*7919) % 1000003).Sorted.ToSet.Size",
    "{k => k for k in 1..10^7}.Size",
    "m := 1..10^6; while true do m.Contains(0) end",
    "m := MutableList(); while true do m.Add(m.Size) end",
    "Table([[k, k] for k in 1..10^6]).Length",
    "(10^7 * Nim(3)).Options.Size",
    "Grid.Empty(3000,3000).FindAll(0).Size",
    "Grid.Empty(3000,3000).Decomposition(1).Size",
    "def F(n) := F(n + 1); F(0)",
    "class Up(n) extends Game override def Options(p) := [Up(n + 1)]; end Up(0).CanonicalForm",
    "while true do end",
]


@dataclass
class Case:
    """The words after `upstar`, and standard input."""

    words: list[str]
    input: str = ""

    def name(self) -> str:
        text = self.words[1] if self.words[0] == "eval" and len(self.words) == 2 else " ".join(self.words)
        return text if len(text) <= 90 else f"{text[:50]} … {text[-35:]}"


def cases() -> list[Case]:
    expressions = [f"{position}.{question}" for position in POSITIONS for question in QUESTIONS] + EXPRESSIONS
    return [
        *(Case(["eval", expression]) for expression in expressions),
        *(Case(["eval", "--format", style, "^[100000] + 1"]) for style in ["explicit", "latex", "json", "listing"]),
        Case(["explain", "*300 + *301"]),
        Case(["advise", *(f"+-{k * k}" for k in range(1, 200))]),
        Case(["heaps", "0.6"]),
        Case(["heaps", "0.57", "--misere"]),
    ]


def batches() -> list[Case]:
    """The time limit of these is for each line or pair, so only their memory is judged."""
    sums = "".join(f"Sum({{{k} + 3*j|j||0|-j}} for j in 1..3);\n" for k in range(60_000))
    return [
        Case(["eval"], sums),
        Case(["distance", "--pairs", "-"], "g,h\n" + "1,2\n" * 5_000_000),
        Case(["matrix", "-"], "1\n" * 10_000_000),
    ]


def measure(command: str, case: Case, limits: list[str]) -> tuple[float, float]:
    """The seconds that it takes, and the most megabytes that it holds."""
    with tempfile.TemporaryFile() as stdin:
        stdin.write(case.input.encode())
        stdin.seek(0)
        start = time.perf_counter()
        words = [command, *case.words, *limits]
        process = subprocess.Popen(words, stdin=stdin, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        killer = threading.Timer(SECONDS_TO_KILL, process.kill)
        killer.start()
        _, _, usage = os.wait4(process.pid, 0)
        killer.cancel()
    return time.perf_counter() - start, usage.ru_maxrss / 1024


def table(heading: str, rows: list[tuple[float, str]], unit: str, allowed: float, shown: int) -> None:
    within = sum(excess <= allowed for excess, _ in rows)
    print(f"\n{within} of {len(rows)} cases are within {allowed:g}{unit}.\n\n| {heading} | Case |\n|---|---|")
    for excess, name in sorted(rows, reverse=True)[:shown]:
        escaped = name.replace("|", "\\|")
        print(f"| {excess:.2f}{unit} | `{escaped}` |")


def main(command: str, pattern: str | None = None) -> None:
    def chosen(candidates: list[Case]) -> list[Case]:
        return [case for case in candidates if pattern is None or pattern in " ".join(case.words)]

    shown = WORST if pattern is None else 1000
    time_flags = ["--time-limit", str(SECONDS)]
    late = [(measure(command, case, time_flags)[0] - SECONDS, case.name()) for case in chosen(cases())]
    table("Past the time limit", late, " s", 0.2, shown)
    memory_flags = ["--time-limit", str(SECONDS_FOR_MEMORY), "--memory-limit", f"{MEGABYTES}M"]
    peaks = [(measure(command, case, memory_flags)[1], case.name()) for case in chosen(cases() + batches())]
    table("Past the memory limit", [(100 * (peak / MEGABYTES - 1), name) for peak, name in peaks], "%", 20, shown)


if __name__ == "__main__":
    main(*sys.argv[1:])
