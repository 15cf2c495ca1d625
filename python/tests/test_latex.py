"""Tables and the example article, through pdfLaTeX."""

import copy
import csv
import os
import pickle
import re
import shutil
import subprocess
from pathlib import Path

import pytest

import upstar

ARTICLE = Path(__file__).parents[2] / "examples" / "article"
NAMES = [
    "5% a_b #1 $2 & c",
    r"\input{x} ~ ^^M }",
    '[first] <a|b> -- "q" !`',
    "*star",
    "Erdős δ₂ ↑ 棋",
    "a_very_long_name_" * 6,
]
GAMES = ["1/8", "^*", "over", "{0|*2}", "Tiny(2)", "Domineering(2,3)"]
VALUES = [
    '[Tiny(Tiny(2)) + 1, Miny(1/2), ^[3], v<2>*, +-{1,1*}, 1 + ^3*2, Uptimal("0.12")]',
    "[tis, dud, upon, ^<on>, Tiny(on), 1 + over, carousel, a{on|{a|off}}, +-on, ^ & v]",
    "[omega^omega/3 - 1/omega, *omega, 1/3 + *, omega + over, -inf, 1/3]",
    "[*[2#], *[(2#)0], *12, Nim(2).MisereCanonicalForm]",
    '["5% a_b é 棋", Domineering("#.|.."), x -> x^2 % 3, {1 => ^}, \'{0,1|}\']',
]
COMMANDS = [
    ["distance", "1/8", "1/16"],
    ["distance", "1/4", "over", "--explain", "--at-most", "1"],
    ["distance", "1/2", "^", "--metric", "all", "--explain"],
    ["distance", "on", "dud", "--explain"],
    ["distance", "omega", "1/2"],
    ["distance", "Delta(5)", "Delta(6)", "--time-limit", "0"],
    ["distance", "--pairs", "pairs.csv", "--metric", "all"],
    ["distance", "--pairs", "empty.csv"],
    ["matrix", "games.csv"],
    ["matrix", "--born-by", "2"],
    ["merge", "1.shard", "2.shard"],
    ["nearest", "1/2", "--among", "games.csv", "-k", "6"],
    ["nearest", "5", "--born-by", "1", "--within", "0"],
    ["limit", "--term", "1/2^n", "--to", "over", "--with", "B(n)", "--count", "6", "--far", "0"],
    ["limit", "--term", "Chi(n)", "--count", "6", "--far", "0"],
    ["approximate", "{over|under}", "--count", "4"],
    ["approximate", "tis"],
    ["sidle", "over", "--count", "3"],
    ["search", "Domineering", "--size", "2x3", "--hottest"],
    ["search", "Domineering", "--size", "2x2", "--nearest", "1/2"],
    ["heaps", "Kayles", "--values", "500"],
    ["heaps", "0.75", "--misere"],
    ["census", "--vertices", "1"],
    ["paper", "--time-limit", "0"],
    ["advise", "{4|0}", "{10|1||0}", "+-1"],
    ["explain", "{0,^|*} + {^|^}"],
    ["explain", 'Amazons("x....|....o")'],
    ["check", "proof.json"],
    ["eval", 'Table([["n_#", "G"], [2^400, Delta(8)], ["[", *[2#]]])'],
    ["eval", "Table([])", *(f"Table([[x] for x in {values}])" for values in VALUES)],
]


@pytest.fixture
def compile_latex(tool, require, tmp_path):
    """Runs pdfLaTeX on a file of the folder, and checks its log."""
    found = subprocess.run([tool("kpsewhich"), "booktabs.sty"], capture_output=True, check=False)
    require(found.returncode == 0, "LaTeX has no booktabs")

    def compile_(name):
        words = [tool("pdflatex"), "-no-shell-escape", "-interaction=nonstopmode", name]
        subprocess.run(words, cwd=tmp_path, capture_output=True, check=False)
        return check_log(tmp_path / f"{name}.log")

    return compile_


def check_log(path):
    """Gives the number of pages, if nothing failed, stuck out or went missing."""
    log = path.read_text(errors="replace")
    faults = r"^(?:! |Overfull|Missing character|LaTeX Warning).*(?:\n.*){0,3}"
    assert re.findall(faults, log, re.MULTILINE) == []
    return int(re.search(r"Output written on .* \((\d+) pages?", log)[1])


