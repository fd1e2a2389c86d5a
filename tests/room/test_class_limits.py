"""Past a limit, one hand-in is refused with a sentence, and the others are counted."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.hand_ins import HISTORY, KATA, LOOP, Table, hand_in, inside, work, write, zip_of
from workbook.learner import archive
from workbook.room.classwork import limits
from workbook.room.classwork.table import csv_bytes

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def said_about(tmp_path, bad):
    table = Table(write(tmp_path, {"all.zip": zip_of({"bad.zip": bad, "z.zip": hand_in("Zoe")})}))
    assert table.names == ["Zoe"]
    return table.said


def test_zips_nest_only_so_deep(tmp_path):
    data = hand_in()
    for _ in range(limits.MOST_NESTED_ZIPS):
        data = zip_of({"again.zip": data})
    assert "is nested too deep" in said_about(tmp_path, data)


def test_folders_nest_only_so_deep(tmp_path):
    assert "is nested too deep" in said_about(tmp_path, zip_of(inside("a/" * 5000, work())))


def test_a_history_may_be_as_big_as_an_export_and_no_bigger(tmp_path, monkeypatch):
    monkeypatch.setattr(archive, "MOST_UNZIPPED_MB", 1)
    bad = zip_of(work() | {HISTORY: " " * 1_000_001})
    assert "bad.zip is too big" in said_about(tmp_path, bad)


def test_a_history_has_only_so_many_lines(tmp_path):
    bad = zip_of(work() | {HISTORY: "\n" * (limits.MOST_LINES + 1)})
    assert "bad.zip is too big" in said_about(tmp_path, bad)


def test_a_history_has_only_so_many_katas(tmp_path):
    line = work(runs=1)[HISTORY]
    lines = [line.replace(KATA.name, f"k{number}_x") for number in range(limits.MOST_KATAS + 1)]
    assert "bad.zip is too big" in said_about(tmp_path, zip_of(work() | {HISTORY: "".join(lines)}))


def test_a_hand_in_has_only_so_much_code(tmp_path):
    files = {LOOP.replace("loop", str(number)): "#" * 100_000 for number in range(51)}
    assert "bad.zip is too big" in said_about(tmp_path, zip_of(work() | files))


def test_a_zip_lists_only_so_many_files(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MOST_LISTING_MB", 0.1)
    bad = zip_of({f"{number:0100}": "" for number in range(1000)})
    assert "bad.zip has too many files" in said_about(tmp_path, bad)


def test_zips_that_multiply_use_up_only_their_own_allowance(tmp_path):
    data = zip_of({"x": "x"})
    for _ in range(3):
        data = zip_of({f"{number}.zip": data for number in range(30)})
    said = said_about(tmp_path, data)
    assert "holds too many" in said
    assert len(said.splitlines()) < 10


def test_a_zip_in_a_zip_unpacks_to_only_so_much(tmp_path):
    bad = zip_of({"inner.zip": zip_of({"zeros": bytes(25_000_000)}, compression=0)})
    assert "unpacks to too much" in said_about(tmp_path, bad)


def test_files_that_overlap_in_a_zip_are_refused(tmp_path):
    data = zip_of({"a.zip": hand_in()})
    body, listing = data[:-22].rsplit(b"PK\x01\x02", 1)
    listings = (b"PK\x01\x02" + listing) * 100
    end = data[-22:-10] + len(listings).to_bytes(4, "little") + data[-6:]
    assert "bad.zip is damaged" in said_about(tmp_path, body + listings + end)


def assert_that_it_copes_with(data):
    with tempfile.TemporaryDirectory() as folder:
        table = Table(write(Path(folder), {"odd.zip": data, "z.zip": hand_in("Zoe", began_at=5)}))
    assert "Zoe" in table.names
    assert len(table.names) > 1 or "odd.zip" in table.said
    json.dumps(table.rows, allow_nan=False, ensure_ascii=False).encode()
    csv_bytes(table.learners)


NESTED = zip_of({"a/b.zip": zip_of(work(), compression=0)}, compression=0)
TEXT = st.text(st.characters(), max_size=20) | st.sampled_from(["\ud800", "k1_\udc80", "a::b[", ""])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda values: st.lists(values, max_size=3) | st.dictionaries(TEXT, values, max_size=3),
    max_leaves=5,
)
FINDINGS = st.fixed_dictionaries(
    {
        "ending": st.sampled_from(["before_own", "own_red", "own_error", "ours", "all_pass"]),
        "own_passed": st.lists(TEXT, max_size=2),
        "own_failed": TEXT,
        "ours_passed": st.integers(),
        "given": st.lists(TEXT, max_size=2),
        "shows_the_solution": st.booleans(),
    }
)
RUN = json.loads(work(runs=1)[HISTORY])
CHANGES = (
    st.dictionaries(st.sampled_from(list(RUN)), VALUES, max_size=2)
    | st.fixed_dictionaries({"findings": FINDINGS, "test": TEXT})
    | st.fixed_dictionaries({"files": st.dictionaries(TEXT | st.just("test_mine.py"), TEXT)})
)


@SEEDED
@given(st.dictionaries(st.integers(0, len(NESTED) - 1), st.integers(0, 255), max_size=8))
def test_any_bytes_may_be_wrong(wrong_bytes):
    data = bytearray(NESTED)
    for position, byte in wrong_bytes.items():
        data[position] = byte
    assert_that_it_copes_with(bytes(data))


@SEEDED
@given(changes=st.lists(CHANGES, max_size=5), name=VALUES)
def test_any_values_may_be_stored(changes, name):
    lines = [json.dumps(RUN | change) for change in changes]
    assert_that_it_copes_with(zip_of(work(name) | {HISTORY: "\n".join(lines)}))


@pytest.mark.filterwarnings("ignore:Duplicate name")
@SEEDED
@given(
    st.lists(
        st.lists(
            st.sampled_from([*work(), "..", "", "katas", ".kata", "a.zip"]), min_size=1, max_size=3
        ),
        max_size=5,
    )
)
def test_any_paths_may_be_in_a_zip(paths):
    assert_that_it_copes_with(zip_of({"/".join(["x", *path]): "{}" for path in paths}))
