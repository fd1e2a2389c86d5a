"""Reads what a command line of pytest asks for: which kata, and whether test-first."""

import os
from dataclasses import dataclass

import pytest

from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.learner.current import current_kata
from workbook.learner.store import Store
from workbook.plugin.options import asks_for_a_shuffle, updating_options
from workbook.text import libraries


@dataclass(frozen=True)
class Invocation:
    kata: Kata | None  # the one kata that the run is about, if it is about one
    asks_test_first: bool
    only_for_this_run: bool  # test-first comes from --mine, and is not remembered
    follows_saves: bool  # as bare ptw does
    is_the_projects_tests: bool
    why_no_verdict: str | None  # a plugin's option makes this run say nothing about the kata

    def is_test_first(self, kata: Kata) -> bool:
        return self.asks_test_first and kata.offers_test_first


def read_invocation(config: pytest.Config, catalogue: Catalogue) -> Invocation:
    """Where the command line asks for the current kata, this points pytest at its folder."""
    options = config.option
    goes_on_as_kata_would = options.current or options.mine
    has_no_paths = config.args_source == pytest.Config.ArgsSource.TESTPATHS
    names_no_kata = has_no_paths or _names_only_the_whole_workbook(config, catalogue)
    if goes_on_as_kata_would and names_no_kata:
        _point_at_the_current_kata(config, catalogue)
    remembered = goes_on_as_kata_would and Store(catalogue.root).progress.test_first
    return Invocation(
        kata=_the_only_kata(config, catalogue),
        asks_test_first=options.mine or remembered,
        only_for_this_run=options.mine and not remembered,
        follows_saves=options.current and names_no_kata,
        is_the_projects_tests=has_no_paths and not goes_on_as_kata_would,
        why_no_verdict=_why_no_verdict(config),
    )


def _why_no_verdict(config: pytest.Config) -> str | None:
    if updating_options(config):
        return libraries.NO_VERDICT_AFTER_AN_UPDATE
    if asks_for_a_shuffle(config):
        return libraries.NO_VERDICT_AFTER_A_SHUFFLE
    return None


def _names_only_the_whole_workbook(config: pytest.Config, catalogue: Catalogue) -> bool:
    named = {(config.invocation_params.dir / argument).resolve() for argument in config.args}
    return named <= {catalogue.root, catalogue.root / "katas"}


def _point_at_the_current_kata(config: pytest.Config, catalogue: Catalogue) -> None:
    if not catalogue.katas:
        catalogue = Catalogue.around(catalogue.root)  # which says why there are none
    folder = config.rootpath / "katas" / current_kata(catalogue).name
    # Relative, since pytest takes a [ or a :: anywhere in a path for a part of a test's id.
    config.args = [os.path.relpath(folder, config.invocation_params.dir)]


def _the_only_kata(config: pytest.Config, catalogue: Catalogue) -> Kata | None:
    here = config.invocation_params.dir
    paths = [here / argument.partition("::")[0] for argument in config.args]
    katas = {catalogue.holding(path) for path in paths}
    if len(katas) != 1:
        return None
    kata = katas.pop()
    if kata and paths[0].resolve().is_relative_to(kata.folder):  # and not its solution's
        return kata
    return None
