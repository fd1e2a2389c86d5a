"""The plugin's entry: its options, and the folders that it collects in its own way.

The suites and the limits come from another plugin: a runner's Server, or else plain pytest's.
"""

import importlib
import sys
from functools import partial
from pathlib import Path
from typing import NoReturn

import pytest

from workbook.course.catalogue import NOT_A_KATA, Catalogue
from workbook.course.kata import Kata
from workbook.plugin import hookspecs
from workbook.plugin.approvals import Approvals
from workbook.plugin.arguments import without_the_root
from workbook.plugin.collection import Folder, Node, Pair, nodes_for
from workbook.plugin.full_names import FullNames
from workbook.plugin.loading import forget_bytecode
from workbook.plugin.ordering import Ordering
from workbook.plugin.properties import Properties
from workbook.plugin.recording import Recorder
from workbook.plugin.sandboxing import Sandboxing
from workbook.plugin.snapshots import name_snapshots_by_the_test_alone
from workbook.plugin.stash import LIMITS
from workbook.run import limits
from workbook.run.errors import WorkbookError
from workbook.run.source import printable
from workbook.text.trouble import trouble

# These two modules build on this package, so they are named and not imported.
# Each has a function register(config, catalogue).
PLAIN_PYTEST = "workbook.plain_pytest.starting"
SUBJECT = "workbook.gameloop.hooks"

CATALOGUE = pytest.StashKey[Catalogue]()
RECORDER = pytest.StashKey[Recorder]()


def pytest_addhooks(pluginmanager: pytest.PytestPluginManager) -> None:
    pluginmanager.add_hookspecs(hookspecs)


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("katas")
    group.addoption("--current", action="store_true", help="Go on as `kata` would, as ptw does.")
    group.addoption("--mine", action="store_true", help="Take the test-first route for this run.")
    parser.addini(
        "kata_time_limit",
        "Processor seconds that a kata's test may take.",
        "float",
        default=limits.TEST_SECONDS,
    )


def pytest_configure(config: pytest.Config) -> None:
    if not _has_a_usable_time_limit(config):
        raise pytest.UsageError(limits.WRONG_LIMIT)
    # An editor gives full paths, and so does pytest itself when it is given none.
    config.args = [without_the_root(argument, config.rootpath) for argument in config.args]
    has_a_runner = bool(config.hook.pytest_kata_suites.get_hookimpls())
    try:
        catalogue = Catalogue.read(config.rootpath.resolve())
        config.stash[CATALOGUE] = catalogue
        if not has_a_runner:
            importlib.import_module(PLAIN_PYTEST).register(config, catalogue)
    except (WorkbookError, OSError) as error:
        raise pytest.UsageError(trouble(error)) from error
    _take_the_katas_off_the_import_path(catalogue)
    config.stash[LIMITS] = config.hook.pytest_kata_limits(config=config)
    config.stash[RECORDER] = Recorder(config)
    config.pluginmanager.register(config.stash[RECORDER])
    for plugin in (Sandboxing(), Ordering(config), FullNames(), Approvals(), Properties()):
        config.pluginmanager.register(plugin)
    name_snapshots_by_the_test_alone(config)
    importlib.import_module(SUBJECT).register(config, catalogue)


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """Leave out a copy that someone has made of a kata's folder."""
    is_in_katas = collection_path.parent == config.rootpath / "katas"
    if is_in_katas and _is_a_copy_of_a_kata(collection_path, config):
        return True
    return None  # other plugins may still leave it out


def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    config = parent.config
    if parent.path.parent != config.rootpath or parent.name not in ("katas", "solutions"):
        return None
    kata = _kata_at(path, config)
    if kata:
        return Folder.from_parent(parent, path=path, contents=partial(_contents, kata))
    if _is_a_copy_of_a_kata(path, config) and not path.name.isidentifier():  # so not importable
        return Folder.from_parent(parent, path=path, contents=_refuse)
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(config: pytest.Config, items: list[pytest.Item]) -> None:
    """A plugin finds a test's snapshots and data by its path, so that must be its own file's."""
    if config.option.collectonly:  # an editor wants the path with which the id begins
        return
    for item in items:
        pair = item.getparent(Pair)
        if pair and not pair.file.supplied:
            item.path = pair.file.path


def _take_the_katas_off_the_import_path(catalogue: Catalogue) -> None:
    """`python -m pytest` puts the folder that it starts in there, and so may an editor.

    An import with no dot would then find the learner's file, whichever source is under test.
    """
    folders = {kata.folder for kata in catalogue.katas}
    sys.path[:] = [entry for entry in sys.path if Path(entry).resolve() not in folders]


def _has_a_usable_time_limit(config: pytest.Config) -> bool:
    try:
        return bool(config.getini("kata_time_limit") > 0)
    except (ValueError, pytest.UsageError):  # which of them depends on pytest's version
        return False


def _kata_at(path: Path, config: pytest.Config) -> Kata | None:
    for kata in config.stash[CATALOGUE].katas:
        if kata.name == path.name:
            return kata
    return None


def _is_a_copy_of_a_kata(path: Path, config: pytest.Config) -> bool:
    return _kata_at(path, config) is None and (path / "kata.toml").exists()


def _refuse(folder: Folder) -> NoReturn:
    raise folder.CollectError(NOT_A_KATA.format(printable(folder.name)))


def _contents(kata: Kata, folder: Folder) -> list[Node]:
    config = folder.config
    try:
        suites = config.hook.pytest_kata_suites(kata=kata, folder=folder)
    except (WorkbookError, OSError) as error:
        raise folder.CollectError(trouble(error)) from error
    forget_bytecode(suites)
    # Again at the end, since the next run loads a conftest.py before it gets here.
    config.add_cleanup(partial(forget_bytecode, suites))

    config.stash[RECORDER].expect(suites)
    new_pair = partial(config.stash[RECORDER].new_pair, kata=kata)
    nodes = []
    for suite in suites:
        nodes += nodes_for(folder, suite, new_pair)
    return [*nodes, *config.hook.pytest_kata_last_test(kata=kata, folder=folder)]
