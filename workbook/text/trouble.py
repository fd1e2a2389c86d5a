"""What went wrong in using the workbook, as a sentence that is safe to print."""

from workbook.run.errors import WorkbookError
from workbook.run.source import printable


def trouble(error: WorkbookError | OSError) -> str:
    sentence = str(error)
    if isinstance(error, OSError):
        sentence = f"Could not use {error.filename or 'a file'}: {error.strerror or error}."
    return "\n".join(map(printable, sentence.split("\n")))
