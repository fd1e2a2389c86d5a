from katas.doubles import FakeKeyboard, FakeTimer, SpyGame

from .game_loop import GameLoop


def test_a_press_reaches_one_update_and_not_the_next():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[16, 16])
    GameLoop(game, FakeKeyboard(game, jump_in_frames=[1]), timer, step_ms=16).run()
    assert game.states == ["jump", None]


def test_a_press_in_a_frame_with_no_update_reaches_the_next_update():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[8, 8])
    GameLoop(game, FakeKeyboard(game, jump_in_frames=[1]), timer, step_ms=16).run()
    assert game.states_per_frame == [[], [], ["jump"]]


def test_a_press_in_a_frame_with_three_updates_reaches_only_the_first():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[48])
    GameLoop(game, FakeKeyboard(game, jump_in_frames=[1]), timer, step_ms=16).run()
    assert game.states == ["jump", None, None]


def test_two_presses_make_two_jumps():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[16, 16, 16])
    GameLoop(game, FakeKeyboard(game, jump_in_frames=[1, 3]), timer, step_ms=16).run()
    assert game.states == ["jump", None, "jump"]
