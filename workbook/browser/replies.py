"""An answer of `app/` as the page gets it. page/src/messages.ts calls that an Answer."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from workbook.app.answers import Answer, Question, Title
from workbook.app.offering import useful_tools
from workbook.app.progress import Checked, Listed
from workbook.judge.report import Report
from workbook.markup.blocks import blocks_html, lights_html, question_html
from workbook.text import lights
from workbook.text.advice import advice_line
from workbook.text.calls import as_text
from workbook.text.headlines import headline
from workbook.text.reports import report_block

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
        case Listed():
            done = {kata.number: verdict == "green" for kata, verdict in reply.verdicts.items()}
            return {**fields, "html": blocks_html(reply.blocks, root), "done": done}
        case _:
            return {**fields, "html": blocks_html(reply.blocks, root)}


def _verdict_fields(report: Report, root: Path) -> dict[str, Any]:
    # The page has the brief in view, so it needs no advice to read it.
    report = replace(report, advice=[advice for advice in report.advice if advice.action != "read"])
    spoken = [headline(report)]
    marks = []
    failure = report.focus.failure if report.focus else None
    if failure:
        spoken += failure.message
    if failure and failure.line and report.focus not in report.hidden:
        path = failure.path.relative_to(root).as_posix()
        marks.append({"path": path, "line": failure.line, "message": "\n".join(failure.message)})
    spoken += [as_text(advice_line(report, advice)) for advice in report.advice[:1]]
    return {
        "html": blocks_html([report_block(report)], root),
        "announcement": "\n".join(spoken),
        "marks": marks,
        "verdict": "amber" if report.reason == "rejects_the_solution" else report.verdict,
        "tools": sorted(useful_tools(report)),
        "done": {report.kata.number: report.verdict == "green"},
        "lights": lights_html(report.recent),
        "legend": lights.LEGEND,
    }
