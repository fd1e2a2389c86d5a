"""The changes that `kata` makes to a learner's files. Each one backs up first."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from workbook.catalogue import Catalogue, Kata
from workbook.shell import shown
from workbook.source import Source, decode
from workbook.store import Store
from workbook.template import PACKAGED


@dataclass(frozen=True)
class Change:
    path: Path
    backup: Path | None

    def lines(self, verb: str) -> list[str]:
        backup = [f"  What was there is kept in {shown(self.backup)}"] if self.backup else []
        return [f"{verb} {shown(self.path)}", *backup]


def starters(catalogue: Catalogue, kata: Kata) -> list[Source]:
    """What a reset puts back. The learner's tests stay, unless the kata is to write them."""
    with_tests = kata.rebuilds or not kata.mine.exists()
    return [catalogue.starter(kata), *([catalogue.blank_tests(kata)] if with_tests else [])]


def supplied(catalogue: Catalogue, kata: Kata) -> list[Source]:
    """The supplied tests and doubles as shipped. The text is None where no copy can be found."""
    paths = [catalogue.root / "katas" / "doubles.py", *([] if kata.rebuilds else [kata.new_tests])]
    return [Source(path, _shipped(catalogue.root, path)) for path in paths]


def needing_restoring(clean: list[Source]) -> list[Source]:
    return [file for file in clean if file.text not in (None, Source.read(file.path).text)]


def restore(catalogue: Catalogue, clean: list[Source]) -> list[Change]:
    store = Store(catalogue.root)
    return [Change(file.path, store.replace_file(file, clean=file)) for file in clean]


def carrier(catalogue: Catalogue, kata: Kata) -> Kata | None:
    """The nearest earlier kata in which the learner has written code that fits this one."""
    earlier = (
        [] if kata.rebuilds else [other for other in catalogue.before(kata) if not other.rebuilds]
    )
    return next((other for other in earlier if other.learner_file in catalogue.edited(other)), None)


def carry(catalogue: Catalogue, origin: Kata, kata: Kata) -> Change:
    code = Source(kata.learner_file, Source.read(origin.learner_file).text)
    return Change(
        code.path, Store(catalogue.root).replace_file(code, clean=catalogue.starter(kata))
    )


def _shipped(root: Path, path: Path) -> str | None:
    name = path.relative_to(root).as_posix()
    try:
        git = subprocess.run(
            ["git", "show", f"HEAD:./{name}"], cwd=root, capture_output=True, check=True
        )
    except (OSError, subprocess.CalledProcessError):
        return Source.read(PACKAGED / name).text
    return decode(git.stdout)
