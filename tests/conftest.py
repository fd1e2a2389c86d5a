import os
from importlib.util import find_spec

import pytest

from tests.workbooks import Workbook
from workbook.course.clean_copy import copy_course
from workbook.judge.judge import Judge
from workbook.run.process import ProcessRunner


def pytest_addoption(pluginmanager):
    # Here, and not in pytest.ini, so that a kata's run never pays for importing it.
    if find_spec("xdist") and not pluginmanager.has_plugin("xdist.plugin"):
        pluginmanager.import_plugin("xdist", consider_entry_points=True)


@pytest.hookimpl(wrapper=True)
def pytest_cmdline_main(config):
    """Bare `pytest` runs on every core, up to eight. `-n 0` keeps it to one."""
    bare = config.args_source == pytest.Config.ArgsSource.TESTPATHS
    in_a_worker = hasattr(config, "workerinput")
    a_kata = config.option.mine or config.option.current
    if bare and not (in_a_worker or a_kata) and config.getoption("numprocesses", 0) is None:
        config.option.numprocesses, config.option.dist = min(os.cpu_count() or 2, 8), "loadfile"
    return (yield)


@pytest.fixture
def book(tmp_path):
    """A clean workbook, in a folder whose name has a space and an accent in it."""
    root = tmp_path.resolve() / "my katas é"
    copy_course(root)
    return Workbook(root)


@pytest.fixture
def judge(book):
    with ProcessRunner(book.root) as runner:
        yield Judge(book.catalogue, runner)
