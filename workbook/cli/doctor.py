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
from workbook.course.suites import supplied_suite
from workbook.run.errors import WorkbookError
from workbook.run.results import verdict_of
from workbook.text.shell import command, on_path, put_on_path

REINSTALL = "Install again, as the README says: uv sync --reinstall, or pip install -e ."
EVENT_SECONDS = 3
PROGRAM_SECONDS = 90
# What to import to try a package, where its own name would not do.
MODULES = {
    "markdown-it-py": "markdown_it",
    "jupyter": "jupyterlab.labapp",
    "nbval": "nbval.plugin",
    "pillow": "PIL.Image",
    "pygame-ce": "pygame",
    "pytest-watch": "pytest_watch.command",
}
IMPORT_EACH = """
import sys
failed = []
for name in sys.argv[1:]:
    try:
        __import__(name)
    except Exception as error:
        cause = " ".join(str(error).split())
        failed.append(f"{name.partition('.')[0]} cannot be imported: {cause}")
raise SystemExit("; ".join(failed) or None)
"""
KERNEL = """
from jupyter_client.manager import run_kernel
with run_kernel(kernel_name="python3") as kernel:
    reply = kernel.execute_interactive("import ipywidgets, matplotlib", output_hook=lambda _: None)
content = reply["content"]
raise SystemExit(None if content["status"] == "ok" else content.get("evalue"))
"""


@dataclass(frozen=True)
class Check:
    name: str
    run: Callable[[Session], str]  # says what it found, or raises WorkbookError
    remedy: str
    without_it: str | None  # None if the katas cannot go on without it


def examine(session: Session) -> bool:
    """Report on every check, and return whether the katas can go on."""
    failed = []
    for check in checks():
        try:
            session.say([f"ok    {check.name}: {check.run(session)}"])
        except (WorkbookError, OSError, ImportError) as error:
            failed.append(check)
            outlook = (
                f"can go on {check.without_it}" if check.without_it else "cannot go on like this"
            )
            lines = [f"FAIL  {check.name}: {error}", check.remedy, f"The katas {outlook}."]
            session.say("\n      ".join(lines).split("\n"))
    ready = all(check.without_it for check in failed)
    lacking = "  (but see FAIL above)" if failed else ""
    session.say(["", f"Ready. Start with: {command('kata')}{lacking}" if ready else "Not ready."])
    return ready


def checks() -> list[Check]:
    return [
        Check("Python", _python, "Install Python 3.11 or later, or use uv.", None),
        Check("packages", _packages, REINSTALL, "if the red and green run below is ok"),
        Check("ptw", _ptw, f"Put them there with: {put_on_path()}", "with kata"),
        Check(
            "red and green run",
            _red_and_green,
            f"Try: {command('kata', 'reset', 1, '--tests')}. {REINSTALL}",
            None,
        ),
        Check(
            "file events", _file_events, f"Watch with: {command('kata', '--poll')}", "with --poll"
        ),
        Check(
            "window",
            _window,
            "Use a desktop session, or watch a neighbour's game.",
            "without the game",
        ),
        Check(
            "notebook kernel",
            _kernel,
            f"{REINSTALL} The notebooks also read well unrun.",
            "without running notebooks",
        ),
    ]


def _python(_: Session) -> str:
    version = sys.version.split()[0]
    if sys.version_info < (3, 11):  # noqa: UP036 - an installer can be told to ignore the bound
        raise WorkbookError(f"{version} is too old.")
    return version


def _packages(session: Session) -> str:
    required = [line for line in metadata.requires("game-loop-katas") or [] if ";" not in line]
    names = [re.split(r"[^\w-]", line)[0] for line in required]
    if missing := [name for name in names if not any(metadata.distributions(name=name))]:
        raise WorkbookError(f"{', '.join(missing)} not installed.")
    if any(metadata.distributions(name="pygame")):
        raise WorkbookError("pygame is installed over pygame-ce. Uninstall both first.")
    _run_python(
        session, "-c", IMPORT_EACH, *(MODULES.get(it, it.replace("-", "_")) for it in names)
    )
    return f"all {len(names)} are installed, and can be imported"


def _ptw(_: Session) -> str:
    if not (on_path("ptw") and on_path("pytest")):
        raise WorkbookError("this environment's ptw and pytest are not on PATH.")
    return "on PATH, with pytest"


def _red_and_green(session: Session) -> str:
    catalogue = session.catalogue
    kata = catalogue.katas[0]
    sources = {"red": catalogue.starter(kata), "green": kata.solution}
    results = session.runner.run(
        [supplied_suite(catalogue, kata, s, name) for name, s in sources.items()]
    )
    for expected, outcomes in results.items():
        if (verdict := verdict_of(outcomes)) != expected:
            raise WorkbookError(f"a run of kata 1 that should be {expected} was {verdict}.")
    return "kata 1's starter fails and its solution passes"


def _file_events(session: Session) -> str:
    from workbook.cli.saves import Saves

    saved = threading.Event()
    with (
        tempfile.TemporaryDirectory(prefix=".doctor", dir=session.catalogue.root) as folder,
        Saves(Path(folder), lambda _: saved.set(), poll=False) as saves,
    ):
        Path(folder, "saved.py").write_text("pass")
        if saves.polling or not saved.wait(EVENT_SECONDS):
            raise WorkbookError("a save in this folder was not announced.")
    return "a save is noticed"


def _window(session: Session) -> str:
    _run_python(session, "-m", "solutions.sample", "--seconds", "0.3")
    unseen = os.environ.get("SDL_VIDEODRIVER") in ("dummy", "offscreen")
    return "the sample ran, but SDL_VIDEODRIVER hides it" if unseen else "the sample opened and ran"


def _kernel(session: Session) -> str:
    _run_python(session, "-c", KERNEL)
    return "starts, and has matplotlib and ipywidgets"


def _run_python(session: Session, *arguments: str) -> None:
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
        raise WorkbookError((error.stderr.strip() or "it crashed.").splitlines()[-1]) from error
