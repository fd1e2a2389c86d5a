"""What the commands and the watcher say, apart from verdicts and grades."""

from workbook.learner.restoring import Change
from workbook.text.shell import relative


def changed(verb: str, changes: list[Change]) -> list[str]:
    lines = []
    for change in changes:
        lines.append(f"{verb} {relative(change.path)}")
        if change.backup:
            lines.append(f"  What was there is kept in {relative(change.backup)}")
    return lines
