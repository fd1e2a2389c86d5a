"""What a learner may type as the address of a room."""

import pytest

from workbook.run.errors import WorkbookError
from workbook.sending.addresses import address_from, identity_of

ADDRESS = "http://192.0.2.7:8000/bcdfg-hjkmn/"


@pytest.mark.parametrize(
    "typed",
    [
        ADDRESS,
        f"  {ADDRESS}\n",
        "192.0.2.7:8000/bcdfg-hjkmn",
        "HTTP://192.0.2.7:8000/bcdfg-hjkmn",
        f"{ADDRESS}#7",
        f"{ADDRESS}index.html",
        f"{ADDRESS}index.html?from=mail#7",
        f"{ADDRESS}projector",
        f"{ADDRESS}projector/",
    ],
)
def test_what_comes_with_an_address_is_forgiven(typed):
    assert address_from(typed) == ADDRESS


@pytest.mark.parametrize("host", ["192.0.2.7", "laptop", "laptop.local", "a.example:8000", "[::1]"])
def test_a_computer_nearby_is_taken_to_speak_plain_http(host):
    assert address_from(f"{host}/code") == f"http://{host}/code/"


@pytest.mark.parametrize("host", ["katas.example.org", "192.0.2.7:443"])
def test_a_site_is_taken_to_speak_https(host):
    assert address_from(f"{host}/monday/code") == f"https://{host}/monday/code/"


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "ftp://laptop/code",
        "http:///code",
        "laptop:eighty/code",
        "laptop:99999/code",
        "http://[::1/code",
        "sam:password@laptop/code",
        "lap top/code",
        "laptop/co\x1bde",
    ],
)
def test_what_is_no_address_is_refused(typed):
    with pytest.raises(WorkbookError, match="is not an address"):
        address_from(typed)


@pytest.mark.parametrize("typed", ["192.0.2.7:8000", "bcdfg-hjkmn"])
def test_half_an_address_is_refused(typed):
    with pytest.raises(WorkbookError, match="only a part"):
        address_from(typed)


def test_the_boards_address_is_refused_and_not_repeated():
    secret = "0123456789abcdef" * 2
    with pytest.raises(WorkbookError, match="facilitator's board") as refusal:
        address_from(f"laptop:8000/board/{secret}/")
    assert secret not in str(refusal.value)


def test_a_room_may_be_under_a_subpath_named_board():
    assert address_from("laptop/board/bcdfg-hjkmn") == "http://laptop/board/bcdfg-hjkmn/"


def test_a_room_is_the_same_however_its_code_is_typed():
    assert identity_of("http://laptop/BCDFGHJKMN/") == identity_of("http://laptop/bcdfg-hjkmn/")


def test_the_same_code_on_another_computer_is_another_room():
    assert identity_of("http://laptop/bcdfg-hjkmn/") != identity_of("http://lap-top/bcdfg-hjkmn/")
