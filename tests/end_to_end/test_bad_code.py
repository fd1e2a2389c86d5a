"""However broken a learner's file is, the failure from a real process says why and where."""

import re

import pytest

from tests.end_to_end.bad_files import BAD_FILES, ENDLESS_FILES, OTHER_BAD_FILES, loop_that_runs
from tests.workbooks import real_workbook
from workbook.course.suites import supplied_suite
from workbook.run.process import ProcessRunner
from workbook.run.results import first_failed, verdict_of
from workbook.run.source import Source


def run_kata_1(book, texts):
    """The outcomes of its supplied tests on each of the texts, by the text's name."""
    kata = book.kata(1)
    suites = [
        supplied_suite(book.catalogue, kata, Source(kata.learner_file, text), name)
        for name, text in texts.items()
    ]
    with ProcessRunner(book.root) as runner:
        return runner.run(suites)


@pytest.fixture(scope="module")
def shared_book(tmp_path_factory):
    return real_workbook(tmp_path_factory.mktemp("bad code"))


@pytest.fixture(scope="module")
def results(shared_book):
    texts = {name: file.text for name, file in OTHER_BAD_FILES.items()}
    texts["accents"] = shared_book.kata(1).solution.text + "# déjà vu\n"
    results = run_kata_1(shared_book, texts)
    shared_book.set_time_limit(0.2)
    endless_texts = {name: file.text for name, file in ENDLESS_FILES.items()}
    return results | run_kata_1(shared_book, endless_texts)


@pytest.mark.parametrize("name", BAD_FILES)
def test_the_verdict_names_the_cause_the_file_and_the_line(name, shared_book, results):
    expected = BAD_FILES[name]
    failure = first_failed(results[name]).failure
    assert re.search(expected.says, "\n".join(failure.message))
    assert failure.verdict == expected.verdict
    assert failure.path == shared_book.kata(1).learner_file
    assert failure.line in expected.lines


def test_what_an_endless_loop_printed_is_shown_and_cut(results):
    *shown, last = first_failed(results["printing"]).failure.printed
    assert shown == ["x" * 50] * 6
    assert last == "... and more"


def test_a_file_that_does_not_load_says_so_once(results):
    assert len(results["syntax"]) == 1


def test_a_correct_file_with_accents_is_green(results):
    assert verdict_of(results["accents"]) == "green"


def test_prints_are_shown_as_text_on_a_narrow_console_that_is_not_utf8(book):
    book.save(book.kata(1).learner_file, loop_that_runs("print('[/red] :smile: ☃', 'y' * 999)"))
    result = book.run("kata", "check", PYTHONIOENCODING="ascii", COLUMNS="60", NO_COLOR="1")
    assert result.returncode == 1
    assert "RED: a running game is updated" in result.stdout
    assert re.search(r"  \[/red\] :smile: \? y{183}\.\.\.\n", result.stdout)
    assert "\x1b" not in result.stdout
