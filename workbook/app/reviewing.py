"""The review command, which looks back over one kata's runs, or over all the katas."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from workbook.app.answers import Answer
from workbook.app.app import App
from workbook.app.requests import Option, Request
from workbook.learner.habits import habit_to_try
from workbook.learner.history import History
from workbook.learner.steps import steps_in
from workbook.text import json_data
from workbook.text.blocks import Lines
from workbook.text.overview import overview
from workbook.text.reviews import KataReview
from workbook.text.steps import about_unreadable_lines

ALL = Option("Show your steps in all the katas, on one screen.", key="a", button="Review all katas")


@dataclass(frozen=True)
class Review(Request):
    all: Annotated[bool, ALL] = False


@dataclass(frozen=True, kw_only=True)
class Reviewed(Answer):
    """Its blocks show the latest runs. A front end can step through all of them."""

    review: KataReview


def review(app: App, request: Review) -> Answer:
    history = History(app.catalogue.root)
    remarks = about_unreadable_lines(history.unreadable_lines())
    if request.all:
        return _review_all(app, history, remarks)
    kata = request.kata
    runs = history.runs(kata.name)
    steps = steps_in(runs)
    of_the_kata = KataReview(kata, runs, steps, app.catalogue.starters(kata), remarks)
    return Reviewed(
        of_the_kata.latest_blocks(),
        json=json_data.review_data(kata, runs, steps),
        title="Review",
        review=of_the_kata,
    )


def _review_all(app: App, history: History, remarks: Sequence[str]) -> Answer:
    steps_by_kata = {}
    all_steps = []
    steps_on_own_code = []  # where the code is given, a test cannot come first
    for kata in app.catalogue.katas:
        steps = steps_in(history.runs(kata.name))
        if steps:
            steps_by_kata[kata] = steps
            all_steps += steps
        if not kata.gives_its_code:
            steps_on_own_code += steps
    habit = habit_to_try(steps_on_own_code or all_steps)
    blocks = overview(steps_by_kata, habit)
    if remarks:
        blocks.append(Lines(remarks))
    return Answer(blocks, json=json_data.overview_data(steps_by_kata, habit), title="Review")
