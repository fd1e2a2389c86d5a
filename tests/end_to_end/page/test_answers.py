"""Every kind of answer, as the page lays it out.

The replies are made in this process, and put where the page would put them.
"""

import json
import re
from dataclasses import replace

import pytest

from tests.browsers import Learner
from tests.end_to_end.page import situations
from tests.end_to_end.page.conftest import a_laptop
from tests.end_to_end.page.situations import OTHERS, VERDICTS
from tests.gameloop.slips import SOUND_TEST
from tests.pages import Page, answer_and_reply, lines_that_the_page_lacks, reply_to
from tests.runs import a_run
from tests.workbooks import real_workbook
from workbook.learner.history import History
from workbook.text.calls import Call

MARKUP = '"><img src=x onerror=alert(1)>'
IS_UNCOVERED = """(element) => {
    const { left, bottom } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(left + 20, bottom - 3));
}"""
TERMINAL_TEXT = re.compile(r"^E  |^>|`|uv run|\S  +\S|\.\./", re.MULTILINE)
SHOW = """({ html, place, lights }) => {
    const part = (id) => document.getElementById(id);
    part("wide").close();
    if (place === "wide") {
        part("wide").showModal();
        part("wide-answer").innerHTML = html;
    } else if (lights === undefined) {
        part("card").hidden = false;
        part("card-title").textContent = "Answer";
        part("answer").innerHTML = html;
    } else {
        part("verdict").innerHTML = html;
        part("lights").innerHTML = lights;
    }
    part("wide-title").textContent = "Answer";
}"""
TOO_WIDE_OR_TOO_SMALL = """() => [...document.querySelectorAll(".answer, .answer *")]
    .filter((element) => element.checkVisibility())
    .filter((element) => parseFloat(getComputedStyle(element).fontSize) < 14
        || (element.matches(".answer") && element.scrollWidth > element.clientWidth))
    .map((element) => element.outerHTML.slice(0, 80))"""


def name_of(situation):
    return situation.__name__


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    """For each situation, the answer and the page's reply."""
    found = {}
    for situation in [*VERDICTS, *OTHERS]:
        book = real_workbook(tmp_path_factory.mktemp("answers"))
        found[situation] = answer_and_reply(book, situation(book))
    return found


@pytest.fixture(scope="module")
def replies(made):
    return {situation: reply for situation, (_, reply) in made.items()}


@pytest.fixture(scope="module")
def laptops_page(browser, address):
    with a_laptop(browser, address) as context:
        learner = Learner(context, address)
        learner.verdict()
        yield learner.page


@pytest.fixture
def page(laptops_page):
    laptops_page.set_viewport_size({"width": 1280, "height": 720})
    return laptops_page


def show(page, reply):
    page.evaluate(SHOW, reply)
    if "<kata-diff" in reply["html"]:
        page.wait_for_selector("kata-diff .cm-line")


def texts(page, selector):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


@pytest.mark.parametrize("situation", VERDICTS, ids=name_of)
def test_a_verdict_has_all_that_the_terminal_says_and_one_next_action(made, situation):
    answer, reply = made[situation]
    assert lines_that_the_page_lacks(answer.report, reply["html"]) == []
    assert reply["html"].count("primary") == 1


@pytest.mark.parametrize(
    ("situation", "path"),
    [
        (situations.an_earlier_test_broken, "katas/k04_catch_up_on_lag/test_mine.py"),
        (situations.altered_doubles, "katas/doubles.py"),
        (situations.a_misnamed_file, "katas/k01_run_until_stopped/my_tests.py"),
        (situations.a_reset, ".kata/backups/k04_catch_up_on_lag/game_loop.1.py"),
        (situations.mutants, "katas/k04_catch_up_on_lag/game_loop.py"),
    ],
)
def test_a_file_that_is_named_opens(replies, situation, path):
    assert path in Page(replies[situation]["html"]).values_of("data-open")


@pytest.mark.parametrize(
    ("situation", "hidden"),
    [
        (situations.an_error_in_a_hidden_helper, "test_from_a_story.py"),
        (situations.a_hidden_test_shown, "test_from_a_story.py"),
        (situations.one_of_ours_shown, "test_catch_up_on_lag.py"),
    ],
)
def test_a_file_of_hidden_tests_is_neither_named_nor_marked(replies, situation, hidden):
    assert hidden not in json.dumps(replies[situation])


def test_only_prose_is_translated(replies):
    for reply in replies.values():
        prose = Page(reply["html"]).prose
        assert re.findall(r"\w*_\w*|\w+\.py|\w+Error|assert \w+\.|\w+\(\)", prose) == []
    assert "Fix the error first" in Page(replies[situations.an_error_in_the_code]["html"]).prose


def test_a_learners_words_stay_text_in_frames_mutants_diffs_and_names(book):
    kata = book.kata(6)
    book.solve(6, "self.inputs.current_state)", f"{MARKUP!r} * 1)")
    book.write_tests(6, SOUND_TEST)
    book.save(kata.folder / '"><img src=x onerror=x>.py', "def test_it():\n    assert 1 == 1\n")
    calls = [Call.of(name, 6) for name in ("check", "trace", "mutate", "review")]
    for call in [*calls, Call.of("diff", 6, yes=True)]:
        html = reply_to(book, call)["html"]
        assert "&lt;img" in html, call
        assert Page(html).values_of("onerror") == [], call


