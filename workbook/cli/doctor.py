"""`kata doctor`: tries each thing that a workshop needs, for real."""

import os
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from workbook.cli.session import Session
from workbook.course.kata import Kata
from workbook.course.meaning import mean_the_same
from workbook.course.shipped import shipped_texts
from workbook.course.suites import supplied_suite
from workbook.course.variants import edits_apply_to
from workbook.run.errors import WorkbookError
from workbook.run.results import verdict_of
from workbook.run.source import Source
from workbook.text.shell import command, on_path, put_on_path

REINSTALL = "Install again, as the README says: uv sync --reinstall, or pip install -e ."
EVENT_SECONDS = 3
PROGRAM_SECONDS = 90
# The module to import to try a package, where the package's own name would not do.
MODULES = {
    "markdown-it-py": "markdown_it",
    "jupyter": "jupyterlab.labapp",
    "nbval": "nbval.plugin",
    "pillow": "PIL.Image",
    "pygame-ce": "pygame",
    "pytest-watch": "pytest_watch.command",
}
IMPORT_EACH_MODULE = """
import sys

failures = []
for name in sys.argv[1:]:
    try:
        __import__(name)
    except Exception as error:
        cause = " ".join(str(error).split())
        failures.append(f"{name.partition('.')[0]} cannot be imported: {cause}")
if failures:
    sys.exit("; ".join(failures))
"""
TRY_A_KERNEL = """
import sys
from jupyter_client.manager import run_kernel

with run_kernel(kernel_name="python3") as kernel:
    reply = kernel.execute_interactive("import ipywidgets, matplotlib", output_hook=lambda _: None)
if reply["content"]["status"] != "ok":
    sys.exit(reply["content"].get("evalue"))
"""


@dataclass(frozen=True)
class Check:
    name: str
    run: Callable[[Session], str]  # returns what it found, or raises a WorkbookError
    remedy: str
    workaround: str | None  # how the katas can go on if it fails. None if they cannot


def examine(session: Session) -> bool:
    """Report on every check, and return whether the katas can go on."""
    failed = []
    for check in checks():
        try:
            session.say([f"ok    {check.name}: {check.run(session)}"])
        except (WorkbookError, OSError, ImportError) as error:
            failed.append(check)
            session.say(_failure_lines(check, error))
    session.say(["", *session.catalogue.how_to_renumber(), _conclusion(failed)])
    return _can_go_on(failed)


def checks() -> list[Check]:
    return [
        Check("Python", _python, "Install Python 3.11 or later, or use uv.", workaround=None),
        Check("packages", _packages, REINSTALL, workaround="if the red and green run below is ok"),
        Check("ptw", _ptw, f"Put them there with: {put_on_path()}", workaround="with kata"),
        Check(
            "your plugins",
            _plugins,
            f"Upgrade the workbook: {command('kata', 'init', '../new-katas', '--from', '.')}",
            workaround="with kata, which loads them",
        ),
        Check(
            "red and green run",
            _red_and_green,
            f"Try: {command('kata', 'reset', 1, '--tests')}. {REINSTALL}",
            workaround=None,
        ),
        Check(
            "solutions",
            _solutions,
            "Your own code and tests stay as they are.",
            workaround="without grades for those",
        ),
        Check(
            "file events",
            _file_events,
            f"Watch with: {command('kata', '--poll')}",
            workaround="with --poll",
        ),
        Check(
            "window",
            _window,
            "Use a desktop session, or watch a neighbour's game.",
            workaround="without the game",
        ),
        Check(
            "notebook kernel",
            _kernel,
            f"{REINSTALL} You can also read the notebooks without running them.",
            workaround="without running notebooks",
        ),
    ]


def _failure_lines(check: Check, error: Exception) -> list[str]:
    cause, *details = str(error).split("\n")
    details.append(check.remedy)
    if check.workaround:
        details.append(f"The katas can go on {check.workaround}.")
    else:
        details.append("The katas cannot go on like this.")
    return [f"FAIL  {check.name}: {cause}", *(f"      {line}" for line in details)]


def _can_go_on(failed: list[Check]) -> bool:
    return all(check.workaround for check in failed)


def _conclusion(failed: list[Check]) -> str:
    if not _can_go_on(failed):
        return "Not ready."
    if failed:
        return f"Ready. Start with: {command('kata')}  (but see FAIL above)"
    return f"Ready. Start with: {command('kata')}"


def _python(session: Session) -> str:
    version = sys.version.split()[0]
    if sys.version_info < (3, 11):  # noqa: UP036 - an installer can be told to ignore the bound
        raise WorkbookError(f"{version} is too old.")
    return version


