"""Reports, grades and reviews for `--json`. docs/commands.md lists the keys."""

from collections.abc import Mapping, Sequence
from typing import Any

from workbook.course.kata import Kata
from workbook.judge.grade import Grade
from workbook.judge.mutating import Mutation
from workbook.judge.report import Report
from workbook.learner import review
from workbook.learner.habits import Habit
from workbook.learner.history import Run
from workbook.learner.steps import Step, count
from workbook.run.results import Outcome
from workbook.text.grades import flaw_line
from workbook.text.guesses import slip_line


def report_data(report: Report) -> dict[str, Any]:
    data: dict[str, Any] = {
        "kata": report.kata.name,
        "verdict": report.verdict,
        "failures": [_failure_data(report.kata, outcome) for outcome in _failed(report)],
        "slips": [slip_line(slip) for slip in report.slips],
    }
    if report.grade:
        data["step"] = report.step
        data["grade"] = grade_data(report.grade)
    return data


def grade_data(grade: Grade) -> dict[str, Any]:
    return {
        "kata": grade.kata.name,
        "complete": grade.complete,
        "passes_on_solution": grade.passes_on_solution,
        "rejection": _failure_data(grade.kata, grade.rejection),
        "on_starter": grade.on_starter,
        "caught": [bug.name for bug in grade.caught],
        "hiding": [
            {"name": bug.name, "symptom": bug.about, "extra": bug.extra} for bug in grade.hiding
        ],
        "flaws": [
            {"test": flaw.test, "demand": flaw.demand, "message": flaw_line(flaw)}
            for flaw in grade.flaws
        ],
        "tests": [
            {
                "test": mark.test,
                "standing": mark.standing,
                "pins": [alternative.name for alternative in mark.rejected_alternatives],
            }
            for mark in grade.marks
        ],
    }


def review_data(kata: Kata, runs: Sequence[Run], steps: Sequence[Step]) -> dict[str, Any]:
    return {
        **_steps_data(kata, steps),
        "cycles": review.cycles(runs),
        "longest_without_green_seconds": round(review.longest_without_green(runs), 3),
        "runs": runs,  # each goes through run_data as it is written
    }


def overview_data(steps_by_kata: Mapping[Kata, Sequence[Step]], habit: Habit) -> dict[str, Any]:
    return {
        "katas": [_steps_data(kata, steps) for kata, steps in steps_by_kata.items()],
        "test_first_cycles": sum(count(steps, "test first") for steps in steps_by_kata.values()),
        "habit": habit,
    }


def _steps_data(kata: Kata, steps: Sequence[Step]) -> dict[str, Any]:
    return {
        "kata": kata.name,
        "steps": [_step_data(step) for step in steps],
        "test_first_cycles": count(steps, "test first"),
    }


def _step_data(step: Step) -> dict[str, Any]:
    _, _, test = step.test.partition("::")
    return {
        "name": step.name,
        "test": test if test else None,
        "first_run": step.first_run,
        "last_run": step.last_run,
        "seconds": None if step.seconds is None else round(step.seconds, 3),
    }


def run_data(run: Run) -> dict[str, Any]:
    return {
        "at": run.at,
        "verdict": run.verdict,
        "own_green": run.own_green,
        "test": run.test if run.test else None,
        "message": "\n".join(run.message),
        "files": {name: run.text(name) for name in run.files},
    }


def mutation_data(mutation: Mutation) -> dict[str, Any]:
    return {
        "kata": mutation.kata.name,
        "tests": mutation.tests,
        "failure": _failure_data(mutation.kata, mutation.failed),
        "tried": mutation.tried,
        "unnoticed": [
            {
                "file": mutant.path.relative_to(mutation.kata.root).as_posix(),
                "line": mutant.line,
                "before": mutant.before,
                "after": mutant.after,
                "reached": mutation.results[mutant] != "unreached",
            }
            for mutant in mutation.unnoticed
        ],
        "changes": len(mutation.results),
        "partial": mutation.state != "finished",
        "left_out": [
            {"file": path.relative_to(mutation.kata.root).as_posix(), "reason": reason}
            for path, reason in mutation.left_out.items()
        ],
    }


def _failed(report: Report) -> list[Outcome]:
    """Every failure, hidden or not, starting with the one to work on."""
    failed = [report.focus] if report.focus else []
    for outcome in (*report.outcomes, *report.hidden):
        if outcome.failure and outcome is not report.focus:
            failed.append(outcome)
    return failed


def _failure_data(kata: Kata, outcome: Outcome | None) -> dict[str, Any] | None:
    if outcome is None or outcome.failure is None:
        return None
    failure = outcome.failure
    path = failure.path
    if path.is_relative_to(kata.root):
        path = path.relative_to(kata.root)
    return {
        "test": outcome.test if outcome.test else None,
        "verdict": failure.verdict,
        "earlier": outcome.file.earlier,
        "file": path.as_posix(),
        "line": failure.line,
        "message": "\n".join(failure.message),
        "guess": failure.guess.sentence if failure.guess else None,
        "printed": "\n".join(failure.printed),
    }
