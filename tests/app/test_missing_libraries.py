"""A test that needs a well-known library is told how to install it."""

import sys

import pytest

from workbook.browser.unavailable import why_not_in_a_browser


@pytest.mark.parametrize(
    ("test", "package"),
    [
        ("def test_it(mocker):\n    assert mocker", "pytest-mock"),
        ("def test_it(snapshot):\n    assert snapshot == 1", "syrupy"),
        ("import freezegun", "freezegun"),
    ],
)
def test_the_command_that_installs_it_is_given(book, monkeypatch, test, package):
    for module in ("freezegun", "pytest_mock", "syrupy"):
        monkeypatch.setitem(sys.modules, module, None)
    book.write_tests(1, test)
    output = book.run_kata("check", UV="uv").stdout
    assert f"uv pip install {package}\n" in output
    assert "brackets" not in output


def test_the_page_says_that_a_browser_has_no_such_plugin(request):
    error = pytest.FixtureLookupError("mocker", request)
    assert why_not_in_a_browser(error).startswith("Python in a browser has no pytest-mock.")
