"""Turns an exception into a Failure in the learner's terms: no addresses, no library frames."""

import os
import re
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from traceback import walk_tb
from types import FrameType

import pytest

from workbook.course.clean_copy import PACKAGE
from workbook.course.kata import MINE
from workbook.plugin import excerpts
from workbook.plugin.assertions import assertion_message
from workbook.plugin.clues import Clues, Diagnosis, Scene
from workbook.plugin.loading import PACKAGE_PREFIX, Refused
from workbook.plugin.missing_names import missing_import, missing_member
from workbook.plugin.syntax import statement_at
from workbook.run.limits import LimitReached, Place, places
from workbook.run.results import CodeLine, Failure, Guess
from workbook.run.source import Source
from workbook.text import causes, guesses

# An address, a mock's id, and the package into which the code was loaded.
NOISE = re.compile(rf" at 0x[0-9a-fA-F]+| id='\d+'|{PACKAGE_PREFIX}\d+\.")
CANNOT_IMPORT = re.compile(
    rf"cannot import name '(?P<name>\w+)' from '{PACKAGE_PREFIX}\d+\.(?P<module>[\w.]+)'"
)
# Python's own words for these two differ from one version or system to the next.
TOO_DEEP = "RecursionError: maximum recursion depth exceeded"
ERROR_NUMBER = re.compile(r"^\[Errno \d+\] ")


def explain(error: BaseException, scene: Scene, diagnose: Callable[[Clues], Diagnosis]) -> Failure:
    """`diagnose` adds what is known about the course's subject."""
    try:
        return _explain(error, scene, diagnose)
    except Exception as second_error:
        if not _stack_of(second_error, scene):
            raise
        # It arose in the learner's code, such as in the __repr__ of a value that was to be shown.
        return _explain(second_error, scene, diagnose)


def _explain(error: BaseException, scene: Scene, diagnose: Callable[[Clues], Diagnosis]) -> Failure:
    if isinstance(error, pytest.FixtureLookupError):
        return _no_such_fixture(str(error.argname), scene.test)
    if isinstance(error, ImportError):
        failure = _no_such_name(error, scene)
        if failure:
            return failure

    clues = Clues(error, _stack_of(error, scene), scene)
    diagnosis = _second_test_run(clues) or diagnose(clues)
    guess = _guess_from_an_import(clues) or diagnosis.guess
    stack = _stack_to_show(clues, guess)
    listing = _listing(stack, scene)

    message = _message(clues, diagnosis, stack)
    if stack and (len(stack) > 1 or not listing):  # the listing does not show where it arose
        message += _quoted_line(stack[-1], scene)
    return Failure(
        verdict="red" if clues.on_assertion or diagnosis.is_red else "amber",
        message=message,
        path=_file_to_blame(error, stack, scene),
        line=stack[-1].line if stack else None,
        listing=listing,
        printed=excerpts.cut(scene.printed, excerpts.PRINTED_LINES),
        on_assertion=clues.on_assertion,
        fatal=isinstance(error, LimitReached),
        blames_its_line=_could_never_work(error),
        guess=_with_the_file_named(guess, clues) if guess else None,
        missing_name=_missing_name(clues, diagnosis),
    )


def _no_such_fixture(name: str, test: Source) -> Failure:
    guess = Guess(guesses.TEST_ARGUMENT.format(name), in_the_test=True)
    return Failure("amber", (causes.NO_SUCH_FIXTURE.format(name),), test.path, guess=guess)


def _no_such_name(error: ImportError, scene: Scene) -> Failure | None:
    """If the tests import a name that a file lacks, point at a class that may be misnamed."""
    match = CANNOT_IMPORT.match(str(error))
    if not match or not error.path:
        return None
    source = scene.source
    if match["module"] != source.path.stem:
        source = Source.read(Path(error.path))
    message = causes.NO_SUCH_NAME.format(source.path.name, match["name"])
    if not scene.supplied and scene.test.path.name != MINE:  # it is a part of their own, to come
        return Failure("amber", (message,), source.path)
    for number, line in reversed(list(enumerate(source.lines, 1))):
        definition = re.match(r"class (\w+)", line)
        if definition and "Protocol" not in line:
            last_class = causes.LAST_CLASS.format(number, definition[1])
            return Failure("amber", (message, last_class), source.path, number)
    return Failure("amber", (message,), source.path)


def _stack_of(error: BaseException, scene: Scene) -> list[Place]:
    """The frames that are in the test file, or in the folder of the test or of the source."""
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        is_in_a_file = not error.filename.startswith("<")  # and not in a text given to exec()
        if is_in_a_file:
            return [Place(error.filename, error.lineno, error.lineno)]
    stack = error.stack if isinstance(error, LimitReached) else places(_frames_of(error))
    folders = {scene.source.path.parent, scene.test.path.parent}
    # A probe's folder holds the workbook's own code, whose frames would not help the learner.
    prefixes = tuple(f"{folder}{os.sep}" for folder in folders if folder.parent != PACKAGE)
    test = str(scene.test.path)
    own_places = [
        place for place in stack if place.filename == test or place.filename.startswith(prefixes)
    ]
    if isinstance(error, RecursionError):
        return _to_the_first_repeat(own_places)
    return own_places


