"""The `kata` command's entry, and `python -m workbook`."""

import sys

from workbook.errors import INTERRUPTED


def main() -> None:
    try:
        from workbook.commands import cli  # in here, so that even an early Ctrl+C is quiet

        cli.main()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


if __name__ == "__main__":
    main()