def _packages(session: Session) -> str:
    names = _required_packages()
    missing = [name for name in names if not _is_installed(name)]
    if missing:
        raise WorkbookError(f"{', '.join(missing)} not installed.")
    if _is_installed("pygame"):
        raise WorkbookError("pygame is installed over pygame-ce. Uninstall both first.")
    modules = [MODULES.get(name, name.replace("-", "_")) for name in names]
    _run_python(session, "-c", IMPORT_EACH_MODULE, *modules)
    return f"all {len(names)} are installed, and can be imported"


def _required_packages() -> list[str]:
    """Those that every platform needs. A requirement that has a condition holds a semicolon."""
    requirements = metadata.requires("game-loop-katas") or []
    return [re.split(r"[^\w-]", line)[0] for line in requirements if ";" not in line]


def _is_installed(package: str) -> bool:
    return any(metadata.distributions(name=package))


def _ptw(session: Session) -> str:
    if not (on_path("ptw") and on_path("pytest")):
        raise WorkbookError("this environment's ptw and pytest are not on PATH.")
    return "on PATH, with pytest"


def _plugins(session: Session) -> str:
    from workbook.plugin.installed import BROUGHT, GROUP, LOADER  # here, as it imports pytest

    if os.environ.get("PYTEST_DISABLE_PLUGIN_AUTOLOAD"):
        return "none is loaded, since PYTEST_DISABLE_PLUGIN_AUTOLOAD is set"
    installed = metadata.entry_points(group=GROUP).names
    names = ", ".join(sorted(installed.difference(BROUGHT)))
    if not names:
        return "none installed"
    settings = Source.read(session.catalogue.root / "pytest.ini").text or ""
    if "--disable-plugin-autoload" in settings and f"-p {LOADER}" not in settings:
        raise WorkbookError(f"ptw and pytest do not load {names} in this older workbook.")
    return names


def _red_and_green(session: Session) -> str:
    catalogue = session.catalogue
    kata = catalogue.katas[0]
    # Each suite is named for the verdict that it should get.
    suites = [
        supplied_suite(catalogue, kata, catalogue.starter(kata), "red"),
        supplied_suite(catalogue, kata, kata.solution, "green"),
    ]
    for expected, outcomes in session.runner.run(suites).items():
        verdict = verdict_of(outcomes)
        if verdict != expected:
            raise WorkbookError(f"a run of kata 1 that should be {expected} was {verdict}.")
    return "kata 1's starter fails and its solution passes"


def _solutions(session: Session) -> str:
    """Grading makes its bugs out of the solutions, so it needs them as they were shipped."""
    katas = session.catalogue.katas
    recorded = shipped_texts(session.catalogue.root)
    changed = [kata for kata in katas if _solution_has_changed(kata, recorded)]
    if changed:
        lines = ["these have been changed or deleted. Restore each one:"]
        lines += [f"  {command('kata', 'reset', kata.number, '--tests')}" for kata in changed]
        raise WorkbookError("\n".join(lines))
    for kata in katas:
        if recorded.get(kata.solution_file) not in (None, kata.solution.text):
            return "some have been reformatted, which does no harm"
    return "as they were shipped"


def _solution_has_changed(kata: Kata, recorded: dict[Path, str]) -> bool:
    text = Source.read(kata.solution_file).text
    if text is None:
        return True
    if kata.solution_file in recorded:
        return not mean_the_same(text, recorded[kata.solution_file])
    return not edits_apply_to(kata, text)


def _file_events(session: Session) -> str:
    from workbook.cli.saves import Saves  # here, so that a missing watchdog is one more failure

    saved = threading.Event()
    with (
        tempfile.TemporaryDirectory(prefix=".doctor", dir=session.catalogue.root) as folder,
        Saves(Path(folder), lambda path: saved.set(), poll=False) as saves,
    ):
        Path(folder, "saved.py").write_text("pass")
        if saves.polling or not saved.wait(EVENT_SECONDS):
            raise WorkbookError("a save in this folder was not noticed.")
    return "a save is noticed"


def _window(session: Session) -> str:
    _run_python(session, "-m", "solutions.sample", "--seconds", "0.3")
    if os.environ.get("SDL_VIDEODRIVER") in ("dummy", "offscreen"):
        return "the sample ran, but SDL_VIDEODRIVER hides it"
    return "the sample opened and ran"


def _kernel(session: Session) -> str:
    _run_python(session, "-c", TRY_A_KERNEL)
    return "starts, and has matplotlib and ipywidgets"


def _run_python(session: Session, *arguments: str) -> None:
    """If the program fails, raise a WorkbookError with the last line that it wrote."""
    try:
        subprocess.run(
            [sys.executable, *arguments],
            cwd=session.catalogue.root,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PROGRAM_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired as error:
        raise WorkbookError(f"no answer within {PROGRAM_SECONDS} s.") from error
    except subprocess.CalledProcessError as error:
        lines = error.stderr.strip().splitlines()
        raise WorkbookError(lines[-1] if lines else "it crashed.") from error
