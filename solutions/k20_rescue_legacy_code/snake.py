"""Snake. The arrows steer, space plays again, and Esc quits."""

import random
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

import pygame

from .game_loop import GameLoop

COLUMNS, ROWS, CELL_PIXELS = 16, 12, 32
STEP_MS = 1000 / 60
SLOWEST_STEPS_PER_MOVE, FASTEST_STEPS_PER_MOVE = 10, 5
GOLDEN_STEPS = 180
MAX_FPS = 250  # for a display that does not make the game wait
SCORES = Path("highscore.txt")

Cell = tuple[int, int]
UP, DOWN, LEFT, RIGHT = (0, -1), (0, 1), (-1, 0), (1, 0)
HEADINGS = {pygame.K_UP: UP, pygame.K_DOWN: DOWN, pygame.K_LEFT: LEFT, pygame.K_RIGHT: RIGHT}


def any_cell() -> Cell:
    return random.randrange(COLUMNS), random.randrange(ROWS)


class Round:
    """The rules, from the first move to the crash. They know no window, clock or file."""

    def __init__(self, choose_cell: Callable[[], Cell] = any_cell) -> None:
        self._choose_cell = choose_cell
        self.body = deque([(3, 6), (4, 6), (5, 6)])
        self.heading = RIGHT
        self.apple = self._free_cell()
        self.score = 0
        self.over = False
        self._apples_eaten = 0
        self._golden_steps_left = 0
        self._steps_since_move = 0

    @property
    def head(self) -> Cell:
        return self.body[-1]

    @property
    def golden(self) -> bool:
        return self._golden_steps_left > 0

    def steer(self, heading: Cell) -> None:
        if heading != (-self.heading[0], -self.heading[1]):
            self.heading = heading

    def step(self) -> None:
        """A sixtieth of a second."""
        if self.over:
            return
        self._golden_steps_left -= 1
        self._steps_since_move += 1
        steps_per_move = max(SLOWEST_STEPS_PER_MOVE - self._apples_eaten, FASTEST_STEPS_PER_MOVE)
        if self._steps_since_move >= steps_per_move:
            self._steps_since_move = 0
            self._move()

    def _move(self) -> None:
        x, y = self.head[0] + self.heading[0], self.head[1] + self.heading[1]
        # Only the right and bottom are walls. That began as an accident, and players rely on it.
        ahead = x % COLUMNS, y % ROWS
        self.over = x == COLUMNS or y == ROWS or ahead in self.body
        if self.over:
            return
        self.body.append(ahead)
        if ahead == self.apple:
            self._eat()
        else:
            self.body.popleft()

    def _eat(self) -> None:
        self.score += 50 if self.golden else 10
        self._apples_eaten += 1
        self._golden_steps_left = GOLDEN_STEPS if self._apples_eaten % 3 == 2 else 0
        self.apple = self._free_cell()

    def _free_cell(self) -> Cell:
        while (cell := self._choose_cell()) in self.body:
            pass
        return cell


class Window:
    def __init__(self) -> None:
        self._screen = pygame.display.set_mode((COLUMNS * CELL_PIXELS, (ROWS + 1) * CELL_PIXELS))
        self._font = pygame.font.Font(None, 28)
        self._clock = pygame.time.Clock()

    def show(self, game: Round, best: int) -> None:
        self._screen.fill("black")
        self._paint(game.apple, "gold" if game.golden else "red")
        for cell in game.body:
            self._paint(cell, "white" if cell == game.head else "green")
        text = f"Score {game.score}  Best {best}{'  GAME OVER, press space' if game.over else ''}"
        bar = self._screen.fill("gray20", (0, ROWS * CELL_PIXELS, self._screen.width, CELL_PIXELS))
        self._screen.blit(self._font.render(text, True, "white"), bar.move(8, 7))
        pygame.display.set_caption(text)
        pygame.display.flip()
        self._clock.tick(MAX_FPS)

    def _paint(self, cell: Cell, colour: str) -> None:
        self._screen.fill(colour, (cell[0] * CELL_PIXELS, cell[1] * CELL_PIXELS, 30, 30))


class Keyboard:
    """Presses wait until an update takes them, since a frame may have no update, or several."""

    def __init__(self) -> None:
        self.current_state: deque[int] = deque()

    def poll(self) -> None:
        for event in pygame.event.get():
            if event.type == pygame.QUIT:
                self.current_state.append(pygame.K_ESCAPE)
            elif event.type == pygame.KEYDOWN:
                self.current_state.append(event.key)


class Timer:
    def now_ms(self) -> float:
        return time.perf_counter() * 1000


class Game:
    """What the loop drives: one round after another, and the best score."""

    def __init__(self, window: Window) -> None:
        self.running = True
        self._window = window
        self._round = Round()
        self._best = saved_best()

    def update(self, presses: deque[int]) -> None:
        while presses:
            self._press(presses.popleft())
        self._round.step()
        if self._round.over and self._round.score > self._best:
            self._best = self._round.score
            SCORES.write_text(str(self._best))

    def draw(self) -> None:
        self._window.show(self._round, self._best)

    def _press(self, key: int) -> None:
        if key == pygame.K_ESCAPE:
            self.running = False
        elif key == pygame.K_SPACE and self._round.over:
            self._round = Round()
        elif key in HEADINGS:
            self._round.steer(HEADINGS[key])


def saved_best() -> int:
    try:
        return int(SCORES.read_text())
    except (OSError, ValueError):
        return 0


def main() -> None:
    pygame.display.init()
    pygame.font.init()
    GameLoop(Game(Window()), Keyboard(), Timer(), STEP_MS).run()
    pygame.quit()


if __name__ == "__main__":
    main()
