"""Times the Python package beside the command, and its calls beside cgt-py and pycgt.

Give it the path of the command. With no argument it times only the operators, which needs no peer.
"""

import statistics
import subprocess
import sys
import tempfile
import timeit
from pathlib import Path

MATRIX = "import sys, numpy, upstar; numpy.save(sys.argv[1], upstar.matrix(upstar.born_by(3)))"
SETUPS = {
    "upstar": "from upstar import Game as parse; heat = lambda g: g.temperature",
    "cgt_py": "from cgt_py import CanonicalForm as parse; heat = lambda g: g.temperature",
    "pycgt": "from pycgt import parse, temperature as heat",
}
CALLS = ["parse('{3|{1|0}}')", "g + h", "g <= h", "heat(g)"]
GAMES = "g, h = parse('{3|{1|0}}'), parse('{2|-1}')"
OPERATORS = ["g + h", "g - h", "-g", "g + 1", "g <= h", "g < h", "g == h"]


def seconds(words: list[str]) -> float:
    return timeit.timeit(lambda: subprocess.run(words, check=True), number=1)


def matrix(command: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "day3.npy")
        command_times = []
        python_times = []
        for _ in range(5):
            command_times.append(seconds([command, "matrix", "--born-by", "3", "-o", path]))
            python_times.append(seconds([sys.executable, "-c", MATRIX, path]))
    alone = statistics.median(command_times)
    ours = statistics.median(python_times)
    print("| The command | Python | Ratio |\n|---|---|---|")
    print(f"| {alone:.2f} s | {ours:.2f} s | {ours / alone:.2f} |\n")


def nanoseconds(statement: str, setup: str, repeats: int) -> float:
    """The time of one execution, from the best of five runs."""
    return min(timeit.repeat(statement, setup, repeat=5, number=repeats)) / repeats * 1e9


def operators() -> None:
    """Times the operators on cached games, beside the reading of a plain attribute."""
    setup = f"{SETUPS['upstar']}; {GAMES}\nclass Plain: pass\nplain = Plain(); plain.x = 1"
    read = nanoseconds("plain.x", setup, 1_000_000)
    print("| Statement | Time | Attribute reads |\n|---|---|---|")
    print(f"| `plain.x` | {read:.0f} ns | 1.0 |")
    for statement in OPERATORS:
        time = nanoseconds(statement, setup, 1_000_000)
        print(f"| `{statement}` | {time:.0f} ns | {time / read:.1f} |")
    print()


def calls() -> None:
    headings = [f"`{call}`".replace("|", "\\|") for call in CALLS]
    print("| Package | " + " | ".join(headings) + " |\n" + "|---" * 5 + "|")
    for package, setup in SETUPS.items():
        times = [nanoseconds(call, f"{setup}; {GAMES}", 2000) for call in CALLS]
        print(f"| {package} | " + " | ".join(f"{time / 1000:.2f} µs" for time in times) + " |")


if __name__ == "__main__":
    operators()
    if len(sys.argv) > 1:
        matrix(sys.argv[1])
        calls()
