"""The runner that uses worker processes, which it starts ahead of the runs."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

from workbook.run.messages import CompiledTests
from workbook.run.results import Outcome, Results, Runner, Suite, first_failed
from workbook.run.sharing import is_worth_halving, middle_file, shares
from workbook.run.worker import Worker

MOST_WORKERS_TO_CLEAR_UP = 20


class ProcessRunner(Runner):
    def __init__(self, root: Path) -> None:
        self._root = root
        self._compiled: CompiledTests = {}
        self._spares: list[Worker] = []  # started, and waiting to be asked
        self._used: list[Worker] = []  # cleared up later, so that no verdict waits for that
        # Many mutants never end, so their worker goes on if it can. Their caller keeps count.
        self._experiments: set[str] = set()
        self.cancelled: Callable[[], bool] = lambda: False
        self.on_progress: Callable[[int, int], None] = lambda done, total: None
        self.on_outcome: Callable[[Outcome], None] = lambda outcome: None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def warm_up(self, likely: Suite | None = None, spares: int = 1) -> None:
        """Start the next runs' processes now. This needs no fork, so it also works on Windows."""
        while len(self._spares) < spares:
            self._spares.append(Worker(self._root, likely, self._compiled))
        if len(self._used) > MOST_WORKERS_TO_CLEAR_UP:
            self.clear_up()

    def run(self, suites: Sequence[Suite]) -> Results:
        self._experiments = {suite.name for suite in suites if suite.experiment}
        two_workers_are_ready = len(self._spares) >= 2
        if len(suites) == 1 and two_workers_are_ready and is_worth_halving(suites[0]):
            return {suites[0].name: self._run_in_halves(suites[0])}
        return self._run_whole(suites)

    def clear_up(self) -> None:
        """End what the runs have left behind. This is slow, so call it when nobody is waiting."""
        while self._used:
            self._used.pop().clear_up()

    def close(self) -> None:
        self._used += self._spares
        self._spares = []
        self.clear_up()

    def _run_whole(self, suites: Sequence[Suite]) -> Results:
        """When a suite hangs, a new worker takes the suites that have not begun."""
        results: Results = {suite.name: [] for suite in suites}
        essential = {suite.name for suite in suites if suite.options.hang_ends_the_run}
        waiting = list(suites)
        while waiting:
            stuck = self._run_until_stuck(waiting, essential, results)
            if stuck is None or stuck.suite in essential:
                break
            waiting = [suite for suite in waiting if not results[suite.name]]
        return results

    def _run_until_stuck(
        self, suites: list[Suite], essential: set[str], results: Results
    ) -> Outcome | None:
        """A hang in an essential suite ends the run at once, and so comes before any other."""
        stuck = None
        with contextlib.ExitStack() as stack:
            workers = [
                stack.enter_context(self._ask(share)) for share in shares(suites, len(self._spares))
            ]
            for worker in workers:
                stuck = self._gather(worker, results) or stuck
                if stuck and stuck.suite in essential:
                    break
        return stuck

    def _run_in_halves(self, suite: Suite) -> list[Outcome]:
        """Two workers run a half each, side by side. The outcomes are the same as with one."""
        middle = middle_file(suite)
        first_half = replace(suite, files=suite.files[:middle])
        second_half = replace(suite, files=suite.files[middle:])
        early: list[Outcome] = []
        late: list[Outcome] = []
        with self._ask([first_half]) as first_worker, self._ask([second_half]) as second_worker:
            stuck = self._gather(first_worker, {suite.name: early})
            if not stuck:
                self._gather(second_worker, {suite.name: late})
        if first_failed(early):  # one worker would have stopped there
            late = [Outcome(suite.name, outcome.file, outcome.test, ran=False) for outcome in late]
        return early + late

    def _ask(self, suites: list[Suite]) -> Worker:
        """Have a worker begin on the suites."""
        worker = self._take_a_worker()
        self._used.append(worker)
        worker.ask(suites)
        return worker

    def _take_a_worker(self) -> Worker:
        while self._spares:
            spare = self._spares.pop(0)
            if spare.usable:
                return spare
            self._used.append(spare)
        return Worker(self._root, None, self._compiled)

    def _gather(self, worker: Worker, results: Results) -> Outcome | None:
        """Add the worker's outcomes to the results. Return the one it got stuck at, if any."""
        names = list(results)
        for outcome in worker.outcomes(self.cancelled):
            results[outcome.suite].append(outcome)
            self.on_outcome(outcome)
            if outcome.suite in self._experiments:
                continue
            self.on_progress(names.index(outcome.suite), len(names))
            if outcome.fatal:
                return outcome
        return None
