"""A report as HTML: one headline, why, the failure, and one next action."""

from pathlib import Path

from workbook.course.kata import Kata
from workbook.judge.report import Advice, Report, Step
from workbook.markup.blocks import call_button, pieces_html, sentence_html
from workbook.markup.failures import details_html, gist_html, guess_html
from workbook.markup.inline import Files, spoken, text
from workbook.text import headlines
from workbook.text.advice import AFTERWARDS, advice_line
from workbook.text.calls import Offer
from workbook.text.failures import Failed
from workbook.text.headlines import Headline
from workbook.text.reports import explanation


def verdict_html(report: Report, root: Path) -> str:
    files = files_on_show(report, root)
    headline = headlines.headline_of(report)
    gist = ""
    guess = ""
    details = ""
    if report.focus:
        failed = Failed(report.focus, with_listing=report.focus not in report.hidden)
        gist = gist_html(failed, files)
        guess = guess_html(failed)
        details = details_html(failed, files)
    parts = [
        f'<h2 class="headline">{headline_html(headline)}</h2>',
        _stepper(report.step) if report.step else "",
        pieces_html(explanation(report), files),
        gist,
        f'<div class="advice">{guess}{_advice(report, files)}</div>',
        details,
    ]
    return f'<div class="report {_colour(headline)}">{"".join(parts)}</div>'


def headline_html(headline: Headline) -> str:
    badge = f'<span class="badge {_colour(headline)}">{headline.label}</span>'
    markup = f"{badge}{spoken(headline.punctuation)} {text(headline.words)}"
    if headline.aside:
        markup += f" <small>({text(headline.aside)})</small>"
    return markup


def files_on_show(report: Report, root: Path) -> Files:
    """Even where one of the hidden tests is shown, the others in its file are not."""
    kata = report.kata
    hidden = {outcome.file.path for outcome in report.hidden}
    if kata.hides_tests or (report.test_first and report.verdict != "green"):
        hidden.add(kata.new_tests)
    return Files(root, hidden)


def _colour(headline: Headline) -> str:
    return headlines.COLOURS.get(headline.label, "yellow")


def _stepper(step: Step) -> str:
    items = []
    for name in headlines.CYCLE:
        state = ' aria-current="step"' if name == headlines.STEP_NAMES[step] else ""
        items.append(f"<li{state}>{name}</li>")
    return f'<ol class="cycle" aria-label="The cycle">{"".join(items)}</ol>'


def _advice(report: Report, files: Files) -> str:
    if not report.advice:
        return ""
    first, *others = report.advice
    markup = f'<p class="next">{_next_action(report, first, files)}</p>'
    if report.verdict == "green" and others:
        choices = " ".join(_choice(report, advice, files) for advice in others)
        markup += f'<p class="later">{AFTERWARDS} {choices}</p>'
    else:
        for advice in others:
            markup += f'<p class="later">{sentence_html(advice_line(report, advice), files)}</p>'
    return markup


def _next_action(report: Report, advice: Advice, files: Files) -> str:
    markup = sentence_html(advice_line(report, advice), files, is_primary=True)
    if advice.action == "refactor":
        markup += f"<br>{_files_to_refactor(report.kata, files)}"
    return markup


def _files_to_refactor(kata: Kata, files: Files) -> str:
    """The tests come first if the brief names their file."""
    paths = [kata.first_file, kata.mine]
    if kata.mine.name in kata.brief_section("Refactor"):
        paths.reverse()
    first, second = paths
    markup = f"Open {files.button(first, first.name, kind='file primary')}"
    if second != first:
        markup += f" or {files.button(second, second.name)}"
    return markup


def _choice(report: Report, advice: Advice, files: Files) -> str:
    """In a row of buttons, the words of each are its tooltip."""
    line = advice_line(report, advice)
    if isinstance(line, Offer):
        return call_button(line.call, f' title="{text(line.words.strip(" :"))}"')
    return sentence_html(line, files)
