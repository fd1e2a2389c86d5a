"""Keeps a kata's tests in their order, whatever other plugins do. The first failure decides."""

from collections.abc import Generator

import pytest

from workbook.plugin.collection import Folder, Node, Pair, in_each_suites_order
from workbook.plugin.options import asks_for_a_shuffle
from workbook.text import libraries


class Ordering:
    """A pytest plugin. Others may still reorder the tests within a file, as pytest-order does."""

    def __init__(self, config: pytest.Config) -> None:
        self._holds_back_a_shuffle = False
        if config.getoption("randomly_reorganize", False) and not asks_for_a_shuffle(config):
            config.option.randomly_reorganize = False
            self._holds_back_a_shuffle = True

    def pytest_report_header(self) -> list[str]:
        return [libraries.NOT_SHUFFLED] if self._holds_back_a_shuffle else []

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(
        self, items: list[pytest.Item]
    ) -> Generator[None, None, None]:
        places: dict[Node, int] = {}
        for item in items:
            if item.getparent(Folder):
                places.setdefault(_file_of(item), len(places))
        yield
        of_the_katas = [item for item in items if _file_of(item) in places]
        of_the_katas.sort(key=lambda item: places[_file_of(item)])
        in_order = iter(in_each_suites_order(of_the_katas))
        items[:] = [next(in_order) if _file_of(item) in places else item for item in items]


def _file_of(item: pytest.Item) -> Node:
    return item.getparent(Pair) or item
