"""The commands that show a loop in action: trace and play."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from workbook.app.answers import Answer
from workbook.app.app import App
from workbook.app.requests import Option, Request
from workbook.course.kata import Kata
from workbook.course.variants import Variant, find_bug
from workbook.gameloop import numbers, playing, trace_text, tracing
from workbook.learner.carrying import is_carried
from workbook.run.errors import WorkbookError
from workbook.run.source import Source
from workbook.text import notices
from workbook.text.blocks import Lines
from workbook.text.calls import Call, Offer
from workbook.text.trouble import TryInstead

BUG = Option("Use one of the kata's named bugs.", value="NAME", button="{button} the bug")
FRAMES = Option("How long each frame takes, as in 16,16,48.", value="MS,MS,...")
ONE_SECOND = Option("One second on a display of this rate.", "N", button="{button} at {value} Hz")
SOLUTION = Option("Use the kata's solution.", button="{button} the solution")
RATE = Option(
    "The display's rate: 60, unless --bug needs another.", "N", button="{button} at {value} Hz"
)


@dataclass(frozen=True)
class Trace(Request):
    frames: Annotated[str | None, FRAMES] = None
    bug: Annotated[str | None, BUG] = None
    hz: Annotated[str | None, ONE_SECOND] = None


@dataclass(frozen=True)
class Play(Request):
    solution: Annotated[bool, SOLUTION] = False
    bug: Annotated[str | None, BUG] = None
    hz: Annotated[str | None, RATE] = None
    seconds: Annotated[str | None, Option("End the game after this long.", value="N")] = None
    screenshot: Annotated[str | None, Option("Save the last frame.", value="FILE")] = None


def trace(app: App, request: Trace) -> Answer:
    kata = request.kata
    frames_ms = numbers.frames_from(request.frames, request.hz)
    bug = _named_bug(kata, request.bug)
    # Where there is no loop, a bug can still be shown by the supplied test that catches it.
    replays_a_test = bug is not None and not frames_ms and not kata.gives_its_code
    if not kata.trace and not replays_a_test:
        raise WorkbookError(trace_text.no_loop(kata))
    found = tracing.trace(
        app.catalogue, app.runner, kata, frames_ms=frames_ms, bug=bug, test_first=request.test_first
    )
    blocks = trace_text.trace_blocks(kata, found, bug)
    return Answer(blocks, succeeded=found.has_frames or bug is not None, title="Trace")


def play(app: App, request: Play) -> Answer:
    kata = request.kata
    if request.solution and request.bug is not None:
        raise WorkbookError("Give --solution or --bug, not both.")
    if not kata.play:
        raise _nothing_to_play(app, kata)
    bug = _named_bug(kata, request.bug)
    settings = _window_settings(request, bug)

    if bug:
        source = bug.source
    elif request.solution:
        source = kata.solution
    else:
        source = Source.read(kata.learner_file)
    app.announce(trace_text.bug_line(bug) if bug else playing.HAS_A_WINDOW)
    outcome = playing.play(app.runner, kata, source, settings)

    is_edited = source.path in app.catalogue.edited(kata) and not is_carried(app.catalogue, kata)
    is_an_answer = request.solution or is_edited
    lines = playing.how_it_went(outcome, may_keep_a_bug=kata.solution_has_a_bug and is_an_answer)
    return Answer([Lines(lines)], succeeded=not outcome.failure, title="Play")


def _named_bug(kata: Kata, name: str | None) -> Variant | None:
    return None if name is None else find_bug(kata, name)


def _window_settings(request: Play, bug: Variant | None) -> playing.WindowSettings:
    hz: float = playing.USUAL_HZ
    if request.hz is not None:
        hz = float(numbers.positive(request.hz, "--hz", numbers.MOST_HZ, least=1))
    elif bug and bug.hz:
        hz = bug.hz
    seconds = None
    if request.seconds is not None:
        seconds = float(numbers.positive(request.seconds, "--seconds", numbers.MOST_SECONDS))
    screenshot = None
    if request.screenshot is not None:
        screenshot = Path(request.screenshot).absolute()
    return playing.WindowSettings(notices.title(request.kata), hz, seconds, screenshot)


def _nothing_to_play(app: App, kata: Kata) -> WorkbookError:
    sentence = f"Kata {kata.number} has nothing to play."
    playable = [other.number for other in app.catalogue.katas if other.play]
    if not playable or playable[0] < kata.number:
        return WorkbookError(sentence)
    words = f"{sentence} The game runs from kata {playable[0]} on:"
    return TryInstead(Offer(words, Call.of("play", playable[0], solution=True)))
