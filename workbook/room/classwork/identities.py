"""Which hand-ins are one learner's. In doubt they are two learners', so that nobody is lost."""

from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass

from workbook.room.classwork.counting import Counted
from workbook.room.classwork.entries import Date, Place
from workbook.room.classwork.platforms import Student, original_of, student_in


@dataclass(frozen=True)
class Attempt:
    """What is kept of a hand-in once it has been counted."""

    place: Place
    name: str  # fit for the table, or ""
    modified: Date
    counted: Counted
    history: bytes

    @property
    def own_part(self) -> int:
        """Which part of the path is the hand-in's ZIP, or else its folder."""
        return self.place.zips[-1] if self.place.zips else len(self.place.parts) - 1

    @property
    def student(self) -> Student | None:
        for index, part in enumerate(self.place.parts):
            student = student_in(part)
            if student and (student.is_certain or index == self.own_part):
                return student
        return None


def by_learner(attempts: Iterable[Attempt]) -> list[list[Attempt]]:
    """Each learner's attempts, with the latest last."""
    learners: list[list[Attempt]] = []
    by_sign: dict[Hashable, list[Attempt]] = {}
    for attempt in sorted(attempts, key=lambda attempt: attempt.place.parts):
        signs = list(_signs_of(attempt))
        likely = [by_sign[sign] for sign in signs if sign in by_sign]
        own = next((others for others in likely if _fits(attempt, others)), [])
        if not own:
            learners.append(own)
        own.append(attempt)
        for sign in signs:
            by_sign[sign] = own
    return [sorted(own, key=_age) for own in learners]


def _signs_of(attempt: Attempt) -> Iterator[Hashable]:
    """Two hand-ins that share one of these are probably one learner's.

    Neither a name nor the work is enough alone: names recur, and a pair hands in the same work.
    """
    student = attempt.student
    name = attempt.name.casefold()
    if student and student.is_certain:
        yield student
    if student and name:
        yield student, name
    path = tuple(original_of(part) for part in attempt.place.parts)
    for origin in sorted(attempt.counted.origins):
        yield origin, path
        if student:
            yield origin, student
        if name:
            yield origin, name


def _fits(attempt: Attempt, others: list[Attempt]) -> bool:
    students = {one.student for one in (attempt, *others)} - {None}
    if students:
        return len(students) == 1
    names = {one.name.casefold() for one in (attempt, *others)} - {""}
    return len(names) <= 1


def _age(attempt: Attempt) -> tuple[float, Date, int]:
    """Where all else is equal, the copy is the later one, and has the longer name."""
    return attempt.counted.last_run_at, attempt.modified, len(attempt.place.shown)
