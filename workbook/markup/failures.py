"""A failure as HTML: first what went wrong and on which line, and then the details."""

from collections.abc import Sequence

from workbook.gameloop.timeline import Timeline
from workbook.markup.frames import picture_html
from workbook.markup.inline import NOT_PROSE, Files, code, prose, text, with_its_difference_marked
from workbook.run.results import CodeLine, Failure, Outcome
from workbook.text import causes
from workbook.text.failures import Failed, Message


def message_html(message: Message, files: Files, below: str = "") -> str:
    """`below` takes the place of the line of code that the message does not quote."""
    if message.quote:
        path, line, source = message.quote
        place = '<span class="place">In our code</span>'
        if files.opens(path):
            place = files.button(path, f"{path.name}, line {line}", line)
        below = f'<div class="where">{code(source)} {place}</div>'
    if not message.said and not below:
        return ""
    return f'<div class="message">{_said(message.said)}{below}</div>'


def gist_html(failed: Failed, files: Files) -> str:
    """The message, and the line that failed."""
    failure = failed.outcome.failure
    if failure is None:
        return ""
    return message_html(Message.of(failure), files, _where(failed, failure, files))


def guess_html(failed: Failed) -> str:
    """It spells out code to type, which a translation would spoil."""
    failure = failed.outcome.failure
    if failure is None or failure.guess is None:
        return ""
    return f'<p class="guess" {NOT_PROSE}>{prose(failure.guess.sentence)}</p>'


def details_html(failed: Failed, files: Files) -> str:
    """The frames, the test's code, and what it printed."""
    outcome = failed.outcome
    if outcome.failure is None:
        return ""
    markup = _subjects_details(outcome)
    if failed.with_listing and not _gist_has_the_whole_listing(outcome.failure):
        markup += _listing(outcome, outcome.failure.listing, files)
    if outcome.failure.printed:
        markup += _output("Printed", outcome.failure.printed)
    return markup


def failing_line(failure: Failure) -> CodeLine | None:
    """In the test."""
    for line in failure.listing:
        if line.failed:
            return line
    return None


def _said(lines: Sequence[str]) -> str:
    rows = []
    remaining = _with_values_on_one_line(lines)
    while remaining:
        line = remaining.pop(0)
        if line.startswith(causes.EXPECTED) and remaining and remaining[0].startswith(causes.GOT):
            expected = line.removeprefix(causes.EXPECTED)
            rows.append(_comparison(expected, remaining.pop(0).removeprefix(causes.GOT)))
        else:
            rows.append(f"<samp {NOT_PROSE}>{text(line)}</samp>")
    return "".join(rows)


def _with_values_on_one_line(lines: Sequence[str]) -> list[str]:
    """Some values, such as a mock's calls, go on in indented lines."""
    joined: list[str] = []
    for line in lines:
        follows_a_value = bool(joined) and joined[-1].startswith((causes.EXPECTED, causes.GOT))
        if follows_a_value and line.startswith(" "):
            joined[-1] += line
        else:
            joined.append(line)
    return joined


def _comparison(expected: str, got: str) -> str:
    are_lists = expected.startswith("[") and got.startswith("[")
    rows = []
    for label, value, other in ((causes.EXPECTED, expected, got), (causes.GOT, got, expected)):
        shown = with_its_difference_marked(value, other) if are_lists else text(value)
        rows.append(f"<dt>{label.strip()}</dt><dd {NOT_PROSE}>{shown}</dd>")
    return f"<dl>{''.join(rows)}</dl>"


def _where(failed: Failed, failure: Failure, files: Files) -> str:
    path = failure.path
    in_the_test = path == failed.outcome.file.path
    if in_the_test and not failed.with_listing:
        return ""
    parts = []
    line = failing_line(failure)
    if in_the_test and line:
        parts.append(code(_statement(failure.listing, line)))
    if files.opens(path) and path.exists():
        # Where the listing follows, that has the file's name.
        label = path.name if _gist_has_the_whole_listing(failure) or not in_the_test else "the test"
        if failure.line:
            label += f", line {failure.line}"
        parts.append(files.button(path, label, failure.line))
    return f'<div class="where">{" ".join(parts)}</div>' if parts else ""


def _statement(listing: Sequence[CodeLine], first: CodeLine) -> str:
    """A listing ends with the statement that failed, which may go on below its first line."""
    return first.text.strip() if first == listing[-1] else f"{first.text.strip()} …"


def _gist_has_the_whole_listing(failure: Failure) -> bool:
    if not failure.listing:
        return True
    return len(failure.listing) == 1 and Message.of(failure).quote is None


def _listing(outcome: Outcome, listing: Sequence[CodeLine], files: Files) -> str:
    rows = []
    failed_at = None
    for line in listing:
        number = f'<span class="number">{line.number or ""}</span>'
        if line.failed:
            failed_at = line.number
            marker = '<span class="cross" role="img" aria-label="It failed here:"></span>'
            rows.append(f'<div class="failed">{marker}{number}{code(line.text)}</div>')
        else:
            rows.append(f"<div>{number}{code(line.text)}</div>")
    caption = "The test"
    path = outcome.file.path
    if files.opens(path):
        caption += f", in {files.button(path, path.name, failed_at)}"
    return _figure(caption, f'<div class="listing">{"".join(rows)}</div>')


def _subjects_details(outcome: Outcome) -> str:
    if isinstance(outcome.details, Timeline):
        picture = outcome.details.picture()
        return picture_html(picture) if picture else ""
    lines = outcome.details.lines() if outcome.details else []
    return _output("Details", lines) if lines else ""


def _output(caption: str, lines: Sequence[str]) -> str:
    content = "\n".join(text(line) for line in lines)
    return _figure(caption, f'<samp class="output" {NOT_PROSE}>{content}</samp>')


def _figure(caption: str, content: str) -> str:
    return f"<figure><figcaption>{caption}</figcaption>{content}</figure>"
