"""What the commands and the watcher say, apart from verdicts, grades, diffs and traces."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from workbook.course.kata import Kata
from workbook.learner.restoring import Change
from workbook.run.results import Verdict
from workbook.run.source import printable
from workbook.text.calls import Backup, Call, Line, Offer
from workbook.text.shell import command, on_path, relative, started_by_uv

MORE_BELOW = "-- {} more below: Space or arrow keys --"
POLLING = "This computer does not report saves, so kata looks for them twice a second."
TEST_FIRST_BRIEF = (
    "> On the test-first route, do *Write the test yourself* first. "
    "*See it fail* is about the supplied tests, which stay hidden.\n\n"
)
ON_THE_SOLUTION = "Below is a test of yours, run on the solution."
YES_OR_NO = "Press y for yes, or n for no."

CHECKING = "Running the tests"
GRADING = "Trying your tests on the bugs"
MUTATING = "Trying the tests on small changes to the code"
LISTING = "Running the katas that have changed"

STARTED = "You are on kata {}: {}."
NO_EARLIER_KATA = "Kata {} is the first."
NO_LATER_KATA = "Kata {} is the last. To practise it again:"
CARRIED = "Carried your code from kata {} into"
NOTHING_TO_CARRY = "There is no earlier code of yours that fits this kata, so nothing was carried."
ASK_TO_SPOIL = "Kata {} is not solved yet. Show the solution?"
ASK_TO_RESTORE = "Put {} back as it was at the start? What is there now gets a backup."
ASK_TO_GO_BACK = "Go back to the last green in {}? What is there now gets a backup."
NOT_GRADED = "Kata {} leaves the design to you, so our bugs cannot judge your tests. Try:"
UNANSWERED = "Nobody answered, so nothing was done. Add --yes to go ahead."
DAMAGED = "The progress file is damaged. Your code is untouched; a copy is in {}"
NO_NOTEBOOK = "Kata {} has no notebook in {}."
OPENING = "Opening {}. Ctrl+C ends JupyterLab."


def title(kata: Kata) -> str:
    return f"Kata {kata.number}: {kata.title}"


def full_title(kata: Kata) -> str:
    return f"{title(kata)} (optional)" if kata.optional else title(kata)


def hints(kata: Kata, count: int) -> str:
    """The first hints, in Markdown."""
    every_hint = kata.hints
    paragraphs = []
    for number, hint in enumerate(every_hint[:count], 1):
        paragraphs.append(f"**Hint {number} of {len(every_hint)}.** {hint}")
    return "\n\n".join(paragraphs)


def after_the_hints(kata: Kata, count: int) -> Line:
    if count < len(kata.hints):
        return "Ask again for the next hint."
    return Offer("That was the last hint. To see the solution:", Call.of("diff", kata.number))


def where_to_begin(kata: Kata, *, in_another_kata: bool) -> list[str]:
    """A learner in another kata's folder is sent to the root, or they would run that kata."""
    where = f"in {relative(kata.root)} run" if in_another_kata else "run"
    return [f"Read {relative(kata.folder / 'README.md')}", f"Then {where}: {_a_watcher()}"]


def about_project_tests() -> list[str]:
    return [
        "These are the project's own tests, not the katas.",
        f"To start the katas: {_a_watcher()}",
    ]


def _a_watcher() -> str:
    """ptw is offered only where it would find our pytest, which it looks for on PATH."""
    if started_by_uv() or on_path("pytest"):
        return f"{command('kata')}  (or: {command('ptw')})"
    return command("kata")


def moved(origin: Kata, kata: Kata) -> list[str]:
    """Announce a move. One back is often a mistake: a file that was still open got saved."""
    if kata.number > origin.number:
        return [f"Moved from kata {origin.number} to kata {kata.number}."]
    return [
        f"Moved back from kata {origin.number} to kata {kata.number}. By mistake? Then save",
        f"  {relative(origin.first_file)}",
    ]


def stays(kata: Kata, saved: Kata) -> list[str]:
    return [
        f"You saved kata {saved.number}, but this watcher stays on kata {kata.number}.",
        f"To follow your saves, run just {command('kata')} in the workbook's root.",
    ]


def no_editor(chosen: str | None) -> str:
    found = f"Your editor, {chosen}, was not found." if chosen else "No editor was found."
    return f"{found} Set VISUAL or EDITOR to its command, or open the file by hand."


def ask_to_carry(origin: Kata, kata: Kata, in_the_way: Sequence[Path]) -> str:
    names = " and ".join(printable(path.relative_to(kata.folder).as_posix()) for path in in_the_way)
    return (
        f"Kata {kata.number} has work of yours in {names}. "
        f"Replace it with your code from kata {origin.number}? What is there now gets a backup."
    )


def after_carrying(origin: Kata, kata: Kata, verdicts: Mapping[Kata, Verdict]) -> list[str]:
    lines = []
    if verdicts[origin] != "green":
        lines.append(f"It does not pass kata {origin.number} yet. Fix that first.")
    if verdicts[kata] == "green":
        lines.append("Your code already passes this kata.")
        lines.append(f"Write a test that fails on the starter code, in {relative(kata.mine)}")
    return lines


def changed(verb: str, changes: Sequence[Change]) -> list[Line]:
    lines: list[Line] = []
    for change in changes:
        lines.append(f"{verb} {relative(change.path)}")
        if change.backup:
            lines.append(Backup(change.backup))
    return lines
