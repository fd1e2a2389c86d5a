"""An answer of `app/` as the page gets it. page/src/messages.ts calls that an Answer."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from workbook.app.answers import Answer, Question
from workbook.app.offering import useful_tools
from workbook.app.progress import Checked, Listed
from workbook.markup.blocks import blocks_html, lights_html, question_html
from workbook.text import lights
from workbook.text.reports import report_block


def page_fields(reply: Answer | Question, root: Path) -> dict[str, Any]:
    """The answer as HTML, with the facts that the page shows elsewhere."""
    match reply:
        case Question():
            return {"html": question_html(reply.sentence, reply.if_yes)}
        case Checked(report=report):
            # The page has the brief in view, so it needs no advice to read it.
            advice = [advice for advice in report.advice if advice.action != "read"]
            return {
                "html": blocks_html([report_block(replace(report, advice=advice))], root),
                "verdict": "amber" if report.reason == "rejects_the_solution" else report.verdict,
                "tools": sorted(useful_tools(report)),
                "done": {report.kata.number: report.full_verdict == "green"},
                "lights": lights_html(report.recent),
                "legend": lights.LEGEND,
            }
        case Listed():
            done = {kata.number: verdict == "green" for kata, verdict in reply.verdicts.items()}
            return {"html": blocks_html(reply.blocks, root), "done": done}
        case _:
            return {"html": blocks_html(reply.blocks, root)}
