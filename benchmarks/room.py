"""What a room and the table of a class cost: python -m benchmarks.room"""

import sys
from collections.abc import Callable

from benchmarks.class_table import class_table
from benchmarks.room_board import board, whole_day
from benchmarks.room_saves import saves
from benchmarks.targets import run_the_parts

PARTS: dict[str, Callable[[], None]] = {
    "board": board,
    "whole_day": whole_day,
    "saves": saves,
    "class_table": class_table,
}

if __name__ == "__main__":
    sys.exit(run_the_parts(PARTS))
