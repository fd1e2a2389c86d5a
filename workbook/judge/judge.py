"""Answers each question: asks the runner for the suites that it needs, and then decides."""

import time
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.course.suites import learner_suite, suite_of, supplied_files, supplied_suite
from workbook.course.variants import Variant
from workbook.judge import grading, tracing
from workbook.judge.advising import advise
from workbook.judge.cache import VerdictCache
from workbook.judge.deciding import decide, revealed
from workbook.judge.grading import Grade
from workbook.judge.own_modules import file_in_hand
from workbook.judge.report import Report
from workbook.judge.slips import slips
from workbook.judge.tracing import Trace
from workbook.learner.current import keep_place
from workbook.learner.history import Files, History, Run
from workbook.learner.restoring import is_carried
from workbook.learner.review import was_done
from workbook.learner.store import Store
from workbook.run.results import (
    Outcome,
    Results,
    Runner,
    Scenario,
    Suite,
    SuiteFile,
    Verdict,
    first_failed,
    verdict_of,
)
from workbook.run.source import Source

PROBES = Path(__file__).parent.parent / "plugin"
USUAL_FRAMES_MS = tuple(map(Fraction, (16, 16, 48)))


class Judge:
    def __init__(self, catalogue: Catalogue, runner: Runner) -> None:
        self._catalogue = catalogue
        self._runner = runner
        self.cache = VerdictCache(catalogue)
        self._last_grade: tuple[str, Grade] | None = None

    def check(self, kata: Kata, *, test_first: bool = False) -> Report:
        fingerprint = self.cache.fingerprint(kata)
        report = self.run(kata, test_first=test_first)
        self.remember(report, fingerprint)
        return report

    def run(self, kata: Kata, *, test_first: bool, to_first_failure: bool = False) -> Report:
        """`to_first_failure` gives the same verdict sooner, where nothing is graded."""
        test_first &= kata.has_a_route
        # On the route, what hangs may be a hidden test, and the learner's own still need a grade.
        suite = replace(learner_suite(self._catalogue, kata), vital=not test_first)
        grade = None
        if kata.is_graded and kata.is_a_program:  # slow to grade, and a test may record a file
            results = self._runner.run([suite])
            if not first_failed(results[kata.name]):
                grade, grading_results = self._grade_along_with([], kata)
                results |= grading_results
        elif test_first or kata.is_graded:
            grade, results = self._grade_along_with([suite], kata)
        else:
            results = self._runner.run([replace(suite, to_first_failure=to_first_failure)])
        report = self.report(kata, results[kata.name], grade)
        return replace(report, met_a_limit=_met_a_limit(results.values()))

    def remember(self, report: Report, fingerprint: str) -> None:
        """Cache the verdict, under the fingerprint from before its run."""
        if not report.met_a_limit:
            self.cache.remember(report.kata, fingerprint, report.off_route)

    def report(self, kata: Kata, outcomes: Sequence[Outcome], grade: Grade | None = None) -> Report:
        """Also for tests that someone else has run, as plain pytest does."""
        report = replace(decide(kata, outcomes, grade), slips=slips(kata))
        if report.off_route == "green" and is_carried(self._catalogue, kata):
            written = kata.mine in self._catalogue.edited(kata)
            caught = (grade or self.grade(kata)).red if written else None
            report = replace(report, turned_round=True, caught_starter=caught)
        return self._advised(report)

    def keep(self, report: Report, files: Files | None) -> Report:
        """Add the run to the history, unless it is not known which `files` it was of."""
        kata, history = report.kata, History(report.kata.root)
        if report.reason == "partial" or files is None:
            return replace(report, recent=history.recent(kata.name))
        own_green = report.reason == "own_tests_pass"
        if own_green and was_done(history.recent(kata.name), self._catalogue.starter(kata)):
            report, own_green = self._advised(replace(report, regressed=True)), False
        own_green |= report.reason == "pins_hold"
        focus = report.focus
        message = [*focus.failure.message] if focus and focus.failure else []
        test = focus.test if focus else ""
        run = Run(kata.name, time.time(), report.verdict, own_green, test, message, files)
        return replace(report, recent=history.add(run))

    def reveal(self, report: Report) -> Report:
        return self._advised(revealed(report))

    def lead(self, kata: Kata) -> list[Kata]:
        """The katas that cure this solution's bugs, and that the learner's code passes already."""
        curing: list[Kata] = []
        later = self._catalogue.after(kata)
        while later and (curing or [kata])[-1].solution_has_a_bug and later.grows(kata):
            curing.append(later)
            later = self._catalogue.after(later)
        theirs = Source.read(kata.learner_file)
        tests = {it.name: supplied_files(self._catalogue, it)[-1:] for it in curing}
        results = self._runner.run([suite_of(kata, it, theirs, tests[it]) for it in tests])
        return [it for it in curing if verdict_of(results[it.name]) == "green"]

    def grade(self, kata: Kata) -> Grade:
        return self._grade_along_with([], kata)[0]

    def verdicts(self, katas: Sequence[Kata]) -> dict[Kata, Verdict]:
        """Only those that have changed are run, in one go. No kata is done as it was shipped."""
        prints = {it: self.cache.fingerprint(it) for it in katas if self._catalogue.edited(it)}
        known = {it: self.cache.recall(it, prints[it]) if it in prints else "red" for it in katas}
        changed = [kata for kata in katas if not (known[kata] or kata.is_graded)]
        results = self._runner.run([learner_suite(self._catalogue, kata) for kata in changed])
        for kata in changed:
            known[kata] = verdict = verdict_of(results[kata.name])
            if not _met_a_limit([results[kata.name]]):
                self.cache.remember(kata, prints[kata], verdict)
        return {kata: known[kata] or self.check(kata).verdict for kata in katas}

    def trace(
        self, kata: Kata, frames_ms: Sequence[Fraction] = (), bug: Variant | None = None
    ) -> Trace:
        """Play the frames. With none given, replay the first failing test, if there is one."""
        source = bug.source if bug else Source.read(kata.learner_file)
        if not frames_ms:
            test_first = Store(kata.root).progress.test_first
            own = learner_suite(self._catalogue, kata, hide_new=test_first)
            ours = supplied_suite(self._catalogue, kata, source, "")
            results = self._run_traced(replace(ours, files=ours.files[::-1]) if bug else own, kata)
            if failed := first_failed(results["theirs"]):
                return tracing.compare(failed, results)
        scenario = Scenario(kata.settings, tuple(frames_ms) or USUAL_FRAMES_MS)
        probe = SuiteFile(PROBES / "trace_probe.py", kata.number, supplied=True)
        results = self._run_traced(suite_of(kata, "", source, [probe], scenario=scenario), kata)
        return tracing.compare(results["theirs"][0], results)

    def play(self, kata: Kata, source: Source, window: Mapping[str, object]) -> Outcome:
        name = "program_probe.py" if kata.is_a_program else "play_probe.py"
        probe = SuiteFile(PROBES / name, kata.number, supplied=True)
        scenario = Scenario(kata.settings, window=window, as_adapters=kata.play == "adapters")
        suite = suite_of(kata, "play", source, [probe], scenario=scenario)
        return self._runner.run([suite])["play"][0]

    def _advised(self, report: Report) -> Report:
        kata, catalogue = report.kata, self._catalogue
        begun, following = bool(catalogue.edited(kata)), catalogue.after(kata)
        advice = advise(report, begun=begun, following=following, code=file_in_hand(kata))
        for each in advice:
            mends = each.action.startswith("edit")
            if mends and each.path and catalogue.holding(each.path) not in (None, kata):
                keep_place(catalogue, kata, mending=each.path)
        return replace(report, advice=advice)

    def _run_traced(self, suite: Suite, kata: Kata) -> Results:
        finished = self._catalogue.finished(kata) if kata.trace else kata.solution
        sources = {"solution": kata.solution, "finished": finished, "theirs": suite.source}
        return self._runner.run(
            [replace(suite, name=name, source=it, traced=True) for name, it in sources.items()]
        )

    def _grade_along_with(self, others: list[Suite], kata: Kata) -> tuple[Grade, Results]:
        """One run serves both, since starting it is most of the cost."""
        fingerprint = self.cache.grade_fingerprint(kata)
        if self._last_grade and self._last_grade[0] == fingerprint:
            return self._last_grade[1], self._runner.run(others)
        results = self._runner.run([*others, *grading.grading_suites(self._catalogue, kata)])
        grade = grading.grade(kata, results)
        if not _met_a_limit(results.values()):
            self._last_grade = fingerprint, grade
        return grade, results


def _met_a_limit(runs: Iterable[Sequence[Outcome]]) -> bool:
    """Then the same files may well give another answer next time, so nothing is cached."""
    return any(outcome.fatal for outcomes in runs for outcome in outcomes)
