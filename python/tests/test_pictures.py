"""Pictures, through the programs that read them."""

import itertools
import os
import re
import struct
import subprocess
import warnings
from xml.etree import ElementTree

import pytest

import upstar
from upstar import Game, rulesets

SVG = "{http://www.w3.org/2000/svg}"
HOSTILE = [
    "</text><script>alert(1)</script>",
    r"\input{x} $ % & # ^ _ ~ }",
    '"]; a -> b [label="\\N',
    "é ω 棋\n",
]
GRAPHS = [
    "{7|3||-1} + ^*",
    "carousel",
    "dud",
    "Domineering(4,4)",
    "Tiny(2) + *3",
    "Sum(+-(k*k) for k in 1..20)",
]


@pytest.fixture(scope="module")
def graphs():
    drawn = [Game(game).draw() for game in GRAPHS] + [
        Game("tis").draw(5),
        upstar.draw_terms(lambda n: f"^[{n}]"),
    ]
    pairs = [("1/8", "{1|*2}", "wd"), ("^*", "{0|-1}", "wd-l1"), ("1/4", "over", "wd")]
    return [
        *drawn,
        *(upstar.distance(*pair).draw() for pair in pairs),
        rulesets.Hackenbush("... 0l1,1r2,0e2").draw(),
    ]


@pytest.fixture(scope="module")
def others():
    plots = [
        upstar.draw_distances(lambda n: n, to="on"),
        *(Game(g).thermograph.draw() for g in ["2^999 +- 1/8", "0"]),
    ]
    boards = [
        rulesets.Go("Xx.O"),
        rulesets.Nimstring(1, 2),
        rulesets.Nim(0, 99),
        rulesets.Cutcake(2, 3),
        rulesets.Cram(0, 0),
    ]
    named = [draw(upstar.born_by(1), HOSTILE) for draw in (upstar.draw_heat_map, upstar.draw_map)]
    return [
        *plots,
        *(board.draw() for board in boards),
        *named,
        upstar.draw_map(upstar.born_by(2)),
        upstar.draw_map([0]),
    ]


def text_boxes(root):
    for text in root.iter(SVG + "text"):
        x, y, reach = (
            float(text.get("x")),
            float(text.get("y")) - 3.5,
            (3.0 * len(text.text or ""), 4.5),
        )
        yield (x, y, *(reach[::-1] if text.get("transform") else reach))


@pytest.mark.filterwarnings("ignore:a label has a character")
def test_labels_stay_text_and_do_not_overlap(graphs, others):
    for picture in graphs + others:
        root = ElementTree.fromstring(picture.render())
        assert {node.tag.removeprefix(SVG) for node in root.iter()} <= {
            "svg",
            "title",
            "desc",
            "rect",
            "path",
            "text",
        }
        assert not re.search("NaN|inf", picture.render().decode()), picture
        for a, b in itertools.combinations(text_boxes(root), 2):
            assert abs(a[0] - b[0]) >= a[2] + b[2] or abs(a[1] - b[1]) >= a[3] + b[3], picture
        assert picture.render("png").startswith(b"\x89PNG")


def points_along(path):
    steps = [
        [float(number) for number in step.split()]
        for step in re.split("[MLC]", path.get("d").rstrip("Z"))[1:]
    ]
    for before, step in itertools.pairwise(steps):
        for t in (0.2, 0.4, 0.6, 0.8):
            points = [complex(*before[-2:]), *map(complex, step[::2], step[1::2])]
            while len(points) > 1:
                points = [a + t * (b - a) for a, b in itertools.pairwise(points)]
            yield points[0]


def test_no_edge_runs_through_a_vertex(graphs):
    for picture in graphs:
        paths = list(ElementTree.fromstring(picture.render()).iter(SVG + "path"))
        outlines = [
            list(points_along(path))
            for path in paths
            if path.get("stroke") and path.get("fill") != "none"
        ]
        boxes = [
            (min(p.real for p in box), max(p.real for p in box), min(p.imag for p in box))
            for box in outlines
        ]
        assert boxes
        for point in (
            point for path in paths if path.get("fill") == "none" for point in points_along(path)
        ):
            assert not any(
                left < point.real < right and top + 0.2 < point.imag < top + 15.8
                for left, right, top in boxes
            ), picture


@pytest.fixture
def pdflatex(tool, require, tmp_path):
    """Compiles a document in the test's folder, and gives the path of its PDF."""
    for name in ("tikz.sty", "standalone.cls"):
        found = subprocess.run([tool("kpsewhich"), name], capture_output=True, check=False)
        require(found.returncode == 0, f"LaTeX has no {name}")

    def compile_it(document):
        (tmp_path / "paper.tex").write_text(document, encoding="utf-8")
        flags = ["-halt-on-error", "-no-shell-escape", "-interaction=nonstopmode"]
        result = subprocess.run(
            [tool("pdflatex"), *flags, "paper"],
            cwd=tmp_path,
            capture_output=True,
            check=False,
            text=True,
            errors="replace",
        )
        assert result.returncode == 0, result.stdout[-2000:]
        assert not re.findall("(?:LaTeX|Font|pdfTeX) [Ww]arning.*", result.stdout)
        return tmp_path / "paper.pdf"

    return compile_it


