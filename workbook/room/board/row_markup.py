"""A pair's row of the live board, and the headings above the rows."""

from workbook.markup.inline import NOT_PROSE, spoken, text
from workbook.room.board.failures import gist
from workbook.room.board.katas import Katas
from workbook.room.board.shared_markup import (
    NOT_KNOWN,
    found_by,
    kata_html,
    light_button,
    name_html,
    opens,
)
from workbook.room.board.standing import Standing, standing_of
from workbook.room.board.timeline import SLOT_SECONDS, SLOTS, Mark, end_of_the_axis, placed, slot_of
from workbook.room.rows import Row, View

SLOTS_BETWEEN_LABELS = 10  # static/rows.css sets them that far apart
HEADINGS = """<tr><th scope="col" class="name">Pair</th><th scope="col" class="kata">Kata</th>
<th scope="col" class="state">State</th><th scope="col" class="minutes">Without green</th>
<th scope="col" class="cycles">Test-first cycles</th>
<th scope="col" class="timeline" id="axis">{}</th></tr>"""


def row_html(row: Row, now: float, katas: Katas) -> str:
    standing = standing_of(row, now)
    kata = row.latest.kata if row.latest else ""
    attributes = f'data-row="{row.id}" data-state="{standing.state}" '
    attributes += found_by(row.name, kata, katas)
    if row.lights:
        attributes += f' data-latest="{text(row.lights[-1].kata)} {row.lights[-1].number}"'
    if standing.hand:
        attributes += " data-hand"
    name = f'<button {opens(kata)} title="{text(row.name)}">{name_html(row.name)}</button>'
    minutes = f"{standing.minutes_without_green} min" if standing.minutes_without_green else ""
    cycles = NOT_KNOWN if row.test_first_cycles is None else row.test_first_cycles
    return (
        f'<tr {attributes}><th scope="row" class="name">{name}</th>'
        f'<td class="kata">{kata_html(kata, katas)}</td>'
        f'<td class="state">{_state(row, standing)}</td>'
        f'<td class="minutes">{minutes}</td>'
        f'<td class="cycles">{cycles}</td>'
        f'<td class="timeline">{_strip(row, katas)}</td></tr>'
    )


def axis_html(view: View) -> str:
    """Its labels go from right to left, as far as there is room."""
    is_running = end_of_the_axis(view) == slot_of(view.now)
    labels = ["now" if is_running else "the room's last run"]
    for slots in range(SLOTS_BETWEEN_LABELS, SLOTS, SLOTS_BETWEEN_LABELS):
        labels.append(f"{slots * SLOT_SECONDS // 60} min {'ago' if is_running else 'before'}")
    markup = "".join(f"<span>{label}</span>" for label in labels)
    return f'{spoken("Runs, oldest first")}<div class="axis" aria-hidden="true">{markup}</div>'


def _state(row: Row, standing: Standing) -> str:
    failure = gist(row.latest) if row.latest and not row.latest.is_green else ""
    markup = f'<span class="words" title="{text(failure)}">{standing.words}</span>'
    if standing.hand:
        markup += (
            f' <b class="hand">{standing.hand}</b> <button type="button" data-act="lower-hand" '
            f'aria-label="Lower the hand of {text(row.name)}">Lower</button>'
        )
    return markup


def _strip(row: Row, katas: Katas) -> str:
    """static/live.js sets the width of each gap, and of the one from the last light to now."""
    marks = placed(row.lights)
    if not marks:
        return ""
    markup = ""
    next_slot = marks[0].slot
    for mark in marks:
        if mark.slot > next_slot:
            markup += f'<span class="gap" data-slots="{mark.slot - next_slot}"></span>'
        next_slot = mark.slot + 1
        if mark.runs:
            markup += _light(mark, katas)
        else:
            title = text(katas.title(mark.light.kata))
            number = katas.number(mark.light.kata)
            markup += f'<span class="sign" aria-hidden="true" title="{title}">{number}</span>'
    markup += f'<span class="gap" data-from="{marks[-1].slot}"></span>'
    return f'<div class="strip" {NOT_PROSE}>{markup}</div>'


def _light(mark: Mark, katas: Katas) -> str:
    light = mark.light
    which_run = f"{katas.label(light.kata)}, run {light.number}"
    attributes = opens(light.kata, light.number)
    if mark.runs > 1:
        which_run += f" and {mark.runs - 1} before it"
        attributes += " data-stack"
    return light_button(light.letter, which_run, attributes)
