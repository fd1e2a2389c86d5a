from katas.doubles import FakeKeyboard, FakeTimer, SpyGame

from .game_loop import GameLoop


def test_a_press_reaches_one_update_and_not_the_next():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[16, 16])
    GameLoop(game, FakeKeyboard(game, jump_in_frames=[1]), timer, step_ms=16).run()
    assert game.states == ["jump", None]


def test_a_press_in_a_frame_with_no_update_reaches_the_next_update():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[8, 8, 16])
    GameLoop(game, FakeKeyboard(game, jump_in_frames=[1]), timer, step_ms=16).run()
    assert game.states_per_frame == [[], [], ["jump"], [None]]


def test_a_press_in_a_frame_with_three_updates_reaches_only_the_first():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[48])
    GameLoop(game, FakeKeyboard(game, jump_in_frames=[1]), timer, step_ms=16).run()
    assert game.states == ["jump", None, None]


def test_every_press_makes_a_jump():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[16, 16, 16, 16])
    GameLoop(game, FakeKeyboard(game, jump_in_frames=[1, 2, 4]), timer, step_ms=16).run()
    assert game.states == ["jump", "jump", None, "jump"]


def test_a_press_outlasts_a_stall():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[5, 1000])
    GameLoop(game, FakeKeyboard(game, jump_in_frames=[1]), timer, step_ms=100).run()
    assert game.states == ["jump", None]


def test_the_handler_still_has_the_press_while_its_update_runs():
    class LooksAtTheKeyboard(SpyGame):
        def update(self, input_state):
            super().update(keyboard.current_state)

    game = LooksAtTheKeyboard(FakeTimer(), frames_ms=[32])
    keyboard = FakeKeyboard(game, jump_in_frames=[1])
    GameLoop(game, keyboard, game.timer, step_ms=16).run()
    assert game.states == ["jump", None]
