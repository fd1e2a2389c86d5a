"""What is said when work leaves in a ZIP, or arrives in one."""

from collections.abc import Sequence
from pathlib import Path

from workbook.text.failures import counted

ASK_TO_REPLACE = "{} is there already. Replace it?"
EXPORTED = "Wrote {}, with {} of yours, your progress, your history and your backups."
NOTHING_CHANGED_YET = "You have not changed any kata's files yet."
ADDED = "It has these files that you added:"
NOT_EXPORTED = "These stay behind, since the ZIP has no place for them:"
WHERE_IT_GOES = "To go on in a browser, press Upload work in the page and choose that file."

UPLOADED = "Your work is back: {}."
HERE_ALREADY = "All the work in {} is here already, so no file was changed."
HAS_NO_WORK = (
    "{} has no work in it: no kata had been changed where it was made. Nothing was changed here. "
    "Make a new ZIP in the browser or the workbook where you did the katas."
)
HAS_NO_WORK_FOR_US = "{} has no work for the katas here. Nothing was changed."
LEFT_IN_THE_ARCHIVE = "These stay in the ZIP, since no kata here has a place for them:"
MOST_LISTED = 20


def what_came(*, files: int, runs: int, backups: int, hints: int) -> str:
    """Such as "2 files, 9 runs". It is empty if nothing came."""
    counts = {"file": files, "run": runs, "backup": backups, "hint": hints}
    return ", ".join(counted(count, thing) for thing, count in counts.items() if count > 0)


def altered(paths: Sequence[Path]) -> list[str]:
    return [f"Your changes to the supplied {path.as_posix()} stay behind." for path in paths]


def left_in_the_archive(names: Sequence[str]) -> list[str]:
    shown = list(names[:MOST_LISTED])
    if len(names) > MOST_LISTED:
        shown.append(f"and {len(names) - MOST_LISTED} more")
    return listed(LEFT_IN_THE_ARCHIVE, shown)


def listed(heading: str, names: Sequence[str]) -> list[str]:
    if not names:
        return []
    return [heading, *(f"  {name}" for name in names)]
