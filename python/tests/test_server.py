"""The server of `upstar serve`."""

import http.client
import json
from urllib.parse import urlsplit

import pytest


def post(address, question, route="/ask", **headers):
    connection = http.client.HTTPConnection(urlsplit(address).netloc, timeout=60)
    connection.request(
        "POST", route, json.dumps(question), {"Content-Type": "application/json", **headers}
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


def test_progress_comes_a_line_at_a_time_before_the_answer(address):
    question = {"ask": "sequence", "term": "n", "count": 3, "progress": True}
    *progress, last = map(json.loads, post(address, question, route="/follow").getresponse())
    assert [line["progress"]["value"] for line in progress] == ["1", "2", "3"]
    assert last["limit"] == ask(address, question)[1]["limit"] == "on"


def test_a_picture_is_saved_from_its_question_or_from_itself(address):
    (picture, _) = ask(address, {"ask": "game", "game": "^", "save": "graph", "format": "dot"})[1][
        "pictures"
    ]
    saving = {"ask": "save", "picture": picture["packed"], "format": "dot"}
    assert ask(address, saving, route="/save")[1]["file"] == picture["file"]
    assert bytes(picture["file"]).startswith(b"digraph")
    assert "error" in ask(address, saving | {"picture": picture["packed"][:40]}, route="/save")[1]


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


@pytest.fixture(scope="module")
def own_address(serve, tmp_path_factory):
    folder = tmp_path_factory.mktemp("scripts")
    (folder / "Broken.cgs").write_text("class Broken(")
    (folder / "Writer.cgs").write_text('WriteGames("out.txt", [1])')
    with serve("--path", folder, "--dialect", "cgsuite") as address:
        yield address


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
