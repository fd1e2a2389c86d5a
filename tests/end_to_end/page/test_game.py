"""The sample game, on the page's canvas."""

from tests.end_to_end.page.samples import SOLVED, solved_with
from tests.workbooks import COURSE


def updates_a_second_at_144_hz(learner):
    learner.press("Play at 144 Hz")
    rate = learner.page.locator("#updates", has_not_text="-").inner_text()
    learner.page.mouse.click(2, 2)  # beside the canvas, which must not deaden the keys
    learner.page.keyboard.press("p")
    learner.page.keyboard.press("1")
    learner.page.wait_for_selector("[data-key='1'][aria-pressed=true]")
    learner.page.keyboard.press("Escape")
    learner.answer()
    return int(rate)


def test_the_game_freezes_at_144_hz_until_the_loop_is_fixed(learner):
    learner.go_to(7)
    learner.type(COURSE.starter(COURSE.find("7")).text)
    assert updates_a_second_at_144_hz(learner) < 45
    learner.save(SOLVED[7])
    assert updates_a_second_at_144_hz(learner) > 45


def test_a_game_that_is_stuck_can_be_closed(learner):
    learner.go_to(7)
    learner.type(solved_with(7, "sum(__import__('itertools').count())"))
    learner.press("Play")
    learner.page.click("#close-game")
    assert learner.save(SOLVED[7]).startswith("GREEN")


def test_a_browser_without_jspi_gets_a_sentence(learner):
    learner.go_to(8)
    learner.page.evaluate("window.kept = WebAssembly.Suspending; delete WebAssembly.Suspending")
    said = learner.ask("Play")
    learner.page.evaluate("() => { WebAssembly.Suspending = window.kept; }")
    assert "cannot play the game" in said
    assert learner.verdict().startswith("RED")
