"""Adds the work in a ZIP to a workbook, which may have work of its own. Neither is lost."""

from dataclasses import dataclass, field
from pathlib import Path

from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.learner import joining, store
from workbook.learner.archive import BACKUPS, HISTORY, PROGRESS, SET_ASIDE, Archive, Work
from workbook.learner.restoring import Change
from workbook.learner.store import SetAside, Store
from workbook.learner.untouched import is_the_starter
from workbook.run.source import Source, decode


@dataclass(frozen=True)
class Delivery:
    """The contents of a ZIP, sorted by what becomes of them in one workbook."""

    stored: Work  # all that goes into .kata
    left_out: list[str]
    files: dict[Path, bytes] = field(default_factory=dict)  # the learner's own
    altered: list[Path] = field(default_factory=list)  # supplied files, which are never taken


@dataclass(frozen=True)
class Arrival:
    """What the workbook did not have before."""

    files: list[Change]
    runs: int
    backups: int
    hints: int


def sort_out(catalogue: Catalogue, archive: Archive, *, takes_any_kata: bool) -> Delivery:
    """A folder on a disk can keep the files of a kata that its course lacks. The page cannot."""
    katas = {kata.name: kata for kata in catalogue.katas}
    delivery = Delivery(stored={}, left_out=list(archive.left_out))
    for name, data in archive.work.items():
        top_folder, kata_name, *_ = name.split("/")
        path = catalogue.root / name
        kata = katas.get(kata_name)
        if top_folder == ".kata":
            delivery.stored[name] = data
        elif kata is None and not takes_any_kata:
            delivery.left_out.append(name)
        elif kata and path in kata.supplied_paths:
            if decode(data) != Source.read(path).text:
                delivery.altered.append(path.relative_to(catalogue.root))
        elif kata is None or not _is_ours(catalogue, kata, path, data):
            delivery.files[path] = data
    return delivery


def has_work(catalogue: Catalogue, delivery: Delivery) -> bool:
    """Whether it has more than a page that has only been opened."""
    stored = delivery.stored
    if delivery.files or any(name.startswith(BACKUPS) for name in stored):
        return True
    progress = store.progress_from(store.json_object(stored.get(PROGRESS, b"")))
    return bool(progress.hints_seen) or joining.has_work(catalogue, stored.get(HISTORY, b""))


def add_work(catalogue: Catalogue, delivery: Delivery) -> Arrival:
    here = Store(catalogue.root)
    here.refuse_a_newer_format()  # before any file is replaced
    stored = delivery.stored

    # The backups come first, so that those of the files that are replaced get later numbers.
    backups_before = here.backups()
    backups = {}
    for name in sorted(stored, key=lambda name: (len(name), name)):  # 2 comes before 10
        if name.startswith(BACKUPS):
            backups[name] = here.add_backup(catalogue.root / name, stored[name])
    new_backups = set(backups.values()).difference(backups_before)

    starters_put_back = _add_steps_back(catalogue, stored.get(SET_ASIDE, b""), backups)
    changes = _write_files(catalogue, starters_put_back | delivery.files)
    runs = joining.join_history(catalogue, stored.get(HISTORY, b""))
    hints = _add_progress(catalogue, stored.get(PROGRESS, b""))
    return Arrival(changes, runs, len(new_backups), hints)


def _is_ours(catalogue: Catalogue, kata: Kata, path: Path, data: bytes) -> bool:
    """Whether it is one of the kata's texts, or a starter that nobody has touched."""
    if path.parent == kata.folder and path.name in Kata.TEXTS:
        return True
    for starter in catalogue.starters(kata):
        if starter.path == path:
            return is_the_starter(decode(data), starter)
    return False


def _add_steps_back(
    catalogue: Catalogue, set_aside: bytes, backups: dict[str, Path]
) -> dict[Path, bytes]:
    """Note each step back, with its backup's name here. Return the starters that they put back.

    A ZIP has no starter in it, so without these the code that was set aside could still be here.
    """
    entries = store.json_object(set_aside)
    starters = {}
    for kata in catalogue.katas:
        match entries.get(kata.name):
            case {"backup": str(name), "put_back": str(put_back)}:
                backup = backups.get(f"{BACKUPS}{kata.name}/{name}")
                if backup is None:
                    continue
                Store(catalogue.root).note_set_aside(kata.name, SetAside(backup, put_back))
                if is_the_starter(put_back, catalogue.starter(kata)):
                    starters[kata.learner_file] = put_back.encode()
    return starters


def _write_files(catalogue: Catalogue, files: dict[Path, bytes]) -> list[Change]:
    here = Store(catalogue.root)
    starters = {}
    for kata in catalogue.katas:
        for starter in catalogue.starters(kata):
            starters[starter.path] = starter.text

    changes = []
    for path, data in files.items():
        if path.suffix == ".py":
            data = decode(data).encode()  # the page's editor reads only UTF-8
        if not path.is_file() or path.read_bytes() != data:
            changes.append(Change(path, here.replace_file(path, data, clean=starters.get(path))))
    return changes


def _add_progress(catalogue: Catalogue, data: bytes) -> int:
    """Go to the ZIP's kata and route, and forget no hint. Return how many hints are new."""
    here = Store(catalogue.root)
    before = here.progress
    stored = store.json_object(data)
    there = store.progress_from(stored) if stored else before

    hints_seen = dict(before.hints_seen)
    for name, count in there.hints_seen.items():
        hints_seen[name] = max(count, hints_seen.get(name, 0))
    here.update(test_first=there.test_first, hints_seen=hints_seen)

    is_a_kata_here = there.current in [kata.name for kata in catalogue.katas]
    # Without a choice, the file that was written last would decide.
    here.choose(there.current if is_a_kata_here else before.current)
    return sum(hints_seen.values()) - sum(before.hints_seen.values())
