"""CGScript and the command line, from Python."""

import json
import os
import subprocess
from collections.abc import Iterable
from typing import Any

from . import _core, _launch
from ._errors import UpstarError
from ._limits import current
from ._values import to_handle, to_python


class Session:
    """Runs CGScript, and keeps its variables. `path` is the folders of its classes and scripts."""

    def __init__(self, path: Iterable[str | os.PathLike[str]] = (), *, cgsuite_output: bool = False) -> None:
        folders = [path] if isinstance(path, (str, os.PathLike)) else path
        self._session = _core.Session("", [os.fspath(folder) for folder in folders], True, cgsuite_output)

    def evaluate(self, statements: str, /, **variables: object) -> Any:
        """The value of the last statement, after assigning the variables."""
        return self._run(statements, variables, False)

    def run(self, file: str | os.PathLike[str], /, *arguments: str) -> Any:
        """The last value of a script, which gets the list `Arguments`."""
        return self._run(os.fspath(file), {"Arguments": list(arguments)}, True)

    def _run(self, text: str, variables: dict[str, object], is_file: bool) -> Any:
        handle = self._session.evaluate(
            current(), text, [(name, to_handle(value)) for name, value in variables.items()], is_file
        )
        return None if handle is None else to_python(handle)


def evaluate(statements: str, /, **variables: object) -> Any:
    """The value of some CGScript, in a session of its own: `evaluate("g.Cool(1)", g=Game("+-2"))`."""
    return Session().evaluate(statements, **variables)


def command(name: str, *arguments: object) -> list[dict[str, Any]]:
    """The JSON objects that a command prints: `command("explain", "{0,^|*}")`, or advise, heaps, paper, census, ..."""
    words = [*_launch.words(_core.__file__), name, "--format", "json", *map(str, arguments)]
    result = subprocess.run(words, capture_output=True, encoding="utf-8", stdin=subprocess.DEVNULL, check=False)
    # A string in JSON may hold U+2028, which `splitlines` would take for a line end.
    objects = [json.loads(line) for line in result.stdout.split("\n") if line]
    if result.returncode:
        raise UpstarError(
            result.stderr.strip().removeprefix("error: ")
            or next((item["error"] for item in objects if "error" in item), "the command failed")
        )
    return objects
