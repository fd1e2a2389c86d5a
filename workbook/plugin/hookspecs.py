"""The hooks through which the terminal, or the `kata` command, takes part in a run."""

from pathlib import Path

import pytest

from workbook.plugin.limits import Limits
from workbook.run.results import Outcome, Started, Suite


@pytest.hookspec(firstresult=True)
def pytest_kata_suites(folder: Path) -> list[Suite] | None:
    """The suites to run for a kata's folder, in place of the usual one."""


def pytest_kata_started(started: Started) -> None:
    """Learner's code is about to run."""


def pytest_kata_outcome(outcome: Outcome) -> None:
    """A test has its result. After a fatal failure, the process ends when this returns."""


@pytest.hookspec(firstresult=True)
def pytest_kata_limits(config: pytest.Config) -> Limits | None:
    """What keeps a learner's code within bounds, in place of the usual guard."""
