"""Which of the project's tests a command runs, and on how many cores."""

import gc
import os
from importlib.util import find_spec

import pytest

from tests.in_process import IsolatedRunner, quick_starts
from tests.processes import let_programs_hear_ctrl_c
from tests.workbooks import real_workbook
from workbook.judge.judge import Judge

collect_ignore = ["fixture_course"]
MOST_CORES = 8
# These start first, so that no core is left alone with one at the end.
LONGEST_FILES = {
    "test_first_and_last_run.py",
    "test_notebooks.py",
    "test_same_verdicts.py",
    "test_supplied_tests.py",
}


def pytest_addoption(pluginmanager):
    # Here, and not in pytest.ini, so that a kata's run never pays for importing it.
    if find_spec("xdist") and not pluginmanager.has_plugin("xdist.plugin"):
        pluginmanager.load_setuptools_entrypoints("pytest11", "xdist")


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    """Whole folders of tests run on every core. `-n 0` keeps them to one."""
    if _should_use_every_core(config):
        config.option.numprocesses = min(os.cpu_count() or 2, MOST_CORES)
        config.option.dist = "loadfile"
        config.option.loadscopereorder = False  # keep the order that is set below
    return (yield)


def _should_use_every_core(config):
    if hasattr(config, "workerinput"):  # this is one of xdist's workers
        return False
    if config.option.mine or config.option.current or config.option.keyword:
        return False
    if config.getoption("numprocesses", 0) is not None:
        return False
    return not any(".py" in argument for argument in config.args)


def pytest_configure(config):
    let_programs_hear_ctrl_c()
    config.addinivalue_line("markers", "slow: left out of a bare `pytest`. Run with -m slow")
    if _is_bare_pytest(config):
        config.option.markexpr = "not slow"


def _is_bare_pytest(config):
    options = config.option
    if options.mine or options.current or options.markexpr or options.keyword:
        return False
    return config.args_source == pytest.Config.ArgsSource.TESTPATHS


@pytest.hookimpl(tryfirst=True)  # before pytest selects by marker
def pytest_collection_modifyitems(items):
    for item in items:
        if "end_to_end" in item.path.relative_to(item.config.rootpath).parts:
            item.add_marker(pytest.mark.slow)
    items.sort(key=lambda item: item.path.name not in LONGEST_FILES)


def pytest_collection_finish():
    gc.freeze()  # or each garbage collection would go through all the tests and libraries


@pytest.fixture(scope="session", autouse=True)
def _quick_starts():
    with quick_starts():
        yield


@pytest.fixture
def book(tmp_path):
    """A clean workbook of the real katas. In tests/app, it is one of the fixture course."""
    return real_workbook(tmp_path)


@pytest.fixture
def judge(book):
    return Judge(book.catalogue, IsolatedRunner(book.root))
