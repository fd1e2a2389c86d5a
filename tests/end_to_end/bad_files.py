"""Broken forms of kata 1's file, each with the failure that it should get."""

from collections import namedtuple

# The failure's message matches the pattern `says`, and the line that it blames is one of `lines`.
BadFile = namedtuple("BadFile", "text says lines verdict", defaults=[[5], "amber"])
NO_LINE = [None]

FIRST_FOUR_LINES = """\
class GameLoop:
    def __init__(self, game):
        self.game = game
    def run(self):
"""


def loop_that_runs(*lines):
    """The lines are the body of run(), from line 5 on."""
    return FIRST_FOUR_LINES + "".join(f"        {line}\n" for line in lines)


# These run with a short time limit.
ENDLESS_FILES = {
    "silent": BadFile(loop_that_runs("while True: pass"), says="endless loop"),
    "printing": BadFile(loop_that_runs("while True: print('x' * 50)"), says="endless loop"),
    "at import": BadFile("\nwhile True: pass\n", says="endless loop", lines=[2]),
    "bare except": BadFile(
        loop_that_runs(
            "while True:",
            "    try: self.game.update()",
            "    except: pass",
        ),
        says="endless loop",
        lines=[5, 6, 7],
    ),
}
OTHER_BAD_FILES = {
    "allocating": BadFile(
        loop_that_runs(
            "texts = []",
            "while True: texts.append('x' * 99_999 + str(len(texts)))",
        ),
        says="200 MB",
        lines=[6],
    ),
    "allocating in C": BadFile(
        loop_that_runs("import itertools", "list(itertools.count())"), says="600 MB", lines=NO_LINE
    ),
    "ignoring running": BadFile(
        loop_that_runs("while True: self.game.update()"), says="had stopped", verdict="red"
    ),
    "syntax": BadFile(loop_that_runs("while self.game.running"), says="expected ':'"),
    "tabs": BadFile(loop_that_runs("pass") + "\tpass\n", says="Tabs and spaces", lines=[6]),
    "renamed": BadFile(
        "from typing import Protocol\nclass Loop: ...\nclass Game(Protocol): ...\n",
        says="no GameLoop.*\n.*line 2, is Loop",
        lines=[2],
    ),
    "deleted": BadFile(None, says="game_loop.py is missing", lines=NO_LINE),
    "empty": BadFile("\n", says="game_loop.py is empty", lines=NO_LINE),
    "null byte": BadFile("x = 1\0\n", says="null bytes", lines=[None, 1]),
    "exit": BadFile(loop_that_runs("import sys; sys.exit(0)"), says=r"sys.exit\(\).*Let run"),
    "exit at import": BadFile("raise SystemExit\n", says=r"sys.exit\(\)", lines=[1]),
    "hard exit": BadFile(
        loop_that_runs("import os; os._exit(0)"), says=r"os._exit\(\)", lines=NO_LINE
    ),
    "input": BadFile(loop_that_runs("input('go?')"), says=r"input\(\) waits"),
    "sleep": BadFile(loop_that_runs("from time import sleep; sleep(60)"), says=r"time.sleep\(\)"),
    "breakpoint": BadFile(loop_that_runs("breakpoint()"), says="with pytest"),
    "recursion": BadFile(loop_that_runs("self.run()"), says="RecursionError"),
    "own assertion": BadFile(loop_that_runs("assert not self"), says="AssertionError"),
    "address": BadFile(
        loop_that_runs("raise ValueError(self)"), says="<game_loop.GameLoop object>"
    ),
    "control codes": BadFile(loop_that_runs(r"raise ValueError('\x1b[2J')"), says=r"\\x1b\[2J"),
}
BAD_FILES = ENDLESS_FILES | OTHER_BAD_FILES
