"""What `kata init` says."""

import textwrap
from pathlib import Path

from workbook.learner.upgrading import Upgrade
from workbook.text.shell import (
    change_folder,
    command,
    on_path,
    put_on_path,
    started_by_uv,
)

NOT_EMPTY = "{} is not an empty folder. Give a new name, or an empty folder."
NOT_A_WORKBOOK = "{} is not a workbook: it has no katas folder with katas in it."
INSIDE = "{} is inside {}, which must stay as it is. Go beside it."


def made(target: Path, upgrade: list[str]) -> list[str]:
    # ptw looks for pytest on PATH, and `uv tool install` puts neither there.
    ready = started_by_uv() or all(map(on_path, ("kata", "pytest", "ptw")))
    go_there = change_folder(target.resolve())
    commands = [go_there, command("kata")] if ready else [put_on_path(), go_there, "kata"]
    return [f"Made a workbook in {target}", *upgrade, "", "Next:", *(f"  {it}" for it in commands)]


def upgraded(old: Path, upgrade: Upgrade) -> list[str]:
    files = f"{len(upgrade.brought)} of your own files"
    lines = [f"Copied your progress, your backups and {files} from {old}"]
    lines += [f"Copied your setting in pytest.ini: {setting}" for setting in upgrade.settings]
    lines.append(f"That {'ZIP' if old.is_file() else 'folder'} is as it was.")
    lines += [
        f"Your changes to the supplied {it.as_posix()} stay behind." for it in upgrade.altered
    ]
    headings = {
        "These stay behind, since this version's differ. Any that you changed come first:": (
            upgrade.differing
        ),
        "These are the project's own, and stay behind with whatever you put in them:": (
            upgrade.passed_over
        ),
    }
    for heading, paths in headings.items():
        names = ", ".join(path.as_posix() for path in paths)
        wrapped = textwrap.wrap(names, 77, break_long_words=False, break_on_hyphens=False)
        lines += [heading, *(f"  {line}" for line in wrapped)] if paths else []
    return lines
