"""A player who steers by the screen, so that the tests hold wherever the apples fall."""

import math

from .arcade import COLUMNS, ROWS, Cell, Screen

MIDDLE, BEYOND_THE_CORNER = (8, 6), (99, 99)
MOST_MOVES = 300


class Eater:
    """Eats so many apples, and then follows a script, in which an X heads for a crash."""

    def __init__(self, apples: int, then: str = "", *, lets_gold_fade: bool = False) -> None:
        self._length = 2 + apples
        self._script = list(then)
        self._lets_gold_fade = lets_gold_fade
        self._hungry = True
        self._moves = 0

    def __call__(self, screen: Screen) -> str:
        self._moves += 1
        self._hungry &= len(screen.body) < self._length
        if not (screen.head and screen.apple) or self._moves > MOST_MOVES:
            return ""
        if self._hungry:
            waits = self._lets_gold_fade and screen.golden
            return steer(screen, screen.head, MIDDLE if waits else screen.apple)
        if self._script[:1] == ["X"]:
            if not screen.over:
                return steer(screen, screen.head, BEYOND_THE_CORNER)
            self._script.pop(0)
        return self._script.pop(0) if self._script else ""


def steer(screen: Screen, head: Cell, goal: Cell) -> str:
    """One move nearer, into no dead end, and onto the apple only if that is the goal."""
    taken = {head, *screen.body} | ({screen.apple} - {goal})

    def ways_from(cell: Cell) -> dict[str, Cell]:
        x, y = cell
        around = {"U": (x, y - 1), "D": (x, y + 1), "L": (x - 1, y), "R": (x + 1, y)}
        return {
            letter: (x, y)
            for letter, (x, y) in around.items()
            if (x, y) not in taken
            if goal == BEYOND_THE_CORNER or (0 <= x < COLUMNS and 0 <= y < ROWS)
        }

    ways = ways_from(head)
    return min(
        ways, key=lambda it: (not ways_from(ways[it]), math.dist(ways[it], goal)), default="."
    )
