"""Runs any number of experiments in the same memory, and tells of each as soon as it has ended."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from workbook.run.experiments import Experiment, Footprints
from workbook.run.results import Outcome, Runner, Suite

# pytest holds all that it has collected, so a process gets only so much. Each test weighs 1.
BATCH_WEIGHT = 600
FILE_WEIGHT = 3
LINES_THAT_WEIGH_ONE = 400  # each test file has its own copy of the code

# Is given the footprints if every test has passed, and otherwise None.
OnEnd = Callable[[Footprints | None], None]


class Batches:
    def __init__(self, runner: Runner, suite: Suite, tests: int) -> None:
        """Each experiment is made on that suite, which has that many tests."""
        self._runner = runner
        self._suite = suite.with_options(to_first_failure=True, brief_failures=True)
        self._tests = tests
        self._waiting: deque[Suite] = deque()
        self._on_end: dict[str, OnEnd] = {}  # by the name of each suite that has yet to end

    def add(self, name: str, experiment: Experiment, on_end: OnEnd) -> None:
        """This may be called during a run."""
        files = self._suite.files
        if experiment.tests is not None:
            paths = {test.path for test in experiment.tests}
            files = tuple(file for file in files if file.path in paths)
        self._waiting.append(replace(self._suite, name=name, files=files, experiment=experiment))
        self._on_end[name] = on_end

    def run(self) -> None:
        self._runner.on_outcome = self._on_outcome
        try:
            while self._waiting:
                self._run_batch(self._next_batch())
        finally:
            self._runner.on_outcome = lambda outcome: None

    def _run_batch(self, batch: list[Suite]) -> None:
        # The next batch's process starts, and compiles the tests, while this one works.
        self._runner.warm_up(self._suite, spares=2)
        self._runner.run(batch)
        # A mutant may end its process, or the run. Those after it go into the next batch.
        unfinished = [suite for suite in batch if suite.name in self._on_end]
        if len(unfinished) == len(batch):
            self._on_end.pop(unfinished.pop(0).name)(None)
        self._waiting.extendleft(reversed(unfinished))

    def _next_batch(self) -> list[Suite]:
        batch = []
        weight = 0
        while self._waiting and weight < BATCH_WEIGHT:
            suite = self._waiting.popleft()
            weight += self._weight_of(suite)
            batch.append(suite)
        return batch

    def _weight_of(self, suite: Suite) -> int:
        assert suite.experiment
        lines = sum((source.text or "").count("\n") for source in suite.experiment.sources)
        file_weight = FILE_WEIGHT + lines // LINES_THAT_WEIGH_ONE
        chosen = suite.experiment.tests
        return file_weight * len(suite.files) + (len(chosen) if chosen else self._tests)

    def _on_outcome(self, outcome: Outcome) -> None:
        if outcome.suite not in self._on_end:
            return
        if outcome.failure:
            self._on_end.pop(outcome.suite)(None)
        elif isinstance(outcome.details, Footprints):
            self._on_end.pop(outcome.suite)(outcome.details)
