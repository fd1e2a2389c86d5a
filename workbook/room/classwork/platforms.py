"""What the names of files say: whose a course platform calls them, and which are copies."""

import re
from collections.abc import Collection
from dataclasses import dataclass

MOODLE = re.compile(r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_")
BLACKBOARD = re.compile(r".+_(?P<id>(?P<name>[^_]+))_attempt_\d{4}(-\d\d){5}")
CANVAS = re.compile(r"(?P<name>[^_]+)_(LATE_|late_)?(?P<id>\d{3,})_\d{3,}_")
# As the page, `kata export`, the manual and git name things, with whatever a copy has added.
USUAL_NAME = re.compile(r"(katas-work|my-katas|game-loop-katas(-main)?|katas)([ _-]*\d{1,2})?")
COPY = re.compile(r"( ?\(\d{1,3}\)|( -)? copy( \d{1,3})?)$")
LONGEST_NAME = 255  # as on a disk. A ZIP allows names on which these patterns would be slow


@dataclass(frozen=True)
class Student:
    name: str
    id: str
    is_certain: bool  # a name such as lab_2026_0115_ada.zip only looks like one of Canvas's


def student_in(file_name: str) -> Student | None:
    for pattern in (MOODLE, BLACKBOARD, CANVAS):
        match = pattern.match(file_name[:LONGEST_NAME])
        if match:
            return Student(match["name"], match["id"], is_certain=pattern is not CANVAS)
    return None


def receipts_among(names: Collection[str]) -> set[str]:
    """Blackboard puts a note beside each attempt. One with no file beside it is worth naming."""
    receipts = set()
    for name in names:
        attempt = BLACKBOARD.match(name[:LONGEST_NAME])
        if attempt and name.startswith(f"{attempt[0]}_"):
            receipts.add(f"{attempt[0]}.txt")
    return receipts


def stem_of(file_name: str) -> str:
    return file_name[:-4] if file_name.lower().endswith(".zip") else file_name


def original_of(file_name: str) -> str:
    """The same for a file, its copies and the folder that it unpacks to."""
    stem = COPY.sub("", stem_of(file_name).casefold())
    usual = USUAL_NAME.fullmatch(stem)
    return usual[1] if usual else stem


def says_nothing(file_name: str) -> bool:
    return bool(USUAL_NAME.fullmatch(original_of(file_name)))