def article(body, preamble=""):
    opening = r"\documentclass[12pt]{article}\usepackage{tikz}\pagestyle{empty}"
    return rf"{opening}{preamble}\begin{{document}}{body}\end{{document}}"


def quietly(*words):
    """What a program prints, which must have no complaint."""
    result = subprocess.run(words, capture_output=True, check=True)
    assert result.stderr == b""
    return result.stdout.decode(errors="replace")


def word_boxes(tool, pdf):
    """Each word of a PDF, with its left, top, right and foot."""
    root = ElementTree.fromstring(quietly(tool("pdftotext"), "-bbox", pdf, "-"))
    for word in root.iterfind(".//{*}word"):
        yield word.text, *(float(word.get(side)) for side in ("xMin", "yMin", "xMax", "yMax"))


@pytest.mark.filterwarnings("ignore:a label has a character")
def test_tikz_and_pdf_go_into_one_article(graphs, others, pdflatex, tool, tmp_path):
    body = ""
    for number, picture in enumerate(graphs + others):
        picture.save(tmp_path / f"{number}.tikz")
        picture.save(tmp_path / f"{number}.pdf")
        comments = re.findall("^% (.*)", picture.render("tikz").decode(), re.MULTILINE)
        assert comments[0].startswith(r"\caption{")
        body += (
            rf"\begin{{figure}}\scalebox{{0.2}}{{\input{{{number}.tikz}}}}"
            rf"\includegraphics[scale=0.2]{{{number}.pdf}}{' '.join(comments)}"
            "\\end{figure}\\clearpage\n"
        )
    quietly(tool("pdftoppm"), "-r", "10", pdflatex(article(body)))


def test_tex_is_a_document_whose_labels_are_in_its_own_fonts(pdflatex, tool):
    pdf = pdflatex(upstar.distance("1/8", "^*").draw().render("tex").decode())
    fonts = re.findall(r"\+([A-Z]+)", quietly(tool("pdffonts"), pdf))
    assert {"CMR", "CMSY"} <= set(fonts) <= {"CMR", "CMSY", "CMMI"}


def test_the_edges_of_a_graph_join_names_and_all_looks_are_in_styles(graphs):
    for picture in graphs:
        tikz = picture.render("tikz").decode()
        names = re.findall(r"^\\node\[.*?\] \((\w+)\)", tikz, re.MULTILINE)
        edges = re.findall(r"^\\draw(.*?);$", tikz, re.MULTILINE | re.DOTALL)
        assert len(set(names)) == len(names)
        assert len(edges) == picture.render("dot").count(b" -> ")
        for edge in edges:
            ends = re.findall(r"[(\]](v\d+)[.)]", edge)
            assert len(ends) == 2 and set(ends) <= set(names), edge
        body = tikz.rpartition(r"\providecolor")[2]
        assert not re.search("draw=|fill=|line width|-- cycle|ttfamily", body), picture


def test_a_note_follows_a_moved_node_and_a_document_restyles_a_picture(pdflatex, tool):
    edge = upstar.evaluate('Draw(Graph.Parse("-", edgeLabels => {"-" => "a"}))')
    tikz = edge.render("tikz").decode()
    (along,) = re.findall(r"pos=([\d.]+)", tikz)
    moved = re.sub(r"\(v1\) at \(", "(v1) at (100+", tikz)
    restyle = r"\tikzset{every upstar picture/.style={edge note/.append style={scale=2}}}"
    pages = r"\newpage\noindent".join(["", tikz, moved, restyle + tikz])
    first, second, third = word_boxes(tool, pdflatex(article(pages)))
    assert second[1] - first[1] == pytest.approx(100 * float(along), abs=6)
    assert third[3] - third[1] == pytest.approx(2 * (first[3] - first[1]), abs=0.1)


def test_names_stay_text_and_keep_to_their_room_in_latex(pdflatex, tool):
    names = [r"5%#&\relax", "a|b<c>{d}", "WWWWWWWWWWWW", "x--y"]
    tikz = upstar.draw_map(upstar.born_by(1), names).render("tikz").decode()
    words = list(word_boxes(tool, pdflatex(article(tikz))))
    assert set(names) <= {word[0] for word in words}
    for word, left, top, right, foot in words:
        if word in names:
            assert max(right - left, foot - top) <= 6.02 * len(word) + 2


