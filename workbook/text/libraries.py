"""The testing libraries that an engineer may bring, and what we say about them."""

import sys
from importlib.util import find_spec

from workbook.text.shell import command, quoted, started_by_uv

# The package to install, by the module that a test imports.
PACKAGES = {
    "approvaltests": "approvaltests",
    "freezegun": "freezegun",
    "hypothesis": "hypothesis",
    "inline_snapshot": "inline-snapshot",
    "pytest_cov": "pytest-cov",
    "pytest_mock": "pytest-mock",
    "pytest_randomly": "pytest-randomly",
    "syrupy": "syrupy",
    "time_machine": "time-machine",
}
# The module of the plugin, by the fixture that it brings.
FIXTURES = {"mocker": "pytest_mock", "snapshot": "syrupy", "time_machine": "time_machine"}

NOT_INSTALLED = "Perhaps you have yet to install {package}: {command}"
NOT_LOADED = "Perhaps the plugin of {package} is switched off, as by -p no:NAME."

TICKING = "a time-machine that lacks tick=False, in {}"  # stands for the name of a real clock

NOTHING_APPROVED = "Nothing is approved yet in {}."
NOT_AS_APPROVED = "The output is not as in {}:"
APPROVE = "Perhaps this output is right. If so, rename {} to {}"
UPDATE = "Perhaps this output is right. If so, keep it with: {}"

NO_VERDICT_AFTER_AN_UPDATE = (
    "This run took whatever the code does as right, so it has no verdict. "
    "Read what changed in your snapshots, and run again without updating them."
)
NO_VERDICT_AFTER_A_SHUFFLE = (
    "This run was shuffled, so it has no verdict. For one, run again without --randomly-seed."
)
NOT_SHUFFLED = "The tests run in the order written. To shuffle them, give --randomly-seed."
FAILED_BY_A_PLUGIN = "The kata's tests pass, but a plugin has failed this run. It says why above."


def how_to_get(module: str) -> str:
    """What to do about a test that needs that module's library."""
    package = PACKAGES[module]
    if find_spec(module):
        return NOT_LOADED.format(package=package)
    return NOT_INSTALLED.format(package=package, command=install_command(package))


def install_command(package: str) -> str:
    """The command that installs into the environment that is running."""
    if started_by_uv():  # not `uv add`, which must replace a running kata.exe on Windows
        return quoted("uv", "pip", "install", package)
    if find_spec("pip"):
        return command("python", "-m", "pip", "install", package)
    return quoted("uv", "pip", "install", "--python", sys.executable, package)
