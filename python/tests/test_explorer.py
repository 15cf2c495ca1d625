"""`upstar serve`, and its page in Chromium."""

import http.client
import json
import re
import subprocess
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect


def post(address, question, **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)
    connection.request(
        "POST", "/ask", json.dumps(question), {"Content-Type": "application/json", **headers}
    )
    return connection


def ask(address, question, **headers):
    response = post(address, question, **headers).getresponse()
    return response.status, json.load(response)


def test_the_server_guards_itself(address):
    game = {"ask": "game", "game": "1"}
    assert ask(address, game, Origin=address.rstrip("/"))[1]["facts"][0] == ["Value", "1"]
    assert (
        ask(address, game, Host="example.invalid")[0]
        == ask(address, game, Origin="http://example.invalid")[0]
        == 403
    )
    assert ask(address, game, **{"Content-Type": "text/plain"})[0] == 415
    assert ask(address, {"ask": "game", "game": "1" * 300_000})[0] == 413
    for text, cause in [
        ('WriteGames("x", [1])', "no files"),
        ("[1..9999999 for k in 1..9]", "memory limit"),
    ]:
        assert cause in ask(address, {"ask": "game", "game": text})[1]["error"]


def test_slow_questions_block_nothing_and_end_when_dropped(address):
    for _ in range(4):
        slow = [post(address, {"ask": "game", "game": "while true do end"}) for _ in range(3)]
        assert ask(address, {"ask": "game", "game": "*"})[0] == 200
        for connection in slow:
            connection.close()


def test_dots_and_boxes_is_played_with_a_tally(page, address):
    page.goto(address + "#view=game&game=DotsAndBoxes(1,1)")
    for mover, score in [("Left", -1), ("Right", 1), ("Left", -1), ("Right", 1)]:
        expect(page.locator("#facts")).to_contain_text(f"Score from here for {mover}{score}")
        page.locator(f"#options-{mover} .wins").first.click()
    expect(page.locator("#facts")).to_contain_text("Left 0, Right 1")
    expect(page.locator("#moves")).to_contain_text("the game is over")
    page.goto(address + "#view=game&game=DotsAndBoxes(5,5)")
    expect(page.locator("#facts")).to_contain_text("too large to solve")
    expect(page.locator("#options-Left button")).to_have_count(60)


def test_a_comparison_stops_at_a_gap(page, address):
    page.goto(address)
    page.locator("#g").fill("Sum(+-(k*k) for k in 1..9)")
    page.locator("#h").fill("Sum({3*k|k||0|-2*k-1} for k in 1..5)")
    page.locator("#gap").fill("95")
    page.locator("#gap").press("Enter")
    expect(page.locator("#gap-error")).to_contain_text("at most 100%")
    page.locator("#gap").fill("95%")
    page.locator("#gap").press("Enter")
    expect(page.locator("#distance")).to_contain_text("within the gap of 95%")


def test_a_comparison_decides_whether_it_is_at_most_a_number(page, address):
    page.goto(address)
    expect(page.locator("#distance")).to_contain_text("3/16")
    expect(page.locator("#decision")).to_be_hidden()
    for typed, place, shown in [
        ("-1", "#at_most-error", "0 or more"),
        ("0.2", "#decision", "At most 1/5: yes"),
        ("1/2^3", "#decision", "At most 1/8: no"),
    ]:
        page.locator("#at_most").fill(typed)
        page.locator("#at_most").press("Enter")
        expect(page.locator(place)).to_contain_text(shown)


def test_it_opens_with_the_paper_and_steps_through_edits(page, address):
    page.goto(address)
    expect(page.locator("#distance")).to_contain_text("3/16")
    page.locator("#step").press("ArrowRight")
    expect(page.locator("#edit")).to_contain_text("1 of 2: add Right's move from 1/2 to 1")
    page.reload()
    expect(page.locator("#compare-pictures .current").first).to_be_attached()
    with page.expect_download() as download:
        page.get_by_role("button", name=re.compile("as png")).click()
    assert download.value.path().read_bytes().startswith(b"\x89PNG")


def test_xiangqi_is_played_whether_or_not_it_can_be_solved(page, address):
    page.goto(address + '#view=game&game=Xiangqi("3k5/9/9/9/9/9/9/9/9/R3K4")')
    expect(page.locator("#facts")).to_contain_text("mates in 1: Ra1-a9")
    page.get_by_role("button", name="Ra1-a9 mates in 1").click()
    expect(page.locator("#moves")).to_contain_text("Right has no move")
    opening = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR"
    page.goto(address + f'#view=game&game=Xiangqi("{opening}")')
    expect(page.locator("#facts")).to_contain_text("too large to solve")
    expect(page.locator("#options-Left button")).to_have_count(44)


