"""The rules of the game. Lengths are pixels and time is counted in updates: there is no clock."""

from enum import Enum, auto
from random import Random
from typing import NamedTuple

SPEED = 8  # never rises, so any change of pace that you see comes from the loop
JUMP_SPEED = 16
GRAVITY = 0.9
TURN_SPEED_DEGREES = 15
RUNNER_SIZE = 48
SIGHT = 1000  # obstacles come and go this far from the runner, which is off the screen
HEIGHTS = (44, 64, 84)
TALL = 150  # takes both jumps
CRASH_UPDATES = 40


class Phase(Enum):
    WAITING = auto()
    RUNNING = auto()
    CRASHED = auto()


class Pose(NamedTuple):
    distance: float = 0  # of the runner's back
    height: float = 0
    turn_degrees: float = 0


class Obstacle(NamedTuple):
    left: float
    width: int
    height: int

    @property
    def right(self) -> float:
        return self.left + self.width

    def hits(self, pose: Pose) -> bool:
        mercy = 6  # a graze that counts as a crash feels unfair
        beside = self.left - RUNNER_SIZE + mercy < pose.distance < self.right - mercy
        return beside and pose.height < self.height - mercy


class World:
    def __init__(self, seed: int | None = None) -> None:
        self.random = Random(seed)
        self.phase = Phase.WAITING
        self.pose = self.previous_pose = Pose()
        self.obstacles: list[Obstacle] = []
        self.rising_speed = 0.0
        self.jumps = 0  # since leaving the ground
        self.score = self.best = 0
        self.crash_updates_left = 0

    def update(self, jump: bool) -> None:
        self.previous_pose = self.pose
        if self.phase is Phase.CRASHED:
            self._recover()
            return
        if jump and self.phase is Phase.WAITING:
            self.phase, self.score = Phase.RUNNING, 0
        if jump and self.jumps < 2:
            self.rising_speed = JUMP_SPEED
            self.jumps += 1
        self._move()
        if self.phase is Phase.RUNNING:
            self._place_obstacles()
            self._meet_obstacles()

    def pose_at(self, alpha: float) -> Pose:
        """The pose `alpha` of the way from the last update but one to the last."""
        pairs = zip(self.previous_pose, self.pose, strict=True)
        return Pose(*(before + (after - before) * alpha for before, after in pairs))

    def _move(self) -> None:
        distance, height, turn_degrees = self.pose
        self.rising_speed -= GRAVITY
        height += self.rising_speed
        if height <= 0:
            height = self.rising_speed = self.jumps = 0
        if self.jumps == 2 and (self.rising_speed > 0 or turn_degrees % 360):
            turn_degrees += TURN_SPEED_DEGREES
        self.pose = Pose(distance + SPEED, height, turn_degrees)

    def _place_obstacles(self) -> None:
        distance = self.pose.distance
        self.obstacles = [each for each in self.obstacles if each.right > distance - SIGHT]
        last_right = self.obstacles[-1].right if self.obstacles else distance
        if last_right < distance + SIGHT:
            left = max(last_right + self.random.randint(440, 680), distance + SIGHT)
            height = self.random.choice(HEIGHTS if self.score < 3 else (*HEIGHTS, TALL))
            self.obstacles.append(Obstacle(left, self.random.randint(36, 60), height))

    def _meet_obstacles(self) -> None:
        for obstacle in self.obstacles:
            if obstacle.hits(self.pose):
                self.phase, self.crash_updates_left = Phase.CRASHED, CRASH_UPDATES
            elif self.previous_pose.distance < obstacle.right <= self.pose.distance:
                self.score += 1
                self.best = max(self.best, self.score)

    def _recover(self) -> None:
        self.crash_updates_left -= 1
        if self.crash_updates_left == 0:
            self.phase, self.obstacles = Phase.WAITING, []
