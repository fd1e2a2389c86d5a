"""The acceptance tests. The learner sees only their names, so each is a whole sentence."""

from contextlib import suppress

import pytest

from .game import Boom, play, replay
from .kit import PLAYERS_RECORDING, FakeConsole

KEYS = ["right", "jump", "right", "wait", "left", "jump"] * 6
# With seed 7 the hero starts under a star, which counts for 125 updates.
UNDER_A_STAR = ["seed 7", *["wait"] * 124]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.txt"


def lines_in(path):
    assert path.exists(), "There is no recording."
    return path.read_text(encoding="utf-8").splitlines()


def replay_of(lines, path, console=None):
    path.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return replay(console or FakeConsole(), path)


@pytest.mark.parametrize(("played_ms", "replayed_ms"), [(8, 32), (48, 8), (7, 16)])
def test_a_game_replays_the_same_between_displays(path, played_ms, replayed_ms):
    played = play(FakeConsole(played_ms, KEYS), path)
    replayed = replay(FakeConsole(replayed_ms), path)
    assert replayed.updates == played.updates
    assert replayed.picture == played.picture


def test_the_file_has_the_seed_and_the_key_of_each_update_and_the_word_end(path):
    play(FakeConsole(32, ["left", "jump"]), path)
    seed_line, *others = lines_in(path)
    assert seed_line.removeprefix("seed ").removeprefix("-").isdigit()
    assert seed_line.startswith("seed ")
    assert others == ["left", "left", "jump", "jump", "end"]


def test_a_game_that_is_recorded_is_still_shown(path):
    console = FakeConsole(16, KEYS)
    game = play(console, path)
    assert lines_in(path)[1:-1] == KEYS
    assert console.pictures[-1:] == [game.picture]


def test_each_game_has_a_fresh_seed(tmp_path):
    seeds = set()
    for number in range(10):
        play(FakeConsole(16, ["wait"]), tmp_path / f"{number}.txt")
        seeds.add(lines_in(tmp_path / f"{number}.txt")[0])
    assert len(seeds) > 5


def test_a_file_that_was_written_by_hand_replays(path):
    game = replay_of(["seed 0", "right", "right", "jump", "end"], path)
    assert game.picture == ".*......*...@*.**...  score 1"


def test_a_slow_frame_adds_no_update_after_the_last_recorded_one(path):
    game = replay_of(["seed 0", "right", "right", "jump", "end"], path, FakeConsole(80))
    assert game.updates == 3


def test_a_replay_is_shown_at_normal_speed(path):
    console = FakeConsole(8)
    replay_of(["seed 0", *["right"] * 15, "end"], path, console)
    assert len(console.pictures) == pytest.approx(31, abs=3)
    assert len(set(console.pictures)) >= 15


def test_a_slow_display_does_not_slow_a_replay(path):
    console = FakeConsole(96)
    replay_of(["seed 0", *["right"] * 120, "end"], path, console)
    assert len(console.pictures) == pytest.approx(21, abs=2)


@pytest.mark.parametrize(
    "text",
    ["seed 12\nleft\njump\n", "seed 12\nleft\nju", "seed 12\nleft\nen", "seed 1", "see", ""],
    ids=["after a line", "in a key", "in its last line", "in the seed", "in a word", "at once"],
)
def test_a_file_that_is_cut_off_raises_a_value_error(path, text):
    path.write_text(text, encoding="utf-8")
    with pytest.raises(ValueError):  # noqa: PT011 - its words are the learner's
        replay(FakeConsole(), path)


def test_a_game_that_crashes_is_recorded_with_the_key_that_crashed_it(path):
    with suppress(Boom):
        play(FakeConsole(16, ["left", "boom", "right"]), path)
    assert lines_in(path)[1:] == ["left", "boom", "end"]


def test_a_crash_of_any_other_kind_is_recorded_too(path):
    class BreakingConsole(FakeConsole):
        def show(self, picture):
            if self.current_state == "jump":
                raise RuntimeError("The display broke.")
            super().show(picture)

    with suppress(RuntimeError):
        play(BreakingConsole(16, ["left", "jump", "right"]), path)
    assert lines_in(path)[1:] == ["left", "jump", "end"]


def test_a_crash_is_still_raised_when_the_game_is_played_and_when_it_is_replayed(path):
    with pytest.raises(Boom):
        play(FakeConsole(16, ["left", "boom"]), path)
    with pytest.raises(Boom):
        replay(FakeConsole(), path)


def test_the_recording_from_the_player_replays_to_its_end_without_a_crash():
    try:
        game = replay(FakeConsole(), PLAYERS_RECORDING)
    except KeyError:
        raise AssertionError("It crashes. Replay it in a test of your own, to see why.") from None
    assert game.updates == 145


def test_her_last_jump_scores_and_all_else_in_her_game_is_as_it_was():
    game = replay(FakeConsole(), PLAYERS_RECORDING)
    assert game.picture == ".*...*.....@*...**..  score 5"


def test_a_jump_like_hers_scores_in_any_other_game(path):
    game = replay_of([*UNDER_A_STAR, "jump", "end"], path)
    assert game.picture == ".......*..@...*...*.  score 1"


def test_a_star_lasts_no_longer_than_it_did(path):
    game = replay_of([*UNDER_A_STAR, "wait", "jump", "end"], path)
    assert game.picture == ".......*..@...*...*.  score 0"
