"""The commands that try the learner's own tests: grade and mutate."""

import time
from dataclasses import dataclass, replace
from typing import Annotated

from workbook.app.answers import Answer
from workbook.app.app import App
from workbook.app.requests import Option, Request
from workbook.app.storing import keep
from workbook.judge import mutating
from workbook.judge.grade import Grade
from workbook.judge.keeping import score_of
from workbook.judge.mutating import Mutation
from workbook.learner.history import Files, History, if_unchanged, snapshot
from workbook.run.errors import WorkbookError
from workbook.text import json_data, mutations, notices
from workbook.text.blocks import DIFF_STYLES, Lines
from workbook.text.calls import Call, Offer
from workbook.text.grades import grade_pieces
from workbook.text.trouble import TryInstead

SOLUTIONS = Option("Try the supplied tests on our solutions instead.")
ALL = Option("Leave no change out of a long list.", button="Show all changes")


@dataclass(frozen=True)
class Mutate(Request):
    solutions: Annotated[bool, SOLUTIONS] = False
    all: Annotated[bool, ALL] = False


def grade(app: App, request: Request) -> Answer:
    kata = request.kata
    if kata.pinning_tests:
        words = notices.NOT_GRADED.format(kata.number)
        raise TryInstead(Offer(words, Call.of("mutate", kata.number)))
    files = snapshot(kata)
    found = app.judge.grade(kata)
    _keep_the_score(app, found, if_unchanged(kata, files))
    return Answer(
        [Lines(grade_pieces(found))], found.complete, json_data.grade_data(found), "Grade"
    )


def _keep_the_score(app: App, found: Grade, files: Files | None) -> None:
    """A grade has no verdict, so it is stored with the last run, if that was of the same files."""
    score = score_of(found)
    recent = History(app.catalogue.root).recent(found.kata.name)
    if not score or not files or not recent:
        return
    graded = replace(recent[-1], at=time.time(), files=files, bugs=score)
    if graded.repeats(recent[-1]):
        keep(app, graded)


def mutate(app: App, request: Mutate) -> Answer:
    app.runner.warm_up(spares=2)  # one for the code as it is, and one for its mutants
    if request.solutions:
        return _mutate_the_solutions(app, request)
    found = mutating.of_the_learner(app.catalogue, request.kata, app.runner)
    block = Lines(mutations.mutation_pieces(found, in_full=request.all), DIFF_STYLES)
    return Answer([block], _had_passing_tests(found), json_data.mutation_data(found), "Mutate")


def _mutate_the_solutions(app: App, request: Mutate) -> Answer:
    katas = [request.kata] if request.kata_was_named else list(app.catalogue.katas)
    found = list(mutating.of_the_solutions(app.catalogue, katas, app.runner))
    if not found:
        raise WorkbookError(mutations.NO_SUPPLIED_TESTS.format(request.kata.number))
    return Answer(
        [Lines(mutations.solutions_pieces(found), DIFF_STYLES)],
        succeeded=all(_had_passing_tests(mutation) for mutation in found),
        json=[json_data.mutation_data(mutation) for mutation in found],
        title="Mutate",
    )


def _had_passing_tests(mutation: Mutation) -> bool:
    return mutation.tests > 0 and mutation.failed is None
