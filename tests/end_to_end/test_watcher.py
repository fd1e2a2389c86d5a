"""The watcher, with its output piped: which saves it answers, and what it lives through."""

import os
import shutil
import signal
import sys
import time

import psutil
import pytest

from tests.baskets import ENDLESS_LOOP, FAILING_TEST, FIRST_PRICE_ONLY, PASSING_TEST, SYNTAX_ERROR
from tests.processes import PATIENCE_SECONDS, all_gone, eventually
from tests.workbooks import fixture_workbook

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="sends POSIX signals")


@pytest.fixture
def book(tmp_path):
    return fixture_workbook(tmp_path)


def count_verdicts(output):
    lines = output.splitlines()
    return len([line for line in lines if line.startswith(("RED", "GREEN", "DID NOT RUN"))])


def save_by_renaming(path, text):
    draft = path.with_suffix(".swp")
    draft.write_text(text)
    draft.replace(path)


def save_in_pieces(path, pieces):
    with path.open("w") as file:
        for piece in pieces:
            file.write(piece)
            file.flush()
            time.sleep(0.002)


def test_a_changed_golden_master_gets_a_verdict(book):
    approved = book.kata(1).folder / "test_it.approved.txt"
    reads_it = f"def test_it():\n    assert open({str(approved)!r}).read() == 'right'"
    book.solve(1)
    book.write_tests(1, reads_it)
    book.save(approved, "wrong")
    with book.watching("kata", "watch", 1) as watcher:
        watcher.until("RED")
        book.save(approved, "right")
        assert count_verdicts(watcher.until("GREEN")) == 1


def test_a_plugin_that_is_installed_meanwhile_gets_a_verdict(book, tmp_path, monkeypatch):
    """The waiting workers have started without it."""
    monkeypatch.delenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD")
    packages = tmp_path / "packages"
    packages.mkdir()
    monkeypatch.setenv("PYTHONPATH", str(packages))
    book.solve(1)
    book.write_tests(1, "def test_it(price):\n    assert total([price]) == 7")
    with book.watching("kata", "watch", 1) as watcher:
        watcher.until("DID NOT RUN")
        book.save(packages / "prices.py", "import pytest\n@pytest.fixture\ndef price(): return 7")
        about = tmp_path / "prices-1.dist-info"
        book.save(about / "METADATA", "Name: prices\nVersion: 1\n")
        book.save(about / "entry_points.txt", "[pytest11]\nprices = prices\n")
        about.rename(packages / about.name)
        assert count_verdicts(watcher.until("GREEN")) == 1


def test_each_way_of_saving_gets_one_verdict(book):
    kata = book.kata(1)
    with book.watching("kata", "watch", 1) as watcher:
        watcher.until("RED")

        save_by_renaming(kata.learner_file, kata.solution.text)
        assert count_verdicts(watcher.until("GREEN")) == 1

        save_in_pieces(kata.learner_file, FIRST_PRICE_ONLY.partition("return"))
        assert count_verdicts(watcher.until("RED: two prices are added")) == 1


def test_a_save_during_a_run_gets_the_only_verdict(book):
    waits_for_ever = """
import threading

open("began", "w").close()
threading.Event().wait()
"""
    book.save(book.kata(1).learner_file, waits_for_ever)
    with book.watching("kata") as watcher:
        eventually((book.root / "began").exists)
        book.solve(1)
        assert count_verdicts(watcher.until("GREEN")) == 1


def test_a_save_of_something_that_the_code_imports_gets_a_verdict(book):
    book.save(book.kata(1).learner_file, "from solutions.k02_give_a_discount.basket import total")
    with book.watching("kata") as watcher:
        watcher.until("GREEN")
        book.save(book.kata(2).solution.path, SYNTAX_ERROR)
        watcher.until("SyntaxError")


def test_it_outlives_code_that_exits_and_a_file_that_is_deleted(book):
    book.save(book.kata(1).learner_file, "import os\nos._exit(0)")
    with book.watching("kata") as watcher:
        watcher.until("os._exit()")

        book.kata(1).learner_file.unlink()
        watcher.until("kata reset 1")

        book.solve(2)
        assert "Kata 2: give a discount" in watcher.until("GREEN")


def test_it_says_when_a_save_has_moved_it_back(book):
    book.run_kata("start", 2)
    with book.watching("kata") as watcher:
        watcher.until("RED")
        book.solve(1)
        assert "Moved back from kata 2 to kata 1" in watcher.until("GREEN")


def test_when_it_was_given_a_kata_it_says_that_it_stays_there(book):
    with book.watching("kata", "watch", 2) as watcher:
        watcher.until("RED")
        book.solve(1)
        watcher.until("You saved kata 1, but this watcher stays on kata 2")


def test_fixing_an_earlier_test_is_no_move(book):
    book.write_tests(1, FAILING_TEST)
    book.solve(2)
    book.run_kata("start", 2)
    with book.watching("kata") as watcher:
        watcher.until("An earlier test of your own, from kata 1")
        book.write_tests(1, PASSING_TEST)
        assert "Kata 2:" in watcher.until("GREEN")


def test_it_polls_when_asked_and_counts_what_was_done_without_it(book):
    book.solve(2)
    book.save(book.kata(1).learner_file, SYNTAX_ERROR)
    book.run_pytest(book.kata(1).folder)
    book.save(book.kata(1).learner_file, FIRST_PRICE_ONLY)
    with book.watching("kata", "watch", 1, "--poll") as watcher:
        assert "[.#.] 1 of 3 done" in watcher.until("RED")
        book.solve(1)
        assert "Runs: ? R G" in watcher.until("GREEN. All 3 tests pass.")


def test_the_next_run_has_the_time_limit_that_is_set_now(book):
    book.set_time_limit(0.05)
    book.save(book.kata(1).learner_file, ENDLESS_LOOP)
    with book.watching("kata") as watcher:
        watcher.until("after 0.05 s")
        book.set_time_limit(0.1)
        watcher.until("after 0.1 s")


def move_away(folder):
    folder.rename(folder.parent.with_name("old"))


@pytest.mark.parametrize("options", [[], ["--poll"]], ids=["events", "polling"])
@pytest.mark.parametrize("remove", [move_away, shutil.rmtree])
def test_it_carries_on_when_the_whole_of_katas_is_replaced(book, remove, options):
    katas = book.root / "katas"
    spare = shutil.copytree(katas, book.root.with_name("spare"))
    with book.watching("kata", "watch", 1, *options) as watcher:
        watcher.until("RED")

        remove(katas)
        shutil.copytree(spare, katas)
        book.solve(1)
        watcher.until("GREEN")

        book.save(book.kata(1).learner_file, FIRST_PRICE_ONLY)
        watcher.until("RED: two prices are added")


def press_ctrl_c(process):
    os.killpg(process.pid, signal.SIGINT)  # a terminal sends it to the whole group


def hang_up(process):
    process.send_signal(signal.SIGHUP)


def kill(process):
    process.kill()


@posix_only
@pytest.mark.parametrize(("end", "exit_code"), [(press_ctrl_c, 130), (hang_up, 130), (kill, -9)])
def test_ending_it_leaves_no_traceback_and_no_process(book, end, exit_code):
    with book.watching("kata") as watcher:
        watcher.until("RED")
        children = eventually(psutil.Process(watcher.process.pid).children)

        end(watcher.process)

        assert "Traceback" not in watcher.until(None)
        assert watcher.process.wait(PATIENCE_SECONDS) == exit_code
        assert all_gone([child.pid for child in children])
