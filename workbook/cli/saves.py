"""Tells the watcher that code or a setting was saved."""

import contextlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver, ObservedWatch
from watchdog.observers.polling import PollingObserver

from workbook.course.own_files import is_a_golden_master

POLL_SECONDS = 0.5
FOLDERS = ("katas", "solutions")  # not the whole root, which holds .venv
SUFFIXES = (".py", ".ini", ".toml")  # not data, which a test may write on every run
# Not the opening of files, which every run does a great deal of.
CHANGES: list[type[events.FileSystemEvent]] = [
    events.FileCreatedEvent,
    events.FileDeletedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
]


@dataclass(frozen=True)
class WatchedFolder:
    watch: ObservedWatch
    inode: int  # it changes when the folder is replaced by another of the same name


class Saves(events.FileSystemEventHandler):
    def __init__(self, root: Path, on_save: Callable[[Path], None], *, poll: bool) -> None:
        self._root = root
        self._on_save = on_save
        self._watched: dict[Path, WatchedFolder] = {}
        self.polling = poll

    def __enter__(self) -> Self:
        if not self.polling:
            try:
                self._start(Observer())
            except OSError:  # the system has run out of watches
                self._observer.stop()
                self.polling = True
        if self.polling:
            self._start(PollingObserver(timeout=POLL_SECONDS))
        return self

    def __exit__(self, *_: object) -> None:
        self._observer.stop()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        for path in (str(event.src_path), str(event.dest_path)):
            if path.endswith(SUFFIXES) or is_a_golden_master(Path(path)):
                self._on_save(Path(path))

    def follow_replaced_folders(self) -> None:
        """Watch again any folder that was deleted or moved, and is back. Call this now and then."""
        alive = {emitter.watch for emitter in self._observer.emitters if emitter.is_alive()}
        for folder, watched in list(self._watched.items()):
            inode = _inode_if_in_use(folder)
            if inode == watched.inode and watched.watch in alive:
                continue
            with contextlib.suppress(KeyError):  # it was given up at an earlier call
                self._observer.unschedule(watched.watch)
            if inode is not None:
                with contextlib.suppress(OSError):  # it has gone again
                    self._watch(folder)
                    self._on_save(folder)

    def _start(self, observer: BaseObserver) -> None:
        self._observer = observer
        observer.schedule(self, str(self._root), event_filter=CHANGES)
        for name in FOLDERS:
            if (self._root / name).is_dir():
                self._watch(self._root / name)
        observer.start()

    def _watch(self, folder: Path) -> None:
        inode = folder.stat().st_ino
        watch = self._observer.schedule(self, str(folder), recursive=True, event_filter=CHANGES)
        self._watched[folder] = WatchedFolder(watch, inode)


def _inode_if_in_use(folder: Path) -> int | None:
    """The folder's inode, or None if it is missing or empty.

    On Windows a deleted folder stays, empty, for as long as it is being watched.
    """
    with contextlib.suppress(OSError):
        if any(folder.iterdir()):
            return folder.stat().st_ino
    return None
