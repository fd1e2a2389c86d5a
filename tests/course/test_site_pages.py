"""The site's briefs and pages, as far as they need no npm and no browser."""

import html
import json
import posixpath
import re

import pytest

from tests.workbooks import COURSE, ROOT
from workbook.app.commands import COMMANDS
from workbook.course import variants
from workbook.markup import buttons, markdown
from workbook.site.contents import contents
from workbook.site.reading import write_pages
from workbook.text import site_pages as words
from workbook.text.calls import Call

NOTEBOOKS = [f"notebooks/{path.stem}.html" for path in sorted(ROOT.glob("notebooks/*.ipynb"))]
WORKSHOP_PAGES = [
    "docs/demonstration.html",
    "docs/doubles.html",
    "docs/facilitating.html",
    "docs/handout.html",
    "docs/kata-notes.html",
    "docs/learning.html",
    "docs/slides.html",
    "docs/troubleshooting.html",
    "notebooks/index.html",
    *NOTEBOOKS,
]
KATAS_THAT_RUN = [kata for kata in COURSE.katas if not kata.needs_pygame]
BUILT_ELSEWHERE = {"style.css", "reading.js", "licences.html"}
LINK_ON_THE_SITE = re.compile(r'(?:src|href)="(?!data:|https:)([^"]+)')
# In a text whose code is between backticks.
TERMINAL_WORDS = re.compile(
    r"""\buv\b | \bptw\b | `kata(\ [a-z-]|`) | `pytest[ `] | \bpython\ -m | \.kata/ | README
    | terminal | watcher | (your|an)\ editor | \bfolder
    | \bclone\b | (key|press)\ `\w` | Shift\+Enter | Jupyter | (a|its|some|this)\ slider
    | run\ (the|this)\ cell | run\ it\ (again|as) | you\ run\ it | my_loop""",
    re.VERBOSE | re.IGNORECASE,
)


@pytest.fixture(scope="module")
def shown_katas():
    """What the page shows of each kata, by its number."""
    return {kata["number"]: kata for kata in contents(COURSE)["katas"]}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """The text of each file that is only read, by its path on the site."""
    site = tmp_path_factory.mktemp("site")
    write_pages(ROOT, site)
    found = {}
    for path in site.rglob("*.*"):
        text = path.read_text("utf-8") if path.suffix == ".html" else ""
        found[path.relative_to(site).as_posix()] = re.sub(r"base64,[^\"]+", "", text)
    return found


@pytest.fixture(scope="module")
def kata_texts(shown_katas):
    """The brief, hints and notes of each kata that runs in the page, by its number."""
    texts = {}
    for kata in KATAS_THAT_RUN:
        hints = markdown.in_the_page("\n\n".join(kata.hints), f"katas/{kata.name}/hints.md")
        notes = markdown.in_the_page(kata.notes, f"solutions/{kata.name}/README.md")
        texts[kata.number] = shown_katas[kata.number]["brief"] + hints + notes
    return texts


def terminal_words_in(page):
    """Each with the words around it."""
    with_backticks = re.sub(r"</?(code|pre)\b.*?>", "`", page)
    without_tags = re.sub(r"<style.*?</style>|<.*?>", "", with_backticks, flags=re.DOTALL)
    text = " ".join(html.unescape(without_tags).split())
    found = TERMINAL_WORDS.finditer(text)
    return [text[max(match.start() - 20, 0) : match.end() + 20] for match in found]


def calls_in(page):
    found = re.findall(r'data-call="(.*?)"', page)
    return [Call(**json.loads(html.unescape(call))) for call in found]


def names_of_the_pages_controls(kata_texts):
    """Those in the page's own code, those of the commands, and those that a brief holds."""
    names = set()
    for path in (ROOT / "workbook/site/page/src").rglob("*.*"):
        source = path.read_text("utf-8")
        if path.suffix == ".html":
            names.update(name.strip() for name in re.findall(r">([^<>]+)<", source))
        names.update(re.findall(r'"([A-Z][\w ]+)"', source))
    for command in COMMANDS.values():
        names.add(buttons.label(Call(command.name)))
        for option in command.options:
            names.add(buttons.label(Call(command.name, "5", {option: True})))
    for text in kata_texts.values():
        names.update(buttons.label(call) for call in calls_in(text))
    return names


@pytest.mark.parametrize("name", WORKSHOP_PAGES)
def test_a_workshops_page_says_only_what_the_page_can_do(pages, name):
    assert terminal_words_in(pages[name]) == [], "Mark it, as docs/authoring.md says."


@pytest.mark.parametrize("kata", KATAS_THAT_RUN, ids=lambda kata: kata.name)
def test_a_katas_texts_say_only_what_the_page_can_do(kata_texts, kata):
    assert terminal_words_in(kata_texts[kata.number]) == [], "Mark it, as docs/authoring.md says."


def test_every_other_page_begins_by_saying_that_it_is_about_the_installed_workbook(pages):
    notice = words.ABOUT_THE_INSTALLED_WORKBOOK.removeprefix("> ").partition(".")[0]
    for name, page in pages.items():
        if name.endswith(".html"):
            before_the_title = page.partition("<h1")[0]
            assert (notice in before_the_title) == (name not in WORKSHOP_PAGES), name


