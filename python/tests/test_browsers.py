"""Playing, stepping and downloading in Firefox and WebKit. The other tests of the page use Chromium."""

import os
import subprocess
import time

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

PATIENCE = 60


def firefox(tool, folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = tool("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(folder))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    options.set_preference("pdfjs.disabled", True)
    with webdriver.Firefox(options, webdriver.FirefoxService(tool("geckodriver"))) as driver:
        yield driver


def webkit(tool, folder):
    driver_path = tool("WebKitWebDriver")
    # WebKitGTK needs a display, and saves to the folder of downloads that the desktop names.
    with subprocess.Popen(
        [tool("Xvfb"), "-displayfd", "1"], stdout=subprocess.PIPE, text=True
    ) as display:
        try:
            (folder.parent / "user-dirs.dirs").write_text(f'XDG_DOWNLOAD_DIR="{folder}"\n')
            desktop = {
                "DISPLAY": ":" + display.stdout.readline().strip(),
                "XDG_CONFIG_HOME": str(folder.parent),
            }
            service = webdriver.WebKitGTKService(driver_path, env=os.environ | desktop)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            display.terminate()


@pytest.fixture(scope="module")
def downloads(tmp_path_factory):
    folder = tmp_path_factory.mktemp("browser") / "downloads"
    folder.mkdir()
    return folder


@pytest.fixture(scope="module", params=[firefox, webkit])
def browser(request, tool, downloads):
    yield from request.param(tool, downloads)


def until(browser, condition):
    wait = WebDriverWait(
        browser, PATIENCE, 0.05, ignored_exceptions=[StaleElementReferenceException]
    )
    return wait.until(lambda _: condition())


def find(browser, selector):
    return until(browser, lambda: browser.find_element(By.CSS_SELECTOR, selector))


def says(browser, selector, text):
    until(browser, lambda: text in find(browser, selector).text)


def press(browser, selector):
    find(browser, f"section:not([hidden]) .answer:not([inert]) {selector}").click()


def saved(folder, name):
    """The bytes of a download, once it is whole. The file is then removed."""
    file, deadline = folder / name, time.monotonic() + PATIENCE
    while list(folder.iterdir()) != [file] or file.stat().st_size == 0:
        assert time.monotonic() < deadline, list(folder.iterdir())
        time.sleep(0.05)
    contents = file.read_bytes()
    file.unlink()
    return contents


def test_a_game_is_played_against_the_page(browser, address, output):
    browser.get(address + "#view=game&game=Domineering(2,3)+Nim(1)")
    says(browser, "#facts dd", output("eval", "(Domineering(2,3)+Nim(1)).CanonicalForm"))
    Select(find(browser, "#opponent")).select_by_visible_text("Right")
    press(browser, "#options-Left .wins")
    says(browser, "#play", "Right moved")
    press(browser, "#options-Left .wins")
    says(browser, "#status", "Right has no move, so Left wins")
    browser.back()
    says(browser, "#status", "Left to move")


def test_an_alignment_is_stepped_through_and_saved(browser, address, output, downloads):
    browser.get(address + "#view=compare&g=1/4&h=over")
    says(browser, "#distance", output("distance", "1/4", "over"))
    press(browser, "[aria-label='Next step']")
    says(browser, "#edit", "1 of")
    assert find(browser, "#view-compare .viewer svg").size["width"] > 50
    press(browser, "summary")
    for extension in ["svg", "pdf", "tikz"]:
        press(browser, f"[aria-label^='Save as {extension}']")
        drawn = output("draw", "1/4", "over", "--format", extension, text=False)
        assert saved(downloads, f"1_4-to-over-alignment.{extension}") == drawn


def test_a_sequence_is_followed_and_its_certificate_saved(
    browser, address, output, downloads, tmp_path
):
    browser.get(address + "#view=sequence&term={n+1|n}&count=6")
    says(browser, "#verdict", "towards {on|on}, which equals on")
    press(browser, ".row button")
    file = tmp_path / "proof.json"
    file.write_bytes(saved(downloads, "n-plus-1-n-certificate.json"))
    assert output("check", file).startswith("The certificate is valid")