def test_a_certificate_is_checked(page, address, command, tmp_path):
    file = tmp_path / "proof.json"
    subprocess.run(
        [command, "limit", "--term", "n", "--certificate", file], check=True, capture_output=True
    )
    page.goto(address)
    page.get_by_role("button", name="A certificate").click()
    page.locator("#proof-file").set_input_files(file)
    expect(page.locator("#theorems")).to_contain_text("The sequence is Cauchy")
    page.locator("#proof").fill(file.read_text()[:80])
    page.locator("#proof").press("Enter")
    expect(page.locator("#proof-error")).to_contain_text("cut short")
    expect(page.locator("#theorems")).to_be_hidden()


def test_a_sequence_slides_on_a_narrow_screen(page, address):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(address)
    page.get_by_role("button", name="A sequence").click()
    expect(page.locator("#verdict")).to_contain_text("converging, towards over")
    page.locator("#n").press("End")
    expect(page.locator("#nth")).to_have_text("10: 1/1024")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    expect(page.locator("#report")).to_contain_text("Proved for all n")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Save the certificate").click()
    assert saved.value.suggested_filename == "certificate.json"


def test_errors_stand_by_the_input_and_slow_work_is_cancelled(page, address):
    page.goto(address)
    expect(page.locator("#distance")).to_contain_text("3/16")
    typed = 'Error("<img src=x onerror=alert(1)>")'
    page.fill("#g", typed)
    page.press("#g", "Enter")
    expect(page.locator("#g-error")).to_contain_text("<img src=x")
    expect(page.locator("#g")).to_have_value(typed)
    page.fill("#g", "while true do end")
    page.press("#g", "Enter")
    expect(page.locator("#busy")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator("#h-error")).to_have_text("Cancelled.")


def test_a_huge_integer_has_its_value_and_moves(address):
    answer = ask(address, {"ask": "game", "game": "2^100"})[1]
    assert ["Outcome", "L"] in answer["facts"] and answer["Left"]["moves"][0]["wins"]


def test_the_server_takes_a_forwarded_port(address):
    game = {"ask": "game", "game": "1"}
    assert ask(address, game, Host="localhost:9", Origin="http://localhost:9")[0] == 200
    assert ask(address, game, Host="localhost:9", Origin="http://localhost:10")[0] == 403


def test_the_server_speaks_http(address):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)
    connection.request("HEAD", "/")
    head = connection.getresponse()
    assert (head.status, head.read()) == (200, b"") and int(head.headers["Content-Length"]) > 0
    chunks = iter([b'{"ask": "game",', b' "game": "*"}'])
    connection.request("POST", "/ask", chunks, {"Content-Type": "application/json"})
    assert json.load(connection.getresponse())["facts"][0] == ["Value", "*"]
    connection.putrequest("POST", "/ask")
    for name, value in [
        ("Content-Type", "application/json"),
        ("Content-Length", "2"),
        ("Expect", "100-continue"),
    ]:
        connection.putheader(name, value)
    connection.endheaders()
    assert connection.sock.recv(64).startswith(b"HTTP/1.1 100")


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


@pytest.fixture(scope="module")
def own_address(command, tmp_path_factory):
    folder = tmp_path_factory.mktemp("scripts")
    (folder / "mine").mkdir()
    (folder / "mine" / "Rows.cgs").write_text(OWN_RULES)
    (folder / "Broken.cgs").write_text("class Broken(")
    (folder / "Writer.cgs").write_text('WriteGames("out.txt", [1])')
    words = [command, "serve", "--port", "0", "--path", folder, "--dialect", "cgsuite"]
    with subprocess.Popen(words, stdout=subprocess.PIPE, text=True, cwd=folder) as server:
        yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        server.kill()


class TestOwnRules:
    @pytest.fixture
    def address(self, own_address):
        return own_address

    def test_an_option_without_a_text_is_named_by_the_way_to_it(self, address):
        game = "f := (k -> n -> [[n - k]].Take(n))(1); HeapRuleset(f)(3)"
        _, answer = ask(address, {"ask": "game", "game": game})
        _, after = ask(address, {"ask": "game", "game": answer["Left"]["moves"][0]["game"]})
        assert (answer["facts"][0], after["facts"][0]) == (["Value", "*"], ["Value", "0"])

    def test_scripts_still_have_no_files(self, address):
        _, answer = ask(address, {"ask": "game", "game": "Writer()"})
        assert "no files" in answer["error"]


def test_an_infinite_number_can_be_played(address):
    answer = ask(address, {"ask": "game", "game": "omega - 1"})[1]
    assert ["Signs", "+^ω -"] in answer["facts"]
    assert answer["Left"]["endless"]
    assert [move["game"] for move in answer["Right"]["moves"]] == ["ω"]
