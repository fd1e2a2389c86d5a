"""The plugin's entry: its options, its parts, and which suites a folder holds."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.course.suites import learner_suite, supplied_suite
from workbook.judge.judge import Judge
from workbook.learner.current import current_kata
from workbook.learner.store import Store
from workbook.plugin import hookspecs
from workbook.plugin.collection import Folder, Node, forget_bytecode, pairs, under_the_source
from workbook.plugin.goal import HowFar
from workbook.plugin.limits import LIMITS, Limits
from workbook.plugin.recording import Recorder
from workbook.plugin.terminal import Terminal
from workbook.run.errors import WorkbookError
from workbook.run.process import ProcessRunner
from workbook.run.results import Suite
from workbook.text.notices import trouble
from workbook.text.shell import relative

CATALOGUE = pytest.StashKey[Catalogue]()
JUDGE = pytest.StashKey[Judge]()
RECORDER = pytest.StashKey[Recorder]()


def pytest_addhooks(pluginmanager: pytest.PytestPluginManager) -> None:
    pluginmanager.add_hookspecs(hookspecs)


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("katas")
    group.addoption("--current", action="store_true", help="Go on as `kata` would, as ptw does.")
    group.addoption("--mine", action="store_true", help="Take the test-first route for this run.")
    parser.addini(
        "kata_time_limit", "Processor seconds that a kata's test may take.", "float", default=1.0
    )


def pytest_configure(config: pytest.Config) -> None:
    try:
        catalogue = config.stash[CATALOGUE] = Catalogue.read(config.rootpath.resolve())
        asked = {(config.invocation_params.dir / argument).resolve() for argument in config.args}
        bare = config.args_source == pytest.Config.ArgsSource.TESTPATHS
        names_no_kata = bare or asked <= {catalogue.root, catalogue.root / "katas"}
        if names_no_kata and (config.option.current or config.option.mine):
            config.args, bare = [relative(current_kata(catalogue).folder)], False
    except (WorkbookError, OSError) as error:
        raise pytest.UsageError(trouble(error)) from error
    config.option.mine |= config.option.current and Store(catalogue.root).progress.test_first
    config.stash[LIMITS] = config.hook.pytest_kata_limits(config=config)
    config.stash[JUDGE] = judge = Judge(catalogue, ProcessRunner(catalogue.root))
    config.stash[RECORDER] = recorder = Recorder(config)
    config.pluginmanager.register(recorder)
    terminal = Terminal(config, catalogue, judge, project_tests=bare)
    config.pluginmanager.register(terminal, "kata-terminal")
    if terminal.kata:  # its first failure decides, so xdist must not spread its tests
        config.option.dist = "no"


@pytest.hookimpl(trylast=True)
def pytest_kata_limits(config: pytest.Config) -> Limits:
    from workbook.plugin.guard import Guard  # whoever hands in other limits may have no psutil
    from workbook.plugin.sentry import Sentry

    return Guard(config.rootpath.resolve(), config.getini("kata_time_limit"), Sentry())


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """A copy of a kata's folder is left alone."""
    if collection_path.parent != config.rootpath / "katas":
        return None
    is_a_kata = any(kata.name == collection_path.name for kata in config.stash[CATALOGUE].katas)
    return (not is_a_kata and (collection_path / "kata.toml").exists()) or None


def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if parent.path.parent != parent.config.rootpath or parent.name not in ("katas", "solutions"):
        return None
    catalogue = parent.config.stash[CATALOGUE]
    if not (kata := next((kata for kata in catalogue.katas if kata.name == path.name), None)):
        return None
    return Folder.from_parent(parent, path=path, contents=partial(_contents, catalogue, kata))


def _contents(catalogue: Catalogue, kata: Kata, folder: Folder) -> list[Node]:
    config, of_the_learner = folder.config, folder.path.parent.name == "katas"
    handed_in = config.hook.pytest_kata_suites(folder=kata.folder)
    try:
        suites = [_usual_suite(catalogue, kata, folder)] if handed_in is None else handed_in
    except (WorkbookError, OSError) as error:
        raise folder.CollectError(trouble(error)) from error
    forget_bytecode(suites)
    config.add_cleanup(partial(forget_bytecode, suites))  # a conftest.py loads before all this
    nodes = [
        node for suite in suites for node in pairs(folder, suite, config.stash[RECORDER].new_pair)
    ]
    if kata.is_graded and of_the_learner and handed_in is None and not config.option.mine:
        check = partial(config.stash[JUDGE].check, kata)
        how_far = lambda parent: [HowFar.from_parent(parent, name="how_far", check=check)]  # noqa: E731
        nodes.append(under_the_source(folder, suites[0].source, how_far))
    return nodes


def _usual_suite(catalogue: Catalogue, kata: Kata, folder: Folder) -> Suite:
    if folder.path.parent.name == "solutions":
        return supplied_suite(catalogue, kata, kata.solution, kata.name)
    hide_new = folder.config.option.mine or bool(kata.rebuilds)
    suite = learner_suite(catalogue, kata, hide_new=hide_new)
    if folder.session.isinitpath(folder.path, with_parents=True):
        return suite
    # An editor is listing all of `katas/`, and wants each test once.
    return replace(suite, files=tuple(file for file in suite.files if not file.earlier))
