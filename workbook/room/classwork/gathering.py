"""From the paths on the command line to the learners of a class."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from workbook.room.classwork import limits
from workbook.room.classwork.counting import count, runs_in
from workbook.room.classwork.finding import Search
from workbook.room.classwork.identities import Attempt, by_learner
from workbook.room.classwork.limits import Refused
from workbook.room.classwork.naming import alphabetically, fit_for_the_table, names_of
from workbook.room.classwork.table import Learner
from workbook.room.reading import learners_in
from workbook.room.workers import Workers
from workbook.run.errors import WorkbookError
from workbook.text import classes as words
from workbook.text.failures import counted

Note = tuple[str, str]  # a path, and the sentence that follows it


def gather(
    paths: Iterable[Path], workers: Workers, say: Callable[[str], None], *, keeps_runs: bool
) -> list[Learner]:
    """Says what could not be counted. Unless it `keeps_runs`, a learner's `runs_of` has none."""
    search = Search()
    notes: list[Note] = []
    attempts = []
    hand_ins = chain.from_iterable(search.hand_ins_in(path) for path in paths)
    for hand_in, result in workers.map(count, hand_ins, limits.SECONDS_FOR_A_HAND_IN):
        if isinstance(result, Refused):
            notes.append((hand_in.place.shown, str(result)))
            continue
        name = fit_for_the_table(hand_in.name)
        history = hand_in.history if keeps_runs else b""
        attempts.append(Attempt(hand_in.place, name, hand_in.modified, result, history))

    found = [*_in_rooms(search.rooms, workers, notes), *_in_hand_ins(attempts, notes)]
    learners = _told_apart(found, notes)
    notes += [(place.shown, sentence) for place, sentence in search.notes]
    for path, sentence in sorted(notes):
        say(f"{path} {sentence}")
    if not learners and not search.rooms:
        raise WorkbookError(words.NOTHING_FOUND)
    return sorted(learners, key=lambda learner: alphabetically(learner.name))


def _in_rooms(
    rooms: list[Path], workers: Workers, notes: list[Note]
) -> Iterator[tuple[str, Learner]]:
    results = dict(workers.map(learners_in, rooms, limits.SECONDS_FOR_A_ROOM))
    for room in rooms:
        result = results[room]
        if isinstance(result, Refused):
            notes.append((str(room), str(result)))
        else:
            yield from ((f"{learner.name} of {room}", learner) for learner in result)


def _in_hand_ins(attempts: list[Attempt], notes: list[Note]) -> Iterator[tuple[str, Learner]]:
    learners = by_learner(attempts)
    for name, (*earlier, latest) in zip(names_of(learners), learners, strict=True):
        path = latest.place.shown
        for attempt in earlier:
            notes.append((attempt.place.shown, words.HANDED_IN_TWICE.format(name, path)))
        if latest.counted.damaged_lines:
            lines = counted(latest.counted.damaged_lines, "line")
            notes.append((path, words.DAMAGED_LINES.format(lines)))
        yield path, Learner(name, latest.counted.figures, partial(runs_in, latest.history))


def _told_apart(found: list[tuple[str, Learner]], notes: list[Note]) -> list[Learner]:
    """A second Sam is "Sam (2)", unless another learner is really called that."""
    wanted = {learner.name.casefold() for _, learner in found}
    last_number: dict[str, int] = {}
    learners = []
    for path, learner in found:
        key = learner.name.casefold()
        if key not in last_number:
            last_number[key] = 1
            learners.append(learner)
            continue
        last_number[key] += 1
        while f"{key} ({last_number[key]})" in wanted:
            last_number[key] += 1
        name = f"{learner.name} ({last_number[key]})"
        notes.append((path, words.SAME_NAME.format(name)))
        learners.append(replace(learner, name=name))
    return learners
