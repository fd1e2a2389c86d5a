"""What a learner is called who gave no name: by their file, or by the folder that is theirs."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from workbook.room.classwork.identities import Attempt
from workbook.room.classwork.platforms import original_of, says_nothing, stem_of, student_in
from workbook.room.names import name_for
from workbook.room.refusals import Refusal
from workbook.sending.protocol import MOST_NAME_CHARACTERS

NAMELESS = "(no name)"


def fit_for_the_table(text: str) -> str:
    """As a room would take it. Gives "" if nothing is left."""
    try:
        return name_for(unicodedata.normalize("NFC", text)[:MOST_NAME_CHARACTERS], taken=())
    except Refusal:
        return ""


def names_of(learners: Sequence[Sequence[Attempt]]) -> list[str]:
    """A name for each learner, from their attempts. Two may get the same."""
    owners: Counter[tuple[str, ...]] = Counter()
    for attempts in learners:
        owners.update({path for attempt in attempts for path in _paths_to(attempt)})
    own_parts = [_own_parts(own[-1], owners, is_alone=len(learners) == 1) for own in learners]
    uses: Counter[str] = Counter()
    for parts in own_parts:
        uses.update({original_of(part) for part in parts})

    names = []
    for attempts, parts in zip(learners, own_parts, strict=True):
        given = [attempt.name for attempt in attempts if attempt.name]
        name = given[-1] if given else fit_for_the_table(_best_of(parts, uses))
        names.append(name or NAMELESS)
    return names


def alphabetically(name: str) -> str:
    """Whatever the case and the accents, and with 9 before 10."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    plain = "".join(letter for letter in letters if not unicodedata.combining(letter))
    return re.sub(r"\d+", lambda number: number[0].zfill(MOST_NAME_CHARACTERS), plain)


def _paths_to(attempt: Attempt) -> list[tuple[str, ...]]:
    parts = attempt.place.parts
    return [parts[: index + 1] for index in range(len(parts))]


def _own_parts(attempt: Attempt, owners: Counter[tuple[str, ...]], *, is_alone: bool) -> list[str]:
    """The parts of its path that hold nobody else's work: its file's name, and then the others."""
    place = attempt.place
    paths = _paths_to(attempt)
    if is_alone:  # then the whole disk holds nobody else's
        first = min(attempt.own_part, len(paths) - place.depth)
        paths = paths[first:]
    own = [path for path in paths if owners[path] == 1]
    outwards = [path[-1] for path in reversed(own) if len(path) <= attempt.own_part + 1]
    inside = [path[-1] for path in reversed(own) if len(path) > attempt.own_part + 1]
    return [*outwards, *inside] or [place.name]


def _best_of(parts: Sequence[str], uses: Counter[str]) -> str:
    for part in parts:
        student = student_in(part)
        if student:
            return student.name
    telling = [part for part in parts if not says_nothing(part)]
    unique = [part for part in telling if uses[original_of(part)] == 1]
    return stem_of([*unique, *telling, *parts][0])
