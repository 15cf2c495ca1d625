"""Nothing kills or hangs the interpreter."""

import _thread
import importlib.metadata
import io
import itertools
import multiprocessing
import subprocess
import sys
import threading
import time
from pathlib import Path

import nbclient
import nbformat
import pytest

import upstar
from upstar import Game, LimitError, Ruleset
from upstar.rulesets import Domineering


class Repeating(Ruleset):
    def options(self, position, player):
        return itertools.repeat(0)


class Shattering(Ruleset):
    def options(self, position, player):
        return []

    def split(self, position):
        return itertools.repeat(0)


ENDLESS_RULES = [
    lambda: Repeating().value(1),
    lambda: Repeating().winning_moves(1, upstar.LEFT),
    lambda: Shattering().value(1),
]
ENDLESS = [
    lambda: Domineering(8, 8).value,
    lambda: Domineering(8, 8).temperature,
    lambda: upstar.evaluate("while true do end"),
    lambda: upstar.census(4, sample=10**6),
    lambda: upstar.search(Domineering, 7),
    lambda: upstar.sidle("on", 10**9, start=0),
    lambda: upstar.nim_sequence('TakeAndBreak("0.007")', largest=10**8, time_limit=1e6),
    lambda: upstar.misere_quotient('TakeAndBreak("0.007")', time_limit=1e6),
    lambda: upstar.matrix(
        ["Sum(+-(k*k) for k in 1..9)", "Sum({3*k|k||0|-k} for k in 1..6)"], time_limit=1e6
    ),
]


@pytest.mark.parametrize("work", ENDLESS_RULES)
def test_the_limits_hold_within_the_options_of_a_python_ruleset(work):
    with upstar.limits(seconds=0.1), pytest.raises(LimitError, match="time limit"):
        work()
    with upstar.limits(memory=1 << 20), pytest.raises(LimitError, match="memory limit"):
        work()


def test_a_list_that_holds_itself_raises():
    circular = []
    circular.append(circular)
    with pytest.raises(RecursionError):
        upstar.evaluate("x", x=circular)


@pytest.mark.parametrize("work", ENDLESS + ENDLESS_RULES)
def test_ctrl_c_from_a_thread_that_needs_the_lock(work):
    threading.Timer(0.3, _thread.interrupt_main).start()
    with pytest.raises(KeyboardInterrupt):
        work()
    assert Game(1) + 1 == 2


def test_limits_are_exceptions():
    with upstar.limits(seconds=0.1), pytest.raises(LimitError, match="time limit"):
        ENDLESS[0]()
    with upstar.limits(memory=1 << 20), pytest.raises(LimitError, match="memory limit"):
        ENDLESS[0]()
    with pytest.raises(LimitError, match="edges"):
        upstar.distance(10**12, 0)


def test_a_deep_game_works_on_a_small_stack():
    class Tower(Ruleset):
        def options(self, height, player):
            return [height - 1] if height else []

    found = []
    threading.stack_size(256 << 10)
    thread = threading.Thread(
        target=lambda: found.extend([(Game("^[20000]") + 1).birthday, Tower().value(20001)])
    )
    thread.start()
    threading.stack_size(0)
    thread.join()
    assert found == [20002, Game("*")]


def total(day):
    return upstar.matrix(upstar.born_by(day)).sum(), Domineering(4, 5).value


@pytest.mark.skipif(sys.platform == "win32", reason="there is no fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_fork_goes_on_working():
    expected = total(2)
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(total, [2]).get(60) == expected


def test_a_long_call_shows_its_progress(monkeypatch):
    monkeypatch.setitem(sys.modules, "ipykernel", time)
    monkeypatch.setattr(upstar._limits, "_PATIENCE", 0)
    shown = []

    class Screen(io.StringIO):
        def write(self, text):
            if "positions searched" in text:
                shown.append(text)
                raise KeyboardInterrupt
            return len(text)

    monkeypatch.setattr(sys, "stderr", Screen())
    with pytest.raises(KeyboardInterrupt):
        ENDLESS[0]()
    assert shown


def test_the_command_is_installed(command):
    assert subprocess.check_output([command, "distance", "1/8", "1/16"], text=True).startswith(
        "3/16"
    )


@pytest.mark.parametrize("name", ["mind-the-gap", "domineering-clusters"])
def test_the_notebooks_run(name):
    notebook = nbformat.read(
        Path(__file__).parents[1] / "notebooks" / f"{name}.ipynb", as_version=4
    )
    nbclient.NotebookClient(notebook, timeout=300, kernel_name="python3").execute()
    assert any(
        "image/svg+xml" in output.get("data", {})
        for cell in notebook.cells
        for output in cell.get("outputs", [])
    )


def test_a_distance_needs_only_the_standard_library():
    program = """
import sys
before = set(sys.modules)
import upstar
upstar.distance(0, 1).draw()
print({name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    assert (
        subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "{'upstar'}"
    )


def run_python(program):
    result = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, check=False
    )
    assert result.returncode == 0, result.stderr
    return result.stdout.strip()


@pytest.mark.parametrize("limit", [1000, 10**6])
def test_rules_that_ask_for_values_too_deep_raise(limit):
    program = f"""
import sys, upstar
sys.setrecursionlimit({limit})
class Nested(upstar.Ruleset):
    def options(self, n, player):
        self.value(n + 1)
        return []
try:
    Nested().value(0)
except (RecursionError, OSError):
    print("raised")
"""
    assert run_python(program) == "raised"


def test_rules_deep_in_a_game_have_the_whole_stack():
    nested = []
    for _ in range(500):
        nested = [nested]

    class Tower(Ruleset):
        def options(self, height, player):
            assert repr(nested) and threading.current_thread() is threading.main_thread()
            return [height - 1] if height else []

    assert Tower().value(5000) == 0


def test_ctrl_c_stops_a_loop_in_the_rules():
    class Stuck(Ruleset):
        def options(self, position, player):
            _thread.interrupt_main()
            while True:
                pass

    with pytest.raises(KeyboardInterrupt):
        Stuck().value(0)


def test_a_failed_print_raises(monkeypatch):
    monkeypatch.setattr(sys, "stdout", closed := io.StringIO())
    closed.close()
    with pytest.raises(ValueError, match="closed file"):
        upstar.evaluate("Print(1)")


def neighbours():
    games = [f"Sum(+-(k*k + {n}) for k in 1..4) + ^[{n}]" for n in range(1, 9)]
    return [
        near.index for near in upstar.nearest("{9|3||-4} + *2 + 1/64", games, k=8, time_limit=0.05)
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="there is no fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_nearest_ends_in_a_fork():
    assert sorted(neighbours()) == list(range(8))
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert sorted(pool.apply_async(neighbours).get(600)) == list(range(8))


def test_command_ignores_the_modules_of_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "numbers.py").write_text("raise SystemExit('the wrong numbers')")
    monkeypatch.chdir(tmp_path)
    assert upstar.command("eval", '"a\u2028b"') == [{"input": '"a\u2028b"', "text": '"a\u2028b"'}]


def test_the_command_writes_all_of_a_png(command):
    assert subprocess.check_output([command, "draw", "1", "--format", "png"]) == Game(
        1
    ).draw().render("png")


def test_the_wheel_has_its_notices_and_no_relative_link():
    wheel = importlib.metadata.distribution("upstar")
    notices = next(file for file in wheel.files if file.name == "THIRD-PARTY-NOTICES").read_text(
        "utf-8"
    )
    assert "Bitstream" in notices and "tiny-skia" in notices
    assert "](" not in wheel.read_text("METADATA")
