"""The page gives the terminal's verdicts."""

import contextlib
import zipfile

import pytest

from tests.browsers import Learner
from tests.end_to_end.page.samples import SOLVED, solved_with
from tests.in_process import IsolatedRunner
from tests.workbooks import COURSE, real_workbook
from workbook.app import commands
from workbook.app.app import App
from workbook.markup.buttons import label
from workbook.text.calls import Call
from workbook.text.reports import report_lines


def terminals_verdict(book, kata):
    """As the watcher gives it, with each command spelled as its button."""
    app = App(book.catalogue, IsolatedRunner(book.root), checks_every_save=True)
    with contextlib.chdir(kata.folder):
        report = commands.answer(app, Call("check")).report
        lines = report_lines(report, label)
    return [line for line in lines if line and "the brief:" not in line]


def assert_that_every_verdict_is_the_terminals(learner, book, katas):
    for kata in katas:
        learner.open_kata(kata.number)
        expected = terminals_verdict(book, kata)  # while the page is working too
        shown = [line for line in learner.verdict().split("\n") if line]
        assert shown == expected


def test_every_starter_and_solution_gets_the_terminals_verdict(laptop, address, tmp_path):
    learner = Learner(laptop, address)
    book = real_workbook(tmp_path)
    katas = [kata for kata in reversed(book.catalogue.katas) if not kata.needs_pygame]
    assert_that_every_verdict_is_the_terminals(learner, book, katas)

    with zipfile.ZipFile(tmp_path / "solved.zip", "w") as archive:
        archive.writestr("work.json", '{"format": 1}')
        for kata in katas:
            book.answer(kata.number)
            for edited in book.catalogue.edited(kata):
                archive.write(edited, edited.relative_to(book.root))
    learner.upload(tmp_path / "solved.zip")
    assert_that_every_verdict_is_the_terminals(learner, book, katas)

    done = [kata for kata in katas if not kata.rebuilds]  # that one has no tests to copy
    assert learner.page.inner_text("#progress") == f"{len(done)} of {len(COURSE.katas)} done"


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        ("while True: print('again')", "still running after 3 s"),
        ("big = [str(number) * 10**7 for number in range(10**6)]", "out of memory"),
        ("sum(__import__('itertools').count())", "stopped answering"),
        ("__import__('os')._exit(1)", "Python ended"),
    ],
    ids=["endless", "too big", "stuck in C", "exits"],
)
def test_code_that_never_ends_gets_its_sentence_and_the_next_save_runs(learner, code, sentence):
    learner.go_to(6)
    said = learner.save(solved_with(6, code))
    assert said.startswith("DID NOT RUN")
    assert sentence in said
    assert learner.save(SOLVED[6]).startswith("GREEN")
