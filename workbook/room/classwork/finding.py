"""Searches folders and ZIPs for hand-ins and rooms, and notes whatever else it meets."""

from collections.abc import Iterator
from pathlib import Path

from workbook.course.own_files import SIGNS_OF_AN_ENVIRONMENT
from workbook.learner.archive import IGNORED_NAMES, MANIFEST
from workbook.room.classwork import limits, zips
from workbook.room.classwork.entries import Entry, OnDisk, Place, place_of
from workbook.room.classwork.hand_ins import OWN_NAMES, Children, HandIn, hand_in_at, is_a_workbook
from workbook.room.classwork.limits import Refused
from workbook.room.classwork.outputs import is_our_output
from workbook.room.classwork.platforms import receipts_among
from workbook.room.reading import is_a_room
from workbook.text import classes as words

LITTER = {"Thumbs.db", "desktop.ini", "node_modules", *IGNORED_NAMES} - {MANIFEST}
HIDDEN = (".", "~$")  # Excel leaves the second beside a file that it has open
HARMLESS = (words.FOREIGN, words.EMPTY)
MOST_NOTES = 5  # about a folder that has no hand-in at all


class Search:
    def __init__(self) -> None:
        self.rooms: list[Path] = []
        self.notes: list[tuple[Place, str]] = []
        self._found = 0
        self._seen: set[tuple[str, ...]] = set()

    def hand_ins_in(self, path: Path) -> Iterator[HandIn]:
        """One at a time, so that a whole class is never in memory."""
        place = place_of(path)
        try:
            yield from self._search(OnDisk(path, place))
        except OSError as error:
            self._note(place, words.UNREADABLE.format(error.strerror))

    def _note(self, place: Place, sentence: str) -> None:
        self.notes.append((place, sentence))

    def _search(self, entry: Entry) -> Iterator[HandIn]:
        place = entry.place
        if isinstance(entry, OnDisk) and entry.kind != "other":
            if place.parts in self._seen:  # one PATH may be inside another
                self._found += 1
                return
            self._seen.add(place.parts)
        try:
            if entry.kind == "folder":
                yield from self._in_a_folder(entry)
            elif entry.kind == "file":
                yield from self._in_a_file(entry)
            else:
                self._note(place, words.NOT_PLAIN)
        except Refused as refusal:
            self._note(place, str(refusal))
        except PermissionError as error:
            self._note(place, words.UNREADABLE.format(error.strerror))
        except Exception:  # a damaged ZIP can raise nearly any error
            self._note(place, words.DAMAGED)

    def _in_a_file(self, file: Entry) -> Iterator[HandIn]:
        start = file.first_bytes()
        if start.startswith(zips.SIGNATURE) or file.place.name.lower().endswith(".zip"):
            if len(file.place.zips) >= limits.MOST_NESTED_ZIPS:
                raise _too_deep()
            with zips.as_a_folder(file) as folder:
                yield from self._in_a_folder(folder, is_a_zip=True)
        elif not is_our_output(start):
            self._note(file.place, words.FOREIGN)

    def _in_a_folder(self, folder: Entry, *, is_a_zip: bool = False) -> Iterator[HandIn]:
        if folder.place.depth > limits.MOST_DEPTH:
            raise _too_deep()
        if isinstance(folder, OnDisk) and is_a_room(folder.path):
            self._found += 1
            self.rooms.append(folder.path)
            return
        found_before = self._found
        notes_before = len(self.notes)
        children = folder.children()
        hand_in = hand_in_at(folder.place, children, self._note)
        if hand_in:
            self._found += 1
            yield hand_in
        for child in _worth_a_look(children, is_a_hand_in=hand_in is not None):
            yield from self._search(child)
        if self._found == found_before:
            notes = self.notes[notes_before:]
            self.notes[notes_before:] = _in_short(folder.place, notes, is_a_zip=is_a_zip)


def _worth_a_look(children: Children, *, is_a_hand_in: bool) -> list[Entry]:
    """A ZIP of work may have been unpacked among the others, so the search goes on beside it."""
    if is_a_hand_in and is_a_workbook(children):
        return []
    if any(sign in children for sign in SIGNS_OF_AN_ENVIRONMENT):
        return []
    passed_over = LITTER | receipts_among(children)
    if is_a_hand_in:
        passed_over.update(OWN_NAMES)
    names = [name for name in children if name not in passed_over]
    return [children[name] for name in names if not name.startswith(HIDDEN)]


def _in_short(
    place: Place, notes: list[tuple[Place, str]], *, is_a_zip: bool
) -> list[tuple[Place, str]]:
    """What to say about a folder or a ZIP in which nothing was found."""
    if is_a_zip:
        notes = [(inner, sentence) for inner, sentence in notes if sentence not in HARMLESS]
    if not notes:
        return [(place, words.NO_WORK if is_a_zip else words.EMPTY)]
    if len(notes) > MOST_NOTES + 1:
        gravest_first = sorted(notes, key=lambda note: note[1] in (*HARMLESS, words.NO_WORK))
        return [*gravest_first[:MOST_NOTES], (place, words.MORE.format(len(notes) - MOST_NOTES))]
    return notes


def _too_deep() -> Refused:
    return Refused(words.TOO_DEEP.format(limits.MOST_NESTED_ZIPS, limits.MOST_DEPTH))
