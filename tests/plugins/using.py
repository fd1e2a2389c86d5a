"""What the tests of an engineer's plugins share."""

from importlib.util import find_spec

import pytest

from tests.workbooks import check_with_kata, check_with_ptw

each_front_end = pytest.mark.parametrize("check", [check_with_kata, check_with_ptw])


def needs(module):
    reason = f"no {module}: uv pip install -r tests/plugins/requirements.txt"
    return pytest.mark.skipif(find_spec(module) is None, reason=reason)


def add_options(book, options):
    book.edit(book.root / "pytest.ini", "--capture=sys", f"--capture=sys {options}")


def use_the_settings_of_an_earlier_release(book):
    book.edit(book.root / "pytest.ini", " -p workbook.plugin.installed", "")


def files_of(kata):
    paths = [path for path in kata.folder.rglob("*") if "__pycache__" not in path.parts]
    return {path: path.read_bytes() for path in paths if path.is_file()}


def caught(book, number):
    return book.json("grade", number)["caught"]


def says_done(result):
    return "GREEN" in result.stdout or "is done" in result.stdout


def assert_done(result):
    assert says_done(result), result.stdout
    assert result.returncode == 0, result.stdout
