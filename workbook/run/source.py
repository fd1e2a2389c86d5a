"""Reading a file the way that people really save it."""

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
T = TypeVar("T")


@dataclass(frozen=True)
class Source:
    """Python code, and the file that it stands for. The text is None if there is no such file."""

    path: Path
    text: str | None

    @classmethod
    def read(cls, path: Path) -> "Source":
        try:
            return cls(path, decode(patiently(path.read_bytes)))
        except OSError as error:
            if isinstance(error, PermissionError) and not path.is_dir():  # there, but refused
                raise
            return cls(path, None)

    @property
    def parses(self) -> bool:
        """Whether it holds any Python, and nothing else."""
        try:
            return bool(ast.parse(self.text or "").body)
        except (SyntaxError, ValueError):
            return False

    @property
    def lines(self) -> list[str]:
        return (self.text or "").split("\n")

    def reads_like(self, other: "Source") -> bool:
        """Whether the two differ at most in what editors change unasked: space at the ends."""
        return self.trimmed_lines == other.trimmed_lines

    @property
    def trimmed_lines(self) -> list[str]:
        return [line.rstrip() for line in (self.text or "").strip("\n").rstrip().split("\n")]


def patiently(use: Callable[..., T], *arguments: object) -> T:
    """Windows refuses a file for as long as an editor or a virus scanner holds it open."""
    for pause in RETRY_PAUSES_SECONDS:
        try:
            return use(*arguments)
        except PermissionError:
            time.sleep(pause)
    return use(*arguments)


def printable(line: str) -> str:
    """The line with control characters spelled out, so that it cannot steer a terminal."""
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in line.expandtabs(4))


def decode(data: bytes) -> str:
    """Text with plain newlines, whatever the byte-order mark, line ends or code page."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = data.decode("utf-16", errors="replace")
    else:
        try:
            encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
            text = data.decode(encoding)
        except (SyntaxError, UnicodeDecodeError):
            text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    # Ctrl+Z is the end-of-file mark that `copy` on Windows appends.
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
