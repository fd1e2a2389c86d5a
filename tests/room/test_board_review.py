"""A pair's review on the board, and the board as one file."""

import base64
import gzip
from dataclasses import replace

from tests.boards import HOSTILE, KATAS, Parsed, kata_name
from tests.runs import a_run, runs_of
from tests.workbooks import COURSE
from workbook.learner.tally import Figures
from workbook.markup.diffs import plain_diff_html
from workbook.room.board.one_file import one_file_html
from workbook.room.board.review import review_at
from workbook.room.classwork.table import Learner

KATA = kata_name(1)


def review_of(runs, number=0, kata=KATA):
    return review_at(kata, runs, number, [kata], KATAS)


def open_runs(review):
    return [fold["data-number"] for _, fold in Parsed(review).tags if "open" in fold]


def test_a_review_is_open_at_the_run_that_was_asked_for():
    assert open_runs(review_of(runs_of("RRG"), 2)) == ["2"]


def test_without_a_number_it_is_open_at_the_latest_run():
    assert open_runs(review_of(runs_of("RRG"))) == ["3"]


def test_it_has_the_summary_but_none_of_the_learners_buttons():
    review = Parsed(review_of(runs_of("RRG")))
    assert "Longest time without green: 2 min 0 s" in review.words
    assert review.values_of("data-call") == []
    assert not review.has("kata-diff")


def test_a_long_history_is_shown_in_parts_that_lead_to_each_other():
    review = Parsed(review_of(runs_of("RG" * 250), 250))
    assert review.values_of("data-number") == [str(number) for number in range(260, 240, -1)]
    assert {"261", "240"} <= set(review.values_of("data-run"))


def test_it_has_their_whole_files_at_that_run_even_those_that_did_not_change():
    runs = [
        replace(a_run(number), files={"loop.py": "the bug", "test_mine.py": f"# try {number}"})
        for number in (1, 2, 3)
    ]
    review = Parsed(review_of(runs, 2))
    assert "Their files at run 2 loop.py 1 the bug test_mine.py 1 # try 2" in review.words
    assert {"1", "3"} <= set(review.values_of("data-run"))


def test_huge_files_and_messages_make_no_huge_page():
    text = "".join(f"x{line} = '{'y' * 1000}'\n" for line in range(2000))
    run = replace(a_run(1), files={"game_loop.py": text}, message=text.splitlines())
    review = review_of([run])
    assert len(review) < 100_000
    assert "left out" in review


def test_a_run_that_came_without_its_files_is_not_shown_as_deleting_them():
    review = Parsed(review_of([replace(a_run(1), files={})]))
    assert "too big" in review.words
    assert not review.has("del")


def test_a_kata_that_the_course_lacks_has_a_review_too():
    assert "k30_my_own, in 2 runs" in Parsed(review_of(runs_of("RG"), kata="k30_my_own")).words


def test_a_kata_with_no_runs_says_so():
    assert "no runs" in review_of([])


def test_hostile_code_and_messages_stay_text():
    run = replace(a_run(1), kata=HOSTILE, test=HOSTILE, message=[HOSTILE], files={HOSTILE: HOSTILE})
    review = Parsed(review_of([run], kata=HOSTILE))
    assert HOSTILE in review.words
    assert not review.has("img")


def test_a_plain_diff_marks_what_went_and_what_came_with_the_numbers_of_the_lines():
    before = [f"line{number}" for number in range(1, 21)]
    after = [*before[:9], "new", *before[10:]]
    words = Parsed(plain_diff_html("a.py", before, after)).words
    assert "9 line9 removed: line10 10 added: new 11 line11" in words
    assert "line20" not in words


def a_learner(name="Sam", lights="RRG"):
    figures = Figures(True, len(lights), 1, 95, 130, 4, 2, 3)
    return Learner(name, {KATA: figures}, lambda kata: runs_of(lights))


def test_one_file_has_the_figures_and_says_that_they_were_reported():
    words = Parsed(one_file_html([a_learner()], COURSE)).words
    assert "Sam 1 run until stopped Done 3 1 1 min 35 s 2 min 10 s 4 2 of 3 R R G" in words
    assert "reported" in words


def test_one_file_holds_each_review():
    [packed] = Parsed(one_file_html([a_learner()], COURSE)).values_of("data-review")
    review = Parsed(gzip.decompress(base64.b64decode(packed)).decode())
    assert review.values_of("data-number") == ["3", "2", "1"]


def test_one_file_asks_for_nothing():
    page = Parsed(one_file_html([a_learner(HOSTILE)], COURSE))
    assert page.values_of("src") == []
    assert page.values_of("href") == ["data:,"]


def test_one_file_has_a_row_for_a_learner_who_began_nothing():
    nobody = Learner("Kim", {}, lambda kata: [])
    assert "Kim No runs" in Parsed(one_file_html([nobody], COURSE)).words


def test_one_file_does_not_grow_with_a_very_long_history():
    long = one_file_html([a_learner(lights="RG" * 100)], COURSE)
    very_long = one_file_html([a_learner(lights="RG" * 1000)], COURSE)
    assert len(very_long) < 1.05 * len(long)


def test_one_file_says_near_its_start_what_made_it():
    assert '<meta name="generator" content="kata class">' in one_file_html([], COURSE)[:500]


def test_one_file_does_not_count_what_is_not_known_as_not_done():
    learners = [a_learner(), Learner("Kim", {KATA: Figures()}, lambda kata: [])]
    assert "1 of 2 done, 1 not known" in Parsed(one_file_html(learners, COURSE)).words


def test_one_file_copes_with_figures_that_have_no_runs():
    learner = Learner("Kim", {KATA: Figures()}, lambda kata: [])
    [packed] = Parsed(one_file_html([learner], COURSE)).values_of("data-review")
    assert "no runs" in gzip.decompress(base64.b64decode(packed)).decode()
