"""`kata check`, `kata list`, pytest and ptw's runner agree, whatever is in the folder."""

import pytest

FAILING = "from {}game_loop import GameLoop\ndef test_elsewhere(): assert not GameLoop\n"


def done(book, number):
    """Whether the kata is done, by every front end."""
    kata = book[number]
    plain = book.run("pytest", kata.folder)
    answers = {
        book.kata("check", number).returncode == 0,
        any(kata.name in line and "done" in line for line in book.kata("list").stdout.split("\n")),
        plain.returncode == 0,
        "is done" in plain.stdout,
    }
    assert len(answers) == 1
    return answers.pop()


@pytest.mark.parametrize(
    ("name", "package"),
    [("loop_test.py", "."), ("more/test_deep.py", ".."), ("a/b/deep_test.py", "katas.{}.")],
)
def test_a_failing_test_runs_wherever_pytest_would_find_it(book, name, package):
    book.solve(1)
    assert done(book, 1)
    book.save(book[1].folder / name, FAILING.format(package.format(book[1].name)))
    assert not done(book, 1)
    assert book.json("check", 1)["failures"][0]["test"] == "test_elsewhere"


def test_a_subfolders_tests_have_their_fixtures_and_helpers_and_litter_is_passed_over(book):
    book.solve(1)
    fixture = "import pytest\n@pytest.fixture\ndef two(): return 2"
    test = "import beside\ndef test_it(two): assert two == beside.TWO"
    for name, text in {"conftest": fixture, "test_it": test, "beside": "TWO = 2"}.items():
        book.save(book[1].folder / f"more/{name}.py", text)
    for folder in (".ipynb_checkpoints", "venv", "build"):
        book.save(book[1].folder / folder / "test_old.py", "def test_old(): assert 0")
    assert "All 4 tests pass" in book.kata("check", 1).stdout
    assert done(book, 1)


@pytest.mark.parametrize(
    "options",
    [["--setup-only"], ["--setup-plan"], ["--sw"], ["--lf"], ["-k", "until_it"], ["--co"]],
    ids=" ".join,
)
def test_part_of_a_kata_is_not_all_of_it(book, options):
    book.solve(1, "while self", "if self")
    book.run("pytest", book[1].folder, *options)
    book.save(book[1].learner_file, book[1].solution.text.replace("while self", "while 1 and self"))
    result = book.run("pytest", book[1].folder, *options)
    assert (result.returncode, "is done" in result.stdout) == (0, False)


def test_a_graded_kata_is_not_done_by_its_own_tests_alone(book):
    book.write_tests(16, "def test_it(): assert 1")
    assert "part of kata 16" in book.run("pytest", book[16].folder, "-k", "test_it").stdout


def test_a_kata_is_not_done_when_a_conftest_drops_its_failing_tests(book):
    hook = "def pytest_collection_modifyitems(items): del items[1:]"
    book.save(book[1].folder / "conftest.py", hook)
    assert book.json("check", 1)["verdict"] == "amber"
    assert "is done" not in book.run("pytest", book[1].folder).stdout
