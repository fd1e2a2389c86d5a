"""Which kata the learner is on. Bare `ptw` and bare `kata` both ask here."""

import contextlib
from pathlib import Path

from workbook.catalogue import Catalogue
from workbook.kata import Kata
from workbook.store import Progress

# A clone or a copy writes a folder's files within moments of each other. That is not a save.
UNPACKING_SECONDS = 2


def current_kata(catalogue: Catalogue, progress: Progress) -> Kata:
    """The kata that was saved or chosen last, or else the first."""
    chosen = next((kata for kata in catalogue.katas if kata.name == progress.current), None)
    written = [
        (_modified(path), path, kata)
        for kata in catalogue.katas
        for path in kata.folder.glob("[!.#]*.py")
    ]
    for modified, path, kata in sorted(written, key=lambda entry: entry[:2], reverse=True):
        if chosen and modified <= progress.chosen_at:
            break
        unpacked = _modified(kata.folder / "kata.toml")
        if modified > unpacked + UNPACKING_SECONDS or path in catalogue.edited(kata):
            return kata
    return chosen or catalogue.katas[0]


def _modified(path: Path) -> float:
    with contextlib.suppress(OSError):  # an editor may be replacing it right now
        return path.stat().st_mtime
    return 0.0