@pytest.mark.parametrize(
    ("compared", "expected"),
    [
        (
            "updates_per_frame == [0, 1, 1]",
            "Frame 2 First difference Expected update Happened no frame",
        ),
        ("states_per_frame == [[], ['up']]", "Expected update('up')"),
        ("calls_per_frame == [['draw'], []]", "First difference Expected no calls"),
    ],
)
def test_the_frames_show_what_a_test_expected_of_each(book, page, compared, expected):
    book.solve(4)
    book.write_tests(4, SOUND_TEST.replace("updates_per_frame == [0, 1]", compared))
    show(page, reply_to(book, Call.of("check", 4)))
    [frame] = texts(page, "#verdict .differs")
    assert expected in frame


@pytest.mark.parametrize("situation", [situations.calls_that_differ, situations.a_trace])
def test_what_was_expected_stands_above_what_happened(page, replies, situation):
    show(page, replies[situation])
    frame = page.locator("#answer" if situation in OTHERS else "#verdict").locator(".differs")
    assert frame.locator(".expected .call").all_inner_texts() == ["poll", "draw"]
    assert frame.locator(".happened .call").all_inner_texts() == ["draw"]
    expected = frame.locator(".expected").bounding_box()
    happened = frame.locator(".happened").bounding_box()
    assert expected["x"] == happened["x"]
    assert expected["y"] < happened["y"]


def test_a_verdict_needs_no_scrolling_to_its_next_action_and_has_no_terminal_text(page, replies):
    for situation in VERDICTS:
        show(page, replies[situation])
        pane = page.locator("#verdict").bounding_box()
        action = page.locator("#verdict .primary").bounding_box()
        assert action["y"] + action["height"] <= pane["y"] + pane["height"], situation
        said = page.inner_text("#verdict")
        assert said.startswith(replies[situation]["announcement"].split("\n")[0]), situation
        assert TERMINAL_TEXT.findall(said) == [], situation


def test_in_a_low_window_the_next_action_does_not_cover_our_guess(page, replies):
    size = page.viewport_size
    page.set_viewport_size({"width": 1366, "height": 640})
    show(page, replies[situations.a_wrong_test_and_a_guess])
    is_uncovered = page.eval_on_selector("#verdict .guess", IS_UNCOVERED)
    page.set_viewport_size(size)
    assert is_uncovered


def test_every_answer_fits_a_phone(page, replies):
    page.set_viewport_size({"width": 390, "height": 800})
    for situation, reply in replies.items():
        show(page, reply)
        assert page.evaluate(TOO_WIDE_OR_TOO_SMALL) == [], situation


def test_axe_finds_no_fault_in_any_answer(page, replies, axe):
    """A run of axe is slow, so each has all the answers of one place."""
    page.set_viewport_size({"width": 1280, "height": 20_000})
    verdicts = "".join(replies[situation]["html"] for situation in VERDICTS)
    show(page, {**replies[situations.green], "html": verdicts})
    for is_wide in (False, True):
        others = [replies[situation] for situation in OTHERS]
        together = [reply for reply in others if (reply["place"] == "wide") == is_wide]
        show(page, {**together[0], "html": "".join(reply["html"] for reply in together)})
        assert axe(page) == []
    page.set_viewport_size({"width": 600, "height": 20_000})
    page.wait_for_selector("kata-diff[data-layout=unified]")
    assert axe(page) == []


def test_a_diff_has_two_sides_where_there_is_room_and_signs_on_its_lines(page, replies):
    def sign_of(selector):
        return page.locator(selector).evaluate("line => getComputedStyle(line, '::before').content")

    show(page, replies[situations.a_comparison])
    assert texts(page, ".cm-merge-a .cm-changedLine") == ["def run(self):"]
    assert texts(page, ".cm-merge-b .cm-changedLine") == ["def run(self) -> None:"]
    assert sign_of(".cm-merge-a .cm-changedLine") == '"\N{MINUS SIGN}"'
    assert sign_of(".cm-merge-b .cm-changedLine") == '"+"'

    page.set_viewport_size({"width": 390, "height": 800})
    page.wait_for_selector("kata-diff[data-layout=unified]")
    assert page.locator("kata-diff .cm-editor").count() == 1
    assert texts(page, "div.cm-deletedLine") == ["def run(self):"]
    assert sign_of("div.cm-deletedLine") == '"\N{MINUS SIGN}"'


def test_the_keyboard_opens_a_diffs_unchanged_lines(page, replies):
    show(page, replies[situations.a_comparison])
    assert "class GameLoop" not in page.inner_text("kata-diff")
    page.locator("kata-diff").get_by_role("button").first.press("Enter")
    assert "class GameLoop" in page.inner_text("kata-diff")


def test_the_first_of_a_thousand_runs_opens_and_only_open_runs_are_drawn(book, page):
    kata = book.kata(1)
    history = History(book.root)
    for number in range(1000):
        history.add(
            replace(a_run(number), kata=kata.name, files={kata.file: f"run = {number + 1}"})
        )
    show(page, reply_to(book, Call.of("review", 1)))
    assert page.locator("kata-diff[data-layout]").count() == 1

    page.get_by_text("Runs 1 to 50").press("Enter")
    page.get_by_text("Run 2", exact=True).click()
    page.locator("kata-diff").get_by_text("run = 2").wait_for()
    assert page.locator("kata-diff[data-layout]").count() == 2
