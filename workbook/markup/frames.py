"""A loop's frames as a picture: what was expected above what happened.

It is a list of frames with their words, so a screen reader needs no other account of it.
"""

from workbook.gameloop.timeline import NO_FRAME, Calls, FrameGroup, Picture
from workbook.gameloop.trace_text import IN_ALL, Counts, TraceTable
from workbook.markup.inline import NOT_PROSE, capitalized, spoken, text

KINDS_OF_CALL = ("poll", "update", "draw", "sleep")  # each has a colour of its own


def picture_html(picture: Picture) -> str:
    return _figure(picture, "")


def trace_html(table: TraceTable) -> str:
    expected = _counted_calls(table.expected)
    happened = _counted_calls(table.happened)
    totals = _card(table.picture, f"<b>{capitalized(IN_ALL)}</b>", expected, happened, "total")
    return _figure(table.picture, totals)


def _figure(picture: Picture, last_card: str) -> str:
    cards = "".join(_frame(picture, group) for group in picture.groups)
    caption = ""
    if picture.has_earlier_frames and picture.has_later_frames:
        caption = "<figcaption>Earlier and later frames are left out.</figcaption>"
    elif picture.has_earlier_frames:
        caption = "<figcaption>Earlier frames are left out.</figcaption>"
    elif picture.has_later_frames:
        caption = "<figcaption>Later frames are left out.</figcaption>"
    return (
        f'<figure class="frames"><ol aria-label="Frames">{cards}{last_card}</ol>{caption}</figure>'
    )


def _frame(picture: Picture, group: FrameGroup) -> str:
    noun = "Frame" if group.numbers.isdigit() else "Frames"
    title = f"<b>{noun} {_range(group.numbers)}</b>"
    if group.elapsed != "-":
        title += f" <span>{spoken('after ')}{_range(group.elapsed)}</span>"
    kind = "frame"
    if group.is_the_first_difference:
        title += " <strong>First difference</strong>"
        kind = "frame differs"
    return _card(picture, title, group.expected, group.happened, kind)


def _card(
    picture: Picture, title: str, expected: Calls | None, happened: Calls | None, kind: str
) -> str:
    rows = _row(picture.happened_label, happened, "happened")
    if picture.expected_label:
        rows = _row(picture.expected_label, expected, "expected") + rows
    return f'<li class="{kind}"><div class="when">{title}</div>{rows}</li>'


def _row(label: str, calls: Calls | None, kind: str) -> str:
    if calls is None:
        chips = f'<span class="nothing">{NO_FRAME}</span>'
    elif not calls:
        chips = '<span class="nothing">no calls</span>'
    else:
        chips = " ".join(_chip(call, times) for call, times in calls)
    return f'<div class="{kind}"><span class="whose">{capitalized(label)}</span> {chips}</div>'


def _chip(call: str, times: int) -> str:
    if times == 0:
        return f'<span class="nothing">no <span {NOT_PROSE}>{text(call)}</span></span>'
    name = call.partition("(")[0]
    kind = f"call {name}" if name in KINDS_OF_CALL else "call"
    count = f" <b>&times;{times}</b>" if times != 1 else ""
    return f'<span class="{kind}" {NOT_PROSE}>{text(call)}{count}</span>'


def _counted_calls(counts: Counts) -> Calls:
    return (("update", counts.updates), ("draw", counts.draws))


def _range(span: str) -> str:
    return text(span).replace("..", "&ndash;")
