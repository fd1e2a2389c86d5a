"""The links, commands and numbers in the briefs and the manual match the real thing."""

import re
import shlex
from fractions import Fraction

import click
import pytest

from tests.workbooks import COURSE, ROOT
from workbook.app.commands import COMMANDS
from workbook.cli import keys
from workbook.cli.commands import main
from workbook.course import variants
from workbook.gameloop import numbers
from workbook.learner import archive, history
from workbook.markup import marks
from workbook.plugin import excerpts
from workbook.room import limits as room
from workbook.run import limits
from workbook.sending import outbox, protocol

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.*"), *ROOT.glob("*/k[0-9]*/*.md")]
# The author's page is about a kata that is not there.
EXAMPLE_NAME = "k30_count_frames"
EXAMPLE_NUMBER = "30"
WORDS_IN_TEN_MINUTES = 2000


def text_of(page):
    """With the handout's commands and picture marked as they are in Markdown."""
    content = (ROOT / page).read_text(encoding="utf-8")
    with_backticks = re.sub("</?code>", "`", content)
    return re.sub(r'src="(.+?)"', r"](\1)", with_backticks)


def without_marks(text):
    """As GitHub shows it."""
    return re.sub(r"</?(span|div).*?>", "", marks.PAGES_WORDS.sub("", text))


def found_in_any_page(pattern):
    found = set()
    for page in PAGES:
        found.update(re.findall(pattern, text_of(page)))
    return found


def anchors_of(page):
    headings = re.findall(r"^#+ (.+)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    checked = 0
    for page in PAGES:
        for link in re.findall(r"\]\((?!http)(.+?)\)", text_of(page)):
            name, _, anchor = link.partition("#")
            target = page.parent / name if name else page
            assert target.exists(), f"{page} links to {link}"
            if anchor:
                assert anchor in anchors_of(target), f"{page} links to {link}"
            checked += 1
    assert checked > 50


def test_every_file_that_the_design_names_in_a_room_exists():
    named = re.findall(r"`((?:\w+/)+\w+\.(?:py|ts))`", text_of("docs/design.md"))
    assert named
    for name in named:
        places = [ROOT / name, ROOT / "workbook" / name, ROOT / "workbook" / "site" / name]
        assert any(place.exists() for place in places), name


def test_every_kata_command_is_one_that_kata_accepts():
    command_lines = found_in_any_page(r"`(?:uv run )?kata ([^`\[]+)`")
    assert len(command_lines) > 50
    for line in command_lines - {"--poll", "--test-first", "--no-test-first"}:
        name, *words = shlex.split(line)
        command = main.commands[name]
        options, _, _ = command.make_parser(click.Context(command)).parse_args(words)
        wanted = str(options.get("wanted"))
        if wanted.isdigit() and wanted != EXAMPLE_NUMBER:
            kata = COURSE.find(wanted)
            bugs = [bug.name for bug in variants.bugs(kata)]
            assert options.get("bug", "NAME") in ["NAME", *bugs]


def test_every_kata_folder_that_is_named_exists():
    named = found_in_any_page(r"\bk\d\d_\w+") - {EXAMPLE_NAME}
    assert named <= {kata.name for kata in COURSE.katas}


@pytest.mark.parametrize("kata", COURSE.katas, ids=lambda kata: kata.name)
def test_the_readme_and_the_facilitators_notes_have_every_kata(kata):
    assert kata.name in text_of("README.md"), "Add it to the table in README.md."
    assert f"\n| {kata.number} |" in text_of("docs/kata-notes.md"), "Add it to docs/kata-notes.md."


@pytest.mark.parametrize("name", main.commands)
def test_the_reference_has_every_command_with_its_options(name):
    reference = text_of("docs/commands.md")
    assert f"kata {name}" in reference, "Add it to docs/commands.md."
    for parameter in main.commands[name].params:
        if isinstance(parameter, click.Option):
            assert parameter.opts[0] in reference


def test_the_learners_page_has_every_key():
    page = text_of("docs/learning.md")
    every_key = [keys.EDIT, keys.QUIT, *keys.calls_by_key(COURSE.katas[0])]
    assert len(every_key) > len(COMMANDS) / 2
    for key in every_key:
        assert f"`{key}`" in page, "Add it to docs/learning.md."


@pytest.mark.parametrize("as_shown", [without_marks, marks.for_the_page])
def test_a_learner_can_read_their_page_and_the_doubles_in_ten_minutes(as_shown):
    text = as_shown(text_of("docs/learning.md") + text_of("docs/doubles.md"))
    assert len(text.split()) < WORDS_IN_TEN_MINUTES


@pytest.mark.parametrize(
    "limit",
    [
        f"{limits.WAITING_ALLOWANCE} s of waiting, {limits.TEST_MEMORY_MB} MB",
        f"{limits.PROCESS_MEMORY_MB} MB, and {limits.SILENCE_SECONDS} s",
        f"{excerpts.PRINTED_LINES} lines of {excerpts.LINE_CHARACTERS} characters",
        f"{numbers.MOST_FRAMES:,} frames, each above 0 and at most {numbers.LONGEST_FRAME_MS:,} ms",
        f"{history.MOST_BYTES // 10**6} MB, which",
        f"over {history.BIGGEST_FILE_BYTES // 1000} kB",
        f"1 to {numbers.MOST_HZ:,}; above 0 and at most {numbers.MOST_SECONDS:,}",
    ],
)
def test_the_stated_limits_are_the_real_ones(limit):
    assert limit in text_of("docs/commands.md")


def test_the_browsers_stated_limits_are_the_real_ones():
    page = text_of("docs/browser.md")
    assert f"| {limits.PAGE_TEST_SECONDS} s, counted" in page
    assert f"{archive.MOST_ZIPPED_MB} MB, or {archive.MOST_UNZIPPED_MB} MB unzipped" in page


@pytest.mark.parametrize(
    "limit",
    [
        f"| {room.MOST_LEARNERS:,}; {room.JOINS_AT_ONCE} joins at once",
        f"joins at once, and then {room.JOINS_A_SECOND} a second",
        f"; {outbox.MOST_WAITING:,} may wait",
        f"| {protocol.MOST_NAME_CHARACTERS} characters",
        f"| {protocol.MOST_RUN_BYTES // 1000} kB",
        f"| {protocol.MOST_REQUEST_BYTES // 10**6} MB, {protocol.MOST_ITEMS} runs",
        f"| {room.REQUESTS_AT_ONCE} at once, and then {room.REQUESTS_A_SECOND} a second",
        f"| {room.MOST_BYTES_EACH // 10**6} MB, in {room.MOST_KATAS} katas",
        f"| {room.MOST_BYTES // 10**9} GB",
    ],
)
def test_the_rooms_stated_limits_are_the_real_ones(limit):
    assert limit in text_of("docs/room.md")


def test_the_race_of_kata_eight_is_as_short_as_its_bug_says():
    seconds = float(Fraction(60 * 60 * 16, 1000))
    assert f"{seconds} seconds" in variants.find_bug(COURSE.find("8"), "sixteen_ms").about


def test_the_workshop_plans_add_up():
    plans = text_of("docs/facilitating.md").split("| Minute | For |")[1:]
    assert plans
    for plan in plans:
        minute = 0
        for start, length in re.findall(r"^\| (\d+) \| (\d+) \|", plan, re.MULTILINE):
            assert int(start) == minute
            minute += int(length)
        assert minute in (90, 150, 210, 240, 420)


def test_the_plan_uses_every_slide_once():
    plan = text_of("docs/facilitating.md").split("| Slides |")[1].split("\n\n")[0]
    last_column = [row.split("|")[-2] for row in plan.split("\n")[2:]]
    used = re.findall(r"\d+", " ".join(last_column))
    slides = text_of("docs/slides.md").split("\n---\n")[1:]
    assert used == [str(number) for number in range(1, len(slides) + 1)]
