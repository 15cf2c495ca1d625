import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)


@pytest.fixture(scope="session")
def command():
    """The `upstar` that the wheel installed, or the one that UPSTAR_COMMAND names."""
    return os.environ.get("UPSTAR_COMMAND") or shutil.which(
        "upstar", path=Path(sys.executable).parent
    )


@pytest.fixture(scope="session")
def output(command):
    """Runs the command, and gives what it prints."""

    def run(*words, text=True):
        printed = subprocess.run([command, *words], check=True, capture_output=True).stdout
        return printed.decode().strip() if text else printed

    return run


@pytest.fixture(scope="session")
def require():
    """Skips a test with its reason, unless the tools must all be there."""

    def check(is_met, reason):
        if not is_met:
            (pytest.fail if os.environ.get("UPSTAR_REQUIRE_TOOLS") else pytest.skip)(reason)

    return check


@pytest.fixture(scope="session")
def tool(require):
    def find(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        require(found, f"{names[0]} is not installed")
        return found

    return find


@pytest.fixture(scope="session")
def serve(command, tmp_path_factory):
    """Runs `upstar serve` with some flags, and gives the address of its page."""

    @contextlib.contextmanager
    def start(*flags):
        words = [command, "serve", "--port", "0", *flags]
        with subprocess.Popen(
            words, stdout=subprocess.PIPE, text=True, cwd=tmp_path_factory.mktemp("serve")
        ) as server:
            try:
                yield re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            finally:
                server.kill()

    return start


@pytest.fixture(scope="module")
def address(serve):
    with serve("--time-limit", "60", "--memory-limit", "300M") as address:
        yield address


@pytest.fixture(scope="module")
def chromium(tool):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=tool("chromium", "chromium-browser", "google-chrome")
        )
        yield browser
        browser.close()


@pytest.fixture
def page(address, chromium):
    """A new page, which must throw nothing, open no dialog, and ask no other server."""
    page, faults = chromium.new_page(), []
    page.on("pageerror", lambda fault: faults.append(fault))
    page.on("dialog", lambda dialog: faults.append(dialog))
    page.on(
        "request",
        lambda request: request.url.startswith((address, "blob:")) or faults.append(request),
    )
    yield page
    page.close()
    assert not faults


def pytest_configure():
    # A shell starts a background job with Ctrl-C ignored, and some tests send it.
    signal.signal(signal.SIGINT, signal.default_int_handler)
