"""What `kata mutate` has found, in words."""

from collections.abc import Sequence
from typing import NamedTuple

from workbook.judge.mutants import Mutant
from workbook.judge.mutating import Mutation
from workbook.text.calls import Call, Offer
from workbook.text.failures import Failed, counted
from workbook.text.pieces import Either, Heading, Mention, Piece, about_a_file
from workbook.text.shell import relative

MOST_CHANGES = 30  # a longer list leaves out the functions in which nothing was noticed
ADVICE = (
    "For each change, add a test that fails on it, or delete a line that you do not need. "
    "Some changes are harmless, and none affects your verdict."
)
MUST_PASS_FIRST = "Your own tests must pass first, or they would seem to notice every change."
NO_TESTS = "Kata {} has no passing test of yours yet. Write one in {{path}}"
NO_SUPPLIED_TESTS = "Kata {} has no supplied tests of its solution, so there is nothing to measure."


class Unnoticed(NamedTuple):
    mutant: Mutant

    def lines(self) -> list[str]:
        mutant = self.mutant
        before = [f"- {line}" for line in mutant.before.split("\n")]
        return [f"{relative(mutant.source.path)}:{mutant.line}", *before, f"+ {mutant.after}", ""]


def mutation_pieces(mutation: Mutation, *, in_full: bool = False) -> list[Piece]:
    """How the learner's own tests did."""
    kata = mutation.kata
    if mutation.failed:
        return [MUST_PASS_FIRST, Failed(mutation.failed)]
    if mutation.tests == 0:
        return [about_a_file(NO_TESTS.format(kata.number), kata.mine)]
    if mutation.tried == 0:
        return [about_a_file("There is nothing to change in {path} yet.", kata.learner_file)]
    tests = counted(mutation.tests, "test")
    tally = Heading(f"Kata {kata.number}: your {tests} noticed {_score([mutation])}.")
    if not mutation.unnoticed:
        return [tally]

    shown = mutation.unnoticed
    if len(shown) > MOST_CHANGES and not in_full:
        shown = [mutant for mutant in shown if mutant.function not in mutation.untested]
    changes: list[Piece] = []
    if shown:
        changes = ["No test noticed these changes:", "", *(Unnoticed(mutant) for mutant in shown)]
    lines: list[Piece] = [tally]
    if mutation.untested:
        names = ", ".join(mutation.untested)
        lines.append(Mention("They noticed nothing at all in: ", names, "."))
    if len(shown) < len(mutation.unnoticed):
        lines.append(Offer("To see those changes too:", Call.of("mutate", kata.number, all=True)))
    lines.append(ADVICE)
    # What stays in view is the end of a terminal, and the top of a page.
    return [Either(terminal=[*changes, *lines], page=[*lines, *changes])]


def solutions_pieces(mutations: Sequence[Mutation]) -> list[Piece]:
    """How the supplied tests did on our solutions."""
    lines: list[Piece] = []
    for mutation in mutations:
        lines += [Unnoticed(mutant) for mutant in mutation.unnoticed]
    for mutation in mutations:
        if mutation.failed:
            lines.append(Failed(mutation.failed))
    lines.append(f"The supplied tests noticed {_score(mutations)}.")
    return lines


def _score(mutations: Sequence[Mutation]) -> str:
    tried = sum(mutation.tried for mutation in mutations)
    unnoticed = sum(len(mutation.unnoticed) for mutation in mutations)
    return f"{tried - unnoticed} of {counted(tried, 'change')}"
