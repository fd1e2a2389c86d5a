"""Your unit tests, of parts that you invent. They run only on your code, so any design is fine."""

import pytest

from katas.doubles import SpyGame

from .game import Boom, _FileStore, _play, _Playback, _Recorder, _Recording, _replay
from .kit import FakeConsole

RECORDING = _Recording(seed=7, keys=["left", "jump"])


# The recorder


def test_the_recorder_notes_the_key_of_each_update():
    recorder = _Recorder(SpyGame(frames=9))
    recorder.update("left")
    recorder.update("left")
    recorder.draw()
    assert recorder.keys == ["left", "left"]


def test_the_recorder_passes_everything_on():
    game = SpyGame(frames=1)
    recorder = _Recorder(game)
    recorder.update("jump")
    recorder.draw()
    assert game.states_per_frame == [["jump"]]
    assert not recorder.running


# The playback


def test_the_playback_gives_the_recorded_keys_in_place_of_the_live_ones():
    game = SpyGame(frames=9)
    playback = _Playback(game, ["left", "jump"])
    playback.update("right")
    playback.update("right")
    assert game.states == ["left", "jump"]


def test_the_playback_stops_after_its_last_key():
    game = SpyGame(frames=9)
    playback = _Playback(game, ["left"])
    playback.update("wait")
    playback.update("wait")
    assert game.updates == 1
    assert not playback.running


# The stores: one contract, for the fake and for the real thing


class FakeStore:
    def save(self, recording):
        self.recording = recording

    def load(self):
        if self.recording is None:
            raise ValueError("It is cut off.")
        return self.recording

    def cut_off(self):
        self.recording = None


class FileStoreThatCanBeCut(_FileStore):
    def cut_off(self):
        self._path.write_bytes(self._path.read_bytes()[:-6])


@pytest.fixture(params=["fake", "file"])
def store(request, tmp_path):
    if request.param == "fake":
        return FakeStore()
    return FileStoreThatCanBeCut(tmp_path / "game.txt")


def test_a_store_gives_back_what_was_saved_last(store):
    store.save(_Recording(seed=1, keys=["right"]))
    store.save(RECORDING)
    assert store.load() == RECORDING


def test_a_store_refuses_a_recording_that_is_cut_off(store):
    store.save(RECORDING)
    store.cut_off()
    with pytest.raises(ValueError, match="cut off"):
        store.load()


# The parts together, with no disk


def test_a_game_that_crashes_is_saved():
    store = FakeStore()
    with pytest.raises(Boom):
        _play(FakeConsole(keys=["left", "boom"]), store)
    assert store.load().keys == ["left", "boom"]


def test_one_recording_always_gives_one_game():
    store = FakeStore()
    store.save(RECORDING)
    assert _replay(FakeConsole(), store).picture == _replay(FakeConsole(), store).picture
