"""Guesses at a slip in the learner's own test. The loop may be right or wrong."""

import ast
import re

from workbook.course.kata import MINE, number_in
from workbook.plugin.clues import Clues, calls, every, name_of, parsed
from workbook.run.results import Guess
from workbook.run.source import Source
from workbook.text import guesses

DOUBLES = r"FakeTimer|SpyGame|(Null|Stub|Replay|Spy)Inputs|FakeKeyboard"
NEEDING_THE_GAME = ("ReplayInputs", "SpyInputs", "FakeKeyboard", "SpeedDial")


def about_the_test(clues: Clues) -> Guess | None:
    if clues.scene.supplied:
        return None
    sentence = _misused_double(clues) or _misused_helper(clues)
    if not sentence and clues.in_own_test and isinstance(clues.error, AssertionError):
        sentence = _wrong_scene(clues) or _wrong_expectation(clues)
    return Guess(sentence, in_the_test=True) if sentence else None


def _misused_double(clues: Clues) -> str | None:
    for call in (it for function in clues.own_functions for it in every(ast.Call, function)):
        name, given = name_of(call.func), [*call.args, *(it.value for it in call.keywords)]
        if name in NEEDING_THE_GAME and call.args and isinstance(given[0], ast.List | ast.Constant):
            return guesses.GAME_FIRST.format(name)
        if name == "SpyGame" and re.fullmatch(r"SpyGame\(\d+\)", ast.unparse(call)):
            return guesses.BARE_NUMBER
        if name == "SpyGame" and "[frames_at(" in ast.unparse(call):
            return guesses.NESTED_LIST
        bare = [it.id for it in given if isinstance(it, ast.Name) and re.fullmatch(DOUBLES, it.id)]
        if bare and name == "GameLoop":
            return guesses.A_CLASS.format(bare[0], f"{bare[0]}(...)")
    return None


def _misused_helper(clues: Clues) -> str | None:
    error, test = clues.error, clues.scene.test
    if isinstance(error, AttributeError) and error.obj is None and clues.in_own_test:
        for helper in every(ast.FunctionDef, parsed(test)):
            if calls(helper.name, clues.own_test) and not every(ast.Return, helper):
                return guesses.NO_RETURN.format(helper.name)
    if isinstance(error, NameError) and clues.in_own_test:
        for other in sorted(test.path.parent.parent.glob(f"k[0-9]*_*/{MINE}"), reverse=True):
            if other != test.path and f"\ndef {error.name}(" in (Source.read(other).text or ""):
                return guesses.ELSEWHERE.format(error.name, number_in(other.parent.name))
    return None


def _wrong_scene(clues: Clues) -> str | None:
    spy, test = clues.scene.spy, clues.own_test
    before = [it for it in every(ast.Call, test) if it.lineno < clues.stack[0].line]
    if spy and before and all(name_of(it.func)[:1].isupper() for it in before) and not spy.frames:
        return guesses.NOT_RUN
    if len(calls("GameLoop", test)) != 1:
        return None
    if len(calls("FakeTimer", test)) > 1:
        return guesses.TWO_TIMERS
    if len(calls("SpyGame", test)) > 1:
        return guesses.TWO_SPIES
    if calls("advance", test) and spy and not spy.updates:
        return guesses.TOO_EARLY
    if "'poll'" in ast.unparse(test) and calls("NullInputs", test):
        return guesses.POLLS_UNSEEN
    return None


def _wrong_expectation(clues: Clues) -> str | None:
    if not ((spy := clues.scene.spy) and (found := clues.scene.comparison)):
        return None
    got, wanted = found.left, found.right
    if got in (spy.update, spy.draw):
        return guesses.MEANT.format("updates" if got == spy.update else "draws")
    if not isinstance(got, list):
        return None
    if got == [wanted]:
        return guesses.ITEM
    if isinstance(wanted, tuple | str | int) and found.operator == "==":
        return guesses.TUPLE
    by_frame = got in (spy.updates_per_frame, spy.calls_per_frame, spy.states_per_frame)
    one_short = isinstance(wanted, list) and len(wanted) == len(got) - 1 and wanted[:1] != got[:1]
    timed = bool(spy.timer and spy.frames and not spy.frames[0].states)
    return guesses.NO_FRAME_0 if by_frame and one_short and timed else None
