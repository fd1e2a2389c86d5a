"""Why a test did not reach its end, in the learner's terms."""

# How the lines of a failure's message begin. The history stores them so.
EXPECTED = "expected "
GOT = "but got  "
QUOTED = "{}, line {}: "

IN_THE_SUBTEST = "In the subtest {}:"
LEFT_BEHIND = "It tests your own {}, which this kata's code does not have."

MISSING = "{} is missing."
EMPTY = "{} is empty."
NO_TESTS_LEFT = "{} has no tests left."
ALTERED = "{} is not as it was shipped, so this kata does not count as done."
SKIPPED = "{} is skipped or marked xfail, so this kata does not count as done."
NO_SUCH_NAME = "{} has no {}, and the tests need that name."
LAST_CLASS = "Its class, on line {}, is {}."
NO_SUCH_FIXTURE = (
    "The test takes an argument {}, but pytest has no value (no fixture) of that name."
)

TABS = "Tabs and spaces are mixed in the indentation. Use four spaces for each level."
EXIT = "sys.exit() would end the whole program. Take it out, and let the function return."
EXIT_IN_A_TEST = "That line would end the whole test run. Take it out."
SECOND_RUN = (
    "{}.main() starts a second test run inside this one. "
    "Delete that line: your tests run without it."
)
INPUT = "input() waits for typing, and nobody types during a test. Take it out."
BREAKPOINT = "breakpoint() needs a terminal of its own. Run this kata with pytest to use it."
