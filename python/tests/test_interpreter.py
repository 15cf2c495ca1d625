"""Nothing kills or hangs the interpreter."""

import _thread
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

ENDLESS = [
    lambda: Domineering(8, 8).value,
    lambda: Domineering(8, 8).temperature,
    lambda: upstar.evaluate("while true do end"),
    lambda: upstar.matrix(["Sum(+-(k*k) for k in 1..9)", "Sum({3*k|k||0|-k} for k in 1..6)"], time_limit=1e6),
]


@pytest.mark.parametrize("work", ENDLESS)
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
    thread = threading.Thread(target=lambda: found.extend([(Game("^[20000]") + 1).birthday, Tower().value(20001)]))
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


def test_a_long_call_shows_its_progress(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "ipykernel", time)
    monkeypatch.setattr(upstar._limits, "_PATIENCE", 0)
    with upstar.limits(seconds=0.6), pytest.raises(LimitError):
        ENDLESS[0]()
    assert "positions searched" in capsys.readouterr().err


def test_the_command_is_installed(command):
    assert subprocess.check_output([command, "distance", "1/8", "1/16"], text=True).startswith("3/16")


@pytest.mark.parametrize("name", ["mind-the-gap", "domineering-clusters"])
def test_the_notebooks_run(name):
    notebook = nbformat.read(Path(__file__).parents[1] / "notebooks" / f"{name}.ipynb", as_version=4)
    nbclient.NotebookClient(notebook, timeout=300, kernel_name="python3").execute()
    assert any(
        "image/svg+xml" in output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])
    )


def test_a_distance_needs_only_the_standard_library():
    program = """
import sys
before = set(sys.modules)
import upstar
upstar.distance(0, 1).draw()
print({name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "{'upstar'}"
