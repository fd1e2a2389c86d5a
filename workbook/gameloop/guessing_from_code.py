"""Guesses at a mistake that raises no error, from the loop's code and from what the spy saw.

A learner's own test may fail on a correct loop. So a rule that could match a correct loop applies
only when the test is a supplied one.
"""

import ast
import re
from itertools import pairwise

from workbook.gameloop import guesses
from workbook.gameloop.clues import LoopClues, Rule
from workbook.plugin.syntax import calls, every, name_of
from workbook.run.results import Guess

METHODS = ("update", "draw", "poll", "acknowledge", "run")
REAL_CLOCKS = r"(time|monotonic|perf_counter|process_time)(_ns)?|get_ticks"
EARLIER_MINUS_LATER = r"[\w.]*(prev|start|last)\w* - [\w.]*(now|current).*"
MOST_UPDATES_IN_FRAME_0 = 100
SMALLEST_CAP = 3  # a 1 or a 2 in the code is more likely to be something else


def real_clock(clues: LoopClues) -> Guess | None:
    takes_a_timer = any(argument.arg == "timer" for argument in every(ast.arg, clues.loop))
    if not takes_a_timer:
        return None
    if _reads_the_timer(clues) and not clues.scene.supplied:
        return None
    only_printed = []
    for call in calls("print", clues.loop):
        only_printed += every(ast.Call, call)
    for call in every(ast.Call, clues.loop):
        if _is_a_real_clock(call) and call not in only_printed:
            return Guess(guesses.REAL_CLOCK.format(call.lineno))
    return None


def method_never_called(clues: LoopClues) -> Guess | None:
    method = _method_without_brackets(clues.loop)
    if method:
        return Guess(guesses.NO_BRACKETS.format(name_of(method), method.lineno), method.lineno)
    method = _method_without_brackets(clues.own_test)
    if method:
        return Guess(guesses.NO_BRACKETS.format(name_of(method), method.lineno), in_the_test=True)
    return None


def sign_after_the_equals(clues: LoopClues) -> Guess | None:
    """As in `lag_ms =- step_ms`."""
    for assignment in every(ast.Assign, clues.loop):
        line = assignment.lineno
        code = clues.scene.source.line(line).partition("#")[0]
        match = re.search(r"\w =([+-]) ", code)
        if match:
            return Guess(guesses.SIGN_SWAPPED.format(line, match[1]), line)
    return None


def wrong_while(clues: LoopClues) -> Guess | None:
    for loop in every(ast.While, clues.loop):
        condition = ast.unparse(loop.test)
        if re.fullmatch(r"not [\w.]*running", condition):
            return Guess(guesses.NEGATED.format(loop.lineno), loop.lineno)
        if "running" in condition and not every(ast.Call, loop):
            return Guess(guesses.NO_UPDATE, loop.lineno)
        for statement in loop.body:
            if isinstance(statement, ast.Return | ast.Break):
                return Guess(guesses.LEAVES_EARLY.format(statement.lineno))
    return None


def never_ends(clues: LoopClues) -> Guess | None:
    """The loop had to be stopped while the game was still running."""
    spy = clues.spy
    loops = every(ast.While, clues.loop)
    if not (clues.never_ended and clues.in_the_source and loops and spy and spy.running):
        return None
    main_loop, *inner_loops = loops

    if "calling update() without" in str(clues.error):
        updating = [loop for loop in inner_loops if calls("update", loop)]
        if updating and not calls("draw", updating[0]):
            return Guess(guesses.LAG_STAYS.format(updating[0].lineno), updating[0].lineno)
    if not _reads_the_timer(clues):
        if spy.updates:
            return None
        return Guess(guesses.NO_UPDATE, main_loop.lineno)
    if not spy.draws:
        return _why_it_never_draws(clues, main_loop)
    if "drew" in str(clues.error) and not clues.scene.supplied:
        time_stands_still = spy.frames[-1].started_ms == spy.frames[-2].started_ms
        if time_stands_still:
            return Guess(guesses.NO_TIME, in_the_test=True)
    return None


def inputs_for_their_state(clues: LoopClues) -> Guess | None:
    states = clues.spy.states if clues.spy else []
    if states and type(states[0]).__name__.endswith("Inputs"):
        return Guess(guesses.HANDLER)
    return None


def clock_misread(clues: LoopClues) -> Guess | None:
    readings = calls("now_ms", clues.loop)
    if not (readings and clues.spy and clues.spy.frames):
        return None
    if len(clues.spy.frames[0].states) > MOST_UPDATES_IN_FRAME_0:
        return Guess(guesses.FROM_ZERO)
    if readings == _readings_before_the_loop(clues):
        return Guess(guesses.READ_ONCE)
    return None


