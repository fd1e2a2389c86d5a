"""The board's rows and summary, and what an open board is sent."""

from dataclasses import replace

from tests.boards import (
    ADDRESS,
    HOSTILE,
    KATAS,
    NOW,
    Parsed,
    a_green,
    a_red,
    a_row,
    a_view,
    ago,
    kata_name,
    lights_of,
    rows_with,
)
from workbook.room.board.board import Seen, board_page, changes
from workbook.room.board.row_markup import row_html
from workbook.room.rows import Light


def row_of(*arguments, **facts):
    return Parsed(row_html(a_row(*arguments, **facts), NOW, KATAS))


def part(name, view):
    return Parsed(changes(view, Seen(), KATAS)["parts"][name])


def test_a_row_says_who_where_and_how_it_goes():
    row = row_of("Sam", a_red(1, red_for=7), test_first_cycles=3)
    assert row.words == "Sam 4 catch up on lag Stuck 8 min 3"


def test_cycles_that_could_not_be_counted_are_not_shown_as_none():
    assert row_of("Sam", a_green(), test_first_cycles=None).words.endswith("not known")


def test_a_row_names_itself_and_its_latest_light():
    row = row_of("Sam", a_green(), id=7, lights=lights_of("RRG"))
    assert row.values_of("data-row") == ["7"]
    assert row.values_of("data-latest") == [f"{kata_name(4)} 3"]


def test_each_light_opens_its_run_and_says_what_it_means():
    row = row_of("Sam", a_green(), lights=lights_of("RG"))
    assert row.values_of("data-run") == ["0", "1", "2"]  # the name opens the latest
    assert row.values_of("aria-label") == ["Kata 4, run 1: red", "Kata 4, run 2: green"]


def test_a_raised_hand_can_be_lowered():
    row = row_of("Sam", a_green(), hand_since=ago(3))
    assert "Hand up 3 min Lower" in row.words
    assert row.values_of("data-act") == ["lower-hand"]


def test_hostile_words_stay_text_all_over_the_board():
    latest = replace(a_red(red_for=5, test=HOSTILE, message=[HOSTILE]), kata=HOSTILE)
    row = a_row(HOSTILE, latest, lights=[Light(HOSTILE, 1, NOW, "R")], hand_since=NOW)
    view = a_view([row, replace(row, id=2)], trouble=HOSTILE, invited_to=HOSTILE)
    page = Parsed(board_page(view, KATAS))
    assert HOSTILE in page.words
    assert not page.has("img")
    assert page.values_of("onerror") == []


def test_the_summary_counts_those_at_each_kata():
    view = a_view(rows_with(a_red(kata=5), a_red(kata=4), a_green(kata=4), None))
    assert part("katas", view).words == "Kata 4 2 Kata 5 1 Not begun 1"


def test_the_summary_counts_those_who_need_help_but_not_those_who_left():
    stuck, quiet, left = rows_with(a_red(red_for=5), a_red(9), a_red(red_for=5))
    view = a_view([replace(stuck, hand_since=NOW), quiet, replace(left, has_left=True)])
    assert part("counts", view).words == "2 pairs 1 hand up 1 stuck 1 quiet"


def test_a_shared_failure_says_who_and_has_the_facilitators_note():
    words = part("failures", a_view(rows_with(a_red(kata=6), a_red(kata=6)))).words
    assert "2 pairs Kata 6: one step" in words
    assert "expected 1, but got 0" in words
    assert "Pair 1 , Pair 2" in words
    assert "Polling in the inner loop" in words


def test_an_empty_room_says_what_to_do():
    words = part("empty", a_view()).words
    assert "Nobody has joined yet" in words
    assert f"kata join {ADDRESS}" in words


def test_an_invitation_can_be_withdrawn():
    invitation = part("invitation", a_view(invited_to=kata_name(5)))
    assert "Invited to kata 5" in invitation.words
    assert invitation.values_of("data-act") == ["withdraw"]


def test_the_link_to_the_projector_is_relative_and_tells_it_nothing():
    links = [link for tag, link in Parsed(board_page(a_view(), KATAS)).tags if tag == "a"]
    to_the_projector = [link for link in links if "projector" in link["href"]]
    assert {link["href"] for link in to_the_projector} == {"../../bcdfg-hjkmn/projector"}
    assert {link["rel"] for link in to_the_projector} == {"noreferrer"}


def test_only_the_rows_that_have_changed_are_sent():
    view = a_view([a_row("A", id=1, version=3), a_row("B", id=2, version=9)], version=9)
    sent = changes(view, Seen(version=3, at=NOW), KATAS)
    assert list(sent["rows"]) == [2]
    assert sent["order"] == [1, 2]


def test_a_row_is_sent_again_when_the_time_changes_what_it_says():
    view = a_view(rows_with(a_red(0), a_green(0)), now=NOW + 61)
    assert list(changes(view, Seen(version=1, at=NOW), KATAS)["rows"]) == [1]


def test_a_board_that_has_seen_a_later_version_is_sent_everything():
    view = a_view(rows_with(a_green()), version=5)
    assert list(changes(view, Seen(version=6, at=NOW), KATAS)["rows"]) == [1]


def test_the_learners_address_stays_at_hand_once_they_have_joined():
    assert ADDRESS in Parsed(board_page(a_view([a_row()]), KATAS)).words


def test_a_stack_of_lights_says_how_many_runs_it_stands_for():
    row = row_of("Sam", a_red(), lights=lights_of("R" * 12, every=0))
    assert row.values_of("aria-label")[0] == "Kata 4, run 8 and 7 before it: red"
