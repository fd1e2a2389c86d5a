"""The sample on real loops and real pygame events, with no window and a fake clock."""

from contextlib import closing
from functools import partial
from importlib import import_module
from types import SimpleNamespace

import pygame
import pytest

from katas.doubles import FakeTimer
from solutions.full_loop import GameLoop
from solutions.k15_drive_pygame import pygame_io
from solutions.k15_drive_pygame.pygame_io import PygameInputs
from solutions.sample import app, recording
from solutions.sample.game import SampleGame
from solutions.sample.players import RecordingPlayer, ReplayingPlayer
from solutions.sample.rules import Phase, World
from solutions.sample.style import MINT
from solutions.sample.window import Window

CLOSE = [pygame.event.Event(pygame.QUIT)]


def tap(*keys):
    """The events of pressing and releasing each key in turn."""
    events = []
    for key in keys:
        events.append(pygame.event.Event(pygame.KEYDOWN, key=key))
        events.append(pygame.event.Event(pygame.KEYUP, key=key))
    return events


def loop_of(kata_name):
    return import_module(f"solutions.{kata_name}.game_loop").GameLoop


def without_a_timer(loop_class):
    def build_loop(game, inputs, timer):
        return loop_class(game, inputs)

    return build_loop


K03 = without_a_timer(loop_of("k03_pass_input_to_update"))
K04 = loop_of("k04_catch_up_on_lag")
K05 = loop_of("k05_stale_previous_time")
K06 = loop_of("k06_explicit_polling")
K07 = loop_of("k07_carry_leftover_lag")
K10 = loop_of("k10_draw_between_updates")
K12 = loop_of("k12_pace_the_frames")


def forever(step):
    """A loop that repeats this step, never looks at `running`, and swallows every Exception."""

    def build_loop(game, inputs, timer):
        def run():
            for _ in range(1000):
                try:
                    step(game, inputs)
                except Exception:
                    continue
                timer.sleep_ms(1)
            pytest.fail("The sample did not get out of the loop.")

        return SimpleNamespace(run=run)

    return build_loop


def only_poll(game, inputs):
    inputs.poll()


def only_update(game, inputs):
    game.update(inputs.current_state)


def only_draw(game, inputs):
    game.draw()


class DeafInputs(PygameInputs):
    def poll(self):
        pass


class GreedyInputs(PygameInputs):
    def poll(self):
        pygame.event.get()


class Computer(FakeTimer):
    """The real clock of a computer on which painting takes time, as does the rest of a frame."""

    def __init__(self, paint_ms=1, frame_ms=0, oversleep_ms=0):
        super().__init__(start_ms=0, oversleep_ms=oversleep_ms)
        self.paint_ms = paint_ms
        self.frame_ms = frame_ms

    def paint(self):
        self.advance(self.paint_ms)

    def run_frame(self, number):
        self.advance(self.frame_ms)


class BusyComputer(Computer):
    """Gives the game the first 10 ms of every 100."""

    def advance(self, duration_ms):
        super().advance(duration_ms)
        into_the_turn_ms = self.now_ms() % 100
        if into_the_turn_ms >= 10:
            super().advance(100 - into_the_turn_ms)


class ComputerWithADraggedWindow(Computer):
    def run_frame(self, number):
        if number == 5:
            self.advance(800)


SLOW_COMPUTERS = {
    "slow": partial(Computer, paint_ms=50, frame_ms=2),
    "very slow painter": partial(Computer, paint_ms=600),
    "busy": partial(BusyComputer, paint_ms=5, frame_ms=0.2),
    "coarse sleep": partial(Computer, oversleep_ms=15),
}
on_each_slow_computer = pytest.mark.parametrize(
    "make_computer", SLOW_COMPUTERS.values(), ids=SLOW_COMPUTERS
)


