"""Two runs' files are compared by what they mean, whatever is in them."""

import ast
from dataclasses import replace

import pytest

from tests.runs import a_run
from workbook.learner.versions import Version

TWO_TESTS = "def test_a():\n    assert 1\n\n\ndef test_b():\n    assert 2\n"


def version(tests, earlier=None):
    return Version(replace(a_run(0), files={"test_mine.py": tests}), earlier)


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("x = 1", "x = 1.0"),
        ("x = 1", "x = True"),
        ("x = 1", "x = '1'"),
        ("x = a[1:]", "x = a[:1]"),
        ("if a:\n    b()\nc()", "if a:\n    b()\n    c()"),
        ("x = {**a}", "x = {None: a}"),
    ],
)
def test_small_differences_count(text, other):
    assert not version(text).has_the_files_of(version(other))


def test_blank_lines_between_functions_do_not_count():
    assert version(TWO_TESTS).has_the_files_of(version(TWO_TESTS.replace("\n\n\n", "\n")))


def test_a_test_inside_a_string_is_no_test():
    tests = version(f'NOTES = """\n\n{TWO_TESTS}"""\n\ndef test_c(): assert 3').tests
    assert list(tests) == ["test_mine.py::test_c"]


def test_a_mark_above_a_blank_line_still_skips():
    assert not version("@pytest.mark.skip\n\ndef test_a(): assert 1").tests


def test_only_the_function_that_changed_is_parsed_again(monkeypatch):
    earlier = version(TWO_TESTS)
    parsed = []
    real_parse = ast.parse
    monkeypatch.setattr(ast, "parse", lambda text: parsed.append(text) or real_parse(text))

    version(TWO_TESTS.replace("2", "3"), earlier)

    assert parsed == ["def test_b():\n    assert 3\n"]


@pytest.mark.parametrize(
    "text",
    [
        pytest.param("x = 0x" + "f" * 5000, id="a number that Python will not print"),
        pytest.param("x = " + "1 + " * 900 + "1", id="a long sum"),
        pytest.param("x = " + "1 + " * 20_000 + "1", id="a very long sum"),
        pytest.param("x = " + "-" * 50_000 + "1", id="deep"),
        pytest.param("x = '\0'", id="a null"),
        pytest.param("# coding: hex\nx = 1", id="an encoding that is not of text"),
        pytest.param("# coding: undefined\nx = 1", id="an encoding that always fails"),
        pytest.param("x = '\\ud800'", id="half a character"),
    ],
)
def test_no_text_is_fatal(text):
    assert not version(text).has_the_files_of(version(TWO_TESTS))


def test_a_file_that_is_too_big_for_a_history_is_not_parsed():
    assert not version(TWO_TESTS * 3000).tests_parse


def test_code_is_parsed_only_once_it_is_compared(monkeypatch):
    monkeypatch.setattr(ast, "parse", None)
    assert Version(replace(a_run(0), files={"basket.py": "x = 1"})).tests == {}
