"""Makes sure that a workbook in a room has a sender, which outlives the command that starts it."""

import contextlib
import subprocess
import sys
import threading
from pathlib import Path
from typing import TYPE_CHECKING

from workbook.run.child_processes import command_for
from workbook.sending import news
from workbook.sending.membership import Membership

if TYPE_CHECKING:
    from filelock import BaseFileLock


def wake_the_sender(membership: Membership) -> None:
    """Call this after adding to the outbox. It waits for nothing, and never fails."""
    if news.latest(membership).is_removed:
        return
    # The lock's Timeout is an OSError too, and means that a sender is running.
    with contextlib.suppress(OSError):
        with senders_lock(membership):
            pass
        _start_a_sender(membership.root)


def senders_lock(membership: Membership) -> "BaseFileLock":
    from filelock import FileLock  # slow to import

    return FileLock(membership.folder / "sender.lock", timeout=0)


def _start_a_sender(root: Path) -> None:
    """It holds no pipe, terminal or folder of this process, and does not hear its Ctrl+C."""
    flags = 0
    if sys.platform == "win32":
        # With DETACHED_PROCESS, a virtual environment's python.exe would open a window.
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    process = subprocess.Popen(
        [*command_for("workbook.sending.sender"), str(root)],
        cwd=Path(sys.executable).anchor,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=flags,
    )
    threading.Thread(target=process.wait, daemon=True).start()  # or it would end as a zombie
