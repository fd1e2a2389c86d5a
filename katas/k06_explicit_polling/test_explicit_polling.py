from unittest.mock import Mock

from katas.doubles import FakeTimer, SpyGame, SpyInputs

from .game_loop import GameLoop


def test_a_frame_with_no_update_still_polls():
    game = SpyGame(frames=1)
    GameLoop(game, SpyInputs(game), FakeTimer(), step_ms=16).run()
    assert game.calls_per_frame == [["poll", "draw"]]


def test_the_poll_comes_before_the_update():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[16])
    GameLoop(game, SpyInputs(game), timer, step_ms=16).run()
    assert game.calls_per_frame[1] == ["poll", "update", "draw"]


def test_one_poll_serves_all_the_updates_of_a_frame():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[32])
    GameLoop(game, SpyInputs(game), timer, step_ms=16).run()
    assert game.calls_per_frame[1] == ["poll", "update", "update", "draw"]


def test_every_update_gets_the_state_of_its_frames_poll():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[16, 32])
    GameLoop(game, SpyInputs(game, ["idle", "left", "right"]), timer, step_ms=16).run()
    assert game.states_per_frame == [[], ["left"], ["right", "right"]]


def test_the_same_contract_spelled_out_with_a_mock():
    inputs = Mock(current_state="never polled")
    # A side_effect runs at each call. This one makes the state the number of polls so far.
    inputs.poll.side_effect = lambda: inputs.configure_mock(current_state=inputs.poll.call_count)
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[32])
    GameLoop(game, inputs, timer, step_ms=16).run()
    assert game.states == [2, 2]  # both updates saw what the second poll left