@pytest.fixture
def run(command, tmp_path):
    def run_(*words):
        result = subprocess.run(
            [command, *words], cwd=tmp_path, capture_output=True, encoding="utf-8", check=False
        )
        assert result.returncode == 0, result.stderr
        return result.stdout

    return run_


def write_table(path, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


def test_every_table_compiles_and_fits_the_page(run, compile_latex, tmp_path):
    write_table(tmp_path / "games.csv", [("name", "game"), *zip(NAMES, GAMES, strict=True)])
    write_table(tmp_path / "empty.csv", [("g", "h")])
    pairs = [(name, game, "1/2") for name, game in zip(NAMES, GAMES, strict=True)]
    write_table(tmp_path / "pairs.csv", [("id", "g", "h"), *pairs])
    for part in (1, 2):
        run("matrix", "--born-by", "1", "--shard", f"{part}/2", "-o", f"{part}.shard")
    run("distance", "5", "on", "--certificate", "proof.json")

    body = ""
    for number, words in enumerate(COMMANDS):
        latex = run(*words, "--format", "latex")
        (tmp_path / f"{number}.tex").write_text(latex, encoding="utf-8")
        body += f"\\input{{{number}}}\\bigskip\n"
    body += r"\begin{table}\centering\caption{In a float}\input{1}\end{table}"
    # Mathematics by itself has few places to break, so it is not held to the page's width.
    for latex in run("eval", "--format", "latex", *VALUES).splitlines():
        body += f"\\par\\makebox[0pt][l]{{${latex}$}}\n"
    preamble = r"\documentclass{article}\usepackage{booktabs}"
    document = f"{preamble}\\begin{{document}}\n{body}\\end{{document}}\n"
    (tmp_path / "all.tex").write_text(document, encoding="utf-8")
    assert compile_latex("all") > 10
    # What a command prints is a document too, even if it has several tables.
    assert compile_latex(str(len(COMMANDS) - 1)) > 0


def test_the_article_is_built_from_the_commands_alone(command, tool, tmp_path):
    tool("pdflatex")
    for name in ("article.tex", "build", "games.csv"):
        shutil.copy(ARTICLE / name, tmp_path)
    environment = {**os.environ, "UPSTAR": command}
    result = subprocess.run([tmp_path / "build"], env=environment, capture_output=True, check=False)
    assert result.returncode == 0, result.stderr
    assert check_log(tmp_path / "out" / "article.log") >= 2


def test_python_gives_the_tables_of_the_command(run):
    found = {
        ("distance", "1/4", "over", "--explain"): upstar.distance("1/4", "over"),
        ("nearest", "1/2", "--born-by", "2"): upstar.nearest("1/2", upstar.born_by(2)),
        ("limit", "--term", "n", "--to", "on", "--count", "5"): upstar.limit("n", 5, to="on"),
        ("approximate", "over", "--count", "4"): upstar.approximate("over", 4),
        ("sidle", "over", "--from", "on", "--count", "3"): upstar.sidling("over", 3),
        ("search", "Cram", "--size", "2", "--hottest"): upstar.search("Cram", 2),
        ("heaps", "Kayles"): upstar.nim_sequence("Kayles"),
        ("heaps", "Kayles", "--misere", "--to", "3"): upstar.misere_quotient("Kayles", largest=3),
        ("census", "--vertices", "1"): upstar.census(1),
        ("advise", "+-1", "{4|0}"): upstar.advise(["+-1", "{4|0}"]),
        ("explain", "{0,^|*}"): upstar.explain("{0,^|*}"),
    }
    for words, result in found.items():
        printed = run(*words, "--format", "latex")
        assert "\\toprule" in printed
        for kept in (result, copy.deepcopy(result), pickle.loads(pickle.dumps(result))):
            assert kept.to_latex() == printed, words


def test_a_certificate_has_a_table_and_a_distance_made_by_hand_has_none():
    assert "at most 1/16" in upstar.distance(5, "on", certificate=True).certificate.to_latex()
    with pytest.raises(upstar.UpstarError, match="without its table"):
        upstar.Distance(0, 1).to_latex()
