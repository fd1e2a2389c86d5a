"""What `kata mutate` has found, in words."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from workbook.judge.mutants import Mutant
from workbook.judge.mutated_files import Reason
from workbook.judge.mutating import Mutation
from workbook.text.calls import Call, Offer
from workbook.text.failures import Failed, counted
from workbook.text.pieces import Heading, Mention, Piece, about_a_file
from workbook.text.shell import relative

MOST_CHANGES = 30  # a longer list leaves out the functions in which nothing was noticed
ADVICE = (
    "For each change, add a test that fails on it, or delete a line that you do not need. "
    "Some changes are harmless, and none affects your verdict."
)
ABOVE_THE_CHANGES = "No test noticed these changes:"
MUST_PASS_FIRST = "Your own tests must pass first, or they would seem to notice every change."
NO_TESTS = "Kata {} has no passing test of yours yet. Write one in {{path}}"
NO_SUPPLIED_TESTS = "Kata {} has no supplied tests of its solution, so there is nothing to measure."
STOPPED_EARLY = "Stopped before any change was tried."
STOPPED = "Stopped after {}, so these results are partial."
SO_FAR = "Tried {} so far, so these results are partial."
UNREACHED_FIRST = "Changes that no test runs are counted first, so the score starts low."
CTRL_C_STOPS = "Ctrl+C stops, and keeps what was found."
NOT_REACHED = ", which no test runs"
REASONS: dict[Reason, str] = {
    "not_imported": "nothing imports it",
    "helps_the_tests": "it seems to help the tests",
    "does_not_parse": "it does not parse",
    "outside_the_kata": "it is outside the kata's folder",
}


class Unnoticed(NamedTuple):
    mutant: Mutant
    name: str  # of its file, from the kata's folder
    remark: str

    def lines(self) -> list[str]:
        mutant = self.mutant
        place = f"{relative(mutant.path)}:{mutant.line}{self.remark}"
        before = [f"- {line}" for line in mutant.before.split("\n")]
        return [place, *before, f"+ {mutant.after}", ""]


def changes_to_show(mutation: Mutation, *, in_full: bool) -> list[Unnoticed]:
    shown = mutation.unnoticed
    if len(shown) > MOST_CHANGES and not in_full:
        untested = set(mutation.untested)
        shown = [mutant for mutant in shown if (mutant.path, mutant.function) not in untested]
    return [_unnoticed(mutation, mutant) for mutant in shown]


def sure_to_stay(mutation: Mutation, changes: Sequence[Unnoticed]) -> list[Unnoticed]:
    """Of the changes so far, those that the finished list will have, however long it gets."""
    tested = mutation.functions_with("noticed")
    return [
        change
        for change in changes
        if not change.mutant.function or (change.mutant.path, change.mutant.function) in tested
    ]


def summary(mutation: Mutation, shown: int) -> list[Piece]:
    """How the learner's own tests did. `shown` is the number of changes that are listed."""
    kata = mutation.kata
    if mutation.failed:
        return [MUST_PASS_FIRST, Failed(mutation.failed)]
    if mutation.state == "stopped" and mutation.tried == 0:
        return [STOPPED_EARLY]
    if mutation.tests == 0:
        return [about_a_file(NO_TESTS.format(kata.number), kata.mine)]
    if not mutation.results:
        nothing = about_a_file("There is nothing to change in {path} yet.", kata.learner_file)
        return [nothing, *_left_out(mutation)]

    tests = counted(mutation.tests, "test")
    lines: list[Piece] = [
        Heading(f"Kata {kata.number}: your {tests} noticed {_score([mutation])}.")
    ]
    if mutation.state == "running":
        lines.append(SO_FAR.format(_how_far(mutation)))
    if mutation.state == "stopped":
        lines.append(STOPPED.format(_how_far(mutation)))
    if mutation.state in ("running", "stopped") and "unreached" in mutation.results.values():
        lines.append(UNREACHED_FIRST)
    lines += _left_out(mutation)
    if mutation.untested:
        names = ", ".join(_function_name(mutation, *function) for function in mutation.untested)
        lines.append(Mention("They noticed nothing at all in: ", names, "."))
    if shown < len(mutation.unnoticed):
        lines.append(Offer("To see those changes too:", Call.of("mutate", kata.number, all=True)))
    if mutation.unnoticed and mutation.state != "running":
        lines.append(ADVICE)
    return lines


def solutions_summary(mutations: Sequence[Mutation]) -> list[Piece]:
    """How the supplied tests did on our solutions."""
    lines: list[Piece] = [Failed(mutation.failed) for mutation in mutations if mutation.failed]
    lines.append(f"The supplied tests noticed {_score(mutations)}.")
    last = mutations[-1]
    if last.state == "stopped":
        lines.append(STOPPED.format(f"{_how_far(last)} in kata {last.kata.number}"))
    return lines


def _unnoticed(mutation: Mutation, mutant: Mutant) -> Unnoticed:
    remark = NOT_REACHED if mutation.results[mutant] == "unreached" else ""
    return Unnoticed(mutant, _file_name(mutation, mutant.path), remark)


def _left_out(mutation: Mutation) -> list[Piece]:
    return [
        about_a_file(f"{{path}} is left out, since {REASONS[reason]}.", path)
        for path, reason in mutation.left_out.items()
    ]


def _function_name(mutation: Mutation, path: Path, function: str) -> str:
    if path == mutation.kata.learner_file:
        return function
    return f"{function} ({_file_name(mutation, path)})"


def _file_name(mutation: Mutation, path: Path) -> str:
    if path.is_relative_to(mutation.kata.folder):
        return path.relative_to(mutation.kata.folder).as_posix()
    return path.name


def _how_far(mutation: Mutation) -> str:
    return f"{mutation.tried} of {counted(len(mutation.results), 'change')}"


def _score(mutations: Sequence[Mutation]) -> str:
    tried = sum(mutation.tried for mutation in mutations)
    unnoticed = sum(len(mutation.unnoticed) for mutation in mutations)
    return f"{tried - unnoticed} of {counted(tried, 'change')}"
