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
from solutions.sample import players
from solutions.sample.app import finished_loop
from solutions.sample.game import SampleGame
from solutions.sample.rules import TALL, Obstacle, Phase, World
from solutions.sample.window import Window

PICTURE = Path(__file__).parents[1] / "docs" / "images" / "sample.png"


class Player(PygameInputs):
    """Clears a few obstacles, then tries each display rate, and stops in mid-jump."""

    def __init__(self, game: SampleGame) -> None:
        super().__init__(game.quit)
        self.game = game

    def poll(self) -> None:
        world = self.game.world
        obstacle = next_obstacle(world)
        if obstacle is None:
            if world.phase is Phase.WAITING:
                self.pressed.add(pygame.K_SPACE)
            return

        gap = obstacle.left - world.pose.distance
        if should_jump(obstacle, gap, world.jumps):
            self.pressed.add(pygame.K_SPACE)
        if world.score >= 4 and obstacle.height == TALL:
            self.game.set_hz(display_rate_at(gap))
            if gap < 70:
                self.game.quit()


def next_obstacle(world: World) -> Obstacle | None:
    for obstacle in world.obstacles:
        if obstacle.right > world.pose.distance:
            return obstacle
    return None


def should_jump(obstacle: Obstacle, gap: float, jumps_so_far: int) -> bool:
    """A tall obstacle takes a second jump, in the air."""
    take_off_gaps = [260, 150] if obstacle.height == TALL else [140]
    return jumps_so_far < len(take_off_gaps) and gap < take_off_gaps[jumps_so_far]


def display_rate_at(gap: float) -> int:
    """Each rate in turn during the last jump, so that the meter's strip shows all three."""
    if gap > 310:
        return 144
    if gap > 230:
        return 60
    if gap > 130:
        return 30
    return 144


def main() -> None:
    os.environ["SDL_VIDEODRIVER"] = "dummy"
    timer = FakeTimer()
    with closing(Window("picture")) as window:
        game = SampleGame(window, timer, hz=144, seconds=60, player=players.Player(seed=5))
        finished_loop(game, Player(game), timer).run()
        window.save(PICTURE)


if __name__ == "__main__":
    main()
