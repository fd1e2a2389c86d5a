"""Slips that beginners make, each as an edit to sound code, with the guess that it should get."""

import textwrap
from collections import namedtuple

# `old` becomes `new` in the kata's solution. The guess matches the pattern `says`, and the line
# that the failure quotes holds the code `blames`.
LoopSlip = namedtuple("LoopSlip", "kata old new says blames", defaults=[""])
# `old` becomes `new` in SOUND_TEST.
SlipInATest = namedtuple("SlipInATest", "old new says")

DRAW = "            self.game.draw()\n"
READ_THE_CLOCK = "now_ms = self.timer.now_ms()"
SUBTRACT = "lag_ms -= self.step_ms"
RUN = """
    def run(self) -> None:
        while self.game.running:
            self.game.update()
"""

IN_THE_LOOP = {
    "draw under the lag test": LoopSlip(
        4, DRAW, f"    {DRAW}", says="draw.*indent", blames="draw()"
    ),
    "the same, with a poll": LoopSlip(7, DRAW, f"    {DRAW}", says="draw.*indent", blames="draw()"),
    "draw after the loop": LoopSlip(
        4, DRAW, DRAW.removeprefix("    "), says="draw.*indent", blames="draw()"
    ),
    "no draw": LoopSlip(4, DRAW, "", says=r"never calls draw\(\)", blames="game.running"),
    "running()": LoopSlip(
        1, "game.running:", "game.running():", says="running.*no brackets", blames="running()"
    ),
    "state()": LoopSlip(3, "current_state)", "current_state())", says="current_state.*no brackets"),
    "now_ms": LoopSlip(
        4,
        READ_THE_CLOCK,
        "now_ms = self.timer.now_ms",
        says=r"now_ms\(\)",
        blames="now_ms = self.timer.now_ms",
    ),
    "first now_ms": LoopSlip(
        5,
        "us_ms = self.timer.now_ms()",
        "us_ms = self.timer.now_ms",
        says="brack",
        blames="us_ms = self",
    ),
    "update": LoopSlip(1, "game.update()", "game.update", says=r"update\(\)", blames="game.update"),
    "draw": LoopSlip(2, "game.draw()", "game.draw", says=r"draw\(\)"),
    "poll": LoopSlip(6, "inputs.poll()", "inputs.poll", says=r"poll\(\)"),
    "no self": LoopSlip(1, "while self.game", "while game", says="self.game"),
    "no self on the step": LoopSlip(4, ">= self.step_ms", ">= step_ms", says="self.step_ms"),
    "no game": LoopSlip(2, "self.game.draw", "self.draw", says="self.game.draw"),
    "neither": LoopSlip(2, "self.game.draw", "draw", says="self.game.draw"),
    "wrong owner": LoopSlip(6, "self.inputs.poll", "self.game.poll", says="self.inputs.poll"),
    "never stored": LoopSlip(3, "self.inputs = inputs", "pass", says="self.inputs = inputs"),
    "stored backwards": LoopSlip(
        4, "self.timer = timer", "timer = self.timer", says="self.timer = timer"
    ),
    "real clock": LoopSlip(
        4, "self.timer.now_ms()", "__import__('time').time()", says="real clock"
    ),
    "real clock once": LoopSlip(
        4, READ_THE_CLOCK, "from time import monotonic; now_ms = monotonic()", says="real"
    ),
    "cap": LoopSlip(
        7,
        "inputs.poll()",
        "inputs.poll(); lag_ms = min(lag_ms, 6 * self.step_ms)",
        says="limit.* 6",
    ),
    "never subtracts": LoopSlip(4, SUBTRACT, "pass", says="smaller", blames="while lag_ms"),
    "=-": LoopSlip(4, SUBTRACT, "lag_ms =- self.step_ms", says="-="),
    "=+": LoopSlip(7, "lag_ms +=", "lag_ms =+", says=r"\+="),
    "=>": LoopSlip(4, "lag_ms >=", "lag_ms =>", says=">="),
    "&&": LoopSlip(1, "running:", "running && True:", says="and"),
    "no colon": LoopSlip(1, "running:", "running", says="colon"),
    "indentation": LoopSlip(2, DRAW, DRAW.removeprefix(" "), says="column"),
    "curly quotes": LoopSlip(1, '"Game"', "\u201cGame\u201d", says="pasted"),
    "true": LoopSlip(1, "while self.game.running", "while true", says="True"),
    "misspelled method": LoopSlip(1, "game.update(", "game.updat(", says="mean update"),
    "misspelled variable": LoopSlip(4, "while lag_ms", "while lagms", says="mean lag_ms"),
    "misspelled attribute": LoopSlip(4, "-= self.step_ms", "-= self.step", says="mean step_ms"),
    "misspelled keyword": LoopSlip(4, "step_ms: int", "step: int", says="step_ms"),
    "made-up method": LoopSlip(4, READ_THE_CLOCK, "now_ms = self.timer.get()", says="now_ms"),
    "self on a variable": LoopSlip(4, "while lag_ms", "while self.lag_ms", says="two different"),
    "no first value": LoopSlip(7, "        lag_ms = 0\n", "", says="first value"),
    "method without self": LoopSlip(1, "def run(self)", "def run()", says="self"),
    "_init_": LoopSlip(1, "__init__", "_init_", says="two underscores"),
    "run inside __init__": LoopSlip(1, RUN, textwrap.indent(RUN, "    "), says="def run.*indent"),
    "swapped": LoopSlip(4, 'inputs: "Inputs", timer: "Timer"', "timer, inputs", says="order"),
    "step before timer": LoopSlip(
        4, 'timer: "Timer", step_ms: int = 16', "step_ms, timer", says="order"
    ),
    "no default": LoopSlip(4, "int = 16", "int", says="default"),
    "comma": LoopSlip(3, "self.inputs = inputs", "self.inputs = inputs,", says="comma"),
    "the protocol": LoopSlip(4, "self.timer = timer", "self.timer = Timer", says="Timer.*class"),
    "annotation": LoopSlip(4, '"Timer"', "Timer", says="annotation"),
    "no import": LoopSlip(4, READ_THE_CLOCK, "now_ms = time.time()", says="real clock"),
    "not": LoopSlip(1, "while self", "while not self", says="`not`"),
    "return": LoopSlip(2, DRAW, DRAW + "            return\n", says="first frame"),
    "update outside": LoopSlip(
        1,
        "            self.game.update()",
        "            pass\n        self.game.update()",
        says=r"update\(\).*inside",
    ),
    "two runs": LoopSlip(1, "update()\n", "update()\n    def run(self): pass\n", says="run.*twice"),
    "the handler": LoopSlip(3, "inputs.current_state)", "inputs)", says="current_state"),
    "from zero": LoopSlip(
        4, "previous_ms = self.timer.now_ms()", "previous_ms = 0", says="start at 0"
    ),
    "backwards": LoopSlip(
        4, "now_ms - previous_ms", "previous_ms - now_ms", says="wrong way round"
    ),
    "clock read once": LoopSlip(4, READ_THE_CLOCK, "now_ms = previous_ms", says="only before"),
    "previous in the loop": LoopSlip(
        4, READ_THE_CLOCK, "previous_ms = now_ms = self.timer.now_ms()", says="same moment"
    ),
    "half renamed": LoopSlip(4, SUBTRACT, "lag -= self.step_ms", says="mean lag_ms"),
    "the brief's word": LoopSlip(
        3, "self.inputs.current_state)", "input_state)", says="current_state"
    ),
    "poll's answer": LoopSlip(
        6, "self.inputs.current_state)", "self.inputs.poll())", says="returns nothing"
    ),
    ">": LoopSlip(4, "lag_ms >=", "lag_ms >", says=">="),
    "range of a float": LoopSlip(
        4, "while lag_ms >= self.step_ms", "for _ in range(lag_ms / 16)", says="//"
    ),
}

