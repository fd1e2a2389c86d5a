"""Runs as lights. Each has a letter for the eye, and words for a screen reader."""

from collections.abc import Sequence

from workbook.learner.history import Run
from workbook.markup.inline import NOT_PROSE
from workbook.text import lights, reviews


def lights_html(runs: Sequence[Run]) -> str:
    """The strip above the verdict."""
    if not runs:
        return ""
    strip = _strip(runs[-lights.MOST_LIGHTS :])
    stuck = lights.time_without_green(runs)
    return f'{strip} <span class="stuck">{stuck}</span>' if stuck else strip


def lights_with_a_legend(runs: Sequence[Run]) -> str:
    strip = _strip(runs[-reviews.MOST_LIGHTS :])
    if len(runs) > reviews.MOST_LIGHTS:
        strip = f"… {strip}"
    return f"<p>{strip}</p>{legend_html()}"


def legend_html() -> str:
    entries = []
    for letter, meaning in lights.MEANINGS.items():
        entries.append(f'<li><span aria-hidden="true">{_light(letter)}</span> {meaning}</li>')
    return f'<ul class="legend"><li>Key:</li>{"".join(entries)}</ul>'


def classes_of(letter: str) -> str:
    """Those that give a light its colour and shape."""
    classes = f"light {lights.COLOURS[letter]}"
    return f"{classes} hollow" if letter.islower() else classes


def _strip(runs: Sequence[Run]) -> str:
    markup = " ".join(_light(lights.light(run)) for run in runs)
    return (
        f'<span class="lights" role="group" aria-label="Latest runs, oldest first">{markup}</span>'
    )


def _light(letter: str) -> str:
    meaning = lights.MEANINGS[letter]
    words = f'role="img" aria-label="{meaning}" title="{meaning}"'
    return f'<span class="{classes_of(letter)}" {words}><span {NOT_PROSE}>{letter}</span></span>'
