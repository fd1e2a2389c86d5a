"""The likely cause of a failure. Each is a guess, says so, and fits two lines of a narrow pane."""

from workbook.judge.slips import Kind, Slip

# From the error.
INDENTATION = "Perhaps that line or the one above is indented wrongly: a block keeps one column."
NO_BODY = "Perhaps the lines under line {} are not indented, or still start with #."
COLON = "Perhaps that line lacks the colon that ends a `while`, `if`, `def` or `class`."
PASTED = "Perhaps that character was pasted from a page. Delete it, and type it again."
MEANT = "Perhaps you mean {}."
NEEDS_A_DOT = "Perhaps it needs a dot, for this folder: from .{0} import ..., or from . import {0}"
NEEDS_IMPORT = "Perhaps the top of the file needs: {}"
ANNOTATION = "Perhaps you can leave out the annotation `: {}`. Python needs none."
FIRST_VALUE = "Perhaps {} needs a first value, before the loop."
NEVER_STORED = "Perhaps __init__ never stores it. It needs the line: self.{0} = {0}"
TWO_NAMES = "Perhaps you mean {0}. With and without `self.`, they are two different names."
STRAY_METHOD = "Perhaps `def {}` on line {} is indented wrongly. Line it up with `def __init__`."
NO_SELF = "Perhaps `def {}` on line {} lacks `self` as its first parameter."
INIT = "Perhaps {} should be __init__, with two underscores on each side."
KEYWORD = "Perhaps the parameter {} should be called {}, as the tests call it."
DEFAULT = "Perhaps {} needs the default value that the brief gives it."
ORDER = "Perhaps the arguments are in the wrong order. A loop takes {}."
LEFT_OUT = "Perhaps the call leaves one out. A loop takes {}."
COMMA = "Perhaps a line of __init__ ends in a comma, which makes its value a tuple."
A_VALUE = "Perhaps {} should have no brackets after it: it is a value, and not a method."
A_CLASS = "Perhaps {0}, which is a class, stands where an object should: {1}"
WHOLE_NUMBER = "Perhaps you need //, which divides to a whole number. A single / gives a float."
A_LIST = "Perhaps frames_ms needs square brackets: it is a list, as in frames_ms=[16]."
OLD_DOUBLE = "Perhaps your own double is out of date. Give it the {} that the loop now uses."
QUEUE = (
    "Perhaps your double fixes how often `running` or the clock is read. "
    "Loosen it: keep one answer until draw() is called, as our doubles do."
)
GAME_FIRST = "Perhaps {0} needs the game first: {0}(game, [...])."
NO_DOUBLE = "Perhaps the test passes a bare value as the inputs. Wrap it: StubInputs(...)."
NESTED_LIST = (
    "Perhaps frames_ms is a list inside a list. Pass frames_at(...) without square brackets."
)
BARE_NUMBER = "Perhaps the number needs its name, as in SpyGame(updates=3)."
NO_RETURN = "Perhaps {}() lacks a `return` at its end, and so gives None."
ELSEWHERE = "Perhaps you mean the {} in your tests of kata {}. Copy it into this file."
TEST_ARGUMENT = "Perhaps `{}` should go from the brackets after the test's name. Most take nothing."

# From the loop's code, and what the spy saw of it.
NO_BRACKETS = "Perhaps line {1} lacks brackets: {0}() calls the method, and {0} only names it."
REAL_CLOCK = "Perhaps line {} reads the real clock. The tests move only self.timer.now_ms()."
DRAW_SKIPPED = (
    "Perhaps draw() on line {} is indented wrongly. Every frame must draw, "
    "or the fake clock never moves."
)
NO_DRAW = "Perhaps the loop never calls draw(). The fake clock moves only while the game draws."
NO_UPDATE = "Perhaps update() is not called inside the `while`, so the game never gets to stop."
LAG_STAYS = "Perhaps nothing in the loop on line {} makes the lag smaller."
SIGN_SWAPPED = "Perhaps line {0} should have {1}= in place of ={1}."
NEGATED = "Perhaps the `not` on line {} turns the condition round."
LEAVES_EARLY = "Perhaps line {} leaves the loop in its first frame."
DEFINED_TWICE = "Perhaps {} is defined twice, and the one on line {} replaces the first."
HANDLER = "Perhaps update() is given the inputs themselves, and not their current_state."
FROM_ZERO = "Perhaps the loop takes the clock to start at 0. Read it as run() begins."
BACKWARDS = "Perhaps the subtraction on line {} is the wrong way round."
READ_ONCE = "Perhaps the clock is read only before the loop. Each frame needs a new reading."
SAME_MOMENT = "Perhaps both times are read at the same moment. The earlier one must be from before."
POLLS_ANSWER = "Perhaps line {} uses what poll() gives. It returns nothing: read current_state."
STRICTLY = "Perhaps line {} needs >=, since a lag of exactly one step is due an update."
CAPPED = "Perhaps line {} limits a frame to {} updates. The brief sets no such limit."

# From the learner's own test.
NOT_RUN = "Perhaps the loop has not run yet. GameLoop(...).run() must come before the assert."
TWO_TIMERS = "Perhaps the test makes two timers. The game and the loop need the same timer."
NO_FRAME_0 = "Perhaps the test leaves out frame 0, which has no time behind it, and so no update."
TWO_SPIES = "Perhaps the test makes two spies, and asks the one that the loop never got."
TOO_EARLY = "Perhaps the time passes before run() begins, and so does not count. Use frames_ms."
POLLS_UNSEEN = "Perhaps the inputs should be SpyInputs(game): only its polls show among the calls."
TUPLE = "Perhaps you need square brackets: a list equals only another list."
ITEM = "Perhaps you mean the list's first item: put [0] after it."
NO_TIME = "Perhaps the test lets no time pass. Give the spy some: SpyGame(timer, frames_ms=[16])."

# From the text of a test that checks less than it seems to.
SLIPS: dict[Kind, str] = {
    "file_name": "Perhaps {name} should be renamed: pytest runs only files called test_*.py.",
    "class_name": "Perhaps class {name} ({place}) should start with Test, or its tests never run.",
    "not_named_test": "Perhaps {name} ({place}) should start with test_, or it never runs.",
    "same_name": "Perhaps the test on {place} needs a new name: it replaces one of the same name.",
    "nested": "Perhaps the test on {place} is indented too far: inside another, it never runs.",
    "other_kata": "Perhaps you should copy what {place} imports: it runs another kata's loop.",
    "uncalled": "Perhaps {place} lacks brackets: without them, the check is never made.",
    "returned": "Perhaps {place} should say assert: pytest ignores what a test returns.",
    "no_assert": "Perhaps {place} lacks the word assert, so nothing is checked.",
    "checks_nothing": "Perhaps the test on {place} needs an assert: it checks nothing.",
    "tuple": "Perhaps the brackets on {place} should go: assert (a, b) always passes.",
    "comma": "Perhaps {place} should have == for its comma: what follows a comma is not checked.",
}


def slip_line(slip: Slip) -> str:
    return SLIPS[slip.kind].format(name=slip.name, place=f"line {slip.line} of {slip.path.name}")
