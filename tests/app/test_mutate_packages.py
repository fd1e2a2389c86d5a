"""`kata mutate` and the advice follow the learner's code into packages."""

import os

import pytest

PACKAGE = "katas.k01_add_up_prices"
RULES = "LOW = 1\nHIGH = 6\n"
TEST_OF_THE_LIMIT = """\
from .basket import high

def test_the_limit():
    assert high() == 6
"""
HIGH = "\ndef high():\n    return HIGH\n"
LAYOUTS = {
    "relative": {"basket.py": "from .engine.rules import HIGH" + HIGH, "engine/__init__.py": ""},
    "absolute": {
        "basket.py": f"from {PACKAGE}.engine.rules import HIGH" + HIGH,
        "engine/__init__.py": "",
    },
    "re-exported": {
        "basket.py": "from .engine import HIGH" + HIGH,
        "engine/__init__.py": "from .rules import HIGH",
    },
    "namespace": {"basket.py": "from .engine.rules import HIGH" + HIGH},
    "nested": {
        "basket.py": "from .engine.deep.down import HIGH" + HIGH,
        "engine/deep/down.py": "from ..rules import HIGH",
    },
    "inside a function": {
        "basket.py": "def high():\n    from .engine.rules import HIGH\n    return HIGH"
    },
    "absolute, inside a function": {
        "basket.py": f"def high():\n    from {PACKAGE}.engine.rules import HIGH\n    return HIGH"
    },
    "absolute, and in a conftest": {
        "basket.py": f"from {PACKAGE}.engine.rules import HIGH" + HIGH,
        "conftest.py": f"import {PACKAGE}.engine.rules",
    },
    "by a name that is worked out": {
        "basket.py": "import importlib\n"
        "HIGH = importlib.import_module('.engine.' + 'rules', __package__).HIGH" + HIGH
    },
    "in a circle": {
        "basket.py": "def high():\n    return rules.HIGH\nfrom .engine import rules",
        "engine/__init__.py": "from ..basket import high",
    },
    "only by the tests": {
        "basket.py": "import os",
        "test_mine.py": "from .engine import rules\ndef test_it():\n    assert rules.HIGH == 6",
    },
}


def write(book, files):
    files = {"engine/rules.py": RULES, "test_mine.py": TEST_OF_THE_LIMIT, **files}
    for name, text in files.items():
        book.save(book.kata(1).folder / name, text)


def save_last(book, name):
    for path in book.kata(1).folder.rglob("*.py"):
        os.utime(path, (1e9, 1e9))
    os.utime(book.kata(1).folder / name)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_module_in_a_package_is_changed_however_it_is_imported(book, layout):
    write(book, LAYOUTS[layout])

    mutation = book.json("mutate", 1)

    [unnoticed] = mutation["unnoticed"]
    assert unnoticed["file"] == "katas/k01_add_up_prices/engine/rules.py"
    assert unnoticed["after"] == "LOW = 2"
    assert mutation["left_out"] == []


@pytest.mark.parametrize(
    ("name", "text", "imported", "reason"),
    [
        ("engine/old.py", "SPARE = 1", "", "nothing imports it"),
        ("fakes.py", "SPARE = 1", "from . import fakes", "it seems to help the tests"),
        ("tidy.py", "import pytest", "from . import tidy", "it seems to help the tests"),
        ("draft.py", "def (", "def later():\n    from . import draft", "it does not parse"),
        ("../../common.py", "SPARE = 1", "import common", "it is outside the kata's folder"),
    ],
)
def test_a_file_that_is_left_out_is_named_with_the_reason(book, name, text, imported, reason):
    write(book, {**LAYOUTS["relative"], name: text, "test_mine.py": TEST_OF_THE_LIMIT + imported})
    said = book.run_kata("mutate", 1).stdout
    assert f"{name.removeprefix('../../')} is left out, since {reason}." in said


def test_a_function_in_another_file_is_named_with_that_file(book):
    write(book, {**LAYOUTS["relative"], "engine/rules.py": RULES + "def high():\n    return 5"})
    assert "nothing at all in: high (engine/rules.py)." in book.run_kata("mutate", 1).stdout


def test_advice_names_the_module_in_a_package_that_was_saved_last(book):
    code = "from .engine.rules import total"
    rules = "def total(prices):\n    return -1"
    write(book, {"basket.py": code, "engine/rules.py": rules, "test_mine.py": ""})
    save_last(book, "engine/rules.py")
    assert "engine/rules.py and save." in book.run_kata("check", 1).stdout


def test_advice_names_the_module_in_which_the_error_arose(book):
    code = "from .engine.rules import total"
    rules = "def total(prices):\n    return nonsense"
    write(book, {"basket.py": code, "engine/rules.py": rules, "test_mine.py": ""})
    save_last(book, "basket.py")
    assert "engine/rules.py and save." in book.run_kata("check", 1).stdout


def test_advice_names_no_file_that_the_failing_test_does_not_import(book):
    write(book, {**LAYOUTS["only by the tests"], "engine/rules.py": "HIGH = 5"})
    save_last(book, "basket.py")
    assert "edit katas/k01_add_up_prices/engine/rules.py" in book.run_kata("check", 1).stdout


def test_advice_names_the_module_in_a_package_that_lacks_a_name(book):
    write(book, {"basket.py": "import os", "test_mine.py": "from .engine.rules import MIDDLE"})
    assert "engine/rules.py and save." in book.run_kata("check", 1).stdout


def test_the_comparison_names_a_module_with_its_package(book):
    write(book, LAYOUTS["relative"])
    assert "your own engine/rules.py." in book.run_kata("diff", 1, "--yes").stdout


def test_an_error_in_a_module_of_the_code_belongs_to_the_green_step(book):
    code = "from .engine.rules import total"
    rules = "def total(prices):\n    return nonsense"
    tests = "from .basket import total\ndef test_it():\n    assert total([2]) == 2"
    write(book, {"basket.py": code, "engine/rules.py": rules, "test_mine.py": tests})
    book.run_kata("start", 1, "--test-first")
    assert book.json("check", 1)["step"] == "green"
