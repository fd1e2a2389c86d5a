"""Which editor opens a file for the learner."""

import os
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from workbook.run.errors import WorkbookError
from workbook.text import notices

# These have a window of their own, so the watcher goes on beside them. Any other gets the terminal.
WINDOWED = {"code", "codium", "cursor", "gedit", "gvim", "kate", "notepad", "notepad++", "open"}
WINDOWED |= {"charm", "pycharm", "pycharm64", "subl", "xdg-open", "zed"}


@dataclass(frozen=True)
class Editor:
    command: list[str]
    has_a_window: bool


def learners_editor() -> Editor:
    chosen = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    for candidate in [chosen] if chosen else _usual():
        try:
            words = (
                [candidate]
                if shutil.which(candidate)
                else shlex.split(candidate, posix=os.name != "nt")
            )
        except ValueError:  # an open quote
            continue
        if words and (program := shutil.which(words[0].strip('"'))):
            return Editor([program, *words[1:]], Path(program).stem.lower() in WINDOWED)
    raise WorkbookError(notices.no_editor(chosen))


def _usual() -> list[str]:
    """Not what a double click does on Windows and macOS, which may be to run the file."""
    in_vs_code = ["code"] * (os.environ.get("TERM_PROGRAM") == "vscode")
    desktop = ["xdg-open"] * bool(os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"))
    systems = {"win32": ["notepad"], "darwin": ["open -t"]}
    return [*in_vs_code, *systems.get(sys.platform, [*desktop, "nano"])]
