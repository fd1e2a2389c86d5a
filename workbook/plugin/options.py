"""Finds the options of other plugins that change what a run means."""

import re

import pytest

# As in syrupy's update_snapshots, pytest-snapshot's snapshot_update and pytest-regressions'
# force_regen. With any of them on, a golden master passes on whatever the code does.
UPDATING = re.compile(r"(^|_)(update|regen|approve)(_|$)")


def updating_options(config: pytest.Config) -> list[str]:
    """The names of those that are on."""
    options = vars(config.option)
    return [name for name, value in options.items() if value is True and UPDATING.search(name)]


def asks_for_a_shuffle(config: pytest.Config) -> bool:
    """pytest-randomly shuffles unasked, and the failure to work on would change at every save."""
    options = config.invocation_params.args
    return any(option.startswith("--randomly-seed") for option in options)
