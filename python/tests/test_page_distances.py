"""The explorer's views of two games, of a sequence and of a certificate."""

import json
import re

import pytest
from playwright.sync_api import expect

HARD = "g=Sum(+-(k*k) for k in 1..9)&h=Sum({3*k|k||0|-2*k-1} for k in 1..5)"


@pytest.mark.parametrize(
    "g, h, metric",
    [
        ("1/8", "1/16", "wd"),
        ("1/4", "over", "wd"),
        ("on", "over", "wd-l1"),
        ("Chi(3)", "Chi(4)", "wd-l1"),
    ],
)
def test_the_steps_add_up_to_the_command_s_distance(page, address, output, g, h, metric):
    page.goto(address + f"#view=compare&g={g}&h={h}&metric={metric}")
    words = ["distance", g, h, "--metric", metric]
    expect(page.locator("#distance")).to_have_text(output(*words))
    found = json.loads(output(*words, "--format", "json"))
    name = "the distance" if found["exact"] else "the upper bound"
    page.locator("#step").press("End")
    expect(page.locator("#edit")).to_contain_text(f"Total: {found['upper']}, {name}.")
    expect(page.locator("#view-compare .current").first).to_be_attached()
    named = set(re.findall("“(.*?)”", page.locator("#steps").text_content()))
    assert named and named <= set(page.locator("#view-compare .viewer text").all_text_contents())


def test_a_large_picture_fits_and_each_step_is_brought_into_view(page, address):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(address + '#view=compare&g=Amazons("x...|o...")&h=Amazons("x..|.o.")&edits=40')
    viewer = page.locator("#view-compare .viewer")
    expect(viewer).to_be_visible()
    overflows = "it => it.scrollWidth > it.clientWidth + 1 || it.scrollHeight > it.clientHeight + 1"
    assert not viewer.evaluate(overflows)
    for key in ["ArrowRight", "ArrowRight", "End"]:
        page.locator("#step").press(key)
        viewer.scroll_into_view_if_needed()
        expect(viewer.locator("text.current").first).to_be_in_viewport()
    assert viewer.evaluate(overflows)
    viewer.press("0")
    assert not viewer.evaluate(overflows)
    viewer.press("+")
    viewer.press("+")
    assert viewer.evaluate(overflows)
    expect(page.locator("#view-compare .key")).not_to_be_empty()


def test_an_error_is_put_on_the_game_at_fault(page, address):
    for g, h, guilty, innocent in [("over", "1/4", "g", "h"), ("1/4", "over", "h", "g")]:
        page.goto(address + f"#view=compare&g={g}&h={h}&metric=ed")
        expect(page.locator(f"#{guilty}-error")).to_contain_text("only for short games")
        expect(page.locator(f"#{innocent}-error")).to_be_empty()


def test_another_measure_is_answered_at_once(page, address, output):
    page.goto(address)
    expect(page.locator("#distance")).to_contain_text("3/16")
    page.select_option("#metric", "bs")
    expect(page.locator("#distance")).to_have_text(
        output("distance", "1/8", "1/16", "--metric", "bs")
    )


def test_a_comparison_stops_at_a_gap_or_a_time(page, address):
    page.goto(address + f"#view=compare&{HARD}&gap=95")
    expect(page.locator("#gap-error")).to_contain_text("at most 100%")
    page.locator("#gap").fill("95%")
    page.locator("#gap").press("Enter")
    expect(page.locator("#distance")).to_contain_text("within the gap of 95%")
    page.goto(address + f"#view=compare&{HARD}&seconds=0.2")
    expect(page.locator("#distance")).to_contain_text(
        "bounds, not exact (the time limit was reached)"
    )
    expect(page.locator("#edit")).to_contain_text("the upper bound")


def test_a_comparison_decides_whether_it_is_at_most_a_number(page, address):
    page.goto(address)
    for typed, place, shown in [
        ("-1", "#at_most-error", "0 or more"),
        ("0.2", "#decision", "At most 1/5: yes"),
        ("1/2^3", "#decision", "At most 1/8: no"),
    ]:
        page.locator("#at_most").fill(typed)
        page.locator("#at_most").press("Enter")
        expect(page.locator(place)).to_contain_text(shown)


@pytest.mark.parametrize("term, count", [("{n+1|n}", 6), ("H1(n)", 4), ("*(n % 2)", 6)])
def test_a_verdict_has_all_that_the_command_says(page, address, output, term, count):
    page.goto(address + f"#view=sequence&count={count}&term={term.replace('%', '%25')}")
    _, report = output("limit", "--term", term, "--count", str(count)).split("\n\n")
    expect(page.locator("#report p")).to_have_text(report.splitlines())
    expect(page.locator("#verdict")).to_contain_text(re.compile("proved|not proof"))
    expect(page.locator("#terms tbody tr")).to_have_count(count)


def test_a_verdict_without_a_proof_says_why(page, address):
    page.goto(
        address
        + '#view=sequence&count=4&term=if n > 4 then Error("far") else Distance(n,n) + n end'
    )
    expect(page.locator("#verdict")).to_contain_text(re.compile("not proof|Nothing is proved"))
    expect(page.locator("#report")).to_contain_text("No proof: ")


def test_a_term_stands_beside_its_limit_which_can_be_pasted_back(page, address, output):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(address + "#view=sequence&term={n+1|n}&count=6")
    expect(page.locator("#verdict")).to_contain_text(
        "towards {on|on}, which equals on. This is proved"
    )
    page.locator("#n").press("End")
    expect(page.locator("#term-and-limit figcaption")).to_have_text(
        ["Term 6: {7|6}", "The limit: {on|on}"]
    )
    plot = page.locator("[data-kind=distances]")
    expect(plot.locator("figcaption")).to_have_text("wd-l1 from term n to {on|on}")
    expect(plot.locator(".current")).to_have_attribute("data-edit", "5")
    expect(page.locator("#nth")).to_contain_text("Its distance to the limit is 1/64")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("link", name="Align the two").click()
    expect(page.locator("#distance")).to_have_text(
        output("distance", "{7|6}", "{on|on}", "--metric", "wd-l1")
    )


def test_terms_are_shown_as_they_come_and_stay_after_a_cancel(page, address):
    page.goto(address + "#view=sequence&term=while n > 3 do end; n")
    expect(page.locator("#terms tbody tr")).to_have_count(3)
    page.keyboard.press("Escape")
    expect(page.locator("#view-sequence h2")).to_have_text(
        "3 of 10 terms are measured, and there is no verdict"
    )


def test_a_certificate_is_checked(page, address, output, tmp_path):
    file = tmp_path / "proof.json"
    output("limit", "--term", "n", "--certificate", file)
    page.goto(address)
    page.get_by_role("button", name="A certificate").click()
    page.locator("#proof-file").set_input_files(file)
    expect(page.locator("#theorems")).to_contain_text("The sequence is Cauchy")
    page.locator("#proof").fill(file.read_text()[:80])
    page.locator("#proof").press("Enter")
    expect(page.locator("#proof-error")).to_contain_text("cut short")
    expect(page.locator("#theorems")).to_be_hidden()
