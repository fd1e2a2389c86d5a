"""Every limit on a learner's code, the sentence for each, and what enforces them.

A run is handed its Limits, since a terminal and a browser enforce them in different ways.
"""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from types import FrameType
from typing import Protocol

# The limits on one test. The time limit counts processor time, so a busy laptop does not trip it.
TEST_SECONDS = 1.0  # unless pytest.ini sets kata_time_limit
TEST_MEMORY_MB = 200
PAGE_TEST_SECONDS = 3  # in a browser, where Python is about three times as slow

# These multiply the time limit.
WAITING_ALLOWANCE = 5  # for time that is spent waiting, and not computing
PLAYING_ALLOWANCE = 60  # a game's window waits for as long as someone drags it
PROGRAM_ALLOWANCE = 4  # a test of a whole program draws every frame
IMPORTING_ALLOWANCE = 20  # the first import of a big library can take many seconds

# A mutant's test is endless after computing for this long, plus that many times its usual time.
MUTANT_SECONDS = 0.05
MUTANT_ALLOWANCE = 10

# The limits on a whole process, for code that stops even the watchdog inside that process.
PROCESS_MEMORY_MB = 600
SILENCE_SECONDS = 10
START_SECONDS = 60

# How the limits are watched.
CHECK_SECONDS = 0.02
HEARTBEAT_SECONDS = 0.1
GRACE_SECONDS = 0.2  # for interrupted code to stop, before its process is ended
# A longer gap between two checks means that the watchdog itself was suspended, or asleep.
LONGEST_TICK_SECONDS = 0.25

# ENDLESS is completed by one of the three that follow it.
ENDLESS = "This looks like an endless loop: it {}."
TOO_BIG = "had taken more than {} MB of memory"
TOO_BUSY = "was still running after {:g} s"
WAITED_TOO_LONG = "was still waiting after {:g} s"

OUT_OF_MEMORY = ENDLESS.format("ran out of memory")
PROCESS_TOO_BIG = f"This took more than {PROCESS_MEMORY_MB} MB of memory."
PROCESS_SILENT = ENDLESS.format("stopped answering")
PROCESS_ENDED = "Python ended in the middle of the test, as os._exit() or a crash makes it do."
NEVER_STARTED = f"Nothing, for {START_SECONDS} s."
AFTER_ENDLESS = "An earlier test of this kata never ended."
WRONG_LIMIT = "kata_time_limit in pytest.ini takes a number of seconds above 0, such as 5."


@dataclass(frozen=True)
class Place:
    """One frame of a stack."""

    filename: str
    line: int
    function_line: int


class LimitReached(BaseException):
    """Raised in the code that has run into a limit."""

    def __init__(self, sentence: str = "", stack: Sequence[Place] = ()) -> None:
        super().__init__(sentence)
        self.stack = list(stack)


# Reports the result of a test that will not stop, just before its process is ended.
ReportStuckTest = Callable[[LimitReached], None]


class Limits(Protocol):
    """Keeps a learner's code within the limits."""

    def watching(
        self, report_stuck: ReportStuckTest, *, may_wait: bool, is_a_program: bool
    ) -> AbstractContextManager[None]:
        """Raise LimitReached in code that passes a limit. If it goes on, call `report_stuck`."""

    def shorten(self, seconds: float) -> None:
        """Allow the code that is being watched at most that much computing."""

    def pause(self) -> None:
        """Count nothing until the next restart."""

    def restart(self) -> None:
        """Count from zero again. A game does this in every frame, so that it can run long."""

    def close(self, exit_status: int) -> None:
        """End whatever the run has left running."""


def places(frames: Iterable[tuple[FrameType, int | None]]) -> list[Place]:
    """The places of the frames that traceback.walk_stack or walk_tb gives."""
    return [
        Place(frame.f_code.co_filename, line or _nearest_line(frame), frame.f_code.co_firstlineno)
        for frame, line in frames
    ]


def _nearest_line(frame: FrameType) -> int:
    """In Python 3.11, the jump back to the top of a loop may have no line of its own."""
    nearest = frame.f_code.co_firstlineno
    for start, _, line in frame.f_code.co_lines():
        if line and start <= frame.f_lasti:
            nearest = line
    return nearest
