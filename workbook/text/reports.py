"""Puts a report together: the verdict, why, what to do, and the one failure to work on."""

from collections.abc import Sequence

from workbook.judge.report import Action, Report
from workbook.text.advice import AFTERWARDS, advice_line
from workbook.text.blocks import Lines
from workbook.text.calls import Line, Spelling, as_command, as_text
from workbook.text.failures import detail_lines, failure_lines, failure_parts
from workbook.text.guesses import about_a_slip
from workbook.text.headlines import cycle_line, headline, label_of
from workbook.text.panes import Need, Pane, Part, fitted
from workbook.text.pieces import Items, Piece
from workbook.text.reasons import reason_pieces, whose_tests_pass
from workbook.text.tips import tip_lines

# Any other advice is vital, and stays in the smallest pane.
ADVICE_NEEDS: dict[Action, Need] = {
    "read": Need.USEFUL,
    "ask": Need.HELPFUL,
    "details": Need.HELPFUL,
    "carry": Need.HELPFUL,
}
BLANK_LINE = Part([""], Need.CONTEXT, when_moved=())


def report_block(report: Report) -> Lines:
    """The whole report, with each command still as data."""
    pieces: list[Piece] = []
    for part in _parts(report):
        pieces += part.pieces
    if report.focus:
        pieces += detail_lines(report.focus)
    return Lines(pieces)


def explanation(report: Report) -> list[Piece]:
    """All that a report says between its headline and its advice."""
    pieces: list[Piece] = []
    for part in _reason_parts(report):
        pieces += part.pieces
    return [*pieces, *tip_lines(report)]


def report_lines(
    report: Report,
    spell: Spelling = as_command,
    pane: Pane | None = None,
    notice: Sequence[Line] = (),
) -> list[str]:
    """The whole report, for a terminal. What does not fit the pane comes after what does."""
    lines, moved = fitted([Part(notice), *_parts(report)], pane, spell)
    if report.focus:
        lines += detail_lines(report.focus)
    if moved:
        lines += ["", *moved]
    return lines


def closing_parts(report: Report, spell: Spelling, *, with_reason: bool) -> list[Part]:
    """The report for the foot of pytest's output, which has shown the failure and the tally."""
    advice = _advice_parts(report)
    opening = []
    if report.advice[0].action == "read":
        opening.append(advice.pop(0))
    opening += _cycle_parts(report)

    body = []
    if report.verdict == "green":
        body.append(Part([f"Kata {report.kata.number} is done."]))
    if with_reason:
        body += _reason_parts(report)
    body.append(Part(tip_lines(report)))
    body += advice
    return opening + _with_label(body, label_of(report), spell)


def focus_parts(report: Report) -> list[Part]:
    """The failure to work on. A hidden test's code is never shown."""
    if report.focus is None:
        return []
    return failure_parts(report.focus, with_listing=report.focus not in report.hidden)


def focus_lines(report: Report) -> list[str]:
    if report.focus is None:
        return []
    return failure_lines(report.focus, with_listing=report.focus not in report.hidden)


def _parts(report: Report) -> list[Part]:
    parts = [*_cycle_parts(report), Part([headline(report)])]
    if report.verdict == "green":
        parts.append(BLANK_LINE)
    parts += _reason_parts(report)
    parts.append(Part(tip_lines(report)))
    parts += _advice_parts(report)
    if report.focus:
        parts += [BLANK_LINE, *focus_parts(report)]
    return parts


def _cycle_parts(report: Report) -> list[Part]:
    if report.step is None:
        return []
    return [Part([cycle_line(report.step)], Need.USEFUL, when_moved=())]


def _reason_parts(report: Report) -> list[Part]:
    pieces = reason_pieces(report)
    need = _need_of_the_reason(report)
    if report.reason == "no_red" and len(pieces) > 1:
        # The last line is the idea for a test, which the learner saw at the step before.
        parts = [Part(pieces[:-1], need), Part(pieces[-1:], Need.HELPFUL)]
    else:
        parts = [Part(pieces, need)]
    if report.verdict == "green":
        parts.insert(0, Part(whose_tests_pass(report), Need.HELPFUL))
    if report.slips:
        parts.append(Part([about_a_slip(report.slips[0])]))
    return parts


def _need_of_the_reason(report: Report) -> Need:
    """A failure says more than the reason does, and a guess at its cause says more still."""
    if report.focus is None or report.old_default:
        return Need.VITAL
    if report.focus.failure and report.focus.failure.guess:
        return Need.HELPFUL
    return Need.USEFUL


def _advice_parts(report: Report) -> list[Part]:
    """Green has one next action, and the rest stands apart from it."""
    parts = []
    for index, advice in enumerate(report.advice):
        line: Piece = advice_line(report, advice)
        if report.verdict == "green" and index > 0:
            if index == 1:
                parts.append(Part([AFTERWARDS]))
            line = Items([line])
        parts.append(Part([line], ADVICE_NEEDS.get(advice.action, Need.VITAL)))
    return parts


def _with_label(parts: list[Part], label: str, spell: Spelling) -> list[Part]:
    """Put the label in front of the first line that is sure to stay in the pane."""
    for index, part in enumerate(parts):
        if part.lines and part.need == Need.VITAL:
            first_line, *other_lines = part.lines
            labelled = Part([f"{label}. {as_text(first_line, spell)}", *other_lines])
            return [*parts[:index], labelled, *parts[index + 1 :]]
    return [*parts, Part([f"{label}."])]
