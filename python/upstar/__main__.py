"""The `upstar` command."""

import signal
import sys

from . import _core, _launch


def main() -> None:
    """Run the command line, which handles Ctrl-C itself."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(_core.main(["upstar", *sys.argv[1:]], _launch.words(_core.__file__)))


if __name__ == "__main__":
    main()
