"""What the board says about a kata. A run may name one that this course lacks."""

from workbook.course.catalogue import Catalogue
from workbook.run.source import Source

NOTES = "docs/kata-notes.md"
COLUMN_OF_THE_NOTE = 2  # where people will probably get stuck


class Katas:
    def __init__(self, catalogue: Catalogue) -> None:
        self.catalogue = catalogue
        self.by_name = {kata.name: kata for kata in catalogue.katas}
        self._notes = _notes_by_number(Source.read(catalogue.root / NOTES).text or "")

    def number(self, name: str) -> str:
        if name not in self.by_name:
            return "?"
        return str(self.by_name[name].number)

    def label(self, name: str) -> str:
        """Such as "Kata 4"."""
        if name not in self.by_name:
            return name
        return f"Kata {self.number(name)}"

    def title(self, name: str) -> str:
        """Such as "Kata 4: catch up on lag"."""
        if name not in self.by_name:
            return name
        return f"{self.label(name)}: {self.by_name[name].title}"

    def note(self, name: str) -> str:
        """The facilitator's note on where people get stuck, or nothing."""
        return self._notes.get(self.number(name), "")


def _notes_by_number(markdown: str) -> dict[str, str]:
    notes = {}
    for line in markdown.splitlines():
        cells = line.removeprefix("| ").split(" | ")
        if len(cells) > COLUMN_OF_THE_NOTE:
            notes[cells[0]] = cells[COLUMN_OF_THE_NOTE]
    return notes
