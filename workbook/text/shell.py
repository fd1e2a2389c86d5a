"""Paths and commands, written so that the learner can paste them where they stand."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

SCRIPTS = Path(sysconfig.get_path("scripts"))


def relative(path: Path) -> str:
    """The path from the current folder. Forward slashes work in every shell."""
    try:
        return Path(os.path.relpath(path)).as_posix()
    except ValueError:  # on another Windows drive
        return path.as_posix()


def command(program: str, *arguments: object) -> str:
    """The command, started the way that this process was."""
    words = [relative(word) if isinstance(word, Path) else str(word) for word in arguments]
    if started_by_uv():
        return quoted("uv", "run", program, *words)
    return quoted(program if on_path(program) else str(SCRIPTS / program), *words)


def quoted(*words: str) -> str:
    return subprocess.list2cmdline(words) if sys.platform == "win32" else shlex.join(words)


def started_by_uv() -> bool:
    return "UV" in os.environ  # set by `uv run` and `uvx`


def on_path(program: str) -> bool:
    """Whether typing that name starts the program of this environment."""
    found, ours = shutil.which(program), shutil.which(program, path=SCRIPTS)
    return found is not None and (ours is None or Path(found).samefile(ours))
