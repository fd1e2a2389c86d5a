"""The `kata` command's entry, and `python -m workbook`."""

import sys

from workbook.run.errors import INTERRUPTED


def main() -> None:
    try:
        from workbook.cli import commands  # in here, so that even an early Ctrl+C is quiet

        commands.main()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    main()
