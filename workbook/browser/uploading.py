"""Takes in a ZIP of work that the learner has uploaded to the page."""

from pathlib import Path

from workbook.app.answers import Answer
from workbook.course.catalogue import Catalogue
from workbook.learner import archive
from workbook.run.errors import WorkbookError
from workbook.text import notices
from workbook.text.blocks import Lines


def upload(catalogue: Catalogue, path: Path) -> Answer:
    from workbook.learner import importing  # only now, since no verdict needs these two
    from workbook.text import moved_work as words

    try:
        uploaded = archive.read_archive(path)
    finally:
        path.unlink()  # in the page, every file takes up memory
    delivery = importing.sort_out(catalogue, uploaded, takes_any_kata=False)
    not_taken = words.altered(delivery.altered) + words.left_in_the_archive(delivery.left_out)
    if not importing.has_work(catalogue, delivery):
        refusal = words.HAS_NO_WORK_FOR_US if not_taken else words.HAS_NO_WORK
        raise WorkbookError("\n".join([refusal.format(path.name), *not_taken]))

    arrival = importing.add_work(catalogue, delivery)
    came = words.what_came(
        files=len(arrival.files), runs=arrival.runs, backups=arrival.backups, hints=arrival.hints
    )
    headline = words.UPLOADED.format(came) if came else words.HERE_ALREADY.format(path.name)
    replaced = [change for change in arrival.files if change.backup]
    return Answer([Lines([headline, *notices.changed("Replaced", replaced), *not_taken])])
