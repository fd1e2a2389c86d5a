"""Prints the changes that `kata mutate` finds as they come, each once, and then the summary."""

from collections.abc import Sequence

from workbook.app.answers import Answer
from workbook.app.own_tests import Mutated
from workbook.cli.session import Session
from workbook.text.blocks import DIFF_STYLES, Lines
from workbook.text.mutations import ABOVE_THE_CHANGES, Unnoticed, sure_to_stay


class ChangePrinter:
    def __init__(self, session: Session, *, is_silent: bool) -> None:
        """If it `is_silent`, as for --json, it only moves the progress bar."""
        self._session = session
        self._is_silent = is_silent
        self._printed: set[Unnoticed] = set()

    def show_so_far(self, so_far: Answer) -> None:
        assert isinstance(so_far, Mutated)
        self._session.runner.on_progress(so_far.latest.tried, len(so_far.latest.results))
        if not self._is_silent:
            self._print_the_new(sure_to_stay(so_far.latest, so_far.changes))

    def finish(self, reply: Mutated) -> None:
        self._print_the_new(reply.changes)
        self._session.show([Lines(reply.summary, DIFF_STYLES)])

    def _print_the_new(self, changes: Sequence[Unnoticed]) -> None:
        new = [change for change in changes if change not in self._printed]
        if not new:
            return
        heading = [] if self._printed else [ABOVE_THE_CHANGES, ""]
        self._session.show([Lines([*heading, *new], DIFF_STYLES)])
        self._printed.update(new)
