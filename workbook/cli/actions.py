"""What both a command and a key of the watcher can do. Each gives back what to show."""

import contextlib
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from rich.console import Group, RenderableType

from workbook.cli import views
from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.course.variants import Variant
from workbook.judge.judge import Judge
from workbook.judge.report import Report
from workbook.learner import restoring
from workbook.learner.current import current_kata
from workbook.learner.store import Store
from workbook.run.errors import WorkbookError
from workbook.run.process import ProcessRunner
from workbook.run.source import Source
from workbook.text import notices
from workbook.text.failures import as_words, failure_lines
from workbook.text.shell import command


class Actions:
    def __init__(self, catalogue: Catalogue, runner: ProcessRunner) -> None:
        self.catalogue = catalogue
        self.runner = runner
        self.store = Store(catalogue.root)
        self.judge = Judge(catalogue, runner)

    def current(self) -> Kata:
        return current_kata(self.catalogue)

    def check(self, kata: Kata) -> Report:
        return self.judge.check(kata, test_first=self.store.progress.test_first)

    def solved(self, kata: Kata) -> bool:
        return self.judge.verdicts([kata])[kata] == "green"

    def kata_list(self) -> RenderableType:
        verdicts = self.judge.verdicts(self.catalogue.katas)
        edited = [kata for kata in verdicts if self.catalogue.edited(kata)]
        return views.kata_list(verdicts, edited, self.current())

    def hint(self, kata: Kata) -> RenderableType:
        hints, seen = kata.hints, self.store.progress.hints_seen
        count = min(max(seen.get(kata.name, 0), 0) + 1, len(hints))
        with contextlib.suppress(OSError):
            self.store.update(hints_seen=seen | {kata.name: count})
        parts = [f"**Hint {n} of {len(hints)}.** {hint}" for n, hint in enumerate(hints[:count], 1)]
        last = f"That is all. The solution: `{command('kata', 'diff', kata.number)}`"
        return views.markdown(
            "\n\n".join([*parts, last if count == len(hints) else "Ask again for the next."])
        )

    def diff(self, kata: Kata, *, with_notes: bool) -> list[RenderableType]:
        changes = views.diff(Source.read(kata.learner_file), kata.solution)
        return [changes, "", views.markdown(kata.notes)] if with_notes else [changes]

    def trace(
        self, kata: Kata, frames_ms: Sequence[Fraction] = (), bug: Variant | None = None
    ) -> tuple[RenderableType, bool]:
        """The trace, and whether the loop got far enough to give one."""
        if not kata.trace and (frames_ms or not bug):
            raise WorkbookError(
                f"Kata {kata.number} is about {kata.file}, and has no loop to trace."
            )
        found = self.judge.trace(kata, frames_ms, bug)
        theirs, failure = found.theirs, found.theirs.failure
        lines = [f"Bug {bug.name}: {bug.about}"] if bug else []
        if theirs.file.path.is_relative_to(kata.root / "katas") and theirs.test:
            lines.append(f"Replaying the failing test: {as_words(theirs.test)}")
        did_not_run = failure and failure.verdict == "amber" and not theirs.timeline
        if did_not_run or not (theirs.timeline or found.solution):
            return views.text([*lines, *failure_lines(theirs, with_listing=bool(bug))]), bool(bug)
        parts = [views.text([*lines, ""])] if lines else []
        table = views.trace(found, "with the bug" if bug else "your loop")
        errors = [views.text(f"E   {line}" for line in failure.message)] if failure else []
        return Group(*parts, table, *errors), True

    def play(self, kata: Kata, source: Source, **window: Any) -> tuple[RenderableType, bool]:
        """How the game ended, and whether that was as it should."""
        if not kata.play:
            lines = [f"Kata {kata.number} has nothing to play."]
            later = [k.number for k in self.catalogue.katas if k.play and k.number > kata.number]
            if later:
                preview = command("kata", "play", later[0], "--solution")
                lines.append(f"The game runs from kata {later[0]} on: {preview}")
            raise WorkbookError(" ".join(lines))
        outcome = self.judge.play(
            kata, source, window | {"title": f"Kata {kata.number}: {kata.title}"}
        )
        if outcome.failure:
            lines = failure_lines(outcome, with_listing=False)
            return views.text(["The game had to end.", *lines]), False
        if refusal := outcome.properties.get("refusal"):
            raise WorkbookError(str(refusal))
        lines = ["{updates} updates, {draws} draws".format(**outcome.properties)]
        if kata.solution_has_a_bug:
            lines.append("Did that look wrong? This kata leaves a bug in, for a later one to find.")
        return views.text(lines), True

    def following(self, kata: Kata) -> Kata:
        if following := self.catalogue.after(kata):
            return following
        again = command("kata", "reset", kata.number)
        raise WorkbookError(f"Kata {kata.number} is the last. To practise it again: {again}")

    def start(self, kata: Kata, *, carry: bool) -> list[str]:
        self.store.refuse_a_newer_format()
        lines = self._carry(kata) if carry else []
        self.store.choose(kata.name)
        return [f"You are on kata {kata.number}: {kata.title}.", *lines]

    def _carry(self, kata: Kata) -> list[str]:
        if not (origin := restoring.carrier(self.catalogue, kata)):
            return [
                "There is no earlier code of yours that fits this kata, so nothing was carried."
            ]
        verb = f"Carried your code from kata {origin.number} into"
        changes = restoring.carry(self.catalogue, origin, kata)
        lines = notices.changed(verb, changes)
        verdicts = self.judge.verdicts([origin, kata])
        if verdicts[origin] != "green":
            lines.append(f"It does not pass kata {origin.number} yet, so that comes first.")
        if verdicts[kata] == "green":
            lines.append("Your code already passes this kata: you solved it early.")
            lines.append(
                f"To see the bug that you avoided: {command('kata', 'reset', kata.number)}"
            )
        return lines
