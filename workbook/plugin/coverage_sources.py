"""Has --cov take a kata's package or module, as in --cov=katas.k05_name, for the kata's folder.

Coverage would look for modules of that name, and a suite loads them under another.
"""

from collections.abc import Generator

import pytest

from workbook.plugin.arguments import as_an_argument


@pytest.hookimpl(wrapper=True)  # before pytest-cov, which starts in this hook
def pytest_load_initial_conftests(early_config: pytest.Config) -> Generator[None, None, None]:
    sources = getattr(early_config.known_args_namespace, "cov_source", [])
    for index, source in enumerate(sources):
        if isinstance(source, str) and source.startswith("katas."):
            sources[index] = as_an_argument(early_config.rootpath / "katas" / source.split(".")[1])
    yield
