"""Reads a file of Python code, however an editor has saved it."""

import ast
import codecs
import io
import time
import tokenize
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

RETRY_PAUSES_SECONDS = (0.01, 0.04, 0.15, 0.3)
Result = TypeVar("Result")


@dataclass(frozen=True)
class Source:
    """Python code, and the file that it stands for. The text is None if there is no such file."""

    path: Path
    text: str | None

    @classmethod
    def read(cls, path: Path) -> "Source":
        try:
            return cls(path, decode(with_retries(path.read_bytes)))
        except PermissionError:
            if path.is_dir():  # Windows refuses a folder in this way
                return cls(path, None)
            raise
        except OSError:
            return cls(path, None)

    @property
    def parses(self) -> bool:
        """Whether it is valid Python, with at least one statement."""
        try:
            return bool(ast.parse(self.text or "").body)
        except (SyntaxError, ValueError):
            return False

    @property
    def lines(self) -> list[str]:
        return (self.text or "").split("\n")

    def line(self, number: int) -> str:
        """The line of that number, counting from 1, or "" if there is none."""
        lines = self.lines
        return lines[number - 1] if 1 <= number <= len(lines) else ""

    def reads_like(self, other: "Source") -> bool:
        """Whether the two are the same, but for the trailing space that editors trim."""
        return self.trimmed_lines == other.trimmed_lines

    @property
    def trimmed_lines(self) -> list[str]:
        text = (self.text or "").lstrip("\n").rstrip()
        return [line.rstrip() for line in text.split("\n")]


def with_retries(operation: Callable[..., Result], *arguments: object) -> Result:
    """Do something to a file, and try again a few times if it is refused.

    Windows refuses a file for as long as an editor or a virus scanner holds it open.
    """
    for pause in RETRY_PAUSES_SECONDS:
        try:
            return operation(*arguments)
        except PermissionError:
            time.sleep(pause)
    return operation(*arguments)


def printable(line: str) -> str:
    """The line with control characters spelled out, so that it cannot steer a terminal."""
    return "".join(_spelled_out(character) for character in line.expandtabs(4))


def _spelled_out(character: str) -> str:
    if character.isprintable():
        return character
    return repr(character).strip("'")


def decode(data: bytes) -> str:
    """Text with plain newlines, whatever the byte-order marker, line ends or code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
            text = data.decode(encoding)
        except (SyntaxError, UnicodeError, LookupError):  # the last: `# coding: hex`
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    # Ctrl+Z is the end-of-file marker that `copy` on Windows appends.
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
