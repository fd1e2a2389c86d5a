"""The command line: `python -m solutions.sample`."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing

from solutions.sample.error import SampleError
from solutions.sample.players import Player, RecordingPlayer, ReplayingPlayer


def main() -> None:
    options = read_options()
    try:
        with closing(choose_player(options)) as player:
            run(player, options)
    except SampleError as error:
        sys.exit(str(error))
    except Exception as error:
        if options.record is not None:
            error.add_note(f"The game up to this error is in {options.record}.")
        raise


def read_options() -> Namespace:
    parser = ArgumentParser(
        prog="python -m solutions.sample",
        description="A tiny game on the finished loop. Its keys are listed in its window.",
    )
    parser.add_argument("--hz", type=float, default=60, metavar="N", help="starting display rate")
    parser.add_argument("--seconds", type=float, metavar="N", help="quit after this long")
    parser.add_argument("--screenshot", metavar="FILE", help="save the last frame as a PNG")
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--record", metavar="FILE", help="record the game in a new file")
    either.add_argument("--replay", metavar="FILE", help="play a recorded game again")
    return parser.parse_args()


def choose_player(options: Namespace) -> Player:
    if options.record is not None:
        return RecordingPlayer(options.record)
    if options.replay is not None:
        return ReplayingPlayer(options.replay)
    return Player()


def run(player: Player, options: Namespace) -> None:
    # Importing pygame is slow enough for a Ctrl+C to land in it.
    from solutions.sample.app import finished_loop, play

    totals = play(
        finished_loop,
        hz=options.hz,
        seconds=options.seconds,
        screenshot=options.screenshot,
        player=player,
    )
    print(f"{totals.updates} updates, {totals.draws} draws")
    if options.record is not None or options.replay is not None:
        print(f"Score {player.world.score}, best {player.world.best}")


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
