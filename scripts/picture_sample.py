"""Makes docs/images/sample.png: `python -m scripts.picture_sample`.

The real game runs on the finished loop, with a fake clock and a scripted player, so the picture
is the same every time.
"""

import os
from contextlib import closing
from pathlib import Path

import pygame

from katas.doubles import FakeTimer
from solutions.k15_drive_pygame.pygame_io import PygameInputs
from solutions.sample.app import finished_loop
from solutions.sample.game import SampleGame
from solutions.sample.rules import TALL, Phase, World
from solutions.sample.window import Window

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "sample.png"


class Player(PygameInputs):
    """Clears a few obstacles, then tries each display rate, and stops in mid-jump."""

    def __init__(self, game: SampleGame) -> None:
        super().__init__(game.quit)
        self.game = game

    def poll(self) -> None:
        world = self.game.world
        ahead = [each for each in world.obstacles if each.right > world.pose.distance]
        if not ahead:
            if world.phase is Phase.WAITING:
                self.pressed.add(pygame.K_SPACE)
            return
        gap = ahead[0].left - world.pose.distance
        take_offs = (260, 150) if ahead[0].height == TALL else (140,)
        if world.jumps < len(take_offs) and gap < take_offs[world.jumps]:
            self.pressed.add(pygame.K_SPACE)
        if world.score >= 4 and ahead[0].height == TALL:
            self.game.set_hz(144 if gap > 310 else 60 if gap > 230 else 30 if gap > 130 else 144)
            if gap < 70:
                self.game.quit()


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    timer = FakeTimer()
    with closing(Window("picture")) as window:
        game = SampleGame(window, timer, hz=144, seconds=60)
        game.world = World(seed=5)
        finished_loop(game, Player(game), timer).run()
        window.save(PICTURE)


if __name__ == "__main__":
    main()
