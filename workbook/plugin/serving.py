"""Has real pytest run the suites that a runner hands it, and passes on what happens."""

import sys
from collections.abc import Callable, Sequence
from pathlib import Path

import pytest

from workbook.course.kata import Kata
from workbook.plugin.arguments import as_an_argument
from workbook.plugin.experimenting import Experiments
from workbook.plugin.leftovers import like_a_new_process
from workbook.plugin.loading import PACKAGE_PREFIX
from workbook.run.limits import Limits
from workbook.run.messages import DONE
from workbook.run.results import Failure, Outcome, Results, Runner, Started, Suite
from workbook.run.source import printable

# Nobody reads pytest's own report here, and a native traceback is the quickest to make.
OPTIONS = ["-q", "--tb=native", "--no-summary", "--maxfail=0", "--continue-on-collection-errors"]
PLUGINS = ["-pworkbook.plugin.installed", "-pworkbook.plugin.runner_options"]
UNUSED_PLUGINS = ("cacheprovider", "faulthandler")
# In process, pytest starts anew for each run while the learner waits, so it leaves out more.
SLOW_PLUGINS = ("doctest", "junitxml", "pastebin", "threadexception", "unraisableexception")
NORMAL_ENDINGS = (
    pytest.ExitCode.OK,
    pytest.ExitCode.TESTS_FAILED,
    pytest.ExitCode.NO_TESTS_COLLECTED,
)


class Server:
    """A pytest plugin. It asks for the suites only after pytest's start, which is slow."""

    def __init__(
        self,
        receive: Callable[[pytest.Config], Sequence[Suite]],
        send: Callable[[object], None],
        limits: Callable[[pytest.Config], Limits],
    ) -> None:
        self._receive = receive
        self._send = send
        self._limits = limits
        self._suites: Sequence[Suite] = ()

    def serve(self, root: Path, without_plugins: Sequence[str] = ()) -> int:
        without = [f"-pno:{name}" for name in (*UNUSED_PLUGINS, *without_plugins)]
        return pytest.main([*OPTIONS, *PLUGINS, *without, as_an_argument(root / "katas")], [self])

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> None:
        session.config.pluginmanager.set_blocked("terminalreporter")
        self._suites = self._receive(session.config)
        if any(suite.experiment for suite in self._suites):
            session.config.pluginmanager.register(Experiments())
        folders = dict.fromkeys(suite.folder for suite in self._suites)
        session.config.args = [as_an_argument(folder) for folder in folders]

    @pytest.hookimpl(tryfirst=True)
    def pytest_ignore_collect(self) -> bool:
        """Collect only the folders of the suites. pytest never asks this hook about those."""
        return True

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(
        self, config: pytest.Config, items: list[pytest.Item]
    ) -> None:
        """Save the time that each test would spend on its location, its traceback and its log."""
        for item in items:
            item.location = ("", None, item.name)
            vars(item)["repr_failure"] = _no_traceback
        if not any("caplog" in getattr(item, "fixturenames", ()) for item in items):
            config.pluginmanager.set_blocked("logging-plugin")

    def pytest_kata_limits(self, config: pytest.Config) -> Limits:
        return self._limits(config)

    def pytest_kata_suites(self, kata: Kata) -> list[Suite]:
        return [suite for suite in self._suites if suite.folder == kata.folder]

    def pytest_kata_started(self, started: Started) -> None:
        self._send(started)

    def pytest_kata_outcome(self, outcome: Outcome) -> None:
        self._send(outcome)

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        """Report a failure outside any test file, which can only be in a learner's conftest.py."""
        if not report.failed:
            return
        cause = printable(report.longreprtext.strip().splitlines()[-1])
        for suite in self._suites:
            root = suite.folder.parent.parent
            folder = root / report.nodeid
            if folder.is_relative_to(suite.folder) or suite.folder.is_relative_to(folder):
                failure = Failure("amber", (cause,), folder / "conftest.py")
                self._send(Outcome(suite.name, suite.files[0], "", failure))

    def pytest_sessionfinish(self, exitstatus: int) -> None:
        if exitstatus in NORMAL_ENDINGS:
            self._send(DONE)


def _no_traceback(error: object) -> str:
    """Stands in for pytest's account of a failed test. An Outcome has our own."""
    return ""


class InProcessRunner(Runner):
    """The runner for where there are no processes. The limits are all that protects it."""

    def __init__(
        self,
        root: Path,
        limits: Callable[[pytest.Config], Limits],
        on_start: Callable[[Started], None] = lambda _: None,
    ) -> None:
        self._root = root
        self._limits = limits
        self._on_start = on_start
        self.on_progress: Callable[[int, int], None] = lambda done, total: None
        self.on_outcome: Callable[[Outcome], None] = lambda outcome: None

    def warm_up(self, likely: Suite | None = None, spares: int = 1) -> None:
        """There is no process to start."""

    def close(self) -> None:
        """Each run has cleared up after itself."""

    def run(self, suites: Sequence[Suite]) -> Results:
        if not suites:
            return {}
        results: Results = {suite.name: [] for suite in suites}
        essential = {suite.name for suite in suites if suite.options.hang_ends_the_run}
        has_given_up = False

        def on_message(message: object) -> None:
            nonlocal has_given_up
            if isinstance(message, Started):
                self._on_start(message)
            elif isinstance(message, Outcome) and not has_given_up:
                results[message.suite].append(message)
                self.on_outcome(message)
                if message.fatal and message.suite in essential:
                    has_given_up = True
                    pytest.exit("The other suites would hang too.")

        modules_before = set(sys.modules)
        try:
            with like_a_new_process(self._root):
                server = Server(lambda _: suites, on_message, self._limits)
                server.serve(self._root, without_plugins=SLOW_PLUGINS)
        finally:
            self._forget_the_course(set(sys.modules) - modules_before)
        return results

    def _forget_the_course(self, new_modules: set[str]) -> None:
        """Unload the course's modules. Libraries stay, since some cannot be imported twice."""
        # List them all first: a package without __init__.py needs its parent to give its path.
        of_the_course = [name for name in new_modules if self._is_of_the_course(name)]
        for name in of_the_course:
            del sys.modules[name]

    def _is_of_the_course(self, module_name: str) -> bool:
        if module_name.startswith(PACKAGE_PREFIX):
            return True
        if module_name.startswith("workbook"):
            return False
        attributes = vars(sys.modules[module_name])
        paths = [attributes.get("__file__") or "", *attributes.get("__path__", ())]
        return any(
            Path(path).is_relative_to(self._root) and "site-packages" not in path for path in paths
        )