def answer_of_poll_used(clues: LoopClues) -> Guess | None:
    standing_alone = [statement.value for statement in every(ast.Expr, clues.loop)]
    for call in calls("poll", clues.loop):
        if call not in standing_alone:
            return Guess(guesses.POLLS_ANSWER.format(call.lineno))
    return None


def more_than_a_step(clues: LoopClues) -> Guess | None:
    """As in `while lag_ms > self.step_ms`."""
    blocks: list[ast.While | ast.If] = [*every(ast.While, clues.loop), *every(ast.If, clues.loop)]
    for block in blocks:
        is_strict = re.fullmatch(r"[^=]* > self\.step_ms", ast.unparse(block.test))
        if is_strict and calls("update", block):
            return Guess(guesses.STRICTLY.format(block.lineno))
    return None


def defined_twice(clues: LoopClues) -> Guess | None:
    if not clues.scene.supplied:
        return None
    for scope in (clues.loop, *every(ast.ClassDef, clues.loop)):
        definitions = sorted(
            (node.name, node.lineno)
            for node in ast.iter_child_nodes(scope)
            # A property's setter has a decorator, and rightly repeats a name.
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and not node.decorator_list
        )
        for (name, _), (next_name, next_line) in pairwise(definitions):
            if name == next_name:
                return Guess(guesses.DEFINED_TWICE.format(name, next_line))
    return None


def no_lag(clues: LoopClues) -> Guess | None:
    """The loop draws, but never finds that an update is due."""
    spy = clues.spy
    if not (clues.scene.supplied and spy and spy.draws and not spy.updates):
        return None
    for operation in every(ast.BinOp, clues.loop):
        if re.fullmatch(EARLIER_MINUS_LATER, ast.unparse(operation)):
            return Guess(guesses.BACKWARDS.format(operation.lineno))
    loops = every(ast.While, clues.loop)
    if loops and _times_read_before_updating(loops[0]) > 1:
        return Guess(guesses.SAME_MOMENT)
    return None


def updates_capped(clues: LoopClues) -> Guess | None:
    """No frame has more updates than some number in the code, though the test expects more."""
    spy, comparison = clues.spy, clues.scene.comparison
    if not (clues.scene.supplied and spy and comparison):
        return None
    if comparison.left != spy.updates_per_frame or not isinstance(comparison.right, list):
        return None
    most = max(spy.updates_per_frame, default=0)
    most_expected = max(comparison.right, default=0)
    if most < SMALLEST_CAP or most_expected <= most + 1:
        return None
    for constant in every(ast.Constant, clues.loop):
        if constant.value == most:
            return Guess(guesses.CAPPED.format(constant.lineno, most))
    return None


RULES: tuple[Rule, ...] = (
    real_clock,
    method_never_called,
    sign_after_the_equals,
    wrong_while,
    never_ends,
    inputs_for_their_state,
    clock_misread,
    answer_of_poll_used,
    more_than_a_step,
    defined_twice,
    no_lag,
    updates_capped,
)


def _reads_the_timer(clues: LoopClues) -> bool:
    return bool(calls("now_ms", clues.loop))


def _is_a_real_clock(call: ast.Call) -> bool:
    code = ast.unparse(call)
    if code.endswith("datetime.now()"):
        return True
    return bool(re.fullmatch(REAL_CLOCKS, name_of(call.func))) and "self" not in code


def _method_without_brackets(tree: ast.AST) -> ast.expr | None:
    """A statement such as `self.game.draw`, where that method is never called."""
    for statement in every(ast.Expr, tree):
        name = name_of(statement.value)
        if name in METHODS and not calls(name, tree):
            return statement.value
    return None


def _why_it_never_draws(clues: LoopClues, main_loop: ast.While) -> Guess | None:
    draws = calls("draw", clues.loop)
    if not draws:
        return Guess(guesses.NO_DRAW, main_loop.lineno)
    for statement in main_loop.body:
        if isinstance(statement, ast.Expr) and statement.value in draws:
            return None  # the call is where it should be
    return Guess(guesses.DRAW_SKIPPED.format(draws[0].lineno), draws[0].lineno)


def _readings_before_the_loop(clues: LoopClues) -> list[ast.Call]:
    """The calls of now_ms() that come above the first `while` of run()."""
    runs = [function for function in every(ast.FunctionDef, clues.loop) if function.name == "run"]
    if not runs:
        return []
    loops = every(ast.While, runs[0])
    if not loops:
        return []
    return [call for call in calls("now_ms", runs[0]) if call.lineno < loops[0].lineno]


def _times_read_before_updating(loop: ast.While) -> int:
    """How many variables the loop sets from the clock above its first call of update()."""
    updates = calls("update", loop)
    if not updates:
        return 0
    return sum(
        len(assignment.targets)
        for assignment in every(ast.Assign, loop)
        if calls("now_ms", assignment) and assignment.lineno < updates[0].lineno
    )
