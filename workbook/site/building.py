"""Builds the site in a folder of its own, and copies it to the target only once it is whole."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from importlib import metadata
from pathlib import Path

from workbook.course.catalogue import Catalogue
from workbook.course.clean_copy import PACKAGE, copy_course, copy_folder
from workbook.course.kata import MINE
from workbook.run.errors import WorkbookError
from workbook.site.contents import contents
from workbook.site.reading import write_pages
from workbook.text import site as words

CONTENTS = "course.json"
# All that the verdicts need, and all of them pure Python.
LIBRARIES = "pytest pluggy iniconfig packaging pygments rich markdown-it-py mdurl filelock"
LIBRARIES += " pytest-gremlins"
LEXERS = ("__init__", "_mapping", "diff", "python", "special")  # the others are 4 MB


def build_site(target: Path, tell: Callable[[str], None]) -> None:
    is_empty = not target.exists() or (target.is_dir() and not any(target.iterdir()))
    if not (is_empty or (target / CONTENTS).is_file()):
        raise WorkbookError(words.NOT_EMPTY.format(target))
    if not (npm := shutil.which("npm")):
        raise WorkbookError(words.NO_NPM)
    with tempfile.TemporaryDirectory() as temporary:
        page = Path(temporary).resolve() / "page"
        copy_folder(PACKAGE / "site" / "page", page)
        course, site = page / "python" / "course", page / "dist"
        copy_course(course)
        for path in course.rglob(MINE):
            path.write_bytes(path.read_bytes().replace(b"`kata grade`", b"the Grade button"))
        catalogue = Catalogue.read(course)
        write_pages(course, site)
        (site / CONTENTS).write_text(json.dumps(contents(catalogue)))
        for name in ("docs", "notebooks"):
            shutil.rmtree(course / name)
        _copy_libraries(page / "python" / "libraries")
        tell(words.FETCHING)
        _run([npm, "ci", "--omit=dev", "--ignore-scripts", "--prefer-offline"], page)
        tell(words.COMPILING)
        _run([npm, "run", "build"], page)
        shutil.copytree(site, target, dirs_exist_ok=True)


def _copy_libraries(target: Path) -> None:
    """Those that are installed here, with their licences, so the page's verdicts are ours."""
    copy_folder(PACKAGE, target / PACKAGE.name)
    shutil.rmtree(target / PACKAGE.name / "site" / "page")
    for file in (it for name in LIBRARIES.split() for it in metadata.files(name) or ()):
        unused = file.parent.name == "lexers" and file.stem not in LEXERS
        wanted = file.suffix == ".py" or file.name.startswith(("LICENSE", "METADATA"))
        if wanted and not unused and ".." not in file.parts:
            (target / file).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(str(file.locate()), target / file)


def _run(command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        last_words = (line[:200] for line in done.stderr.splitlines()[-40:])
        raise WorkbookError(words.NPM_FAILED.format("\n".join(last_words)))