SOUND_TEST = """
from katas.doubles import ReplayInputs

def test_it():
    timer = FakeTimer()
    game = SpyGame(timer, frames_ms=[16])
    GameLoop(game, NullInputs(), timer, step_ms=16).run()
    assert game.updates_per_frame == [0, 1]
"""

IN_A_TEST = {
    "no run": SlipInATest(".run()", "", says=r"run\(\)"),
    "run without brackets": SlipInATest(".run()", ".run", says=r"run\(\)"),
    "no import": SlipInATest(
        "NullInputs()", "StubInputs(1)", says="from katas.doubles import StubInputs"
    ),
    "a class for an object": SlipInATest("timer, step", "FakeTimer, step", says=r"FakeTimer\("),
    "two timers": SlipInATest("timer, step", "FakeTimer(), step", says="same timer"),
    "swapped": SlipInATest("NullInputs(), timer", "timer, NullInputs()", says="order"),
    "no frame 0": SlipInATest("[0, 1]", "[1]", says="frame 0"),
    "brackets on a count": SlipInATest(
        "updates_per_frame", "updates()", says="updates.*no brackets"
    ),
    "update for updates": SlipInATest("updates_per_frame", "update", says="mean updates"),
    "misspelled": SlipInATest(
        "updates_per_frame", "update_per_frame", says="mean updates_per_frame"
    ),
    "no list": SlipInATest("[16]", "16", says="list"),
    "a class for the inputs": SlipInATest(
        "NullInputs(), timer, step_ms=16).run()\n    assert game.updates_per_frame == [0, 1]",
        "NullInputs, timer, step_ms=16).run()\n    assert game.states == [None]",
        says=r"NullInputs\(",
    ),
    "a value for the inputs": SlipInATest("NullInputs()", "['left']", says="StubInputs"),
    "inputs left out": SlipInATest("NullInputs(), ", "", says="leaves.*game, inputs, timer"),
    "a replay with no game": SlipInATest(
        "NullInputs()", "ReplayInputs(['left'])", says="game first"
    ),
    "a list in the list": SlipInATest("[16]", "[frames_at(60, 1)]", says="without square"),
    "a bare number": SlipInATest("timer, frames_ms=[16]", "3", says="updates=3"),
    "a number in a variable": SlipInATest(
        "game = SpyGame(timer, frames_ms=[16])", "n = 3; game = SpyGame(n)", says="updates=n"
    ),
    "a variable named frames": SlipInATest(
        "game = SpyGame(timer, frames_ms=[16])",
        "frames = 3; game = SpyGame(frames)",
        says="frames=frames",
    ),
    "a bare sum": SlipInATest("timer, frames_ms=[16]", "1 + 2", says=r"updates=1 \+ 2"),
    "a bare number and a limit": SlipInATest("timer, frames_ms=[16]", "3, frames=2", says="=3"),
    "a spy with no timer": SlipInATest("timer, frames_ms=[16]", "[16] * 2", says="timer first"),
    "a spy with the timer last": SlipInATest(
        "timer, frames_ms=[16]", "[16], timer", says="timer first"
    ),
    "states in a variable, and no game": SlipInATest(
        "GameLoop(game, NullInputs()",
        "keys = ['left']; GameLoop(game, ReplayInputs(keys)",
        says="game first",
    ),
    "a variable's list in the list": SlipInATest(
        "game = SpyGame(timer, frames_ms=[16])",
        "times = [16]; game = SpyGame(timer, [times])",
        says="without square",
    ),
    "no brackets": SlipInATest("[0, 1]", "0, 1", says="square"),
    "still commented": SlipInATest(
        "def test_it", "def test_a():\n#    pass\ndef test_it", says="#"
    ),
    "an argument": SlipInATest("test_it()", "test_it(keys)", says="keys"),
    "a tuple": SlipInATest("[0, 1]", "(0, 1)", says="square"),
    "frame 0 of the calls": SlipInATest(
        "updates_per_frame == [0, 1]", "calls_per_frame == [['update', 'draw']]", says="frame 0"
    ),
    "the list for its item": SlipInATest(
        "updates_per_frame == [0, 1]", "calls_per_frame[0] is 'draw'", says=r"\[0\]"
    ),
    "two spies": SlipInATest("GameLoop(game", "GameLoop(SpyGame(timer, [16])", says="two spies"),
    "advance": SlipInATest("[16])", "[])\n    timer.advance(16)", says="before run"),
    "no polls noted": SlipInATest(
        "updates_per_frame == [0, 1]", "calls[0] == 'poll'", says="SpyInputs"
    ),
    "=": SlipInATest("==", "=", says="=="),
    "self": SlipInATest("test_it()", "test_it(self)", says="self"),
    "no return": SlipInATest("assert game", "def play(): pass\n    assert play()", says="return"),
    "an earlier kata's helper": SlipInATest(
        "assert game", "assert helper()", says="kata 3.*[Cc]opy"
    ),
    "no time passes": SlipInATest("timer, frames_ms=[16]", "updates=1", says="no time pass"),
}
