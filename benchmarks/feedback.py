"""How long a learner waits, and what the watcher costs: python -m benchmarks.feedback"""

import sys
from collections.abc import Callable

from benchmarks.cold import cold_commands, grading, mutating
from benchmarks.history import long_history, long_history_test_first
from benchmarks.route import route
from benchmarks.targets import run_the_parts
from benchmarks.watching import long_session, ptw_settings, watchers

PARTS: dict[str, Callable[[], None]] = {
    "watchers": watchers,
    "test_first": route,
    "ptw_settings": ptw_settings,
    "cold_commands": cold_commands,
    "grading": grading,
    "mutating": mutating,
    "long_history": long_history,
    "long_history_test_first": long_history_test_first,
    "long_session": long_session,
}


if __name__ == "__main__":
    sys.exit(run_the_parts(PARTS))
