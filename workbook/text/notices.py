"""What the commands and the watcher say, apart from verdicts and grades."""

from workbook.learner.restoring import Change
from workbook.run.errors import WorkbookError
from workbook.run.source import printable
from workbook.text.shell import relative


def changed(verb: str, changes: list[Change]) -> list[str]:
    lines = []
    for change in changes:
        lines.append(f"{verb} {relative(change.path)}")
        if change.backup:
            lines.append(f"  What was there is kept in {relative(change.backup)}")
    return lines


def trouble(error: WorkbookError | OSError) -> str:
    sentence = str(error)
    if isinstance(error, OSError):
        sentence = f"Could not use {error.filename or 'a file'}: {error.strerror or error}."
    return "\n".join(map(printable, sentence.split("\n")))
