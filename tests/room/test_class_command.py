"""`kata class`, outside any workbook: its outputs, and the files that it will not replace."""

import contextlib
import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tests.hand_ins import NoWorkers, hand_in, write
from workbook.cli.commands import main
from workbook.room.classwork.limits import Refused


@pytest.fixture(autouse=True)
def _in_a_folder_of_hand_ins(tmp_path, monkeypatch):
    write(tmp_path, {"zoe.zip": hand_in("Zoë"), "essay\N{RIGHT-TO-LEFT OVERRIDE}.pdf": "%PDF"})
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "workbook.cli.class_table.Workers", lambda: contextlib.nullcontext(NoWorkers())
    )


def kata_class(*words, typed=""):
    return CliRunner().invoke(main, ["class", *words], input=typed, catch_exceptions=False)


def test_it_prints_a_table_and_names_the_foreign_file_apart():
    result = kata_class(".")
    assert result.exit_code == 0
    assert "Zoë" in result.stdout
    assert "essay" not in result.stdout
    assert r"essay\u202e.pdf is not a hand-in" in result.stderr


def test_the_html_also_names_what_was_not_counted():
    Path("R&D ada.zip").write_bytes(hand_in("Ada")[:100])
    kata_class(".", "--html", "t.html")
    assert "R&amp;D ada.zip is" in Path("t.html").read_text("utf-8")


def test_the_flags_combine_and_only_json_is_printed():
    result = kata_class(".", "--json", "--csv", "t.csv", "--html", "t.html")
    assert [row["learner"] for row in json.loads(result.stdout)] == ["Zoë"]
    assert "Zoë,k01_run_until_stopped,TRUE,2" in Path("t.csv").read_text("utf-8")
    assert "Zoë" in Path("t.html").read_text("utf-8")


def test_its_own_outputs_are_replaced_unasked_and_do_no_harm():
    first = kata_class(".", "--json", "--csv", "t.csv", "--html", "t.html")
    Path("t.json").write_text(first.stdout)
    write(Path(), {"ada.zip": hand_in("Ada")})

    again = kata_class(".", "--csv", "t.csv", "--html", "t.html")

    assert again.exit_code == 0
    assert again.stderr == first.stderr
    assert "Ada" in Path("t.csv").read_text("utf-8")


@pytest.mark.parametrize("flag", ["--csv", "--html"])
@pytest.mark.parametrize("typed", ["", "n\n"])
def test_a_hand_in_is_not_replaced_unasked(flag, typed):
    before = Path("zoe.zip").read_bytes()
    result = kata_class("--json", flag, "zoe.zip", ".", typed=typed)
    assert result.exit_code != 0
    assert "zoe.zip is there already" in result.stderr
    assert Path("zoe.zip").read_bytes() == before


def test_a_table_that_has_been_given_marks_is_not_replaced_unasked():
    kata_class(".", "--csv", "t.csv")
    marked = Path("t.csv").read_bytes().replace(b"\r\n", b",mark\r\n")
    Path("t.csv").write_bytes(marked)
    kata_class(".", "--csv", "t.csv")
    assert Path("t.csv").read_bytes() == marked


@pytest.mark.parametrize(("flags", "typed"), [(["--yes"], ""), ([], "y\n")])
def test_another_file_is_replaced_once_that_is_agreed(flags, typed):
    Path("t.csv").write_text("mine")
    kata_class(".", "--csv", "t.csv", *flags, typed=typed)
    assert "Zoë" in Path("t.csv").read_text("utf-8")


@pytest.mark.parametrize(
    ("words", "sentence"),
    [
        ([".", "--csv", "."], "is not a plain file"),
        ([".", "--csv", "no/t.csv"], "There is no folder no"),
        ([".", "--csv", "t", "--html", "./t"], "a file each"),
        (["nothing", "--json", "--csv", "t"], "No hand-in was found"),
    ],
)
def test_a_mistake_gets_a_sentence_and_nothing_is_written(words, sentence):
    result = kata_class(*words)
    assert result.exit_code == 2
    assert sentence in result.stderr
    assert result.stdout == ""
    assert not Path("t").exists()


def test_the_html_has_the_figures_even_if_the_reviews_take_too_long(monkeypatch):
    def too_slow(history, kata):
        raise Refused("took too long.")

    monkeypatch.setattr("workbook.room.classwork.gathering.runs_in", too_slow)

    result = kata_class(".", "--html", "t.html")

    assert "took too long" in result.stderr
    assert "Zoë" in Path("t.html").read_text("utf-8")
