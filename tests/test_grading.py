"""`kata grade`, the test-first route, and kata 16."""

import re

import pytest

from workbook.course.suites import supplied_files
from workbook.judge.judge import Judge
from workbook.run.process import ProcessRunner
from workbook.text.advice import by_command
from workbook.text.grades import grade_lines
from workbook.text.reports import report_lines

RUN = """
def run(frames_ms, **costs):
    game = SpyGame(FakeTimer(), frames_ms, **costs)
    GameLoop(game, NullInputs(), game.timer, step_ms=16).run()
    return game.updates_per_frame
"""
GOOD = f"{RUN}\ndef test_good(): assert run([16, 16]) == [0, 1, 1]\n"
EVERY_KIND = """
from unittest.mock import Mock

def test_true(): assert True
def test_empty(): pass
def test_only_runs(): run([16, 16])
def test_always_true(): assert len(run([16, 16])) >= 0
def test_always_fails(): assert run([16]) == "never"
@pytest.mark.skip
def test_skipped(): assert run([16, 16]) == [0, 1, 1]
def test_leftover(): assert run([8, 8]) == [0, 0, 1]

class Game:
    running, updates = True, 0
    def __init__(self): self.times = [32, 16, 0]
    def update(self, state): self.updates += 1
    def draw(self): self.times.pop(); self.running = bool(self.times)

@pytest.fixture
def inputs(): return Mock()

@pytest.mark.parametrize("step_ms", [16])
def test_own_doubles(inputs, step_ms):
    game = Game()
    timer = Mock(now_ms=lambda: game.times[-1] if game.times else 32)
    GameLoop(game, inputs, timer, step_ms).run()
    assert game.updates == 2
"""


@pytest.fixture
def judge(book):
    with ProcessRunner(book.root) as runner:
        yield Judge(book.catalogue, runner)


def test_each_kind_of_test_gets_its_standing(book, judge):
    book.write_tests(5, RUN + EVERY_KIND)
    grade = judge.grade(book[5])
    assert {mark.on_solution.test: mark.standing for mark in grade.marks} == {
        "test_true": "ignores_the_loop",
        "test_empty": "ignores_the_loop",
        "test_only_runs": "never_fails",
        "test_always_true": "never_fails",
        "test_always_fails": "rejects_the_solution",
        "test_skipped": "skipped",
        "test_leftover": "ahead",
        "test_own_doubles[16]": "counts",
    }
    said = "\n".join(grade_lines(grade))
    assert "No: test_always_fails rejects it" in said
    assert "Well found" in said
    assert not grade.complete


def test_running_into_the_spys_stop_with_no_real_assertion_earns_nothing(book):
    book.write_tests(1, "def test_it():\n    GameLoop(SpyGame(updates=2)).run()\n    assert True")
    result = book.kata("grade", 1)
    assert result.returncode == 1
    assert "Bugs caught: 0 of 4" in result.stdout
    assert "HIDING  ignores_running: Quitting does nothing" in result.stdout
    assert "wrong loops in: test_it." in result.stdout


def test_it_exits_0_when_all_three_hold_despite_a_later_bug_or_a_pinned_detail(book):
    pinning = """
def test_pins():
    game = SpyGame(FakeTimer(), [Fraction(33, 2)])
    GameLoop(game, NullInputs(), game.timer, step_ms=16.0).run()
    assert game.updates == 1
"""
    ahead = "def test_leftover(): assert run([8, 8]) == [0, 0, 1]\n"
    book.write_tests(5, book[5].new_tests.read_text() + RUN + ahead + pinning)
    assert book.kata("grade", 5).returncode == 0
    data = book.json("grade", 5)
    assert (data["complete"], data["on_starter"], data["hiding"]) == (True, "red", [])
    assert data["tests"][-1]["pins"] == ["divmod_steps"]


def test_a_new_signature_with_the_old_behaviour_stands_in_for_the_starter(book, judge):
    book.write_tests(3, "def test_it(): assert GameLoop(SpyGame(updates=1), NullInputs())")
    assert judge.grade(book[3]).on_starter == "green"
    book.write_tests(3, book[3].new_tests.read_text())
    assert judge.grade(book[3]).complete


