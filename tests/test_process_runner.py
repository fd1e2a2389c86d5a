"""The shortcuts that make the watcher quick change no verdict."""

from dataclasses import replace

import pytest

from workbook.course.suites import learner_suite
from workbook.run.process import ProcessRunner
from workbook.run.results import first_failed, verdict_of

RUNNING = "while self.game.running"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        (RUNNING, "if self.game.running"),
        (RUNNING, "while ("),
        ("self.speed = 1", "self.speed = 2"),
        ("class GameLoop", "while True: pass\nclass GameLoop"),
        ("starter", None),
    ],
    ids=["green", "an early red", "does not parse", "many reds", "endless", "a late red"],
)
def test_two_workers_that_stop_at_the_first_failure_agree_with_one(book, old, new):
    def summary(outcomes):
        failed = first_failed(outcomes)
        tests = [outcome.test for outcome in outcomes if outcome.test]
        return verdict_of(outcomes), failed and (failed.test, failed.failure.message), tests

    book.set_time_limit(0.5)
    if new is not None:
        book.solve(14, old, new)
    suite = learner_suite(book.catalogue, book[14])
    with ProcessRunner(book.root) as runner:
        whole = runner.run([suite])[suite.name]
        runner.warm_up(suite, spares=2)
        quick = runner.run([replace(suite, to_first_failure=True)])[suite.name]
    assert summary(quick) == summary(whole)
    assert sum(bool(outcome.failure) for outcome in quick) == (old != "")
