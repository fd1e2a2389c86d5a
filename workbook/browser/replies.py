"""An answer of `app/` as the page gets it. page/src/messages.ts calls that an Answer."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

from workbook.app.answers import Answer, Question, Title
from workbook.app.offering import useful_tools
from workbook.app.progress import Checked, Listed
from workbook.app.reviewing import Reviewed
from workbook.judge.report import Report
from workbook.markup import buttons
from workbook.markup.blocks import blocks_html, question_html
from workbook.markup.failures import failing_line
from workbook.markup.lights import lights_html
from workbook.markup.reviews import review_html
from workbook.markup.verdicts import files_on_show, verdict_html
from workbook.sending.protocol import run_item
from workbook.text.advice import advice_line
from workbook.text.calls import as_text
from workbook.text.failures import Message
from workbook.text.headlines import headline
from workbook.text.pieces import flattened

WIDE: set[Title] = {"Compare", "Review"}  # these have diffs, side by side
ASKING = "Are you sure?"


def page_fields(reply: Answer | Question, root: Path) -> dict[str, Any]:
    """The answer as HTML, with the facts that the page shows elsewhere."""
    if isinstance(reply, Question):
        html = question_html(reply.sentence, reply.if_yes)
        return {"html": html, "title": ASKING, "place": "question"}
    fields = {"title": reply.title, "place": "wide" if reply.title in WIDE else "side"}
    match reply:
        case Checked():
            return fields | _verdict_fields(reply.report, root)
        case Listed():  # the page shows this as its map
            done = {kata.number: verdict == "green" for kata, verdict in reply.verdicts.items()}
            return {**fields, "html": "", "done": done}
        case Reviewed():
            return {**fields, "html": review_html(reply.review, root)}
        case _:
            return {**fields, "html": blocks_html(reply.blocks, root)}


def room_fields(reply: Answer | Question) -> dict[str, str]:
    """A check's run, for the page to send. As ASCII text, nothing on the way can alter it."""
    if not isinstance(reply, Checked) or reply.report.run is None:
        return {}
    return {"roomItem": json.dumps(run_item(reply.report.run))}


def _verdict_fields(report: Report, root: Path) -> dict[str, Any]:
    # The page has the brief in view, so it needs no advice to read it.
    report = replace(report, advice=[advice for advice in report.advice if advice.action != "read"])
    return {
        "html": verdict_html(report, root),
        "announcement": _announcement(report),
        "marks": _marks(report, root),
        "verdict": "amber" if report.reason == "rejects_the_solution" else report.verdict,
        "tools": sorted(useful_tools(report)),
        "done": {report.kata.number: report.full_verdict == "green"},
        "lights": lights_html(report.recent),
    }


def _announcement(report: Report) -> str:
    """For a screen reader: the headline, the failure's message, and the next action."""
    lines = [headline(report), *_said(report)]
    for line in flattened(advice_line(report, advice) for advice in report.advice[:1]):
        lines.append(as_text(line, buttons.label).replace("`", ""))
    return "\n".join(lines)


def _marks(report: Report, root: Path) -> list[dict[str, Any]]:
    """For the editor: the line in which the error arose, and the test's line that led there."""
    if report.focus is None or report.focus.failure is None:
        return []
    failure = report.focus.failure
    places = [(failure.path, failure.line)]
    in_the_test = failing_line(failure)
    if in_the_test:
        places.append((report.focus.file.path, in_the_test.number))
    message = _said(report)
    if failure.guess:
        message.append(failure.guess.sentence.replace("`", ""))

    files = files_on_show(report, root)
    marks = []
    for path, line in dict.fromkeys(places):
        if line and files.opens(path):
            name = files.from_the_root(path)
            marks.append({"path": name, "line": line, "message": "\n".join(message)})
    return marks


def _said(report: Report) -> list[str]:
    if report.focus is None or report.focus.failure is None:
        return []
    return [" ".join(line.split()) for line in Message.of(report.focus.failure).said]
