"""A check, from the files on the disk to a stored run. All front ends get their verdicts here."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from workbook.app.app import App
from workbook.app.storing import store_the_run
from workbook.course.kata import Kata
from workbook.course.suites import added_test_files, learner_suite
from workbook.judge.report import Report
from workbook.learner import history
from workbook.learner.current import keep_place
from workbook.learner.history import Files
from workbook.run.results import Outcome, Verdict, verdict_of


@dataclass(frozen=True)
class Snapshot:
    """A kata as it stood just before its tests ran."""

    kata: Kata
    test_first: bool
    files: Files | None  # the learner's own. Without them, the run is not stored
    fingerprint: str | None = None  # of all that the verdict rests on. Without it, none is cached


def take_snapshot(app: App, kata: Kata, *, test_first: bool) -> Snapshot:
    return Snapshot(kata, test_first, history.snapshot(kata), app.cache.fingerprint(kata))


def check(
    app: App,
    snapshot: Snapshot,
    *,
    outcomes: Sequence[Outcome] | None = None,
    before_storing: Callable[[Report], None] = lambda report: None,
    show: Callable[[Report], None] = lambda report: None,
) -> Report:
    """Run the tests, decide, store the run in the history, and cache the verdict.

    Plain pytest has run the tests itself, and hands in their `outcomes`. The watcher waits for the
    end of a save in `before_storing`, and raises there to drop the run. It gets the report in
    `show`, so that the learner does not wait for the caching.
    """
    kata = snapshot.kata
    files = snapshot.files
    if outcomes is None:
        report = app.judge.check(
            kata, test_first=snapshot.test_first, to_first_failure=app.checks_every_save
        )
        files = history.if_unchanged(kata, files)
    else:
        report = app.judge.report(kata, outcomes)
    before_storing(report)
    report = store_the_run(app, report, files)
    # The advice on these rests on the history.
    if report.verdict == "green" or report.test_first or report.small_green:
        report = app.judge.with_advice(report)
    _stay_on_the_kata(app, report)
    show(report)
    _cache(app, report, snapshot.fingerprint)
    return report


def verdicts(app: App, katas: Sequence[Kata]) -> dict[Kata, Verdict]:
    """Each kata's verdict. Only those that have changed are run, and no run is stored."""
    found: dict[Kata, Verdict] = {}
    changed: dict[Kata, str] = {}  # each with its fingerprint
    for kata in katas:
        if not app.catalogue.edited(kata) and not added_test_files(kata):
            found[kata] = "red"  # no kata is done as it was shipped
            continue
        fingerprint = app.cache.fingerprint(kata)
        cached = app.cache.recall(kata, fingerprint)
        if cached:
            found[kata] = cached
        elif kata.is_graded:
            report = app.judge.check(kata)
            _cache(app, report, fingerprint)
            found[kata] = report.verdict
        else:
            changed[kata] = fingerprint
    found.update(_run_together(app, changed))
    return {kata: found[kata] for kata in katas}


def _cache(app: App, report: Report, fingerprint: str | None) -> None:
    if fingerprint and not report.met_a_limit:
        app.cache.remember(report.kata, fingerprint, report.full_verdict)


def _run_together(app: App, fingerprints: dict[Kata, str]) -> dict[Kata, Verdict]:
    """One run serves all these katas, since starting pytest is most of the cost."""
    results = app.runner.run([learner_suite(app.catalogue, kata) for kata in fingerprints])
    found = {}
    for kata, fingerprint in fingerprints.items():
        outcomes = results[kata.name]
        found[kata] = verdict_of(outcomes)
        if not any(outcome.fatal for outcome in outcomes):
            app.cache.remember(kata, fingerprint, found[kata])
    return found


def _stay_on_the_kata(app: App, report: Report) -> None:
    """If the advice is to fix a file of another kata, saving it must not move the learner there."""
    for advice in report.advice:
        if not advice.action.startswith("edit") or advice.path is None:
            continue
        if app.catalogue.holding(advice.path) not in (None, report.kata):
            keep_place(app.catalogue, report.kata, sent_to=advice.path)
