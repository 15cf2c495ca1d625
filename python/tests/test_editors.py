"""The explorer's editors, by mouse, by touch and by keyboard."""

import json
import re
import subprocess
from urllib.parse import quote

import pytest
from playwright.sync_api import expect


def edit(page, address, game):
    page.goto(f"{address}#view=game&game={quote(game)}")
    page.get_by_text("Click a board together").click()
    expect(page.locator("#ruleset")).to_be_visible()


def button(page, name):
    """The button of the editor whose name starts so."""
    return page.locator("#editor").get_by_role("button", name=re.compile("^" + re.escape(name)))


def take(page, tool):
    page.get_by_role("radio", name=tool, exact=True).check()


def enter(page, name, text):
    field = page.locator("#editor").get_by_label(name, exact=True)
    field.fill(text)
    field.press("Enter")


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def expect_game(page, text):
    expect(page.locator("#game")).to_have_value(text)


def expect_value(page, text):
    expect(page.locator("#facts dd").first).to_have_text(text)


EVERY_EXAMPLE = """async () => {
  const { ask } = await import("./server.js");
  const { expression } = await import("./editors/expression.js");
  const { partEditor } = await import("./editors/part.js");
  const { editors } = await ask({ ask: "rulesets" });
  return editors.map((part) => {
    const shown = partEditor(part, editors, { place: 0, name: (text) => text });
    const controls = [...shown.querySelectorAll("button, input, select")];
    return {
      name: part.name,
      text: expression([part]),
      names: controls.map((control) => control.ariaLabel),
      stops: shown.querySelectorAll(".board [tabindex='0']").length,
      boards: shown.querySelectorAll(".board").length,
    };
  });
}"""


def test_every_ruleset_has_an_editor_that_writes_its_example(page, address, command):
    page.goto(address + "#view=check")
    editors = [editor for editor in page.evaluate(EVERY_EXAMPLE) if editor["name"]]
    reference = subprocess.check_output([command, "help", "--reference"], text=True)
    assert len(editors) > 70
    comparisons = []
    for editor in editors:
        assert len(set(editor["names"])) == len(editor["names"]), editor
        assert editor["stops"] == editor["boards"], editor
        row = re.search(rf"^\| `{editor['name']}\b.* \| `game\.\w+` \|.*", reference, re.MULTILINE)[
            0
        ]
        example = re.search(r".*\| `(.*\))(\.Score)?` →", row)[1].replace("\\|", "|")
        comparisons.append(f"[{editor['text']}] == [{example}]")
    equal = subprocess.check_output([command, "eval", f"[{','.join(comparisons)}]"], text=True)
    assert json.loads(equal) == [True] * len(editors)


def test_a_board_is_clicked_together_and_played(page, address):
    edit(page, address, "^*")
    expect_game(page, 'Domineering("...|...|...")')
    enter(page, "Rows", "2")
    expect_value(page, "{2|-1/2}")
    button(page, "Row 1, column 1").focus()
    press(page, "ArrowDown", "End", "Enter")
    expect_game(page, 'Domineering("...|..#")')
    expect_value(page, "+-1")

    # The editor follows a move and Back, and keeps the focus when it is drawn again.
    page.locator("#options-Right .wins").first.press("Enter")
    expect(page.locator("#editor .cell .blocked")).to_have_count(3)
    button(page, "Row 2, column 3").focus()
    page.go_back()
    expect(page.locator("#editor .cell .blocked")).to_have_count(1)
    expect(button(page, "Row 2, column 3: filled")).to_be_focused()

    take(page, "filled")
    button(page, "Row 1, column 1").drag_to(button(page, "Row 1, column 2"))
    expect_game(page, 'Domineering("##.|..#")')

    page.locator("#game").fill("1/2")
    page.locator("#game").press("Enter")
    expect(page.locator("#ruleset")).to_be_hidden()


def test_go_offers_every_stone_and_keeps_the_lead(page, address):
    edit(page, address, 'Go("XXXX|O..X|XXXX",2)')
    button(page, "Row 2, column 3").click(click_count=2)
    expect_game(page, 'Go("XXXX|O.oX|XXXX",2)')
    button(page, "Row 2, column 2").press("x")
    expect(page.locator("#game-error")).to_contain_text("a group has no liberty")
    press(page, "Delete")
    button(page, "Decrease Black's lead").click()
    expect_game(page, 'Go("XXXX|O.oX|XXXX",1)')
    expect(page.locator("#game-error")).to_be_empty()
    page.go_back()
    page.go_back()
    expect(button(page, "Row 2, column 2: black stone")).to_be_visible()