def test_a_pdf_has_its_font_its_title_and_text_where_the_svg_has_it(tool, tmp_path):
    picture = Game("{7|3||-1} + ^*").draw()
    pdf = tmp_path / "game.pdf"
    picture.save(pdf)
    assert pdf.read_bytes() == Game("{7|3||-1} + ^*").draw().render("pdf")
    (font,) = quietly(tool("pdffonts"), pdf).splitlines()[2:]
    assert re.match(r"[A-Z]{6}\+DejaVuSansMono .* yes yes yes", font)
    root = ElementTree.fromstring(picture.render())
    assert root.findtext(SVG + "title") in quietly(tool("pdfinfo"), pdf)
    assert "Left's moves are blue" in root.findtext(SVG + "desc")
    found = {word: box for word, *box in word_boxes(tool, pdf)}
    for text, (x, y, _, _) in zip(root.iter(SVG + "text"), text_boxes(root), strict=True):
        left, top, right, foot = found[text.text]
        assert (left + right) / 2 == pytest.approx(x, abs=0.2) and top < y < foot


def test_a_character_that_a_format_lacks_does_not_vanish_unsaid(tool, tmp_path):
    names = ["棋é", r"%_#\$", "(a)", "ж"]
    picture = upstar.draw_map(upstar.born_by(1), names)
    for extension in ("pdf", "png", "tikz"):
        with pytest.warns(UserWarning, match="a label has a character"):
            picture.save(tmp_path / f"map.{extension}")
    assert set(names) <= {word[0] for word in word_boxes(tool, tmp_path / "map.pdf")}
    assert "U+68CB" in (tmp_path / "map.tikz").read_text(encoding="utf-8")
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        picture.render("svg")
        Game("^*").draw().render("pdf")


def test_a_pdf_goes_to_a_pipe_or_a_folder_but_not_to_a_terminal(command, tmp_path):
    words = [command, "draw", "1", "--format", "pdf"]
    assert subprocess.check_output(words) == Game(1).draw().render("pdf")
    subprocess.run([command, "draw", "--paper", tmp_path, "--format", "pdf"], check=True)
    assert (tmp_path / "figure-10.pdf").read_bytes().startswith(b"%PDF-")
    ours, theirs = os.openpty()
    result = subprocess.run(words, stdout=theirs, stderr=subprocess.PIPE, check=False, text=True)
    os.close(theirs)
    os.close(ours)
    assert result.returncode == 1 and "-o NAME.pdf" in result.stderr


def test_graphviz_reads_dot(graphs, others, tool):
    for picture in graphs:
        result = subprocess.run(
            [tool("dot"), "-Tplain"], input=picture.render("dot"), capture_output=True, check=False
        )
        assert (result.returncode, result.stderr) == (0, b"")
        assert result.stdout.count(b"\nedge ") == picture.render("dot").count(b" -> ") > 0
    with pytest.raises(upstar.UpstarError, match="DOT is for graphs"):
        others[0].render("dot")


def test_the_command_draws_the_paper_and_keeps_a_file_on_failure(command, tmp_path):
    subprocess.run([command, "draw", "--paper", tmp_path], check=True)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert len(before) == 10
    for arguments in (["{1|"], ["on", "--thermograph"], ["1", "2", "--metric", "rd"]):
        result = subprocess.run(
            [command, "draw", *arguments, "-o", tmp_path / "figure-01.svg"],
            capture_output=True,
            check=False,
        )
        assert result.returncode == 1 and result.stderr.startswith(b"error")
    assert before == {path: path.read_bytes() for path in tmp_path.iterdir()}


def test_a_png_states_its_resolution():
    png = Game("^").draw().render("png")
    across, down, unit = struct.unpack_from(">IIB", png, png.index(b"pHYs") + 4)
    assert (round(across * 0.0254), round(down * 0.0254), unit) == (216, 216, 1)


def test_tikz_that_is_too_large_for_tex_comes_with_a_warning(command, tmp_path):
    games = upstar.born_by(3)[:200]
    with pytest.warns(UserWarning, match="lualatex"):
        upstar.draw_heat_map(games, metric="bd").render("tikz")
    words = [command, "draw", "--list", "-", "--metric", "bd", "-o", tmp_path / "map.tex"]
    result = subprocess.run(
        words, input="\n".join(map(str, games)), capture_output=True, text=True, check=True
    )
    assert "lualatex" in result.stderr


def test_more_can_be_asked_of_a_picture_that_was_cut():
    assert "--edits" in upstar.distance(3, 40).draw().cut
    assert "2 costliest of 37" in upstar.draw_alignment(3, 40, edits=2).cut
    whole = upstar.draw_alignment(3, 40, whole=True)
    assert (whole.cut, whole.heading) == (None, "3 aligned with 40, under wd")
    assert whole.render("dot").count(b" -> ") == 40
    assert "--depth" in Game(50).draw().cut
    assert Game(50).draw(whole=True).render("dot").count(b" -> ") == 50
    with pytest.raises(upstar.UpstarError, match="not both"):
        upstar.draw_alignment(3, 40, edits=2, whole=True)


def test_every_picture_with_marks_has_a_key(graphs, others):
    unexplained = [picture.heading for picture in graphs + others[1:] if not picture.key]
    assert unexplained == ["a position of Cram on a 0 by 0 board"]
