"""The loop's tests, as you have inherited them. All of them pass."""

import time
from unittest.mock import Mock, PropertyMock, call

from katas.doubles import FakeTimer, NullInputs, SpyGame, SpyInputs

from .game_loop import GameLoop

shared_timer = FakeTimer()
shared_game = SpyGame(shared_timer, frames_ms=[20, 20])


def test_time_makes_the_game_update():
    class Clock:
        def now_ms(self):
            return time.perf_counter() * 1000

    class SlowGame(SpyGame):
        def draw(self):
            time.sleep(0.02)
            super().draw()

    game = SlowGame(frames=2)
    GameLoop(game, NullInputs(), Clock(), step_ms=10).run()
    assert game.draws == 2


def test_leftover_time_is_kept():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[10, 10])
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    print(game.updates_per_frame)


def test_catching_up():
    game, timer = Mock(), Mock()
    type(game).running = PropertyMock(side_effect=[True, False])  # one answer for each reading
    timer.now_ms.side_effect = [0, 50]
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.update.call_count == 3


def test_frame():
    world = Mock()
    world.timer.now_ms.return_value = 0
    world.game.draw.side_effect = lambda: setattr(world.game, "running", False)
    GameLoop(world.game, world.inputs, world.timer, step_ms=16).run()
    assert world.mock_calls == [
        call.timer.now_ms(),
        call.timer.now_ms(),
        call.inputs.poll(),
        call.game.draw(),
    ]


def test_default_step():
    timer, frames_ms = FakeTimer(), [100]
    game = SpyGame(timer, frames_ms)
    loop = GameLoop(game, NullInputs(), timer)
    loop.run()
    lag_ms, expected = sum(frames_ms), 0
    while lag_ms > loop.step_ms - 1:
        lag_ms -= loop.step_ms
        expected += 1
    assert game.updates == expected


def test_runs():
    GameLoop(shared_game, NullInputs(), shared_timer, step_ms=16).run()
    assert not shared_game.running


def test_time_is_counted_once():
    assert shared_game.updates == 2
