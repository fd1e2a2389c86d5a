"""The command line: `python -m solutions.sample`."""

import sys
from argparse import ArgumentParser


def main() -> None:
    parser = ArgumentParser(
        prog="python -m solutions.sample",
        description="A tiny game on the finished loop. Its keys are listed in its window.",
    )
    parser.add_argument("--hz", type=float, default=60, metavar="N", help="starting display rate")
    parser.add_argument("--seconds", type=float, metavar="N", help="quit after this long")
    parser.add_argument("--screenshot", metavar="FILE", help="save the last frame as a PNG")
    options = parser.parse_args()

    # Importing pygame is slow enough for a Ctrl+C to land in it.
    from solutions.sample.app import SampleError, finished_loop, play

    try:
        totals = play(
            finished_loop, hz=options.hz, seconds=options.seconds, screenshot=options.screenshot
        )
    except SampleError as error:
        sys.exit(str(error))
    print(f"{totals.updates} updates, {totals.draws} draws")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
