"""In a runner, switches off the options in pytest.ini that would change what its runs mean.

A runner's pytest also runs the learner's tests on bugs and mutants, and nobody reads its report.
Any other option stays, since a test may need it.
"""

from collections.abc import Generator

import pytest

from workbook.plugin.options import updating_options

# These belong to pytest's cache, which a runner leaves out.
CACHE_OPTIONS = (
    "--cache-clear",
    "--failed-first",
    "--ff",
    "--last-failed",
    "--lf",
    "--new-first",
    "--nf",
    "--stepwise",
    "--stepwise-skip",
    "--sw",
    "--sw-skip",
)
# By the name under which pytest or a plugin keeps each. Every test runs, here, and in its turn.
FIXED_OPTIONS: dict[str, object] = {
    "keyword": "",
    "markexpr": "",
    "deselect": None,
    "usepdb": False,
    "numprocesses": 0,
    "dist": "no",
    "randomly_seed": "default",
    "inline_snapshot": "disable",  # it then compares, and never rewrites the test
}


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, args: list[str]
) -> Generator[None, None, None]:
    args[:] = [argument for argument in args if argument not in CACHE_OPTIONS]
    early_config.known_args_namespace.cov_source = []  # pytest-cov starts in this hook
    yield


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config: pytest.Config) -> Generator[None, object, object]:
    vars(config.option).update(FIXED_OPTIONS)
    for name in updating_options(config):
        setattr(config.option, name, False)
    return (yield)
