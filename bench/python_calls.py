"""Times the Python package beside the command, and its calls beside cgt-py and pycgt."""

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


def seconds(words: list[str]) -> float:
    return timeit.timeit(lambda: subprocess.run(words, check=True), number=1)


def matrix(command: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder) / "day3.npy")
        runs = [
            (seconds([command, "matrix", "--born-by", "3", "-o", path]), seconds([sys.executable, "-c", MATRIX, path]))
            for _ in range(5)
        ]
    alone, ours = (statistics.median(times) for times in zip(*runs, strict=True))
    print(f"| The command | Python | Ratio |\n|---|---|---|\n| {alone:.2f} s | {ours:.2f} s | {ours / alone:.2f} |\n")


def calls() -> None:
    print("| Package | " + " | ".join(f"`{call}`".replace("|", "\\|") for call in CALLS) + " |\n" + "|---" * 5 + "|")
    for package, setup in SETUPS.items():
        timers = [timeit.Timer(call, setup + "; g, h = parse('{3|{1|0}}'), parse('{2|-1}')") for call in CALLS]
        print(
            f"| {package} | "
            + " | ".join(f"{min(timer.repeat(3, 2000)) / 2000 * 1e6:.1f} µs" for timer in timers)
            + " |"
        )


if __name__ == "__main__":
    matrix(sys.argv[1])
    calls()
