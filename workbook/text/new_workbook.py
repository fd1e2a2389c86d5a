"""What `kata init` says."""

import errno
from pathlib import Path

from workbook.learner.upgrading import Upgrade
from workbook.text.moved_work import altered, listed
from workbook.text.shell import change_folder, command, on_path, put_on_path, started_by_uv

NOT_EMPTY = "{} is not an empty folder. Give a new name, or an empty folder."
NOT_A_WORKBOOK = "{} is not a workbook: it has no katas folder with katas in it."
NOT_THERE = "There is no {}. After --from, give the path of your old workbook or of your ZIP."
HAS_NO_WORK = "{} has no work in it, so every kata is as it was shipped."
INSIDE = "{} is inside {}, which must stay as it is. Give a folder beside it."
DIFFERING = "These stay behind, since the new workbook has its own. Copy over any changes you need:"
IN_THE_PROJECT = "These stay behind, since a workbook does not have the project's own folders:"


def could_not_make(target: Path, error: OSError) -> str:
    if error.errno == errno.ENOSPC:
        return f"The disk is full, so {target} was not made. Free some space, and try again."
    reason = error.strerror or error
    return f"Could not use {error.filename or 'a file'}: {reason}. So {target} was not made."


def made(target: Path, about_the_old_work: list[str]) -> list[str]:
    lines = [f"Made a workbook in {target}", *about_the_old_work, "", "Next:"]
    return lines + [f"  {line}" for line in _next_commands(target)]


def upgraded(old: Path, upgrade: Upgrade) -> list[str]:
    count = len(upgrade.brought)
    lines = [f"Copied your progress, your backups and {count} of your own files from {old}"]
    for setting in upgrade.settings:
        lines.append(f"Copied your setting in pytest.ini: {setting}")
    lines.append("That ZIP is as it was." if old.is_file() else "That folder is as it was.")
    lines += altered(upgrade.altered)
    lines += listed(DIFFERING, [path.as_posix() for path in upgrade.differing])
    lines += listed(IN_THE_PROJECT, [path.as_posix() for path in upgrade.in_the_project])
    return lines


def _next_commands(target: Path) -> list[str]:
    go_there = change_folder(target.resolve())
    if started_by_uv() or all(on_path(program) for program in ("kata", "pytest", "ptw")):
        return [go_there, command("kata")]
    # ptw looks for pytest on PATH, and `uv tool install` puts neither there.
    return [put_on_path(), go_there, "kata"]
