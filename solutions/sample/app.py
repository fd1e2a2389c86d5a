"""Puts the sample together, and plays it on a loop."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from types import ModuleType
from typing import Any

from solutions.full_loop import GameLoop
from solutions.k14_pause_and_slow_motion.game_loop import Game, Inputs, Timer
from solutions.k15_drive_pygame import pygame_io
from solutions.k15_drive_pygame.pygame_io import RealTimer
from solutions.sample.error import SampleError
from solutions.sample.game import SampleGame
from solutions.sample.meter import Totals
from solutions.sample.players import Player
from solutions.sample.tolerance import Loop, Tolerance
from solutions.sample.window import Window

__all__ = ["SampleError", "Totals", "check_limits", "finished_loop", "play"]

TITLE = "Game loop katas"
MAX_HZ = 1000
MAX_SECONDS = 3600


def finished_loop(game: Game, inputs: Inputs, timer: Timer) -> GameLoop:
    # No max_fps, since draw() waits for the display. That wait is a little noisy, hence jitter_ms.
    return GameLoop(game, inputs, timer, jitter_ms=1)


def play(
    build_loop: Callable[[Any, Any, Any], Loop],
    *,
    hz: float = 60,
    seconds: float | None = None,
    screenshot: Path | str | None = None,
    title: str = TITLE,
    adapters: ModuleType = pygame_io,
    on_frame: Callable[[], object] | None = None,
    needs_poll: bool = False,
    player: Player | None = None,
) -> Totals:
    """Play on `build_loop(game, inputs, timer)`, with the PygameInputs and RealTimer of `adapters`.

    With our own adapters the timer is the simulated display's, which hides a slow computer.
    `on_frame` is called at every draw. Whatever the loop or the adapters raise is passed on.
    A loop that does not poll still gets its keys, unless `needs_poll` is set.
    `player` is for recording or replaying.
    """
    check_limits(hz, seconds)
    with closing(Window(title)) as window:
        if screenshot is not None:
            window.save(screenshot)  # a bad path should fail now, and not after the game
        # The game has a clock of its own, so that it ends on time even if the adapters' is broken.
        game = SampleGame(window, RealTimer(), hz, seconds, player)
        game.show()
        tolerance = Tolerance(game, adapters.PygameInputs, on_frame, needs_poll)
        game.vsync.skip_to_the_present()
        timer = game.vsync if adapters is pygame_io else adapters.RealTimer()
        loop = build_loop(tolerance, tolerance, timer)
        game.on_speed_change = lambda: setattr(loop, "speed", game.speed)
        game.on_resume = tolerance.inputs.acknowledge  # drops the presses made while paused
        tolerance.run(loop)
        if screenshot is not None:
            game.show()  # the last frame may not have been painted
            window.save(screenshot)
        return game.meter.totals


def check_limits(hz: float, seconds: float | None) -> None:
    if not 1 <= hz <= MAX_HZ:
        raise SampleError(f"--hz must be from 1 to {MAX_HZ}.")
    if seconds is not None and not 0 < seconds <= MAX_SECONDS:
        raise SampleError(f"--seconds must be above 0 and at most {MAX_SECONDS}.")