def test_each_kind_of_board_has_its_own_shape(page, address):
    edit(page, address, 'Nimstring("+#+|.o.|+#+")')
    button(page, "Increase Columns of boxes").click()
    button(page, "Line down from the dot in row 1, column 3").click()
    expect_game(page, 'Nimstring("+#+.+|.o.o#|+#+.+")')
    page.locator("#ruleset").select_option("Xiangqi")
    take(page, "red chariot")
    button(page, "a1:").click()
    expect_game(page, 'Xiangqi("3k5/9/9/9/9/9/9/9/9/R3K4")')
    page.locator("#ruleset").select_option("GenFoxAndGeese")
    button(page, "Increase Rows").click()
    button(page, "Row 5, column 1").click()
    expect_game(page, 'GenFoxAndGeese(boardWidth => 4)("x...|.x..|..x.|....|o...")')


def test_hackenbush_is_drawn_with_the_mouse(page, address):
    edit(page, address, 'Hackenbush("l")')
    take(page, "Right's edge")
    button(page, "Vertex 1").click()
    x, y = centre(button(page, "Vertex 1"))
    page.mouse.click(x + 100, y)
    expect_game(page, 'Hackenbush("g.. 0l1,1r2")')
    expect_value(page, "1/2")

    # A drag moves a vertex and does nothing else.
    button(page, "Vertex 2").hover()
    page.mouse.down()
    page.mouse.move(x + 200, y + 50, steps=2)
    page.mouse.up()
    assert centre(button(page, "Vertex 2")) == pytest.approx((x + 200, y + 50), abs=1)
    button(page, "Vertex 0").click()
    expect_game(page, 'Hackenbush("g.. 0l1,1r2,2r0")')
    button(page, "Left's edge between 0 and 1").click()
    expect_game(page, 'Hackenbush("g.. 0r1,1r2,2r0")')

    take(page, "remove")
    button(page, "Vertex 0").click()
    expect(page.locator(".editor-status")).to_contain_text("always the ground")
    button(page, "Vertex 1").click()
    expect_game(page, 'Hackenbush("g. 1r0")')
    button(page, "Right's edge").click()
    expect(page.locator("#game-error")).to_contain_text("vertex 1 is not joined to the ground")


def test_a_directed_graph_is_drawn_with_the_keyboard(page, address):
    edit(page, address, 'Tree("t")')
    button(page, "Vertex 0").focus()
    press(page, "Enter", "+", "ArrowLeft", "Enter")
    expect_game(page, 'Tree("t. 0l1,1l0")')
    take(page, "reverse")
    press(page, "Tab", "ArrowDown", "Enter")
    expect_game(page, 'Tree("t. 1l0,1l0")')
    press(page, "Delete")
    take(page, "token")
    press(page, "Tab", "End", "Enter")
    expect_game(page, 'Tree(".t 1l0")')
    press(page, "Delete")
    expect_game(page, 'Tree("t")')
    expect(button(page, "Vertex 0: token")).to_be_focused()


def test_a_parameter_changes_what_a_graph_is_made_of(page, address):
    edit(page, address, 'GenArcKayles(false)(".. 0-1")')
    page.get_by_label("weighted").check()
    expect_game(page, 'GenArcKayles(weighted => true)("11 0-1")')
    button(page, "Vertex 1").click()
    enter(page, "Weight of vertex 1", "500")
    expect_game(page, 'GenArcKayles(weighted => true)("1{127} 0-1")')
    expect_value(page, "*")


def test_a_sum_is_edited_part_by_part(page, address):
    edit(page, address, "Subtraction([1,2])(4) + 1/2")
    enter(page, "amounts, in part 1", "[1,3]")
    expect_game(page, "Subtraction([1,3])(4) + (1/2)")
    button(page, "Add a heap").click()
    enter(page, "Heap 2, size, in part 1", "9007199254740993")
    button(page, "Increase Heap 2").click()
    expect_game(page, "Subtraction([1,3])(4,9007199254740994) + (1/2)")
    button(page, "Add a part").click()
    press(page, *"Hackenbush")
    page.get_by_label("Negate, in part 3").check()
    button(page, "Remove part 1").click()
    expect(page.locator("#ruleset")).to_be_focused()
    expect_game(page, '(1/2) - Hackenbush("g... 0l1,1r2,2r3")')
    expect_value(page, "1/4")


def test_a_phone_edits_by_touch_within_its_width(address, chromium):
    with chromium.new_context(viewport={"width": 390, "height": 700}, has_touch=True) as phone:
        page = phone.new_page()
        edit(page, address, 'Konane(12,12) + Col(".. 0-1")')
        button(page, "Row 12, column 12").tap()
        expect(button(page, "Row 12, column 12: Left's stone")).to_be_in_viewport()
        assert button(page, "Row 12, column 12").bounding_box()["width"] >= 40
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        page.get_by_role("radio", name="Left's mark").tap()
        button(page, "Vertex 1").tap()
        expect(page.locator("#game")).to_have_value(re.compile(r'x"\) \+ Col\("\.L 0-1"\)$'))