@pytest.fixture
def play(monkeypatch):
    """Plays with `events` arriving in the given frames, and notes what each frame showed."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")

    def play(
        build_loop=app.finished_loop,
        events=None,
        inputs=PygameInputs,
        seconds=1,
        computer=None,
        **options,
    ):
        timer = computer or Computer()
        games = []
        poses = []
        stalling_was_shown = []
        frame_count = 0

        def make_game(*arguments):
            games.append(SampleGame(*arguments))
            return games[0]

        def show(window, world, pose, meter, status):
            poses.append(pose)
            stalling_was_shown.append(status.stalling)
            timer.paint()

        def on_frame():
            nonlocal frame_count
            timer.run_frame(frame_count)
            if events and frame_count in events:
                for event in events[frame_count]:
                    pygame.event.post(event)
            frame_count += 1

        monkeypatch.setattr(app, "RealTimer", lambda: timer)
        monkeypatch.setattr(app, "SampleGame", make_game)
        monkeypatch.setattr(Window, "show", show)
        adapters = pygame_io
        if inputs is not PygameInputs:
            adapters = SimpleNamespace(PygameInputs=inputs, RealTimer=lambda: timer)
        totals = app.play(
            build_loop, seconds=seconds, adapters=adapters, on_frame=on_frame, **options
        )
        assert frame_count == totals.draws
        game = games[0]
        return SimpleNamespace(
            updates=totals.updates,
            draws=totals.draws,
            world=game.world,
            status=game.status,
            recent_updates=list(game.meter.recent_updates),
            distances=[pose.distance for pose in poses],
            showed_the_stall=any(stalling_was_shown),
        )

    return play


@pytest.mark.parametrize(("key", "hz"), [(pygame.K_1, 30), (pygame.K_2, 60), (pygame.K_3, 144)])
def test_the_display_rate_changes_the_draws_and_not_the_updates(play, key, hz):
    played = play(events={0: tap(key)}, hz=100, seconds=2)
    assert played.draws == pytest.approx(2 * hz, abs=2)
    assert played.updates == pytest.approx(120, abs=2)


@pytest.mark.parametrize("loop", [GameLoop, K03, K04, K05, K06, K07, K10])
def test_a_tap_shorter_than_a_frame_jumps_on_every_loop(play, loop):
    world = play(loop, {1: tap(pygame.K_SPACE)}, seconds=0.1).world
    assert world.phase is Phase.RUNNING
    assert world.pose.height > 0


@pytest.mark.parametrize("hz", [30, 144])
@pytest.mark.parametrize("frame", [3, 4, 5])
def test_on_the_finished_loop_one_press_is_one_jump(play, hz, frame):
    assert play(events={frame: tap(pygame.K_SPACE)}, hz=hz, seconds=0.3).world.jumps == 1


@pytest.mark.parametrize(("hz", "expected"), [(30, {2}), (144, {0, 1})], ids=["doubled", "lost"])
def test_without_acknowledge_a_press_is_doubled_or_sometimes_lost(play, hz, expected):
    jump_counts = set()
    for frame in (3, 4, 5):
        played = play(K10, {frame: tap(pygame.K_SPACE)}, hz=hz, seconds=0.3)
        jump_counts.add(played.world.jumps)
    assert jump_counts == expected


@pytest.mark.parametrize("frame", [4, 5])
def test_a_loop_that_polls_only_before_an_update_loses_no_press(play, frame):
    def step(game, inputs):
        game.draw()
        game.draw()
        inputs.poll()
        game.update(inputs.current_state)

    played = play(forever(step), {frame: tap(pygame.K_SPACE)}, seconds=0.3)
    assert played.world.jumps == 1


def test_a_pause_stops_the_updates_until_the_game_is_resumed(play):
    played = play(events={10: tap(pygame.K_p), 40: tap(pygame.K_p)})
    assert played.updates == play().updates - 30
    assert played.recent_updates[-1] == 1
    assert max(played.recent_updates) == 1


def test_a_press_made_while_paused_is_dropped(play):
    events = {2: tap(pygame.K_p), 4: tap(pygame.K_SPACE), 6: tap(pygame.K_SPACE, pygame.K_p)}
    assert play(events=events).world.phase is Phase.WAITING


def test_a_press_right_after_resuming_counts(play):
    events = {2: tap(pygame.K_p), 6: tap(pygame.K_p, pygame.K_SPACE)}
    assert play(events=events).world.phase is Phase.RUNNING


def test_slow_motion_outlasts_a_pause(play):
    assert play(events={0: tap(pygame.K_s, pygame.K_p, pygame.K_p)}).updates in (14, 15)


@pytest.mark.parametrize("leave", [CLOSE, tap(pygame.K_ESCAPE)], ids=["close", "escape"])
def test_the_game_quits_while_paused(play, leave):
    assert play(events={2: tap(pygame.K_p), 5: leave}).draws == 7


@pytest.mark.parametrize(("loop", "leap"), [(GameLoop, 15), (K07, 50)])
def test_a_stall_is_followed_by_a_leap_unless_the_loop_clamps(play, loop, leap):
    played = play(loop, {2: tap(pygame.K_t)})
    assert max(played.recent_updates) == pytest.approx(leap, abs=1)


@pytest.mark.parametrize(
    ("loop", "keys", "smooth"),
    [(GameLoop, [], True), (GameLoop, [pygame.K_i], False), (K07, [], False)],
)
def test_only_interpolation_moves_the_runner_in_every_frame(play, loop, keys, smooth):
    distances = play(loop, {0: tap(*keys)}, hz=144).distances[10:]
    moved_in_every_frame = len(set(distances)) == len(distances)
    assert moved_in_every_frame == smooth


def test_the_loop_of_kata_3_runs_as_fast_as_the_display(play):
    assert play(K03, hz=144).updates >= 144


def test_the_loop_of_kata_4_keeps_speeding_up(play):
    assert play(K04, seconds=2).updates > 3.9 * play(K04, seconds=1).updates


@pytest.mark.parametrize("loop", [K05, K06])
def test_the_loops_of_katas_5_and_6_freeze_on_a_fast_display(play, loop):
    assert play(loop, hz=144).updates == 0


@on_each_slow_computer
def test_a_loop_that_drops_its_lag_freezes_on_a_slow_computer_too(play, make_computer):
    played = play(K06, hz=144, seconds=4, computer=make_computer())
    assert played.updates == 0
    assert played.draws > 2.5 * 144


@on_each_slow_computer
def test_a_loop_that_keeps_its_lag_plays_on_a_slow_computer(play, make_computer):
    played = play(K07, hz=144, seconds=4, computer=make_computer())
    assert played.updates > 2.5 * 60
    assert set(played.recent_updates) == {0, 1}


@on_each_slow_computer
def test_on_a_slow_computer_the_keys_freeze_the_game_and_thaw_it(play, make_computer):
    events = {10: tap(pygame.K_3), 30: tap(pygame.K_2), 40: CLOSE}
    played = play(K06, events, seconds=60, computer=make_computer())
    assert played.recent_updates[2:11] == [1] * 9
    assert played.recent_updates[12:31] == [0] * 19
    assert played.recent_updates[32:41] == [1] * 9


def test_a_computer_that_keeps_up_paints_every_frame(play):
    played = play(hz=144, computer=Computer(paint_ms=6))
    assert len(played.distances) == 1 + played.draws  # one picture comes before the loop


@pytest.mark.parametrize("frame_ms", [10, 100])
def test_a_computer_that_never_catches_up_still_paints(play, frame_ms):
    computer = Computer(paint_ms=10, frame_ms=frame_ms)
    played = play(K06, hz=144, seconds=3, computer=computer)
    assert played.updates == 0
    assert len(played.distances) > 15


def test_after_a_long_busy_spell_the_game_does_not_race_for_long(play):
    class BusyAtFirst(Computer):
        def run_frame(self, number):
            self.advance(100 if number < 50 else 0)

    played = play(K07, seconds=6, computer=BusyAtFirst())
    busy_spell, made_up, last_second = 50, 63, 63
    assert played.updates <= busy_spell + made_up + last_second


@pytest.mark.parametrize(("loop", "leap"), [(GameLoop, 15), (K07, 51)])
def test_dragging_the_window_is_one_long_frame(play, loop, leap):
    played = play(loop, computer=ComputerWithADraggedWindow())
    assert max(played.recent_updates) == pytest.approx(leap, abs=1)


def test_the_stall_key_works_on_a_slow_computer(play):
    played = play(K07, {2: tap(pygame.K_t), 9: CLOSE}, seconds=9, computer=Computer(paint_ms=200))
    assert played.showed_the_stall
    assert max(played.recent_updates) == pytest.approx(50, abs=1)


@pytest.mark.parametrize("paint_ms", [1, 50])
def test_a_loop_that_paces_itself_draws_at_its_own_rate(play, paint_ms):
    played = play(partial(K12, max_fps=50), hz=144, seconds=2, computer=Computer(paint_ms))
    assert played.draws == pytest.approx(100, abs=5)
    assert played.updates == pytest.approx(120, abs=6)


def test_a_negative_sleep_fails_as_a_real_one_does(play):
    with pytest.raises(ValueError, match="non-negative"):
        play(lambda game, inputs, timer: timer.sleep_ms(-1))


def test_time_passes_for_a_loop_that_watches_the_clock_and_does_not_draw(play):
    computer = Computer()
    waited_ms = []

    def build_loop(game, inputs, timer):
        start_ms = timer.now_ms()
        for _ in range(100):
            computer.advance(1)
            waited_ms.append(timer.now_ms() - start_ms)
        return SimpleNamespace(run=game.draw)

    play(build_loop, computer=computer)
    assert waited_ms[-1] == 100


def test_the_learners_adapters_bring_their_own_clock(play):
    class TheirInputs(PygameInputs):
        pass

    computer = Computer()
    timers = []

    def build_loop(game, inputs, timer):
        timers.append(timer)
        return SimpleNamespace(run=game.draw)

    play(build_loop, inputs=TheirInputs, computer=computer)
    assert timers == [computer]


def test_the_screenshot_is_of_the_last_frame_even_if_that_was_not_painted(play, tmp_path):
    computer = Computer(paint_ms=400)
    played = play(K07, {9: CLOSE}, seconds=9, computer=computer, screenshot=tmp_path / "last.png")
    assert played.distances[-1] == played.world.pose.distance


@pytest.mark.parametrize("key", [pygame.K_p, pygame.K_s, pygame.K_i])
def test_a_key_that_the_loop_cannot_serve_says_so_for_a_while(play, key):
    status = play(K07, {2: tap(key)}).status
    assert status.notice.startswith("This loop cannot")
    assert not status.paused
    assert not status.slow
    assert not status.interpolating
    assert play(K07, {2: tap(key)}, seconds=5).status.notice == ""


def test_a_frozen_loop_thaws_when_the_display_slows_down(play):
    assert play(K05, {2: tap(pygame.K_2)}, hz=144).updates > 50


@pytest.mark.parametrize("inputs", [PygameInputs, DeafInputs, GreedyInputs])
@pytest.mark.parametrize("loop", [GameLoop, K03, K05, forever(only_draw)])
def test_any_loop_and_any_adapter_can_be_closed_or_timed_out(play, loop, inputs):
    assert play(loop, {5: CLOSE}, inputs, hz=144).draws <= 8
    assert play(loop, inputs=inputs, hz=100, seconds=0.2).draws == pytest.approx(20, abs=2)


def test_escape_works_with_an_adapter_that_reads_no_events(play):
    assert play(events={5: tap(pygame.K_ESCAPE)}, inputs=DeafInputs).draws == 7


@pytest.mark.parametrize("step", [only_poll, only_update])
def test_a_loop_that_never_draws_can_be_closed(play, step):
    def close_and_step(game, inputs):
        pygame.event.post(CLOSE[0])
        step(game, inputs)

    assert play(forever(close_and_step), seconds=None).draws == 0


@pytest.mark.parametrize("step", [only_poll, only_update])
def test_a_loop_that_never_draws_can_be_timed_out(play, step):
    assert play(forever(step), seconds=0.1).draws == 0


def test_a_loop_that_passes_on_no_input_runs_but_cannot_jump(play):
    def step(game, inputs):
        game.update()
        game.draw()

    played = play(forever(step), {2: tap(pygame.K_SPACE)})
    assert played.updates > 50
    assert played.world.phase is Phase.WAITING


def test_an_error_in_the_loop_reaches_the_caller_and_closes_the_window(play):
    class BrokenLoop(GameLoop):
        def run(self):
            raise ZeroDivisionError

    with pytest.raises(ZeroDivisionError):
        play(BrokenLoop)
    assert not pygame.display.get_init()


@pytest.mark.parametrize("name", ["hz", "seconds"])
@pytest.mark.parametrize("number", [0, -1, float("nan"), float("inf"), 3601, 10**400])
def test_a_number_out_of_range_gets_a_sentence(name, number):
    with pytest.raises(app.SampleError, match=f"^--{name} must be"):
        app.play(GameLoop, **{name: number})


@pytest.mark.parametrize("path", [".", "missing/shot.png"])
def test_an_unwritable_screenshot_is_refused_before_the_game_starts(play, tmp_path, path):
    with pytest.raises(app.SampleError, match=r"^Cannot save the screenshot"):
        play(lambda *parts: pytest.fail("The game started."), screenshot=tmp_path / path)


def press_at(scancode, letter):
    """A tap on the key in that place, on a layout that gives it this letter."""
    kinds = (pygame.KEYDOWN, pygame.KEYUP)
    return [pygame.event.Event(kind, key=ord(letter), scancode=scancode) for kind in kinds]


@pytest.mark.parametrize(
    ("scancode", "letter", "key"),
    [
        (pygame.KSCAN_P, "\u0437", pygame.K_p),  # Russian
        (pygame.KSCAN_S, "\u044b", pygame.K_s),
        (pygame.KSCAN_I, "\u0448", pygame.K_i),
        (pygame.KSCAN_T, "\u03c4", pygame.K_t),  # Greek
        (pygame.KSCAN_1, "&", pygame.K_1),  # French
        (pygame.KSCAN_R, "p", pygame.K_p),  # Dvorak: the letter counts, and not the place
        (pygame.KSCAN_P, "l", pygame.K_l),
    ],
)
def test_the_keys_work_on_other_layouts(play, scancode, letter, key):
    on_that_layout = play(events={2: press_at(scancode, letter)})
    on_a_us_layout = play(events={2: tap(key)})
    assert on_that_layout.status == on_a_us_layout.status
    assert on_that_layout.updates == on_a_us_layout.updates


@pytest.mark.parametrize(("loop", "phase"), [(K05, Phase.WAITING), (K06, Phase.RUNNING)])
def test_where_polling_is_the_lesson_keys_work_only_on_a_loop_that_polls(play, loop, phase):
    events = {1: tap(pygame.K_SPACE), 5: tap(pygame.K_ESCAPE)}
    played = play(loop, events, needs_poll=True)
    assert played.world.phase is phase
    assert played.draws < 10  # Escape works on both


@pytest.mark.parametrize(
    ("desktops", "size"),
    [
        ([(1920, 1080)], (1120, 640)),
        ([(1366, 768)], (1120, 640)),
        ([(1024, 768)], (1004, 574)),
        ([(1093, 614)], (934, 534)),  # 1366 by 768, magnified to 125%
        ([(1920, 1080), (1024, 768)], (1004, 574)),  # a laptop and a projector
        ([(0, 0)], (1120, 640)),
    ],
)
def test_the_window_fits_on_every_screen(monkeypatch, desktops, size):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: desktops)
    with closing(Window("a title")):
        assert pygame.display.get_window_size() == size


def test_a_small_window_shows_the_whole_picture(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setattr(pygame.display, "get_desktop_sizes", lambda: [(580, 768)])
    with closing(Window("a title")) as window:
        SampleGame(window, FakeTimer(), hz=144, seconds=None).show()
        lit_key_3 = pygame.display.get_surface().get_at((712 // 2, 566 // 2))
    assert tuple(lit_key_3) == pytest.approx(tuple(pygame.Color(MINT)), abs=4)


JUMPS_IN_MANY_FRAMES = {frame: tap(pygame.K_SPACE) for frame in range(3, 700, 37)}


def state_of(world):
    return {**vars(world), "random": world.random.getstate()}


@pytest.fixture
def recorded(play, tmp_path):
    """A game at 144 Hz with jumps, a pause, slow motion and a stall."""
    path = tmp_path / "game.txt"
    events = {50: tap(pygame.K_p), 60: tap(pygame.K_p), 90: tap(pygame.K_s), 120: tap(pygame.K_s)}
    events[200] = tap(pygame.K_t)
    with closing(RecordingPlayer(path)) as player:
        played = play(events=JUMPS_IN_MANY_FRAMES | events, hz=144, seconds=6, player=player)
    played.path = path
    return played


@pytest.mark.parametrize("hz", [7, 30, 59.94, 144, 1000])
def test_a_replay_is_the_same_game_on_any_display(play, recorded, hz):
    replayed = play(hz=hz, seconds=60, player=ReplayingPlayer(recorded.path))
    assert replayed.updates == recorded.updates
    assert state_of(replayed.world) == state_of(recorded.world)


def test_a_replay_in_a_test_is_the_same_game_too(recorded):
    assert recording.read(recorded.path).jumps
    assert state_of(recording.replay(recorded.path)) == state_of(recorded.world)


def test_a_replay_can_be_paused_and_slowed_and_takes_no_jump(play, recorded):
    events = {5: tap(pygame.K_SPACE), 9: tap(pygame.K_p), 19: tap(pygame.K_p, pygame.K_s)}
    replayed = play(events=events, seconds=60, player=ReplayingPlayer(recorded.path))
    assert replayed.draws > 3 * recorded.updates
    assert state_of(replayed.world) == state_of(recorded.world)


def test_a_recording_holds_the_update_that_crashed(play, tmp_path, monkeypatch):
    def move(world):
        if world.jumps == 2:
            raise ZeroDivisionError

    path = tmp_path / "crash.txt"
    monkeypatch.setattr(World, "_move", move)
    events = {3: tap(pygame.K_SPACE), 9: tap(pygame.K_SPACE)}
    with pytest.raises(ZeroDivisionError), closing(RecordingPlayer(path)) as player:
        play(events=events, player=player)
    with pytest.raises(ZeroDivisionError):
        recording.replay(path)
