"""The `plyworks` command."""

import sys

from . import _native


def main() -> int:
    """Run the command in the process's arguments, and give its exit status."""
    return _native.command(["plyworks", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
