"""The explorer's view of one game: its facts, its moves, and playing them."""

import json
import re

import pytest
from playwright.sync_api import expect


def fact(page, name):
    return page.locator("#facts div").filter(has=page.get_by_text(name, exact=True)).locator("dd")


def moves(page, player):
    return page.locator(f".answer:not([inert]) #options-{player} button")


@pytest.mark.parametrize(
    "game", ["{3|2||1}", "Domineering(2,3)+Nim(2)", "^[3]", "a{on|{a|off}}", "tis"]
)
def test_the_value_and_the_outcome_are_the_command_s(page, address, output, game):
    page.goto(address + "#view=game&game=" + game)
    simplest = f"({game}).CanonicalForm" if "Nim" in game else game
    value, outcome = output("eval", simplest, f"({game}).OutcomeClass").splitlines()
    expect(fact(page, "Value")).to_have_text(value)
    expect(fact(page, "Outcome")).to_have_text(re.compile(f"^{outcome}: .*(wins|loses|draw)"))


def test_play_stays_in_the_graph_that_was_typed(page, address):
    page.goto(address + "#view=game&game=a{on|{a|off}}")
    expect(fact(page, "Outcome")).to_have_text(
        "NHat: Left wins if Left starts, and it is a draw if Right starts"
    )
    moves(page, "Right").click()
    expect(page.locator("#status")).to_have_text("Left to move")
    expect(page.locator("#play figure")).to_be_visible()
    expect(moves(page, "Right")).to_have_text([re.compile("^off.*wins")])
    moves(page, "Left").click()
    expect(page.locator("#status")).to_have_text("Right to move")
    expect(fact(page, "Value")).to_have_text("on & +-on")


def test_braces_keep_their_moves_with_the_values_beside_them(page, address):
    page.goto(address + "#view=game&game={{1|3},0|3}")
    expect(fact(page, "Value")).to_have_text("5/2")
    expect(moves(page, "Left").first).to_contain_text("{1|3}= 2")
    moves(page, "Left").first.click()
    expect(moves(page, "Right")).to_have_text(["3loses"])


def test_a_game_without_a_graph_does_not_claim_to_have_no_move(page, address):
    page.goto(address + "#view=game&game=1 & 0")
    expect(page.locator("#moves")).to_contain_text("given by its sides")
    expect(page.locator("#play")).not_to_contain_text("Left has no move")


def test_winning_moves_come_first_and_all_can_be_reached(page, address):
    page.goto(address + "#view=game&game=Nim(300,50)")
    expect(moves(page, "Left").first).to_have_text("Nim(50,50)= 0✓ wins")
    for shown in [124, 224, 324, 350]:
        page.get_by_role("button", name="more of Left's moves").click()
        expect(moves(page, "Left")).to_have_count(shown)
    assert len(set(moves(page, "Left").all_inner_texts())) == 350
    page.goto(address + "#view=game&game=Nim(10^9,3)")
    expect(moves(page, "Left")).to_have_text(["Nim(3,3)= 0✓ wins"])


def test_a_sum_is_played_as_boards_one_move_to_a_double_click(page, address):
    page.goto(address + '#view=game&game=Domineering(2,2)-Hackenbush("lr")')
    expect(page.locator("#play figure")).to_have_attribute("data-kind", "board")
    names = page.locator("#moves .options button").evaluate_all(
        "all => all.map(it => it.ariaLabel)"
    )
    assert len(set(names)) == len(names) == 6
    move = page.get_by_role("button", name="part 1, row 1 column 1 and row 2 column 1")
    expect(move.locator("svg")).to_be_visible()
    move.click()
    expect(page.locator("#status")).to_have_text("Right to move")
    moves(page, "Right").first.dispatch_event("click", {"detail": 2})
    expect(page.locator("#game")).to_have_value(
        re.compile(r'^Domineering.Position\("#\.\|#\."\) - ')
    )
    page.get_by_role("button", name="Take back").click()
    expect(page.locator("#status")).to_have_text("Either player may start")


def test_the_page_wins_a_loopy_game_in_which_it_could_pass_for_ever(page, address):
    page.goto(address + "#view=game&game=a{{|a},0|}&turn=Left&opponent=Left")
    over, back = "Right has no move, so Left wins", "Right to move"
    for _ in range(2):
        expect(page.locator("#status")).to_have_text(re.compile(f"{over}|{back}"))
        if page.locator("#status").inner_text() == back:
            moves(page, "Right").click()
            expect(page.locator("#status")).not_to_have_text(back)
    expect(page.locator("#status")).to_have_text(over)


