"""Stores a run in the history, and adds to its report what only the history can tell."""

from collections.abc import Callable
from dataclasses import replace

from workbook.app import in_a_room
from workbook.app.app import App
from workbook.course.catalogue import is_untouched
from workbook.course.kata import Kata
from workbook.judge.coaching import tip_for
from workbook.judge.double_loop import is_a_small_green
from workbook.judge.keeping import as_a_run, failing_own_tests
from workbook.judge.report import Report
from workbook.learner.carrying import is_carried
from workbook.learner.history import Files, History, Run, Trouble, is_code, text_in
from workbook.learner.review import was_done
from workbook.learner.stepping_back import has_stepped_back
from workbook.run.source import Source


def store_the_run(app: App, report: Report, files: Files | None) -> Report:
    """Returns the report with the kata's recent runs, which end with this one if it was stored."""
    kata = report.kata
    history = History(kata.root)
    if files is None or report.reason == "partial":
        return replace(report, recent=history.recent(kata.name))

    earlier = []
    if report.test_first or kata.has_a_double_loop:
        earlier = history.recent(kata.name)
    if report.test_first:
        report = replace(report, has_stepped_back=has_stepped_back(kata))
    if report.reason == "own_tests_pass" and not report.has_stepped_back:
        report = replace(report, regressed=was_done(earlier, app.catalogue.starter(kata)))

    run = as_a_run(report, files, _given_files(app, report, files))
    if report.test_first:
        run = replace(run, tip=tip_for(run, earlier, failing=failing_own_tests(report)))
    if is_a_small_green(report, run, earlier):
        report = replace(report, small_green=True)
        run = replace(run, own_green=True, outer_red=report.focus is not None)
    troubles: list[Trouble] = []
    recent = keep(app, run, on_trouble=troubles.append)
    return replace(report, run=run, recent=recent, tip=run.tip, history_troubles=troubles)


def keep(app: App, run: Run, on_trouble: Callable[[Trouble], None] = lambda _: None) -> list[Run]:
    """Add the run to the history, and post it to any room. Returns the kata's recent runs."""
    recent = History(app.catalogue.root).add(run, on_trouble)
    in_a_room.post(app.catalogue.root, run)
    return recent


def _given_files(app: App, report: Report, files: Files) -> list[str]:
    """The names of the files that are as the learner got them, and so are no work of this kata."""
    kata = report.kata
    given = _as_shipped(app, kata, files)
    if kata.file in given:
        return given
    if report.has_stepped_back or is_carried(app.catalogue, kata):
        given += [name for name in files if is_code(name)]
    return given


def _as_shipped(app: App, kata: Kata, files: Files) -> list[str]:
    names = []
    for starter in app.catalogue.starters(kata):
        name = starter.path.name
        if is_untouched(Source(starter.path, text_in(files, name)), starter):
            names.append(name)
    return names
