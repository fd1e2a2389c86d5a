"""The object that the loop drives: it joins the rules, the keys and the window."""

from fractions import Fraction
from functools import partial
from math import inf

import pygame

from solutions.k14_pause_and_slow_motion.game_loop import Timer
from solutions.k15_drive_pygame.pygame_io import Command, Keys
from solutions.sample.meter import Meter
from solutions.sample.players import Player
from solutions.sample.status import Status
from solutions.sample.vsync import Vsync
from solutions.sample.window import Window

SLOW_SPEED = Fraction(1, 4)
STALL_MS = 800  # well over the finished loop's max_elapsed_ms, so that the clamp shows
NOTICE_MS = 3000


class SampleGame:
    def __init__(
        self,
        window: Window,
        timer: Timer,
        hz: float,
        seconds: float | None,
        player: Player | None = None,
    ) -> None:
        self.window = window
        self.timer = timer
        self.player = player or Player()
        self.world = self.player.world
        self.status = Status(hz)
        self.meter = Meter(timer)
        self.vsync = Vsync(timer)
        self.alpha: float = 1  # of the last draw
        self.end_ms = inf if seconds is None else timer.now_ms() + seconds * 1000
        self.notice_end_ms = timer.now_ms()
        # These run during the poll, since a paused game gets no update.
        self.on_speed_change: Command = lambda: None
        self.on_resume: Command = lambda: None
        self.commands: dict[int, Command] = {
            pygame.K_ESCAPE: self.quit,
            pygame.K_1: partial(self.set_hz, 30),
            pygame.K_2: partial(self.set_hz, 60),
            pygame.K_3: partial(self.set_hz, 144),
            pygame.K_t: self.stall,
            pygame.K_i: self.toggle_interpolation,
            pygame.K_p: self.toggle_pause,
            pygame.K_s: self.toggle_slow_motion,
        }

    @property
    def running(self) -> bool:
        return self.timer.now_ms() < self.end_ms and not self.player.has_finished

    @property
    def speed(self) -> Fraction:
        if self.status.paused:
            return Fraction(0)
        return SLOW_SPEED if self.status.slow else Fraction(1)

    def update(self, keys: Keys) -> None:
        self.player.update(jump=pygame.K_SPACE in keys.pressed)
        self.meter.count_update()

    def draw(self, alpha: float) -> None:
        self.meter.count_draw()
        self.alpha = alpha if self.status.interpolating else 1
        if self.status.stalling or self.vsync.has_time_to_paint(self.status.hz):
            self.vsync.paint(self.show)
        if self.status.stalling:
            self.vsync.sleep_ms(STALL_MS)
            self.status.stalling = False
        self.vsync.wait(self.status.hz)

    def show(self) -> None:
        if self.timer.now_ms() >= self.notice_end_ms:
            self.status.notice = ""
        self.window.show(self.world, self.world.pose_at(self.alpha), self.meter, self.status)

    def announce(self, notice: str) -> None:
        self.status.notice = notice
        self.notice_end_ms = self.timer.now_ms() + NOTICE_MS

    def quit(self) -> None:
        self.end_ms = -inf

    def set_hz(self, hz: float) -> None:
        self.status.hz = hz

    def stall(self) -> None:
        self.status.stalling = True

    def toggle_interpolation(self) -> None:
        self.status.interpolating = not self.status.interpolating

    def toggle_pause(self) -> None:
        self.status.paused = not self.status.paused
        self.on_speed_change()
        if not self.status.paused:
            self.on_resume()

    def toggle_slow_motion(self) -> None:
        self.status.slow = not self.status.slow
        self.on_speed_change()
