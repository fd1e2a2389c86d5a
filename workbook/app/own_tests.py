"""The commands that try the learner's own tests: grade and mutate."""

import time
from collections.abc import Sequence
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
from workbook.text.mutations import Unnoticed
from workbook.text.pieces import Piece
from workbook.text.trouble import TryInstead

SOLUTIONS = Option("Try the supplied tests on our solutions instead.")
ALL = Option("Leave no change out of a long list.", button="Show all changes")


@dataclass(frozen=True)
class Mutate(Request):
    solutions: Annotated[bool, SOLUTIONS] = False
    all: Annotated[bool, ALL] = False


@dataclass(frozen=True, kw_only=True)
class Mutated(Answer):
    """Its blocks begin with the summary. A terminal prints the changes first, as they come."""

    changes: Sequence[Unnoticed]
    summary: Sequence[Piece]
    latest: Mutation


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


def mutate(app: App, request: Mutate) -> Mutated:
    app.runner.warm_up(spares=2)  # one for the code as it is, and one for tracing it
    if request.solutions:
        return _mutate_the_solutions(app, request)

    def answer_for(found: Mutation) -> Mutated:
        changes = mutations.changes_to_show(found, in_full=request.all)
        summary = mutations.summary(found, shown=len(changes))
        return _mutated([found], changes, summary, json_data.mutation_data(found))

    def on_news(so_far: Mutation) -> None:
        app.show_so_far(answer_for(so_far))

    return answer_for(mutating.of_the_learner(app.catalogue, request.kata, app.runner, on_news))


def _mutate_the_solutions(app: App, request: Mutate) -> Mutated:
    katas = [request.kata] if request.kata_was_named else list(app.catalogue.katas)
    finished: list[Mutation] = []

    def answer_for(found: list[Mutation]) -> Mutated:
        changes = []
        for mutation in found:
            changes += mutations.changes_to_show(mutation, in_full=True)
        data = [json_data.mutation_data(mutation) for mutation in found]
        return _mutated(found, changes, mutations.solutions_summary(found), data)

    def on_news(so_far: Mutation) -> None:
        app.show_so_far(answer_for([*finished, so_far]))

    for mutation in mutating.of_the_solutions(app.catalogue, katas, app.runner, on_news):
        finished.append(mutation)
    if not finished:
        raise WorkbookError(mutations.NO_SUPPLIED_TESTS.format(request.kata.number))
    return answer_for(finished)


def _mutated(
    found: Sequence[Mutation], changes: Sequence[Unnoticed], summary: list[Piece], data: object
) -> Mutated:
    pieces = list(summary)
    if changes:
        pieces += ["", mutations.ABOVE_THE_CHANGES, "", *changes]
    return Mutated(
        [Lines(pieces, DIFF_STYLES)],
        succeeded=all(mutation.tests > 0 and mutation.failed is None for mutation in found),
        json=data,
        title="Mutate",
        changes=changes,
        summary=summary,
        latest=found[-1],
    )
