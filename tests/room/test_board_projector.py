"""What the whole room is shown."""

from dataclasses import replace

from tests.boards import ADDRESS, KATAS, Parsed, a_green, a_red, a_row, a_view, kata_name, rows_with
from workbook.room.board.projector import progress_html, projector_page


def progress(*arguments, **facts):
    return Parsed(progress_html(a_view(*arguments, **facts), KATAS)).words


def test_it_has_the_address_as_text_and_as_a_qr_code():
    page = Parsed(projector_page(a_view(), KATAS))
    assert ADDRESS in page.words.replace(" ", "")
    assert page.has("svg")


def test_it_counts_who_is_at_each_kata_and_who_has_done_it():
    first, second = rows_with(a_red(kata=1), a_red(kata=2))
    words = progress([first, replace(second, done={kata_name(1)})])
    assert "Kata 1: run until stopped 1 done 1 working" in words
    assert "Kata 2: draw after update 0 done 1 working" in words


def test_it_shows_nothing_that_a_learner_wrote():
    latest = a_red(test="test_WRITTEN", message=["WRITTEN"])
    in_their_own_kata = replace(a_green(), kata="WRITTEN")
    rows = [a_row("WRITTEN", latest), a_row("WRITTEN", in_their_own_kata, done={"WRITTEN"})]
    assert "WRITTEN" not in projector_page(a_view(rows * 2), KATAS)


def test_it_shows_the_invitation():
    assert "Go on to kata 5: stale previous time" in progress(invited_to=kata_name(5))


def test_it_says_that_the_room_is_closed():
    assert "closed to newcomers" in progress(is_closed=True)
