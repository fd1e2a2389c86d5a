"""What goes to a test run and what comes back: plain data, so that it can cross a pipe."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Protocol

from workbook.run.experiments import Experiment
from workbook.run.source import Source

# Amber is "did not run": the test never reached its assertion.
Verdict = Literal["green", "red", "amber"]
VERDICTS: tuple[Verdict, ...] = ("green", "red", "amber")

# The properties that a profiled test may have. The value of each names what the test used.
REAL_CLOCK = "real_clock"
SUPPLIED_DOUBLE = "supplied_double"


@dataclass(frozen=True)
class SuiteFile:
    """A test file, and the part that it plays in a run."""

    path: Path
    kata_number: int
    supplied: bool  # it came with the course, and the learner did not write it
    earlier: bool = False  # it belongs to an earlier kata
    # The learner wrote it for another source than this one, which may lack names that it uses.
    borrowed: bool = False
    # Of this file and the doubles, those that have been changed since they were shipped.
    altered: tuple[Path, ...] = ()
    newest_first: bool = False  # its tests run from the last to the first


@dataclass(frozen=True)
class RunOptions:
    """How a suite is to be run."""

    # For a suite without which the other suites would hang too, or be of no use.
    hang_ends_the_run: bool = False
    to_first_failure: bool = False
    order: int = 0  # 0 is as the tests are written, 1 is backwards, and any other seeds a shuffle
    # Each outcome's properties say whether the test used the real clock, or a supplied double.
    profiled: bool = False
    # Nobody will work on its failures, so they need no guess at the cause, and no details.
    brief_failures: bool = False
    touches_no_file: bool = False  # so it may run while another process runs the same tests


class Instructions(Protocol):
    """What a probe is to do. A probe is a test of ours that plays or traces the source."""

    @property
    def may_wait(self) -> bool:
        """Whether it opens a window, and so waits for a person."""


@dataclass(frozen=True)
class Suite:
    """Some test files, and the source to run them against."""

    name: str
    folder: Path  # the kata's
    source: Source
    files: tuple[SuiteFile, ...]
    # Modules beside the source that the learner edits too, such as their doubles.
    beside: tuple[Source, ...] = ()
    # The source opens a window and writes files, and a test may start it by its path.
    is_a_program: bool = False
    options: RunOptions = field(default_factory=RunOptions)
    instructions: Instructions | None = None
    experiment: Experiment | None = None  # in mutation testing

    @property
    def may_wait(self) -> bool:
        return self.instructions is not None and self.instructions.may_wait

    def with_options(self, **changes: Any) -> "Suite":
        return replace(self, options=replace(self.options, **changes))


@dataclass(frozen=True)
class Guess:
    """The likely cause of a failure."""

    sentence: str
    line: int | None = None  # a line of the source to blame, in place of the traceback's
    in_the_test: bool = False
    brittle: bool = False  # the test would reject many correct answers


@dataclass(frozen=True)
class CodeLine:
    number: int | None  # None for the words that say that more lines follow
    text: str
    failed: bool = False


@dataclass(frozen=True)
class Failure:
    """Why a test did not pass, in the learner's terms."""

    verdict: Verdict
    message: tuple[str, ...]
    path: Path
    line: int | None = None
    listing: tuple[CodeLine, ...] = ()  # the test's lines, down to the one that failed
    printed: tuple[str, ...] = ()
    on_assertion: bool = False  # an assertion of the test's own failed
    fatal: bool = False  # it ran into a limit, or its process ended
    blames_its_line: bool = False  # no change to any other file could make that line work
    guess: Guess | None = None
    missing_name: str | None = None  # a name that the test uses, and the source does not have


class Details(Protocol):
    """What the course's subject adds to an outcome, such as the frames of a game loop."""

    def lines(self) -> list[str]:
        """What to show below a failure."""


@dataclass(frozen=True)
class Outcome:
    """One test's result. The test is "" when the files did not even load."""

    suite: str
    file: SuiteFile
    test: str
    failure: Failure | None = None
    skipped: bool = False
    details: Details | None = field(default=None, repr=False)
    properties: Mapping[str, str] = field(default_factory=dict)  # from record_property
    ran: bool = True  # not if it was deselected, or the run stopped before it

    @property
    def passed(self) -> bool:
        return self.ran and self.failure is None and not self.skipped

    @property
    def fatal(self) -> bool:
        return self.failure is not None and self.failure.fatal


@dataclass(frozen=True)
class Started:
    """Sent before a learner's code runs, so that a process that dies can be blamed on a test."""

    suite: str
    file: SuiteFile
    test: str


Results = dict[str, list[Outcome]]  # by the suite's name


class Runner(Protocol):
    """Runs suites with real pytest. A front end chooses one, and hands it in."""

    # Called during a run with the number of suites that are done, and the number in all.
    on_progress: Callable[[int, int], None]
    # Called during a run with each outcome, as it comes.
    on_outcome: Callable[[Outcome], None]

    def run(self, suites: Sequence[Suite]) -> Results: ...

    def warm_up(self, likely: Suite | None = None, spares: int = 1) -> None:
        """Get ready for a run that is about to be asked for."""

    def close(self) -> None:
        """End whatever the runs have left behind."""


def first_failed(outcomes: Iterable[Outcome]) -> Outcome | None:
    for outcome in outcomes:
        if outcome.failure:
            return outcome
    return None


def verdict_of(outcomes: Sequence[Outcome]) -> Verdict:
    """The first failure decides, since that is the one that the learner works on."""
    for outcome in outcomes:
        if outcome.failure:
            return outcome.failure.verdict
    if outcomes and all(outcome.ran for outcome in outcomes):
        return "green"
    return "amber"