OWN_RULES = """
class Rows(most ? 1) extends game.strip.StripRuleset
  class Position(strip as Strip) extends StripGame
    override def Options(player) :=
      [Position(strip.Updated(i, 0)) for i in strip.FindAll(player.Ordinal).Take(most)];
    override def ToOutput := "a row".ToUnquotedOutput;
  end
  override def CharMap := "-lr";
end
"""

OWN_LETTERS = """
singleton class Pawns extends game.grid.GenClobber
  override def CharMap := "-wb";
end
"""

OWN_GRAPHS = """
singleton class Pluck extends game.graph.GraphRuleset
  class Position(graph as Graph) extends GraphGame
    override def Options(player) :=
      [Position(graph.DeleteVertex(i)) for i from 1 to graph.VertexCount where graph[i].Label == player];
  end
  override def VertexLabels := {"" => Nothing, "L" => Left, "for Right" => Right};
  override def EdgeLabels := {"" => 1, "t" => 2};
end
"""

OWN_HEAPS = """
singleton class Halve extends game.heap.HeapRuleset
  override def HeapOptions(n) := if n > 0 then [[n.Div(2)]] else [] end;
end
"""


@pytest.fixture
def own_address(serve, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "Rows.cgs").write_text(OWN_RULES)
    (tmp_path / "mine" / "Pawns.cgs").write_text(OWN_LETTERS)
    (tmp_path / "mine" / "Pluck.cgs").write_text(OWN_GRAPHS)
    (tmp_path / "mine" / "Halve.cgs").write_text(OWN_HEAPS)
    (tmp_path / "Broken.cgs").write_text("class Broken(")
    with serve("--path", tmp_path, "--dialect", "cgsuite") as address:
        yield address


class TestOwnRules:
    @pytest.fixture
    def address(self, own_address):
        return own_address

    def test_they_are_clicked_together_and_played(self, page, address):
        edit(page, address, 'mine.Rows(2)("ll-") + mine.Pawns("wb-")')
        expect(page.locator("#ruleset")).to_have_value("mine.Rows(2)")
        button(page, "Row 1, column 3: -, in part 2").click()
        expect_game(page, 'mine.Rows(2)("ll-") + mine.Pawns("wbw")')
        button(page, "Remove part 2").click()
        page.locator("#ruleset").select_option("mine.Rows(1)")
        button(page, "Row 1, column 3").press("Enter")
        expect_value(page, "1")
        page.locator("#options-Left .wins").first.press("Enter")
        expect_game(page, 'mine.Rows(1).Position("---")')
        expect(button(page, "Row 1, column 3: -")).to_be_visible()

    def test_those_on_graphs_and_heaps_have_editors_too(self, page, address):
        edit(page, address, 'mine.Pluck("LtL")')
        expect_value(page, "2")
        take(page, "vertex for Right")
        button(page, "Vertex 1: vertex L").click()
        take(page, "plain edge")
        button(page, "Edge t between 0 and 1").click()
        expect_game(page, 'mine.Pluck("L:0;{for Right}:1;L:0-{for Right}:1")')
        expect_value(page, "0")
        take(page, "remove")
        button(page, "Vertex 0").click()
        expect_value(page, "-1")
        button(page, "Vertex 0").click()
        expect_game(page, "mine.Pluck(Graph.Empty)")
        expect_value(page, "0")

        page.locator("#ruleset").select_option("mine.Halve")
        enter(page, "Heap 1, size", "4")
        expect_game(page, "mine.Halve(4)")
        expect_value(page, "*")
        page.locator("#ruleset").select_option("mine.Pluck")
        expect_game(page, 'mine.Pluck(".:0;.:1;.:2;.:0-.:1;.:1-.:2")')

    def test_a_label_that_has_no_key_is_kept(self, page, address):
        edit(page, address, "mine.Pluck(Graph.Path(2, Left, 7))")
        take(page, "vertex for Right")
        button(page, "Vertex 0").click()
        expect_value(page, "0")
        expect(button(page, "Edge 7 between 0 and 1")).to_be_visible()

    def test_every_editor_writes_what_cgsuites_dialect_reads(self, page, address, output):
        page.goto(address + "#view=check")
        editors = page.evaluate(EVERY_EXAMPLE)
        texts = [it["text"] for it in editors if it["name"] and "mine." not in it["name"]]
        count = output("eval", "--dialect", "cgsuite", f"[{','.join(texts)}].Size")
        assert int(count) == len(texts) > 70

    def test_a_built_in_graph_keeps_its_editor_in_play(self, page, address):
        edit(page, address, 'Hackenbush("lrl")')
        page.locator("#options-Left .wins").last.press("Enter")
        expect_value(page, "1/2")
        expect(button(page, "Vertex 3")).to_have_count(0)
        take(page, "Left's edge")
        button(page, "Right's edge between 1 and 2").click()
        expect_game(page, 'Hackenbush(".:0;.:1;.:2;.:0l.:1;.:1l.:2")')
        expect_value(page, "2")
