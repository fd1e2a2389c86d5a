"""Asks the runner for the suites that a question needs, and the decisions for the answer."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from pathlib import Path

from workbook import grading, route, tracing
from workbook.catalogue import Catalogue
from workbook.grading import Grade
from workbook.kata import Kata
from workbook.results import Outcome, Results, Scenario, Suite, SuiteFile, Verdict
from workbook.route import Report
from workbook.runner import Runner
from workbook.source import Source
from workbook.store import Store
from workbook.suites import learner_suite, suite_of, supplied_files
from workbook.tracing import Trace
from workbook.variants import Variant
from workbook.verdict import first_failed, verdict_of

PROBES = Path(__file__).parent / "plugin"
USUAL_FRAMES_MS = tuple(map(Fraction, (16, 16, 48)))


class Examiner:
    def __init__(self, catalogue: Catalogue, runner: Runner) -> None:
        self._catalogue = catalogue
        self._runner = runner
        self._store = Store(catalogue.root)
        # A grade does not depend on the learner's loop, so saving the loop need not grade again.
        self._last_grade: tuple[str, Grade] | None = None

    def check(self, kata: Kata, *, test_first: bool = False) -> Report:
        suite = replace(learner_suite(self._catalogue, kata), vital=True)
        if not (test_first or kata.is_graded):
            return route.ordinary(kata, self._runner.run([suite])[kata.name])
        grade, results = self._grade_along_with([suite], kata)
        decide = route.from_scratch if kata.is_graded else route.with_tests_first
        return decide(kata, results[kata.name], grade)

    def grade(self, kata: Kata) -> Grade:
        return self._grade_along_with([], kata)[0]

    def verdicts(self, katas: Sequence[Kata]) -> dict[Kata, Verdict]:
        """Only the katas whose files have changed are run."""
        cached = self._store.verdicts
        prints = {kata: self.fingerprint(kata) for kata in katas}
        verdicts: dict[Kata, Verdict] = {}
        for kata, fingerprint in prints.items():
            for verdict in ("green", "red", "amber"):
                if cached.get(kata.name) == [fingerprint, verdict]:
                    verdicts[kata] = verdict
        changed = [kata for kata in prints if kata not in verdicts]
        plain = [learner_suite(self._catalogue, kata) for kata in changed if not kata.is_graded]
        results = self._runner.run(plain)
        for kata in changed:
            found = self.check(kata).verdict if kata.is_graded else verdict_of(results[kata.name])
            verdicts[kata] = found
            self._remember(kata, prints[kata], found)
        return {kata: verdicts[kata] for kata in prints}

    def solved_when_last_run(self) -> set[Kata]:
        cached = self._store.verdicts
        entries = {kata: cached.get(kata.name) for kata in self._catalogue.katas}
        return {kata for kata, e in entries.items() if isinstance(e, list) and e[1:] == ["green"]}

    def remember(self, report: Report, fingerprint: str) -> None:
        if report.step in (None, "supplied", "bugs"):  # before those, not every test counts
            self._remember(report.kata, fingerprint, report.verdict)

    def _remember(self, kata: Kata, fingerprint: str, verdict: Verdict) -> None:
        if self.fingerprint(kata) == fingerprint:  # nothing was saved during the run
            self._store.remember({kata.name: [fingerprint, verdict]})

    def fingerprint(self, kata: Kata) -> str:
        """Changes whenever anything changes that the kata's verdict rests on."""
        tests = [file.path for file in learner_suite(self._catalogue, kata).files]
        bugs = [kata.solution.path, kata.solution_folder / "bugs.toml"] if kata.is_graded else []
        katas = (kata, *self._catalogue.still_applying(kata))
        helpers = [path for each in katas for path in each.helpers]
        return self._digest([kata.learner_file, *helpers, *tests, *bugs])

    def trace(
        self, kata: Kata, frames_ms: Sequence[Fraction] = (), bug: Variant | None = None
    ) -> Trace:
        """Play the frames. With none given, replay the first failing test, if there is one."""
        source = bug.source if bug else Source.read(kata.learner_file)
        if not frames_ms:
            own = learner_suite(self._catalogue, kata, hide_new=self._store.progress.test_first)
            files = supplied_files(self._catalogue, kata)[::-1] if bug else own.files
            results = self._run_traced(kata, source, files, None)
            failed = first_failed(results["theirs"])
            if failed:
                return tracing.compare(failed, results)
        scenario = Scenario(kata.settings, tuple(frames_ms) or USUAL_FRAMES_MS)
        probe = SuiteFile(PROBES / "trace_probe.py", kata.number, supplied=True)
        results = self._run_traced(kata, source, [probe], scenario)
        return tracing.compare(results["theirs"][0], results)

    def play(self, kata: Kata, source: Source, window: Mapping[str, object]) -> Outcome:
        probe = SuiteFile(PROBES / "play_probe.py", kata.number, supplied=True)
        scenario = Scenario(kata.settings, window=window, as_adapters=kata.play == "adapters")
        suite = suite_of(kata, "play", source, [probe], scenario=scenario)
        return self._runner.run([suite])["play"][0]

    def _run_traced(
        self, kata: Kata, theirs: Source, files: Sequence[SuiteFile], scenario: Scenario | None
    ) -> Results:
        finished = self._catalogue.finished(kata) if kata.trace else kata.solution
        sources = {"solution": kata.solution, "finished": finished, "theirs": theirs}
        return self._runner.run(
            [
                suite_of(kata, name, source, files, traced=True, scenario=scenario)
                for name, source in sources.items()
            ]
        )

    def _grade_along_with(self, others: list[Suite], kata: Kata) -> tuple[Grade, Results]:
        """One process serves both, since starting it is most of the cost."""
        key = kata.name + self._digest([kata.mine, *kata.helpers])
        if self._last_grade and self._last_grade[0] == key:
            return self._last_grade[1], self._runner.run(others)
        results = self._runner.run([*others, *grading.grading_suites(self._catalogue, kata)])
        grade = grading.grade(kata, results)
        if grade.marks:  # none if the run was cut short
            self._last_grade = key, grade
        return grade, results

    def _digest(self, paths: Iterable[Path]) -> str:
        root = self._catalogue.root
        digest = hashlib.sha256()
        for path in sorted({*paths, *root.glob("katas/*.py"), root / "pytest.ini"}, key=str):
            try:
                content = path.read_bytes()
            except OSError:
                content = b"missing"
            digest.update(hashlib.sha256(content).digest())
        return digest.hexdigest()
