"""What each learner is called, and which hand-ins are one learner's."""

import pytest

from tests.hand_ins import LOOP, Table, hand_in, inside, work, write, zip_of

MOODLE = "{}_{}_assignsubmission_file_/{}"
BLACKBOARD = "Week_1_{}_attempt_2026-01-0{}-10-11-12_katas-work.zip"


def names(tmp_path, files):
    return Table(write(tmp_path, files)).names


@pytest.mark.parametrize(
    ("path", "name"),
    [
        ("Ada Lovelace.zip", "Ada Lovelace"),
        ("A. Lovelace", "A. Lovelace"),
        ("katas-work.zip", "katas-work"),
        ("week 1/ada.ZIP", "ada"),
        ("Ada/katas-work (1).zip", "Ada"),
        (MOODLE.format("Ada Lovelace", 123, "homework.zip"), "Ada Lovelace"),
        ("Ada Lovelace_123_assignsubmission_file_katas-work.zip", "Ada Lovelace"),
        ("lovelaceada_LATE_1234_567890_katas-work-1.zip", "lovelaceada"),
        (BLACKBOARD.format("al42", 1), "al42"),
    ],
)
def test_a_zip_with_no_name_goes_by_its_path(tmp_path, path, name):
    assert names(tmp_path, {path: hand_in()}) == [name]


def test_the_name_in_the_zip_comes_first(tmp_path):
    assert names(tmp_path, {MOODLE.format("A L", 1, "a.zip"): hand_in("Zoë")}) == ["Zoë"]


@pytest.mark.parametrize("name", ["", " \x1b\ud800", 7, ["Ada"]])
def test_a_name_that_is_none_is_passed_over(tmp_path, name):
    assert names(tmp_path, {"ada.zip": hand_in(name)}) == ["ada"]


def test_a_name_is_made_harmless_and_short(tmp_path):
    [name] = names(tmp_path, {"a.zip": hand_in("\x1b[2J\nAda\u202e" + "a" * 500)})
    assert name.startswith("[2J Adaaa")
    assert len(name) <= 60


@pytest.mark.parametrize("file", ["katas-work.zip", "homework.zip"])
def test_where_all_files_have_one_name_the_folders_tell(tmp_path, file):
    write(tmp_path, {f"Ada/{file}": hand_in(), f"Bob/{file}": hand_in()})
    assert Table(tmp_path).names == ["Ada", "Bob"]
    assert Table(*tmp_path.glob("*/*")).names == ["Ada", "Bob"]


def test_folders_in_one_zip_go_by_their_own_names(tmp_path):
    both = zip_of(inside("Ada", work()) | inside("Bob", work(began_at=5)))
    assert names(tmp_path, {"cs_101_2026_fall.zip": both}) == ["Ada", "Bob"]


def test_learners_are_sorted_whatever_their_case_and_accents(tmp_path):
    files = {"1": hand_in("Zed"), "2": hand_in("Émile"), "3": hand_in("ada")}
    assert names(tmp_path, files) == ["ada", "Émile", "Zed"]


TWICE = {
    "with one name and history": ("z.zip", hand_in("Ada"), "a.zip", hand_in("Ada", runs=3)),
    "downloaded again": ("katas-work.zip", hand_in(), "katas-work (1).zip", hand_in(runs=3)),
    "with a name at last": ("A/x.zip", hand_in(), "A/x (1).zip", hand_in("Ada", runs=3)),
    "to Moodle, after a new start": (
        MOODLE.format("Ada", 1, "first.zip"),
        hand_in(runs=5),
        MOODLE.format("Ada", 1, "again.zip"),
        hand_in(runs=3, began_at=9000),
    ),
    "to Blackboard": (
        BLACKBOARD.format("ada", 1),
        hand_in(),
        BLACKBOARD.format("ada", 2),
        hand_in(runs=3),
    ),
    "to Canvas": ("ada_123_4567_a.zip", hand_in(), "ada_123_4599_b.zip", hand_in(runs=3)),
}
TWO_LEARNERS = {
    "one name": ("a.zip", hand_in("Sam"), "b.zip", hand_in("sam", began_at=5)),
    "one name and the same work, in Moodle": (
        MOODLE.format("Sam", 1, "a.zip"),
        hand_in("Sam"),
        MOODLE.format("Sam", 2, "a.zip"),
        hand_in("Sam"),
    ),
    "the same work": ("student-1.zip", hand_in(), "student-2.zip", hand_in()),
    "the same work and two names": ("x.zip", hand_in("Ada"), "x (1).zip", hand_in("Bob")),
    "saved from two mails": (
        "katas-work.zip",
        hand_in(),
        "katas-work (1).zip",
        hand_in(None, 2, 5),
    ),
    "as if from Canvas": (
        "lab_2026_0115_a.zip",
        hand_in(),
        "lab_2026_0115_b.zip",
        hand_in(None, 2, 5),
    ),
}


@pytest.mark.parametrize("case", TWICE)
def test_of_two_hand_ins_the_latest_counts(tmp_path, case):
    earlier, earlier_zip, later, later_zip = TWICE[case]
    table = Table(write(tmp_path, {later: later_zip, earlier: earlier_zip}))
    assert table.column("runs") == [3]
    assert f"{earlier} was not counted" in table.said
    assert later in table.said


@pytest.mark.parametrize("case", TWO_LEARNERS)
def test_two_learners_stay_two(tmp_path, case):
    first, first_zip, second, second_zip = TWO_LEARNERS[case]
    found = names(tmp_path, {first: first_zip, second: second_zip})
    assert len({name.casefold() for name in found}) == 2


def test_it_says_which_file_the_second_sam_is(tmp_path):
    files = {"a.zip": hand_in("Sam"), "b.zip": hand_in("Sam", began_at=5)}
    table = Table(write(tmp_path, files))
    assert table.names == ["Sam", "Sam (2)"]
    assert 'b.zip is "Sam (2)"' in table.said


def test_a_zip_beside_its_unpacked_folder_counts_once(tmp_path):
    files = {"work.json": '{"format": 1}', LOOP: "TRY = 1"}
    assert names(tmp_path, {"ada.zip": zip_of(files), **inside("ada", files)}) == ["ada"]


def test_pair_9_comes_before_pair_10(tmp_path):
    files = {"pair 10.zip": hand_in(), "pair 9.zip": hand_in()}
    assert names(tmp_path, files) == ["pair 9", "pair 10"]
