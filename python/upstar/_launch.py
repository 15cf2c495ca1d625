"""Runs the command in a process of its own.

That process imports nothing that a user's files could stand in for.
"""

import signal
import sys
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from importlib.util import module_from_spec


def words(extension: str) -> list[str]:
    """The words that start the command, with the current folder and PYTHONPATH off its path."""
    return [sys.executable, "-I", "-S", __file__, extension]


def main(extension: str, arguments: list[str]) -> int:
    """Load the extension module without the package around it, and run the command."""
    loader = ExtensionFileLoader("upstar._core", extension)
    core = module_from_spec(ModuleSpec(loader.name, loader, origin=extension))
    loader.exec_module(core)
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    return int(core.main(["upstar", *arguments], words(extension)))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:]))