@pytest.mark.parametrize("kata", COURSE.katas, ids=lambda kata: kata.name)
def test_a_brief_keeps_its_commands_only_if_its_kata_needs_pygame(shown_katas, kata):
    shown = shown_katas[kata.number]
    assert shown["runs"] != kata.needs_pygame
    assert ("uv run" in shown["brief"]) == kata.needs_pygame


def test_every_control_that_is_named_exists(pages, kata_texts):
    everything = "".join([*pages.values(), *kata_texts.values()])
    named = set(re.findall(r"<kbd>(.*?)</kbd>", " ".join(everything.split())))
    assert len(named) > 15
    assert named - names_of_the_pages_controls(kata_texts) == set()


def test_every_button_in_a_katas_texts_can_be_used(kata_texts):
    calls = calls_in("".join(kata_texts.values()))
    assert len(calls) > 50
    for call in calls:
        kata = COURSE.find(call.kata)
        assert COMMANDS[call.name].applies(kata), call
        if "bug" in call.options:
            assert call.options["bug"] in [bug.name for bug in variants.bugs(kata)], call


def test_a_command_in_a_brief_becomes_a_button(shown_katas):
    assert ">Play at 144 Hz</button>" in shown_katas[7]["brief"]


def test_hidden_tests_are_not_among_a_katas_files(shown_katas):
    files = shown_katas[21]["supplied"] + shown_katas[21]["background"]
    assert [name for name in files if "test_" in name] == []


def test_every_link_stays_on_the_site_and_leads_somewhere(shown_katas, kata_texts, pages):
    briefs = [kata["brief"] for kata in shown_katas.values()]
    site = {**pages, "index.html": "".join([*briefs, *kata_texts.values()])}
    targets = set()
    for name, text in site.items():
        for link in LINK_ON_THE_SITE.findall(text):
            path, _, anchor = link.partition("#")
            target = posixpath.join(posixpath.dirname(name), path) if path else name
            target = posixpath.normpath(target)
            targets.add(target)
            if anchor and target == "index.html":
                assert int(anchor) in shown_katas, f"{name} links to {link}"
            elif anchor:
                assert f'id="{anchor}"' in site[target], f"{name} links to {link}"
    assert len(targets) > 20
    assert targets - set(site) == BUILT_ELSEWHERE


def test_every_page_leads_to_the_katas_and_to_the_other_pages(pages):
    wanted = ["Game loop katas", "Guide", "Notebooks", "Slides", "Handout", "For facilitators"]
    for name, page in pages.items():
        if name.endswith(".html"):
            navigation = page.partition("</nav>")[0]
            assert re.findall(r">([^<>]+)</a>", navigation) == [*wanted, "Licences"], name


def test_the_first_screen_leads_to_every_page_of_the_navigation():
    first_screen = (ROOT / "workbook/site/page/src/index.html").read_text("utf-8")
    links = re.findall(r'<a href="(.+?)".*?>(.+?)</a>', first_screen)
    assert {name: path for path, name in links} == words.NAVIGATION


def test_the_list_of_notebooks_has_each_ones_title_and_katas(pages):
    entries = pages["notebooks/index.html"].split("<h2")[1:]
    assert len(entries) == len(NOTEBOOKS)
    assert '"05_exact_time.html">5. Exact time</a>' in entries[4]
    assert 'index.html#8" target="katas">kata 8</a>' in entries[4]


def test_code_and_outputs_are_never_translated(pages, kata_texts):
    everything = "".join([*pages.values(), *kata_texts.values()])
    tags = set(re.findall(r"<(?:code|pre)\b.*?>", everything))
    assert tags
    assert [tag for tag in tags if 'translate="no"' not in tag] == []


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_the_answer_to_each_prediction_is_folded_away(pages, name):
    questions = pages[name].split("<strong>Predict:")[1:]
    assert questions
    for question in questions:
        before_the_fold, fold, _ = question.partition("<details>")
        assert fold
        assert "<figure" not in before_the_fold
        assert 'class="output' not in before_the_fold
    assert pages[name].count("<details>") == pages[name].count("</details>")


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_what_leads_up_to_a_question_is_not_in_the_fold_before_it(pages, name):
    straight_after_a_fold = re.findall(r"</details>\s*<p><strong>Predict:(.*)", pages[name])
    assert straight_after_a_fold == [], "Put <!-- end of the answer --> before its set-up."


def test_the_pages_words_cannot_show_anywhere_else():
    """A comment that begins a line takes the rest of that line out of its paragraph."""
    sources = [*ROOT.glob("docs/*.md"), *ROOT.glob("*/k[0-9]*/*.md")]
    texts = [path.read_text("utf-8") for path in sources]
    for path in ROOT.glob("notebooks/*.ipynb"):
        texts += ["".join(cell["source"]) for cell in json.loads(path.read_bytes())["cells"]]
    marks = []
    for text in texts:
        marks += re.findall(r"(?s)(.?)<!-- page:(.*?)-->(.?)", text)
    assert len(marks) > 20
    for before, inside, after in marks:
        if before in ("", "\n"):
            assert after in ("", "\n"), inside
        else:
            assert "\n" not in inside, inside
            assert "--" not in inside, inside
