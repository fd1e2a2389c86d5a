"""Scripts of what a player does, such as "eat UL . S": a step for each word.

    U D L R S E   press Up, Down, Left, Right, Space or Esc, and see one move
    UL            press both in one frame, in that order
    .             press nothing, and see one move
    eat           steer to the apple. To one on the right or bottom edge, go through the far wall
    top           steer to the top edge
    crash         steer into the right or bottom wall
    wait          stay out of harm's way until a golden apple would have faded

After the last step, the player closes the window.
"""

import itertools
import random
from collections.abc import Iterator

from .arcade import COLUMNS, KEYS, ROWS, Cell, Recording, Screen, play
from .players import BEYOND_THE_CORNER, MIDDLE, steer

GLANCE_MS = 240  # longer than any move, so only a screen that stands still gets a second look
WAIT_MS = 3300
MOST_MOVES_IN_A_STEP = 45
ARROWS = "UDLR"
TWO_ARROWS = ["".join(pair) for pair in itertools.permutations(ARROWS, 2)]
KEY_NAMES = {"U": "Up", "D": "Down", "L": "Left", "R": "Right", "S": "Space", "E": "Esc"}
STEP_NAMES = {
    ".": "press nothing",
    "eat": "eat the apple",
    "top": "go to the top edge",
    "crash": "crash into a wall",
    "wait": "wait 3.3 seconds",
}


def random_script(seed: int) -> str:
    """A few short games, with quick turns, and with keys that should do nothing."""
    dice = random.Random(seed)
    steps = []
    for _ in range(8):
        keys = "".join(dice.choices(ARROWS + "S", k=dice.randint(1, 3)))
        steps += dice.choices([[keys], ["."], ["eat"], ["crash", *keys, "S"]], [14, 1, 1, 1])[0]
    return " ".join([*steps, dice.choice(".E")])


def in_words(script: str) -> str:
    phrases = []
    for step, run in itertools.groupby(script.split()):
        times = len(list(run))
        phrase = STEP_NAMES.get(step) or _presses_in_words(step)
        phrases.append(phrase if times == 1 else f"{phrase} ({times} times)")
    return ", ".join(phrases) or "start the game"


def _presses_in_words(letters: str) -> str:
    keys = " then ".join(KEY_NAMES[letter] for letter in letters)
    return f"press {keys}" if len(letters) == 1 else f"press {keys} in one frame"


class ScriptedPlayer:
    """Follows a script by looking at the screen, and notes what it has pressed."""

    def __init__(self, script: str) -> None:
        self.presses: list[str] = []  # for each screen
        self.steps_begun: list[int] = []  # for each screen, before the player answered it
        self._steps = script.split()
        for step in self._steps:
            if step not in STEP_NAMES and not set(step) <= set(KEYS):
                raise ValueError(f'"{step}" is no step of a script. key_scripts.py lists them.')
        self._begun = 0
        self._answers = self._follow_the_script()
        self._screen: Screen

    def play(self, hz: float, best: int | None, seed: int) -> Recording:
        return play(self, hz, None if best is None else str(best), seed, GLANCE_MS)

    def __call__(self, screen: Screen) -> str:
        self._screen = screen
        self.steps_begun.append(self._begun)
        self.presses.append(next(self._answers, ""))
        return self.presses[-1]

    def _follow_the_script(self) -> Iterator[str]:
        for step in self._steps:
            self._begun += 1
            yield from itertools.islice(self._take(step), MOST_MOVES_IN_A_STEP)

    def _take(self, step: str) -> Iterator[str]:
        start = self._screen
        if step == "eat":
            while self._is_alive and len(self._screen.body) == len(start.body):
                yield self._towards_the_apple()
        elif step == "top":
            while self._is_alive and self._screen.head != (MIDDLE[0], 0):
                yield self._towards((MIDDLE[0], 0))
        elif step == "crash":
            while self._is_alive:
                yield self._towards(BEYOND_THE_CORNER)
        elif step == "wait":
            while self._screen.at_ms < start.at_ms + WAIT_MS:
                yield self._towards(MIDDLE) if self._is_alive else "."
        elif start.over:
            yield from step  # one by one, since a new game may begin in this frame or the next
        else:
            yield step

    @property
    def _is_alive(self) -> bool:
        return not self._screen.over

    def _towards_the_apple(self) -> str:
        x, y = self._screen.apple or MIDDLE
        if y == ROWS - 1:
            return "U" if self._screen.head == (x, 0) else self._towards((x, 0))
        if x == COLUMNS - 1:
            return "L" if self._screen.head == (0, y) else self._towards((0, y))
        return self._towards((x, y))

    def _towards(self, goal: Cell) -> str:
        return steer(self._screen, self._screen.head or MIDDLE, goal)
