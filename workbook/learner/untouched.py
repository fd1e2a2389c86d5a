"""Tells which files of another workbook are still as they were released.

A file is known by a checksum of its name and its content. `kata init` writes these checksums
into each new workbook. The first two releases did not, so theirs are in early_checksums.txt.
"""

import hashlib
import subprocess
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from workbook.course.catalogue import is_untouched
from workbook.course.wording import are_alike
from workbook.run.source import Source, decode

CHECKSUMS = ".kata/checksums.txt"
EARLY_CHECKSUMS = Path(__file__).with_name("early_checksums.txt")


def write_checksums(root: Path) -> None:
    """List the checksum of every file in a workbook that has just been made."""
    checksums = [checksum(root, path) for path in sorted(root.rglob("*")) if path.is_file()]
    (root / CHECKSUMS).parent.mkdir(exist_ok=True)
    (root / CHECKSUMS).write_text("\n".join(checksums) + "\n")


def as_released(root: Path, paths: Iterable[Path]) -> set[Path]:
    """Those of the files that have a known checksum."""
    known = early_checksums().union(Source.read(root / CHECKSUMS).lines)
    return {path for path in paths if path.is_file() and checksum(root, path) in known}


@cache
def early_checksums() -> frozenset[str]:
    return frozenset(Source.read(EARLY_CHECKSUMS).lines)


def is_the_starter(text: str, starter: Source) -> bool:
    """Whether the text is that starter, as a terminal's workbook or the site has it."""
    return is_untouched(Source(starter.path, text), starter) or are_alike(text, starter.text or "")


def as_cloned(root: Path) -> set[Path]:
    """The files of a clone that the learner has neither edited nor committed a change to."""
    if not (root / ".git").exists():
        return set()
    try:
        tracked = _git(root, "ls-files", "-z")
        statuses = _git(root, "status", "-z", "--porcelain", "--no-renames")
        not_on_any_remote = ("HEAD", "--not", "--remotes")
        committed = _git(root, "log", "-z", "--name-only", "--format=", *not_on_any_remote)
    except (OSError, subprocess.CalledProcessError):
        return set()
    edited = {status[3:] for status in statuses}  # each is two letters, a space and the name
    return {root / name for name in tracked - edited - committed}


def checksum(root: Path, path: Path) -> str:
    return checksum_of(path.relative_to(root).as_posix(), path.read_bytes())


def checksum_of(name: str, content: bytes) -> str:
    content = content.replace(b"\r\n", b"\n")  # git on Windows may change line ends
    return hashlib.sha256(name.encode(errors="replace") + b"\0" + content).hexdigest()[:12]


def _git(root: Path, *arguments: str) -> set[str]:
    """The entries that git prints. --no-optional-locks keeps git from writing to the clone."""
    command = ["git", "--no-optional-locks", *arguments]
    result = subprocess.run(command, cwd=root, capture_output=True, check=True)
    return set(decode(result.stdout).split("\0"))
