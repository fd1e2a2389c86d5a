"""A patch that names the learner's module by its full path reaches the code under test."""

import pytest

PATCHES = {
    "mock": """
from unittest import mock

def test_it():
    with mock.patch("katas.k01_add_up_prices.basket.sum", len, create=True):
        assert total([7, 2]) == 2
""",
    "monkeypatch": """
def test_it(monkeypatch):
    monkeypatch.setattr("katas.k01_add_up_prices.basket.sum", len, raising=False)
    assert total([7, 2]) == 2
""",
}


@pytest.mark.parametrize("test", PATCHES.values(), ids=PATCHES)
def test_it_works_in_a_check_in_a_grade_and_in_a_later_kata(book, test):
    book.solve(1)
    book.solve(2)
    book.write_tests(1, test)
    assert book.is_done(1)
    assert book.json("grade", 1)["caught"] == ["first_price_only"]
    assert book.is_done(2)
