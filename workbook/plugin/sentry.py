"""Under plain pytest, does what `kata` does for its worker: watches from outside, and clears up.

ptw waits for each run to end, so every run must.
"""

import contextlib
import gc
import os
import signal
import subprocess
import sys
import threading
from time import sleep

from workbook.run.offspring import end_offspring, new_mark
from workbook.run.watchdog import CHECK_SECONDS, HEARTBEAT_SECONDS, Watchdog
from workbook.run.worker import python_running

EXIT_SECONDS = 1  # for whatever has run pytest to finish, such as coverage


class Sentry:
    def __init__(self) -> None:
        self._mark = new_mark()

    def post(self) -> None:
        command = [*python_running(__name__), str(os.getpid()), self._mark]
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL, bufsize=0
        )
        os.environ[self._mark] = "1"

        def beat() -> None:
            assert process.stdin
            with process, contextlib.suppress(OSError):
                while True:
                    process.stdin.write(b".")
                    sleep(HEARTBEAT_SECONDS)

        threading.Thread(target=beat, daemon=True).start()

    def clear_up(self, exit_status: int) -> None:
        del os.environ[self._mark]
        end_offspring(self._mark, os.getpid())
        sys.stdout.flush()
        if sum(not thread.daemon for thread in threading.enumerate()) > 1:  # Python would wait
            leave = threading.Timer(EXIT_SECONDS, os._exit, [exit_status])
            leave.daemon = True
            leave.start()


def main() -> None:
    gc.enable()
    pid, mark = int(sys.argv[1]), sys.argv[2]
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C cannot end code that is stuck in C
    watchdog = Watchdog(pid)

    def listen() -> None:
        while os.read(0, 1):
            watchdog.heard()
        end_offspring(mark)
        os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while not (complaint := watchdog.complaint()):
        sleep(CHECK_SECONDS)
    from workbook.text.reports import LABELS

    print(f"\n{LABELS['amber']}. {complaint}", flush=True)
    os.kill(pid, signal.SIGTERM)
    threading.Event().wait()  # for listen(), which now finds the pipe closed
