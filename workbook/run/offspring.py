"""Ends the processes that a run has left behind."""

import contextlib
import os


def new_mark() -> str:
    """The name of an environment variable. Whatever a run starts inherits it, orphans included."""
    return f"KATA_RUN_{os.urandom(8).hex().upper()}"


def end_offspring(mark: str, parent_pid: int | None = None) -> None:
    """A fork shows the environment that its parent started with, so give a parent that set it."""
    import psutil  # slow to import, and not needed before the verdict

    found = [it for it in psutil.process_iter(["environ"]) if mark in (it.info["environ"] or ())]
    with contextlib.suppress(psutil.Error):
        found += psutil.Process(parent_pid).children(recursive=True) if parent_pid else []
    for process in found:
        with contextlib.suppress(psutil.Error):
            if process.pid != os.getpid():
                process.kill()