def test_failing_on_the_starter_by_not_running_is_told_apart(book, judge):
    test = (
        "def test_it():\n    GameLoop(game := SpyGame(updates=1)).run()\n    assert game.calls[1]"
    )
    book.write_tests(2, test)
    assert judge.grade(book[2]).on_starter == "amber"


@pytest.mark.parametrize(
    ("text", "sentence"),
    [("def test_it():\n    while True: pass", "test_it hangs"), ("def (", "does not load")],
)
def test_tests_that_hang_or_do_not_load_get_a_sentence(book, judge, text, sentence):
    book.write_tests(5, text)
    assert sentence in "\n".join(grade_lines(judge.grade(book[5])))


def test_the_test_first_route_goes_round_the_cycle(book, judge):
    def step():
        report = judge.check(book[5], test_first=True)
        return report.step, report.verdict, "\n".join(report_lines(report, by_command))

    name, verdict, said = step()
    assert (name, verdict) == ("write", "amber")
    assert "test_two_frames" not in said
    book.write_tests(5, f"{RUN}\ndef test_it(): assert run([16]) == [0, 1]")
    assert step()[:2] == ("red", "amber")
    book.write_tests(5, f"{RUN}\ndef test_it(): assert run([16, 16]) == [0, 1, 2]")
    assert "fails on the solution too" in step()[2]
    book.write_tests(5, GOOD)
    assert "Red for the right reason" in step()[2]
    book.solve(5, "previous_ms = now_ms", "previous_ms += min(lag_ms, 16)")
    assert step()[:2] == ("supplied", "red")
    book.solve(5)
    name, verdict, said = step()
    assert (name, verdict) == ("bugs", "green")
    assert "Your tests catch 2 of 4 bugs" in said


def test_a_test_that_asks_for_a_later_katas_bug_is_not_called_red_for_the_right_reason(book, judge):
    book.save(book[5].learner_file, book[7].solution.text)
    book.write_tests(5, f"{RUN}\ndef test_it(): assert run([24, 24]) == [0, 1, 1]")
    said = "\n".join(report_lines(judge.check(book[5], test_first=True), by_command))
    assert "something that a later kata corrects" in said
    assert "right reason" not in said


def test_the_route_is_remembered_until_it_is_switched_off(book):
    book.kata("--test-first", "start", 5)
    assert book.json("check")["step"] == "write"
    assert "step" not in book.json("--no-test-first", "check")


def test_kata_16_needs_both_the_loop_and_the_tests_and_can_be_repeated(book):
    quoted = re.search(r"```text\n(.*?)\n```", book[16].brief, re.DOTALL)[1].split("\n")
    assert set(quoted) < set(book.kata("check", 16).stdout.split("\n"))
    book.solve(16)
    half_way = book.run("pytest", book[16].folder)
    assert half_way.returncode == 1
    assert re.search(r"passes (\d+) of the course's \1 tests.\nYour tests catch 0", half_way.stdout)
    files = supplied_files(book.catalogue, book[16])
    book.write_tests(16, "\n".join(file.path.read_text() for file in files))
    assert book.json("check", 16)["verdict"] == "green"
    assert book.kata("reset", 16, "--yes").stdout.count("kept in") == 2
    assert book.catalogue.edited(book[16]) == []


def test_a_conftest_fixture_and_an_import_by_full_path_get_the_loop_being_tried(book, judge):
    blank = book.catalogue.blank_tests(book[5]).text + "import pytest\n"
    book.save(
        book[5].folder / "conftest.py",
        f"{blank}{RUN}\n@pytest.fixture\ndef play(): return run",
    )
    by_full_path = blank.replace("from .game_loop", f"from katas.{book[5].name}.game_loop")
    with_fixture = "def test_fixture(play): assert play([16, 16]) == [0, 1, 1]"
    book.save(book[5].mine, by_full_path + GOOD + with_fixture)
    assert [mark.standing for mark in judge.grade(book[5]).marks] == ["counts", "counts"]
    book.solve(6)
    assert judge.check(book[6]).verdict == "green"