def test_a_board_that_is_too_hard_to_solve_is_played_all_the_same(page, address):
    page.goto(address + "#view=game&game=Domineering(10,10)")
    expect(page.locator("#view-game .answer")).to_contain_text("Finding who wins")
    expect(page.locator("#moves")).not_to_contain_text(re.compile("wins|loses"))
    page.select_option("#opponent", "Right")
    moves(page, "Left").first.click()
    expect(page.locator("#status")).to_have_text("Right to move: the page is choosing…")
    page.keyboard.press("Escape")
    expect(page.locator("#status")).to_have_text("Right to move")
    expect(page.locator("#view-game .answer")).to_contain_text("The search was stopped")


def test_a_misere_game_is_won_by_the_player_who_cannot_move(page, address, output):
    page.goto(address + "#view=game&game=*[1]+*[2]")
    expect(fact(page, "Misère value")).to_have_text(output("eval", "*[1]+*[2]"))
    moves(page, "Left").first.click()
    expect(page.locator("#status")).to_have_text("Right to move")
    expect(fact(page, "Outcome")).to_contain_text("P: ")
    moves(page, "Right").click()
    expect(page.locator("#status")).to_have_text("Left has no move, and so wins in misère play")
    page.press("#game", "Enter")
    expect(page.locator(".answer:not([inert]) #status")).to_contain_text("Left has no move")


def test_dots_and_boxes_is_played_with_a_tally(page, address, output):
    page.goto(address + "#view=game&game=DotsAndBoxes(1,1)")
    assert output("eval", "DotsAndBoxes(1,1).Score") == "-1"
    for mover, score in [("Left", -1), ("Right", 1), ("Left", -1), ("Right", 1)]:
        expect(page.locator("#tally")).to_contain_text(f"Score from here for {mover}: {score}.")
        moves(page, mover).first.click()
    expect(page.locator("#tally")).to_contain_text("Left 0, Right 1")
    expect(page.locator("#status")).to_contain_text("the game is over. Right wins by 1")
    page.goto(address + "#view=game&game=DotsAndBoxes(5,5)")
    expect(page.locator("#tally")).to_contain_text("too large to solve")
    expect(page.locator("#moves")).to_contain_text("24 of 60")


def test_xiangqi_is_played_whether_or_not_it_can_be_solved(page, address):
    page.goto(address + '#view=game&game=Xiangqi("3k5/9/9/9/9/9/9/9/9/R3K4")')
    expect(page.locator("#facts")).to_contain_text("mates in 1: Ra1-a9")
    page.get_by_role("button", name="Ra1-a9 mates in 1").click()
    expect(page.locator("#status")).to_have_text("Right has no move, so Left wins")
    opening = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR"
    page.goto(address + f"#view=game&game=Xiangqi({json.dumps(opening)})")
    expect(page.locator("#facts")).to_contain_text("too large to solve")
    expect(page.locator("#moves")).to_contain_text("Left's moves: 24 of 44")


def test_a_tree_and_a_cut_graph_are_drawn_as_deep_as_is_asked(page, address, output):
    page.goto(address + "#view=game&game=Delta(8)")
    graph = page.locator("[data-kind=graph]")
    expect(graph).to_contain_text("--depth")
    page.locator("#play").get_by_label("Depth").fill("1")
    page.keyboard.press("Enter")
    expect(graph.locator("svg text")).to_have_count(
        output("draw", "Delta(8)", "--depth", "1").count("<text")
    )
    page.goto(address + "#view=game&game=Domineering(2,3)")
    expect(page.locator("#play figure")).to_have_attribute("data-kind", "board")
    page.get_by_text("The game tree").click()
    tree = output("draw", "Domineering(2,3)", "--tree")
    expect(page.locator("#tree svg text")).to_have_text(re.findall("<text.*?>(.*)</text>", tree))


def test_a_phone_shows_the_whole_field_and_the_board_after_a_move(page, address):
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(address + '#view=game&game=Toads and Frogs("ttt..fff") + Domineering(3,3)')
    expect(page.locator("#game-error")).not_to_be_empty()
    fits = "it => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight + 1"
    assert page.locator("#game").evaluate(fits) and page.locator("#game-error").evaluate(fits)
    page.goto(address + "#view=game&game=Domineering(3,4)")
    moves(page, "Right").last.click()
    expect(page.locator("#status")).to_have_text("Left to move")
    expect(page.locator("#play .viewer")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_game_is_played_from_the_keyboard(page, address):
    page.goto(address + "#view=game&game=Domineering(3,3)")
    expect(page.locator("#status")).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("#status")).to_be_focused()
    page.keyboard.press("Tab")
    expect(moves(page, "Left").first).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#status")).to_have_text("Right to move")
    expect(page.locator("#status")).to_be_focused()
    page.go_back()
    expect(page.locator("#status")).to_have_text("Either player may start")
    expect(page.locator("#status")).to_be_focused()
