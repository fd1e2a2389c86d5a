"""Tells the watcher that a Python file was saved."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserver

POLL_SECONDS = 0.5
CHANGES = (
    events.FileCreatedEvent,
    events.FileDeletedEvent,
    events.FileModifiedEvent,
    events.FileMovedEvent,
)


class _Handler(events.FileSystemEventHandler):
    def __init__(self, on_save: Callable[[], None]) -> None:
        self._on_save = on_save

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        paths = (str(event.src_path), str(event.dest_path))
        if isinstance(event, CHANGES) and any(path.endswith(".py") for path in paths):
            self._on_save()


@contextlib.contextmanager
def watching_saves(folder: Path, on_save: Callable[[], None], *, poll: bool) -> Iterator[bool]:
    """Yields whether it polls, which it also does when events cannot be set up."""

    def started(observer: BaseObserver) -> BaseObserver:
        observer.schedule(_Handler(on_save), str(folder), recursive=True)
        observer.start()
        return observer

    try:
        observer = started(PollingObserver(timeout=POLL_SECONDS) if poll else Observer())
    except OSError:
        observer, poll = started(PollingObserver(timeout=POLL_SECONDS)), True
    try:
        yield poll
    finally:
        observer.stop()
