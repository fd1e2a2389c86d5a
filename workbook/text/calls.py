"""A command as data, and the lines of text that each front end finishes in its own way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from workbook.text.shell import command, relative

KEPT_IN = "What was there is kept in"


@dataclass(frozen=True)
class Call:
    """A request for one of the commands: from a command line, a key, a button or our advice."""

    name: str
    kata: str | None = None  # a number, a name or a path. None means the current kata
    options: Mapping[str, str | bool | None] = field(default_factory=dict)
    test_first: bool | None = None  # switches that route on or off first, and is remembered

    @classmethod
    def of(cls, name: str, kata_number: int, **options: str | bool) -> "Call":
        return cls(name, str(kata_number), options)


@dataclass(frozen=True)
class Offer:
    """A line that ends in a command to type, a key to press, or a button."""

    words: str
    call: Call


@dataclass(frozen=True)
class Backup:
    """A line that says where the earlier content of a file is kept."""

    path: Path


Line = str | Offer | Backup
Spelling = Callable[[Call], str]  # how a front end tells the learner to make a call


def as_command(call: Call) -> str:
    """The call as the learner would type it."""
    words = [call.name]
    if call.kata:
        words.append(call.kata)
    for name, value in call.options.items():
        if value:
            words.append(f"--{name}")
        if isinstance(value, str):
            words.append(value)
    return command("kata", *words)


def as_text(line: Line, spell: Spelling = as_command) -> str:
    """The line for a terminal."""
    if isinstance(line, Offer):
        return f"{line.words} {spell(line.call)}"
    if isinstance(line, Backup):
        return f"  {KEPT_IN} {relative(line.path)}"
    return line
