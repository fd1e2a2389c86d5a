"""Which kata the learner is on. Every front end asks here."""

import contextlib
from pathlib import Path

from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.course.own_files import files_in
from workbook.learner.store import Store

# A copy or a pull writes a starter within moments of its kata.toml or of what it is a copy of.
UNPACKING_SECONDS = 2


def current_kata(catalogue: Catalogue) -> Kata:
    """The kata that was saved or chosen last, or else the first. Asking writes nothing."""
    store, named = Store(catalogue.root), {kata.name: kata for kata in catalogue.katas}
    progress, errand = store.progress, store.errand
    chosen, chosen_at, excused = named.get(progress.current), progress.chosen_at, None
    if errand.kata in named and errand.sent_at > chosen_at:
        chosen, chosen_at = named[errand.kata], errand.sent_at
        excused = catalogue.root / errand.file
    written = [
        (modified(path), path, kata)
        for kata in catalogue.katas
        for path in files_in(kata.folder)
        if path.suffix == ".py"
        and path.name not in (*Kata.TEXTS, *kata.supplied, kata.new_tests.name)
    ]
    saves = (
        (path, kata)
        for modified, path, kata in sorted(written, key=lambda entry: entry[:2], reverse=True)
        if not chosen or modified > chosen_at
        if _was_saved(catalogue, kata, path)
    )
    latest = next(saves, None)
    # The errand lasts until anything else is saved.
    if latest and (latest[0] != excused or next(saves, None)):
        return latest[1]
    return chosen or catalogue.katas[0]


def keep_place(catalogue: Catalogue, kata: Kata, *, mending: Path) -> None:
    """We are sending the learner to a file of another kata, so saving it will be no move."""
    if current_kata(catalogue) == kata:
        Store(catalogue.root).send_on_errand(kata.name, mending)


def _was_saved(catalogue: Catalogue, kata: Kata, path: Path) -> bool:
    # git notes where it was just before it writes a pull's files, and logs the pull just after.
    began, logged = (modified(kata.root / ".git" / name) for name in ("ORIG_HEAD", "logs/HEAD"))
    if began <= modified(path) <= min(logged, began + UNPACKING_SECONDS):
        return False
    unpacked = max(map(modified, [kata.folder / "kata.toml", catalogue.origin(kata, path.name)]))
    return modified(path) > unpacked + UNPACKING_SECONDS or path in catalogue.edited(kata)


def modified(path: Path) -> float:
    with contextlib.suppress(OSError):  # an editor may be replacing it right now
        return path.stat().st_mtime
    return 0.0
