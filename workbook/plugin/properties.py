"""Fits Hypothesis to the limits, and to tests that run on many sources."""

import importlib
import sys
from collections.abc import Generator
from typing import Any

import pytest

from workbook.plugin.collection import Pair
from workbook.plugin.staging import runs_the_learners_file
from workbook.plugin.stash import LIMITS
from workbook.run.limits import Limits
from workbook.run.results import Suite

SETTINGS = "_hypothesis_internal_use_settings"  # its own pytest plugin changes them in this way


class Properties:
    """A pytest plugin, which does nothing unless Hypothesis has been imported."""

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_call(self, item: pytest.Item) -> Generator[None, object, object]:
        pair = item.getparent(Pair)
        if "hypothesis" not in sys.modules or pair is None or not isinstance(item, pytest.Function):
            return (yield)
        test = item.function
        if not getattr(test, "is_hypothesis_test", False):
            return (yield)
        is_a_trial = not runs_the_learners_file(pair.suite)
        with pytest.MonkeyPatch.context() as patch:
            _limit_each_example(patch, item.config.stash[LIMITS])
            if is_a_trial and hasattr(test, SETTINGS):
                patch.setattr(test, SETTINGS, _for_a_trial(getattr(test, SETTINGS), pair.suite))
            elif is_a_trial and hasattr(item.cls, "settings"):  # a state machine
                machine: Any = item.cls
                patch.setattr(machine, "settings", _for_a_trial(machine.settings, pair.suite))
            return (yield)


def _limit_each_example(patch: pytest.MonkeyPatch, limits: Limits) -> None:
    """Or a hundred honest examples, and the search for the smallest, would look endless."""
    example = importlib.import_module("hypothesis.control").BuildContext
    begin = example.__enter__

    def begin_with_fresh_limits(self: object) -> object:
        limits.restart()
        return begin(self)

    patch.setattr(example, "__enter__", begin_with_fresh_limits)


def _for_a_trial(learners_settings: Any, suite: Suite) -> Any:
    """The same examples every time, of which none is stored for the learner's own runs."""
    hypothesis = importlib.import_module("hypothesis")
    left_out = {hypothesis.Phase.explain}
    if suite.options.brief_failures or suite.options.to_first_failure:  # nobody reads the example
        left_out.add(hypothesis.Phase.shrink)
    phases = [phase for phase in learners_settings.phases if phase not in left_out]
    return hypothesis.settings(
        learners_settings, derandomize=True, database=None, deadline=None, phases=phases
    )
