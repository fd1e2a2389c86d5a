"""A process holds the code once for each of its mutants, so longer code gets smaller batches."""

from pathlib import Path
from unittest.mock import Mock

from tests.workbooks import COURSE
from workbook.course.suites import learner_suite
from workbook.judge.batches import Batches
from workbook.run.experiments import Experiment, Footprint, Footprints
from workbook.run.results import Outcome
from workbook.run.source import Source


def biggest_batch(lines):
    runner = Mock()
    sizes = []

    def run(suites):
        sizes.append(len(suites))
        passed = Footprints(Footprint(), {})
        for suite in suites:
            runner.on_outcome(Outcome(suite.name, suite.files[0], "", details=passed))

    runner.run = run
    batches = Batches(runner, learner_suite(COURSE, COURSE.find("21")), tests=1)
    experiment = Experiment((Source(Path("jumper.py"), "pass\n" * lines),))
    for number in range(200):
        batches.add(f"mutant {number}", experiment, on_end=Mock())
    batches.run()
    assert sum(sizes) == 200
    return max(sizes)


def test_long_code_gets_smaller_batches():
    assert biggest_batch(lines=5000) < biggest_batch(lines=100) / 2
