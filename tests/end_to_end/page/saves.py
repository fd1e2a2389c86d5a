"""What a learner might save, for which the page and the terminal must give the same verdict."""

from collections import namedtuple

from tests.end_to_end.bad_files import OTHER_BAD_FILES
from tests.gameloop.slips import IN_A_TEST, IN_THE_LOOP, SOUND_TEST
from tests.workbooks import COURSE, IMPORTS
from workbook.course import variants

# `files` has texts by name. The kata's other files are as they were shipped.
Save = namedtuple("Save", "kata name files test_first", defaults=[False])

KATAS_IN_THE_PAGE = [kata for kata in COURSE.katas if not kata.needs_pygame]
# A module that the learner has added to kata 21.
ADDED_MODULE = "katas/k21_from_a_story/recent.py"
ADDED_MODULE_TEXT = "class Recent:\n    pass\n"
# The page has limits and sentences of its own for these, and a test for each.
MEET_A_LIMIT = ("allocating", "allocating in C", "hard exit", "breakpoint")


def answers(kata):
    return {source.path.name: source.text for source in kata.answers}


def with_code(kata, name, code):
    return Save(kata.number, name, answers(kata) | {kata.file: code})


def with_tests(number, name, tests):
    kata = COURSE.find(str(number))
    return Save(number, name, answers(kata) | {kata.mine.name: tests})


def versions_of(kata):
    saves = [Save(kata.number, "starter", {}), Save(kata.number, "solution", answers(kata))]
    for alternative in variants.alternatives(kata):
        saves.append(with_code(kata, f"alternative {alternative.name}", alternative.source.text))
    for bug in variants.bugs(kata):
        saves.append(with_code(kata, f"bug {bug.name}", bug.source.text))
    return saves


def of_the_course():
    """Every starter, solution, alternative and named bug."""
    saves = []
    for kata in KATAS_IN_THE_PAGE:
        saves += versions_of(kata)
    return saves


def slips():
    """Those that the terminal's tests know."""
    saves = []
    for name, slip in IN_THE_LOOP.items():
        kata = COURSE.find(str(slip.kata))
        code = kata.solution.text.replace(slip.old, slip.new)
        saves.append(with_code(kata, f"loop: {name}", code))
    for name, slip in IN_A_TEST.items():
        test = SOUND_TEST.replace(slip.old, slip.new)
        tests = "from .game_loop import GameLoop" + IMPORTS + test
        saves.append(with_tests(4, f"test: {name}", tests))
    for name, file in OTHER_BAD_FILES.items():
        if file.text is not None and name not in MEET_A_LIMIT:
            saves.append(Save(1, f"file: {name}", {"game_loop.py": file.text}))
    return sorted(saves, key=lambda save: save.kata)


def on_the_test_first_route():
    kata = COURSE.find("5")
    sound_tests = kata.new_tests.read_text(encoding="utf-8")
    files_by_name = {
        "no test": {},
        "import with no dot": {"test_mine.py": sound_tests.replace("from .game", "from game")},
        "a wrong test": {"test_mine.py": "def test_it(): assert 1 == 2"},
        "red for the right reason": {"test_mine.py": sound_tests},
        "green": {"test_mine.py": sound_tests, kata.file: kata.solution.text},
    }
    return [Save(5, name, files, test_first=True) for name, files in files_by_name.items()]


def a_test(name, body, above=""):
    lines = "".join(f"    {line}\n" for line in body.split("\n"))
    return with_tests(1, name, f"{above}\n\ndef test_it():\n{lines}")


def a_class_that_calls_itself(name, method, use):
    return a_test(f"endless {name}", use, above=f"class Thing:\n    {method}")


LEAVES_THINGS_BEHIND = """\
import builtins, logging, os, random, sys, time
from katas.doubles import SpyGame
random.seed(1)
os.environ["LEFT"] = "behind"
os.chdir("katas")
sys.path.append("left behind")
sys.setrecursionlimit(200)
time.process_time_ns = lambda: 0
builtins.left_behind = True
SpyGame.left_behind = True
logging.basicConfig(level=logging.DEBUG, force=True)"""
FINDS_NOTHING_LEFT = """\
import builtins, logging, os, random, sys, time
from katas.doubles import SpyGame
logging.debug("not shown")
print(random.random() == random.Random(1).random(), os.environ.get("LEFT"), os.path.isdir("katas"))
print("left behind" in sys.path, sys.getrecursionlimit(), time.process_time_ns.__name__)
print(hasattr(builtins, "left_behind"), hasattr(SpyGame, "left_behind"))
assert False"""

# The terminal gives each run a new process, in the workbook's folder. The page has only one.
ABOUT_THE_PROCESS = [
    with_tests(1, "import with no dot", "from game_loop import GameLoop"),
    a_test("import with no dot, in a test", "import game_loop"),
    a_test("import of a module that is nowhere", "import nowhere"),
    a_test("a file beside the test", "open('game_loop.py').close()"),
    a_test("a file from the top", "open('katas/doubles.py').close()"),
    a_test("writes a file", "with open('score.txt', 'w') as file:\n    file.write('7')"),
    a_test("reads that file", "with open('score.txt') as file:\n    assert file.read() == '8'"),
    with_tests(1, "tmp_path", "def test_it(tmp_path):\n    assert list(tmp_path.iterdir()) == [1]"),
    with_tests(
        1, "capsys", "def test_it(capsys):\n    print(1)\n    assert not capsys.readouterr()"
    ),
    a_test("leaves things behind", LEAVES_THINGS_BEHIND),
    a_test("finds nothing left", FINDS_NOTHING_LEFT),
    a_test("logs", "logging.warning('one')\nassert False", above="import logging"),
    a_test("logs again", "logging.warning('two')\nassert False", above="import logging"),
    a_test("input", "input()"),
    a_test("exit", "exit()"),
    a_test("sys.exit", "sys.exit(1)", above="import sys"),
    with_tests(1, "unittest.main", "import unittest\nunittest.main()"),
    a_test("a syntax error in no file", "exec('def (')"),
    a_test("short sleep", "time.sleep(0.01)", above="import time"),
    a_test("long sleep", "time.sleep(60)", above="import time"),
    a_class_that_calls_itself("repr", "def __repr__(self): return f'{self}'", "repr(Thing())"),
    a_class_that_calls_itself("str", "def __str__(self): print(self)", "str(Thing())"),
    a_class_that_calls_itself("getattr", "def __getattr__(self, _): self.x", "Thing().x"),
    a_class_that_calls_itself("setattr", "def __setattr__(self, *_): self.x = 1", "Thing().x = 1"),
    a_class_that_calls_itself("eq", "def __eq__(self, other): self == other", "Thing() == 1"),
    a_class_that_calls_itself("init", "def __init__(self): Thing()", "Thing()"),
    a_class_that_calls_itself("property", "x = property(lambda self: self.x)", "Thing().x"),
    a_class_that_calls_itself(
        "pair",
        "def __len__(self): return self.size()\n    def size(self): return len(self)",
        "len(Thing())",
    ),
    a_class_that_calls_itself(
        "repr in a failure", "def __repr__(self): return repr(self)", "assert Thing() == 1"
    ),
    a_test("deep recursion that ends", "down(800)", above="def down(n): n and down(n - 1)"),
    with_tests(18, "import with no dot, graded", "from game_loop import GameLoop"),
    with_tests(21, "own module with no dot", "from recent import Recent\ndef test_it(): Recent()"),
    with_tests(21, "own module", "from .recent import Recent\ndef test_it(): assert not Recent()"),
]
