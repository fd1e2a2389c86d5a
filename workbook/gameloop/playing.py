"""Plays the sample game on a loop, and says how it went."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import NamedTuple

from workbook.course.kata import Kata
from workbook.course.suites import suite_of
from workbook.gameloop.scenario import Scenario
from workbook.run.errors import WorkbookError
from workbook.run.results import Outcome, Runner, SuiteFile
from workbook.run.source import Source
from workbook.text.failures import Failed
from workbook.text.pieces import Heading, Piece

USUAL_HZ = 60
HAS_A_WINDOW = "The game has its own window. Press Esc there to come back."
KEEPS_A_BUG = "Did that look wrong? This kata's solution keeps a bug, for a later one to find."


@dataclass(frozen=True)
class WindowSettings:
    """The fields are keyword arguments of the sample's `play`."""

    title: str
    hz: float
    seconds: float | None
    screenshot: Path | None


class Totals(NamedTuple):
    counts: Mapping[str, str]  # by what was counted

    def lines(self) -> list[str]:
        return [", ".join(f"{count} {what}" for what, count in self.counts.items())]


def play(runner: Runner, kata: Kata, source: Source, settings: WindowSettings) -> Outcome:
    """The game runs as a test, so that it gets the same limits and the same messages."""
    window = asdict(settings)
    if kata.needs_poll:  # the sample of a first-release workbook has no such argument
        window["needs_poll"] = True
    name = "program_probe.py" if kata.is_a_program else "play_probe.py"
    probe = SuiteFile(Path(__file__).with_name(name), kata.number, supplied=True)
    scenario = Scenario(kata.settings, window=window, as_adapters=kata.play == "adapters")
    suite = replace(suite_of(kata, "play", source, [probe]), instructions=scenario)
    outcome = runner.run([suite])["play"][0]
    refusal = outcome.properties.get("refusal")
    if refusal:
        raise WorkbookError(refusal)
    return outcome


def how_it_went(outcome: Outcome, *, may_keep_a_bug: bool) -> list[Piece]:
    if outcome.failure:
        return [Heading("The game had to end."), Failed(outcome, with_listing=False)]
    totals = Totals(outcome.properties)
    if may_keep_a_bug:
        return [totals, KEEPS_A_BUG]
    return [totals]
