"""The explorer's address, history, errors, cancelling and saving."""

import re

from playwright.sync_api import expect


def test_an_address_is_read_as_it_is_typed_or_as_a_form_encodes_it(page, address):
    for written, meant in [
        ("+-1", "+-1"),
        ("1+1", "1+1"),
        ("^+^", "^+^"),
        ("1 & 0", "1 & 0"),
        ("1%20%2B%201", "1 + 1"),
        ('Domineering("..")+1', 'Domineering("..")+1'),
        ("1+%2B+%7B2%7C0%7D", "1 + {2|0}"),
        ("on+-+1", "on - 1"),
        ("100%", "100%"),
    ]:
        page.goto(address + f"#view=compare&g={written}&h=0")
        expect(page.locator("#g")).to_have_value(meant)


def test_asking_again_and_stepping_add_nothing_to_the_history(page, address):
    page.goto(address)
    page.fill("#g", "1/2 + 1/4")
    for _ in range(3):
        page.press("#g", "Enter")
        expect(page.locator(".answer:not([inert]) h2")).to_have_text("wd from 1/2 + 1/4 to 1/16")
    page.locator("#step").press("ArrowRight")
    expect(page).to_have_url(re.compile("step=1"))
    page.reload()
    expect(page.locator("#edit")).to_contain_text("1 of")
    page.go_back()
    expect(page.locator("#distance")).to_contain_text("3/16")


def test_the_slider_leaves_what_is_typed_and_the_old_answer_fades(page, address):
    page.goto(address)
    expect(page.locator("#distance")).to_contain_text("3/16")
    page.fill("#g", "1/")
    expect(page.locator("#view-compare .unasked")).to_be_visible()
    page.locator("#step").press("ArrowRight")
    expect(page).to_have_url(re.compile("step=1"))
    expect(page.locator("#g")).to_have_value("1/")


def test_an_error_or_a_cancel_leaves_nothing_of_the_old_answer(page, address):
    page.set_viewport_size({"width": 390, "height": 400})
    page.goto(address)
    page.locator("footer").scroll_into_view_if_needed()
    typed = 'Error("<img src=x onerror=alert(1)>")'
    page.goto(address + "#view=compare&g=" + typed)
    expect(page.locator("#g-error")).to_contain_text("<img src=x")
    expect(page.locator("#g-error")).to_be_in_viewport()
    expect(page.locator("#g")).to_have_value(typed)
    expect(page.locator("#view-compare .answer")).to_be_empty()
    page.fill("#g", "while true do end")
    page.press("#g", "Enter")
    page.locator("#cancel").click()
    expect(page.locator("#view-compare-error")).to_have_text("Cancelled.")
    expect(page.locator("#g")).to_be_focused()


def test_saving_gives_the_picture_on_the_screen_and_computes_nothing(page, address, output):
    page.goto(address + "#view=compare&g=+-1&h=^*")
    page.locator("#view-compare figure summary").click()
    page.route(re.compile("/(ask|follow)$"), lambda route: route.abort())
    for extension in ["svg", "pdf", "png", "tikz", "tex", "dot"]:
        with page.expect_download() as download:
            page.get_by_role("button", name=f"Save as {extension}:").click()
        assert download.value.suggested_filename == f"pm-1-to-up-star-alignment.{extension}"
        assert download.value.path().read_bytes() == output(
            "draw", "+-1", "^*", "--format", extension, text=False
        )
