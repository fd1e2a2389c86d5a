"""The top of the watcher's screen: the kata, how many are done, the latest runs, and any room."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from rich.text import Text

from workbook.course.kata import Kata
from workbook.learner.history import Run
from workbook.text import lights, notices
from workbook.text.in_a_room import IN_A_ROOM
from workbook.text.panes import Pane

LOW_PANE_ROWS = 20
ROOM_STYLE = "cyan"
NEWS_STYLE = "bold cyan"


@dataclass(frozen=True)
class Header:
    kata: Kata
    katas: Sequence[Kata]
    solved: Collection[str]  # by name
    recent: Sequence[Run]
    about_the_room: Sequence[str] = ()
    has_news: bool = False  # of the room. Without any, a low pane spends no row on it

    def fitted(self, pane: Pane | None) -> Text:
        if pane and pane.height < LOW_PANE_ROWS:
            return self._low(pane)
        header = Text.assemble((notices.full_title(self.kata), "bold"), "  ")
        count = f"{len(self.solved)} of {len(self.katas)} done"
        marks = "".join("#" if kata.name in self.solved else "." for kata in self.katas)
        with_marks = f"[{marks}] {count}"
        fits = pane is None or len(header) + len(with_marks) <= pane.width
        header.append(with_marks if fits else count)
        if self.recent:
            header.append("\nRuns: ")
            header.append(self._lights())
        return Text("\n").join([header, *self._room_rows()])

    def _low(self, pane: Pane) -> Text:
        runs = self._lights()
        if self.about_the_room and not self.has_news:
            runs.append(f"  {IN_A_ROOM}", ROOM_STYLE)
        title = notices.full_title(self.kata)
        if len(f"{title}  {runs}") > pane.width:
            title = f"Kata {self.kata.number}"
        header = Text.assemble((title, "bold"), "  ", runs)
        return Text("\n").join([header, *self._room_rows()]) if self.has_news else header

    def _room_rows(self) -> list[Text]:
        style = NEWS_STYLE if self.has_news else ROOM_STYLE
        return [Text(line, style) for line in self.about_the_room]

    def _lights(self) -> Text:
        runs = Text(lights.strip(self.recent))
        for letter, colour in lights.COLOURS.items():
            standing_alone = rf"(?<!\S){re.escape(letter)}(?!\S)"
            runs.highlight_regex(standing_alone, f"bold reverse {colour}")
        return runs
