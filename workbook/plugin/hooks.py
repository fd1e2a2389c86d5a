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
from workbook.plugin.collection import Nodes, SuiteFolder, pairs
from workbook.plugin.goal import HowFar
from workbook.plugin.limits import LIMITS, Limits
from workbook.plugin.recording import Recorder
from workbook.plugin.terminal import Terminal
from workbook.run.errors import WorkbookError
from workbook.run.process import ProcessRunner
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
    except WorkbookError as error:
        raise pytest.UsageError(str(error)) from error
    config.option.mine |= config.option.current and Store(catalogue.root).progress.test_first
    config.stash[LIMITS] = config.hook.pytest_kata_limits(config=config)
    config.stash[JUDGE] = judge = Judge(catalogue, ProcessRunner(catalogue.root))
    config.stash[RECORDER] = recorder = Recorder(config)
    config.pluginmanager.register(recorder)
    terminal = Terminal(config, catalogue, judge, project_tests=bare)
    config.pluginmanager.register(terminal, "kata-terminal")


@pytest.hookimpl(trylast=True)
def pytest_kata_limits(config: pytest.Config) -> Limits:
    from workbook.plugin.guard import Guard  # whoever hands in other limits may have no psutil

    return Guard(config.getini("kata_time_limit"))


def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if parent.path.parent != parent.config.rootpath or parent.name not in ("katas", "solutions"):
        return None
    catalogue = parent.config.stash[CATALOGUE]
    if not (kata := next((kata for kata in catalogue.katas if kata.name == path.name), None)):
        return None
    contents = _kata_contents if parent.name == "katas" else _solution_contents
    return SuiteFolder.from_parent(parent, path=path, contents=partial(contents, catalogue, kata))


def _solution_contents(catalogue: Catalogue, kata: Kata, folder: SuiteFolder) -> Nodes:
    suite = supplied_suite(catalogue, kata, kata.solution, kata.name)
    yield from pairs(folder, suite, folder.config.stash[RECORDER].attempt_loading)


def _kata_contents(catalogue: Catalogue, kata: Kata, folder: SuiteFolder) -> Nodes:
    config = folder.config
    attempt = config.stash[RECORDER].attempt_loading
    if (requested := config.hook.pytest_kata_suites(folder=kata.folder)) is not None:
        for suite in requested:
            yield from pairs(folder, suite, attempt)
        return
    suite = learner_suite(catalogue, kata, hide_new=config.option.mine or bool(kata.rebuilds))
    if not folder.session.isinitpath(folder.path):  # an editor wants each test of `katas/` once
        suite = replace(suite, files=tuple(file for file in suite.files if not file.earlier))
    yield from pairs(folder, suite, attempt)
    if kata.is_graded and not config.option.mine:
        check = partial(config.stash[JUDGE].check, kata)
        yield HowFar.from_parent(folder, name="how far", check=check)
