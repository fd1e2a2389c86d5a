"""A golden master in ApprovalTests."""

import pytest

from tests.plugins.using import assert_done, caught, each_front_end, files_of, needs

pytestmark = needs("approvaltests")

VERIFIES = """
from approvaltests import Options, verify
from approvaltests.reporters.reporter_that_automatically_approves import (
    ReporterThatAutomaticallyApproves,
)

def test_receipt():
    verify("\\n".join(receipt([30, 20])){})
"""
APPROVES_ANYTHING = ", options=Options().with_reporter(ReporterThatAutomaticallyApproves())"
RECEIPT = "item 30\nitem 20\ntotal 50\n"


def file(book, state):
    return book.kata(3).folder / f"test_mine.test_receipt.{state}.txt"


@pytest.fixture(autouse=True)
def _named_after_the_learners_test(monkeypatch):
    """ApprovalTests names a file after the outermost test on the stack, which here is ours."""
    from approvaltests.namer.stack_frame_namer import StackFrameNamer

    def is_the_learners(frame):
        return frame.function == "test_receipt"

    monkeypatch.setattr(StackFrameNamer, "is_test_method", is_the_learners)


@pytest.fixture
def unapproved(book):
    book.solve(3)
    book.write_tests(3, VERIFIES.format(""))
    return book


@pytest.fixture
def approved(unapproved):
    unapproved.save(file(unapproved, "approved"), RECEIPT)
    return unapproved


@each_front_end
def test_with_nothing_approved_it_is_red_and_the_screen_says_what_to_do(unapproved, check):
    output = check(unapproved).stdout
    assert "RED" in output
    assert "Nothing is approved yet" in output
    assert "rename test_mine.test_receipt.received.txt" in output
    file(unapproved, "received").replace(file(unapproved, "approved"))
    assert_done(check(unapproved))


@each_front_end
def test_a_mismatch_names_the_line_and_leaves_the_learners_output(approved, check):
    approved.solve(3, "total ", "sum ")
    output = check(approved).stdout
    assert "RED" in output
    assert "line 3 is 'sum 50', not 'total 50'" in output
    assert file(approved, "received").read_text() == "item 30\nitem 20\nsum 50\n"


def test_grading_and_mutating_change_no_file_whatever_the_reporter(approved):
    approved.write_tests(3, VERIFIES.format(APPROVES_ANYTHING))
    before = files_of(approved.kata(3))
    assert len(caught(approved, 3)) == 2
    assert approved.json("mutate", 3)["unnoticed"] == []
    assert files_of(approved.kata(3)) == before


def test_a_reporter_that_the_learner_names_works_on_their_own_code(approved):
    approved.write_tests(3, VERIFIES.format(APPROVES_ANYTHING))
    approved.solve(3, "total ", "sum ")
    approved.run_kata("check", 3)
    assert "sum 50" in file(approved, "approved").read_text()


@each_front_end
def test_no_diff_tool_is_looked_for(unapproved, check, monkeypatch):
    from approvaltests.reporters import default_reporter_factory

    monkeypatch.delattr(default_reporter_factory, "DiffReporter")
    assert "Nothing is approved yet" in check(unapproved).stdout


@each_front_end
def test_the_reporter_that_only_complains_of_having_no_settings_is_left_out(unapproved, check):
    """pytest-approvaltests makes it the default."""
    from approvaltests import set_default_reporter
    from approvaltests.reporters import GenericDiffReporterFactory

    set_default_reporter(GenericDiffReporterFactory().get(None))
    try:
        assert "Nothing is approved yet" in check(unapproved).stdout
    finally:
        set_default_reporter(None)


def test_a_received_file_is_not_exported(approved, tmp_path):
    approved.save(file(approved, "received"), "a bug's output")
    output = approved.run_kata("export", tmp_path / "work.zip").stdout
    assert "approved.txt" in output
    assert "received.txt" not in output
