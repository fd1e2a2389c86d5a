"""Loads the pytest plugins that the learner has installed, in place of pytest's autoloading.

That would also load those of our own dependencies on every save, and nbval alone takes longer than
all the rest of a run. pytest.ini names this module with -p, and so does a runner, since the
pytest.ini of an earlier release does not.
"""

import os
import sys
from collections.abc import Generator
from importlib.metadata import EntryPoint, entry_points

import pytest

pytest_plugins = ["workbook.plugin.coverage_sources"]

LOADER = __name__
GROUP = "pytest11"
# These come with our dependencies. The first costs nothing, and so is always loaded.
HYPOTHESIS = "hypothesispytest"
LOADED_FOR_AN_OPTION = ("xdist", "nbval")
LOADED_ONLY_BY_NAME = ("anyio", "gremlins", "platformdirs", "xdist.looponfail")
BROUGHT = (HYPOTHESIS, *LOADED_FOR_AN_OPTION, *LOADED_ONLY_BY_NAME)


def pytest_addoption(pluginmanager: pytest.PytestPluginManager) -> None:
    """This is early enough for a plugin to add its options, and for coverage to start."""
    # Or ApprovalTests would fetch two scripts from GitHub, and with no network wait for them.
    os.environ.setdefault("APPROVALTESTS_DISABLE_SCRIPT_DOWNLOADS", "1")
    if os.environ.get("PYTEST_DISABLE_PLUGIN_AUTOLOAD"):
        return
    installed = entry_points(group=GROUP)
    wanted = [plugin for plugin in installed if not _is_named(plugin, pluginmanager)]
    for plugin in wanted:
        if plugin.name == HYPOTHESIS:
            pluginmanager.register(plugin.load(), plugin.name)
    learners = [plugin for plugin in wanted if plugin.name not in BROUGHT]
    if learners:
        _load(learners, set(installed.names), pluginmanager)


@pytest.hookimpl(wrapper=True)
def pytest_load_initial_conftests(
    early_config: pytest.Config, parser: pytest.Parser, args: list[str]
) -> Generator[None, None, None]:
    """An option that is still unknown, such as -n, may belong to one of our dependencies."""
    yield
    for name in LOADED_FOR_AN_OPTION:
        _, unknown = parser.parse_known_and_unknown_args(args)
        if not any(argument.startswith("-") for argument in unknown):
            return
        if not early_config.pluginmanager.has_plugin(f"{name}.plugin"):
            early_config.pluginmanager.load_setuptools_entrypoints(GROUP, name)


def _is_named(plugin: EntryPoint, pluginmanager: pytest.PytestPluginManager) -> bool:
    """Whether the learner loads or blocks it themselves. Loading it twice would be an error."""
    config = pluginmanager.get_plugin("pytestconfig")
    assert isinstance(config, pytest.Config)
    named = {name.strip().removeprefix("no:") for name in config.known_args_namespace.plugins}
    named.update(os.environ.get("PYTEST_PLUGINS", "").split(","))
    return plugin.name in named or plugin.module in named or pluginmanager.has_plugin(plugin.name)


def _load(
    plugins: list[EntryPoint], every_name: set[str], pluginmanager: pytest.PytestPluginManager
) -> None:
    for plugin in plugins:
        package = plugin.module.partition(".")[0]
        if package not in sys.modules:
            pytest.register_assert_rewrite(package)  # as autoloading does

    # Each call reads every installed package, so one loads them all, with the others blocked.
    others = every_name - {plugin.name for plugin in plugins}
    held_back = [
        name
        for name in others
        if not pluginmanager.has_plugin(name) and not pluginmanager.is_blocked(name)
    ]
    for name in held_back:
        pluginmanager.set_blocked(name)
    pluginmanager.load_setuptools_entrypoints(GROUP)
    for name in held_back:
        pluginmanager.unblock(name)
