import os
import shutil
import sys
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def command():
    """The `upstar` that the wheel installed."""
    return shutil.which("upstar", path=Path(sys.executable).parent)


@pytest.fixture(scope="session")
def tool():
    def find(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        if not found:
            (pytest.fail if os.environ.get("UPSTAR_REQUIRE_TOOLS") else pytest.skip)(f"{names[0]} is not installed")
        return found

    return find
