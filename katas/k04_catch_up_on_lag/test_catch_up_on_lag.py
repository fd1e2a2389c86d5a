from katas.doubles import FakeTimer, NullInputs, ReplayInputs, SpyGame

from .game_loop import GameLoop

# Frame 0, the opening frame, has no time behind it, so updates_per_frame always starts with 0.


def test_a_frame_of_one_step_gets_one_update():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[16])
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.updates_per_frame == [0, 1]


def test_a_shorter_frame_gets_a_draw_but_no_update():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[15])
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.calls_per_frame == [["draw"], ["draw"]]


def test_a_frame_of_two_steps_gets_two_updates_and_one_draw():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[32])
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.calls_per_frame == [["draw"], ["update", "update", "draw"]]


def test_a_long_frame_is_caught_up_on_in_full():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[160])
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.updates_per_frame == [0, 10]


def test_a_shorter_step_gives_more_updates():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[30])
    GameLoop(game, NullInputs(), timer, step_ms=10).run()
    assert game.updates_per_frame == [0, 3]


def test_the_step_is_about_a_sixtieth_of_a_second_unless_given():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[170])
    GameLoop(game, NullInputs(), timer).run()
    assert game.updates_per_frame == [0, 10]


def test_time_counts_from_the_start_of_run():
    timer = FakeTimer()
    game = SpyGame(timer, frames=1)
    loop = GameLoop(game, NullInputs(), timer, step_ms=16)
    timer.advance(5000)  # the level is loading
    loop.run()
    assert game.updates_per_frame == [0]


def test_a_clock_that_starts_at_zero_works_too():
    timer = FakeTimer(start_ms=0)
    game = SpyGame(timer, frames_ms=[16])
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.updates_per_frame == [0, 1]


# The new constructor breaks kata 3's tests, so here they are again, for the last time.


def test_a_stopped_game_is_still_left_alone():
    game = SpyGame(frames=0)
    GameLoop(game, NullInputs(), FakeTimer(), step_ms=16).run()
    assert game.calls == []


def test_update_still_gets_the_very_state_of_its_frame():
    left, right = ["left"], ["right"]
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[16])
    GameLoop(game, ReplayInputs(game, [left, right]), timer, step_ms=16).run()
    assert game.states == [right]
    assert game.states[0] is right
