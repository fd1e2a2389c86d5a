"""The plugin's entry: its options, and which suites a folder holds."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest

from workbook.catalogue import Catalogue
from workbook.current import current_kata
from workbook.errors import WorkbookError
from workbook.kata import Kata
from workbook.plugin import specs
from workbook.plugin.collection import Nodes, SuiteFolder, pairs
from workbook.plugin.referee import Referee
from workbook.plugin.terminal import Terminal
from workbook.shell import shown
from workbook.store import Store
from workbook.suites import learner_suite, supplied_suite

CATALOGUE = pytest.StashKey[Catalogue]()


def pytest_addhooks(pluginmanager: pytest.PytestPluginManager) -> None:
    pluginmanager.add_hookspecs(specs)


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("katas")
    group.addoption("--current", action="store_true", help="Run the kata that was saved last.")
    group.addoption("--mine", action="store_true", help="Hide the kata's new supplied tests.")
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
            kata = current_kata(catalogue, Store(catalogue.root).progress)
            config.args, bare = [shown(kata.folder)], False
    except WorkbookError as error:
        raise pytest.UsageError(str(error)) from error
    config.pluginmanager.register(Referee(config, config.getini("kata_time_limit")), "kata-referee")
    follows_saves = names_no_kata and config.option.current
    terminal = Terminal(config, catalogue, project_tests=bare, follows_saves=follows_saves)
    config.pluginmanager.register(terminal, "kata-terminal")


def pytest_collect_directory(path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if parent.path.parent != parent.config.rootpath or parent.name not in ("katas", "solutions"):
        return None
    catalogue = parent.config.stash[CATALOGUE]
    if not (kata := next((kata for kata in catalogue.katas if kata.name == path.name), None)):
        return None
    contents = _kata_contents if parent.name == "katas" else _solution_contents
    return SuiteFolder.from_parent(parent, path=path, contents=partial(contents, catalogue, kata))


def _solution_contents(catalogue: Catalogue, kata: Kata, folder: SuiteFolder) -> Nodes:
    yield from pairs(folder, supplied_suite(catalogue, kata, kata.solution, kata.name))


def _kata_contents(catalogue: Catalogue, kata: Kata, folder: SuiteFolder) -> Nodes:
    requested = folder.config.hook.pytest_kata_suites(folder=kata.folder)
    if requested is not None:
        for suite in requested:
            yield from pairs(folder, suite)
        return
    hide_new = folder.config.option.mine or bool(kata.rebuilds)
    suite = learner_suite(catalogue, kata, hide_new=hide_new)
    whole = folder.session.isinitpath(folder.path)
    if not whole:  # an editor is listing the tests of `katas/`, and wants each of them once
        suite = replace(suite, files=tuple(file for file in suite.files if not file.earlier))
    yield from pairs(folder, suite)
    if kata.is_graded and not folder.config.option.mine:
        from workbook.plugin.from_scratch import FromScratch  # slow to import, and seldom needed

        yield FromScratch.from_parent(folder, name="how far", catalogue=catalogue, kata=kata)
