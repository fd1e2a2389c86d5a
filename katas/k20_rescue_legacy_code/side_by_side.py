"""Plays a script on your game and on the old one, and shrinks it if the two look different."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import pytest

from .arcade import Screen
from .key_scripts import ARROWS, TWO_ARROWS, ScriptedPlayer, in_words
from .old_cabinet import FRAME_MS, play_the_old_game

# Nobody can tell these apart: a step of 16 or 17 ms, or gold that fades a move sooner or later.
PACE_TOLERANCE = 0.07
MOVES_TO_FEEL_THE_PACE = 10
FADING_FROM_MS, FADING_TO_MS = 2900, 3150
# Shrinking stops after so many moves, or sooner on a computer that is very slow or busy.
MOST_MOVES_FOR_SHRINKING, MOST_SECONDS_FOR_SHRINKING = 450, 1.5


@dataclass(frozen=True)
class Trial:
    steps: tuple[str, ...]
    hz: float
    best: int | None
    seed: int

    @property
    def script(self) -> str:
        return " ".join(self.steps)

    def in_words(self) -> str:
        display = "" if self.hz == 60 else f"at {self.hz} Hz, "
        best = "" if self.best is None else f"with a best score of {self.best}, "
        return display + best + in_words(self.script)

    def as_code(self) -> str:
        hz = "" if self.hz == 60 else f", hz={self.hz}"
        best = "" if self.best is None else f", best={self.best}"
        seed = "" if self.seed == 1 else f", seed={self.seed}"
        return f'assert_alike("{self.script}"{hz}{best}{seed})'


@dataclass(frozen=True)
class Difference:
    trial: Trial  # without the steps that came after it
    old: str = ""
    yours: str = ""
    error: Exception | None = None  # that your game raised


def assert_alike(script: str, hz: float = 60, best: int | None = None, seed: int = 1) -> None:
    """Your game, on that display, must play the script as the old one did at 60 Hz.

    key_scripts.py explains the script. `best` is what highscore.txt holds at the start, and `seed`
    decides where the apples fall.
    """
    __tracebackhide__ = True
    difference, _ = compare(Trial(tuple(script.split()), hz, best, seed))
    if difference is None:
        return
    difference = shrink(difference)
    how = f"To see it: {difference.trial.in_words()}"
    if difference.error:
        difference.error.add_note(how)
        raise difference.error
    pytest.fail(
        f"{how}\n"
        f"  old game:  {difference.old}\n"
        f"  your game: {difference.yours}\n"
        f"As a test: {difference.trial.as_code()}, from .side_by_side"
    )


def shrink(difference: Difference) -> Difference:
    """Take the first simpler trial that still shows a difference, until there is none."""
    tried = set()
    moves_left = MOST_MOVES_FOR_SHRINKING
    deadline = time.monotonic() + MOST_SECONDS_FOR_SHRINKING
    candidates = _simpler_than(difference.trial)
    while moves_left > 0 and time.monotonic() < deadline and (trial := next(candidates, None)):
        if trial in tried:
            continue
        tried.add(trial)
        found, moves = compare(trial)
        moves_left -= moves
        if found:
            difference = found
            candidates = _simpler_than(found.trial)
    return difference


def _simpler_than(trial: Trial) -> Iterator[Trial]:
    """The boldest cuts come first."""
    steps = trial.steps
    if len(steps) > 1:
        for step in (".", *ARROWS, "S", *TWO_ARROWS):
            yield replace(trial, steps=(step,))
    for start in range(len(steps) - 1, max(len(steps) - 4, 1), -1):
        yield replace(trial, steps=("crash", *steps[start:]))
    if (trial.best, trial.seed) != (None, 1):
        yield replace(trial, best=None, seed=1)
    for length in (4, 2, 1):
        for start in range(len(steps) - length + 1):
            yield replace(trial, steps=steps[:start] + steps[start + length :])
    for index, step in enumerate(steps):
        if step.isupper():
            for left_out in range(len(step)):
                fewer_keys = step[:left_out] + step[left_out + 1 :] or "."
                yield replace(trial, steps=(*steps[:index], fewer_keys, *steps[index + 1 :]))


def compare(trial: Trial) -> tuple[Difference | None, int]:
    """The first difference, and the number of moves that were played."""
    player = ScriptedPlayer(trial.script)
    try:
        yours = player.play(trial.hz, trial.best, trial.seed)
    except Exception as error:
        return Difference(trial, error=error), len(player.presses)
    old = play_the_old_game(player.presses, [it.apple for it in yours.screens], trial.best)
    moves = len(yours.screens)

    fading = _moments_of_fading(old.screens)
    for index in range(min(len(old.screens), moves)):
        if index in fading and old.screens[index].apple != old.screens[index - 1].apple:
            return None, moves  # that apple may score 10 or 50, so the rest cannot be compared
        seen = _seen(old.screens[index], yours.screens[index], is_fading=index in fading)
        seen = seen or _felt(old.screens[: index + 1], yours.screens[: index + 1], trial.hz)
        if seen:
            so_far = replace(trial, steps=trial.steps[: player.steps_begun[index]])
            return Difference(so_far, *seen), moves

    if len(old.screens) > moves:
        return Difference(trial, "goes on", "has quit"), moves
    if len(old.screens) < moves:
        return Difference(trial, "has quit", "goes on"), moves
    if _saved(old.high_score) != _saved(yours.high_score):
        return Difference(trial, _saved(old.high_score), _saved(yours.high_score)), moves
    return None, moves


def _moments_of_fading(screens: Sequence[Screen]) -> set[int]:
    """The screens at which a golden apple is about three seconds old, not counting GAME OVER."""
    moments = set()
    age_ms = None
    for index in range(1, len(screens)):
        before, screen = screens[index - 1], screens[index]
        if age_ms is not None and not before.over:
            age_ms += screen.at_ms - before.at_ms
        if age_ms is not None and FADING_FROM_MS < age_ms < FADING_TO_MS:
            moments.add(index)
        if screen.apple != before.apple:
            age_ms = 0.0 if screen.golden else None
    return moments


def _seen(old: Screen, yours: Screen, *, is_fading: bool) -> tuple[str, str] | None:
    """The most telling difference between two screens, in words for each."""
    if is_fading:
        yours = replace(yours, golden=old.golden)
    for describe in (_state, _head, _length, _body, _title):
        if describe(old) != describe(yours):
            return describe(old), describe(yours)
    if yours.apple is None:
        return "an apple on a free cell", "no apple to be seen"
    if _apple(old) != _apple(yours):
        return _apple(old), _apple(yours)
    return None


def _state(screen: Screen) -> str:
    return "GAME OVER" if screen.over else f"alive, with {_head(screen)}"


def _head(screen: Screen) -> str:
    return f"the head at {screen.head}"


def _length(screen: Screen) -> str:
    return f"a snake of {len(screen.body) + 1} cells"


def _body(screen: Screen) -> str:
    return f"the body on {sorted(screen.body)}"


def _title(screen: Screen) -> str:
    return f'the title "{screen.title}"'


def _apple(screen: Screen) -> str:
    return f"a {'golden' if screen.golden else 'red'} apple at {screen.apple}"


def _felt(old: Sequence[Screen], yours: Sequence[Screen], hz: float) -> tuple[str, str] | None:
    """A difference in pace over the latest moves, back to the first move of this game."""
    for moves in range(1, min(MOVES_TO_FEEL_THE_PACE, len(old) - 2) + 1):
        if any(screen.over for screen in old[-moves - 2 : -1]):
            break
        old_ms = old[-1].at_ms - old[-1 - moves].at_ms
        your_ms = yours[-1].at_ms - yours[-1 - moves].at_ms
        if abs(your_ms - old_ms) > PACE_TOLERANCE * old_ms + FRAME_MS + 1000 / hz:
            last = "the last move takes" if moves == 1 else f"the last {moves} moves take"
            return f"{last} {old_ms:.0f} ms", f"{last} {your_ms:.0f} ms"
    return None


def _saved(high_score: str | None) -> str:
    """To a player, no file is the same as a file with 0 in it."""
    return f"{high_score or 0} in highscore.txt, after quitting"
