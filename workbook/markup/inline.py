"""Words, code and the names of files, as HTML. Every text is escaped here.

A browser that translates the page leaves alone whatever has translate="no".
"""

import html
import re
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from workbook.run.source import printable

NOT_PROSE = 'translate="no"'
FOLDERS_ON_SHOW = ("katas", ".kata/backups")
# Our sentences are plain text, in which code is known by its spelling.
NOT_PLAIN = re.compile(
    r"""
      `(?P<quoted>[^`]+)`
    | (?<!\S)\*(?P<stressed>[a-z][a-z ]*)\*(?!\w)
    | (?<![\w./-])(?:\.\./)*(?P<spelled>
          from\ [\w.]+\ import\ \w+(?:,\ [A-Z]\w+)*             # an import
        | [\w./*-]*\.(?:py|jsonl?|md|toml|txt|zip)\b            # a file
        | [A-Za-z_][\w.]*\((?:[^()]|\([^()]*\))*\)              # a call
        | [A-Za-z_]\w*(?:(?:\.|::)[A-Za-z_]\w+)+                # a dotted name
        | (?:[A-Za-z]\w*)?_\w+(?:=\w+)?                         # a name with an underscore
        | [A-Z][a-z]+[A-Z]\w+                                   # a class
    )
    """,
    re.VERBOSE,
)
TOKEN = re.compile(r"'[^']*'|-?[\w.]+|[-+*/<>=!]+|.")


class Files(NamedTuple):
    """Knows which of the workbook's files the page can open."""

    root: Path
    hidden: Collection[Path] = ()

    def opens(self, path: Path) -> bool:
        if path in self.hidden:
            return False
        return any(path.is_relative_to(self.root / folder) for folder in FOLDERS_ON_SHOW)

    def from_the_root(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def button(self, path: Path, label: str, line: int | None = None, kind: str = "file") -> str:
        attributes = f'data-open="{html.escape(self.from_the_root(path))}"'
        if line:
            attributes += f' data-line="{line}"'
        return (
            f'<button type="button" class="{kind}" {attributes} {NOT_PROSE}>{text(label)}</button>'
        )


def text(words: str) -> str:
    if not words.isprintable():  # few need it, and a board has thousands
        words = printable(words)
    return html.escape(words)


def code(source: str) -> str:
    return f"<code {NOT_PROSE}>{text(source)}</code>"


def spoken(words: str) -> str:
    """For a screen reader, where the layout says as much to the eye."""
    return f'<span class="spoken">{text(words)}</span>'


def prose(sentence: str) -> str:
    markup = []
    end = 0
    for found in NOT_PLAIN.finditer(sentence):
        markup.append(text(sentence[end : found.start()]))
        if found["stressed"]:
            markup.append(f"<em>{text(found['stressed'])}</em>")
        else:
            markup.append(code(found["quoted"] or found["spelled"]))
        end = found.end()
    return "".join(markup) + text(sentence[end:])


def with_its_difference_marked(source: str, other: str) -> str:
    """Marks the first word, number or sign at which it differs from the other."""
    for token, others in zip(TOKEN.finditer(source), TOKEN.finditer(other), strict=False):
        if token[0] != others[0]:
            before, after = source[: token.start()], source[token.end() :]
            return f"{text(before)}<mark>{text(token[0])}</mark>{text(after)}"
    return text(source)


def capitalized(words: str) -> str:
    return words[:1].upper() + words[1:]
