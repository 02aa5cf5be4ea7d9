"""The gridcover command."""

import signal
import sys

from . import _core


def main() -> None:
    # The command handles Ctrl-C itself, and never comes back to the interpreter.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    _core.run_command(["gridcover", *sys.argv[1:]])


if __name__ == "__main__":
    main()
