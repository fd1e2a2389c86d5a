"""Which kata the learner is on. Every front end asks here."""

import contextlib
from pathlib import Path

from workbook.course.catalogue import Catalogue
from workbook.course.kata import Kata
from workbook.learner.store import Store

# A clone or a copy writes a folder's files within moments of each other. That is not a save.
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
        (_modified(path), path, kata)
        for kata in catalogue.katas
        for path in kata.folder.glob("[!.#]*.py")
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
    unpacked = _modified(kata.folder / "kata.toml")
    return _modified(path) > unpacked + UNPACKING_SECONDS or path in catalogue.edited(kata)


def _modified(path: Path) -> float:
    with contextlib.suppress(OSError):  # an editor may be replacing it right now
        return path.stat().st_mtime
    return 0.0