def _frames_of(error: BaseException) -> list[tuple[FrameType, int]]:
    """As in pytest, a helper that calls `pytest.fail` may leave the blame with its caller."""
    frames = list(walk_tb(error.__traceback__))
    if not isinstance(error, pytest.fail.Exception):
        return frames
    return [(frame, line) for frame, line in frames if not frame.f_locals.get("__tracebackhide__")]


def _to_the_first_repeat(stack: list[Place]) -> list[Place]:
    """One round of an endless recursion. Where Python finally gave up is a matter of chance."""
    for index, place in enumerate(stack):
        if place in stack[:index]:
            return stack[: index + 1]
    return stack


def _second_test_run(clues: Clues) -> Diagnosis | None:
    """A runner that a file starts as it is imported either exits, or imports that file for ever."""
    if not isinstance(clues.error, SystemExit | LimitReached):
        return None
    if any(frame.f_globals.get("__name__") == "unittest.main" for frame in clues.frames):
        return Diagnosis(cause=causes.SECOND_RUN.format("unittest"))
    if "pytest.main(" in clues.code:
        return Diagnosis(cause=causes.SECOND_RUN.format("pytest"))
    return None


def _guess_from_an_import(clues: Clues) -> Guess | None:
    error = clues.error
    if isinstance(error, ImportError) and "beyond top-level" in str(error):
        return clues.guess_here(guesses.NEEDS_THE_FULL_NAME)  # no package is above the kata's own
    if not isinstance(error, ModuleNotFoundError) or not error.name or not clues.stack:
        return None
    if error.name.startswith(PACKAGE_PREFIX):
        _, *names = error.name.split(".")
        return clues.guess_here(guesses.NO_SUCH_MODULE.format("/".join(names)))
    neighbour = Path(clues.stack[-1].filename).with_stem(error.name)
    if neighbour.is_file():
        return clues.guess_here(guesses.NEEDS_A_DOT.format(error.name))
    return None


def _stack_to_show(clues: Clues, guess: Guess | None) -> list[Place]:
    stack = list(clues.stack)
    if clues.scene.hides_the_source:
        return [place for place in stack if place.filename != str(clues.scene.source.path)]
    if guess and guess.line and clues.in_the_source:
        stack[-1] = replace(stack[-1], line=guess.line)
    return stack


def _listing(stack: list[Place], scene: Scene) -> tuple[CodeLine, ...]:
    if stack and stack[0].filename == str(scene.test.path):
        return excerpts.listing(scene.test, stack[0])
    return ()


def _message(clues: Clues, diagnosis: Diagnosis, stack: list[Place]) -> tuple[str, ...]:
    if diagnosis.cause:
        text = diagnosis.cause
    elif clues.on_assertion:
        statement = statement_at(clues.scene.file_at(stack[-1]), stack[-1].line) if stack else None
        text = assertion_message(clues.error, statement, clues.scene.comparison)
    else:
        text = _cause(clues)
    notes = getattr(clues.error, "__notes__", [])
    if notes:
        text += f"\n{_on_one_line(str(notes[0]))}"
    return excerpts.cut(NOISE.sub("", text), excerpts.MESSAGE_LINES)


def _cause(clues: Clues) -> str:
    error = clues.error
    if isinstance(error, Refused | LimitReached):
        return str(error)
    if isinstance(error, TabError):
        return causes.TABS
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    if isinstance(error, SystemExit):
        return causes.EXIT_IN_A_TEST if clues.in_own_test else causes.EXIT
    if _waits_for_typing(error):
        return causes.INPUT
    if isinstance(error, RecursionError):
        return TOO_DEEP
    if isinstance(error, OSError):
        return f"{type(error).__name__}: {ERROR_NUMBER.sub('', str(error))}".removesuffix(": ")
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def _waits_for_typing(error: BaseException) -> bool:
    return isinstance(error, OSError) and "reading from stdin" in str(error)


def _could_never_work(error: BaseException) -> bool:
    return isinstance(error, Refused | SystemExit | RecursionError) or _waits_for_typing(error)


def _on_one_line(note: str) -> str:
    """Hypothesis gives its example in a note, with each argument on a line of its own."""
    without_comments = re.sub(r" +#.*", "", note)
    return " ".join(without_comments.split()).replace("( ", "(").replace(", )", ")")


def _quoted_line(place: Place, scene: Scene) -> tuple[str, ...]:
    file = scene.file_at(place)
    code = file.line(place.line).strip()
    return excerpts.cut(causes.QUOTED.format(file.path.name, place.line) + code, most_lines=1)


def _file_to_blame(error: BaseException, stack: list[Place], scene: Scene) -> Path:
    if isinstance(error, Refused) and error.path:
        return error.path
    if stack:
        return Path(stack[-1].filename)
    return scene.source.path


def _with_the_file_named(guess: Guess, clues: Clues) -> Guess:
    """Where the test's lines are on show, a bare "line 7" would be taken for one of those."""
    if guess.in_the_test or clues.in_the_source:
        return guess
    sentence = re.sub(r"line \d+", rf"\g<0> of {clues.scene.source.path.name}", guess.sentence)
    return replace(guess, sentence=sentence)


def _missing_name(clues: Clues, diagnosis: Diagnosis) -> str | None:
    if clues.scene.supplied:
        return None
    return missing_import(clues) or diagnosis.missing_name or missing_member(clues)
