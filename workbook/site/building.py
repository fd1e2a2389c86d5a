"""Builds the site in a folder of its own, and copies it to the target only once it is whole."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from importlib import metadata
from pathlib import Path, PurePath

from workbook.course.catalogue import Catalogue
from workbook.course.clean_copy import PACKAGE, copy_course, copy_folder
from workbook.course.kata import MINE
from workbook.course.wording import for_the_page
from workbook.run.errors import WorkbookError
from workbook.site.contents import contents
from workbook.site.folders import CONTENTS, publish, refuse_a_wrong_target, remove_sites_from
from workbook.site.licences import write_licences
from workbook.site.reading import write_pages
from workbook.text import site as words

# All that the page's Python needs, and all of them pure Python.
LIBRARIES = (
    "filelock",
    "iniconfig",
    "markdown-it-py",
    "mdurl",
    "packaging",
    "pluggy",
    "pygments",
    "pytest",
    "pytest-gremlins",
)
LEXERS = ("__init__", "_mapping", "diff", "python", "special")  # pygments' others are 4 MB
NPM_LINES_SHOWN = 40
NPM_LINE_CHARACTERS = 200


def build_site(target: Path, tell: Callable[[str], None]) -> None:
    refuse_a_wrong_target(target)
    npm = shutil.which("npm")
    if npm is None:
        raise WorkbookError(words.NO_NPM)
    with tempfile.TemporaryDirectory() as temporary:
        page = Path(temporary).resolve() / "page"
        site = page / "dist"
        copy_folder(PACKAGE / "site" / "page", page)
        _add_the_course(page / "python" / "course", site)
        _add_the_libraries(page / "python" / "libraries")
        tell(words.FETCHING)
        _run([npm, "ci", "--omit=dev", "--ignore-scripts", "--prefer-offline"], page)
        tell(words.COMPILING)
        _run([npm, "run", "build"], page)
        write_licences(page, LIBRARIES, site)
        publish(site, target)


def _add_the_course(course: Path, site: Path) -> None:
    copy_course(course)
    remove_sites_from(course)
    for path in course.rglob(MINE):
        path.write_bytes(for_the_page(path.read_bytes().decode()).encode())
    write_pages(course, site)
    (site / CONTENTS).write_text(json.dumps(contents(Catalogue.read(course))))
    for name in ("docs", "notebooks"):  # they are pages now, and Python needs neither
        shutil.rmtree(course / name)


def _add_the_libraries(target: Path) -> None:
    """The versions that are installed here, so that the page's verdicts are the terminal's."""
    copy_folder(PACKAGE, target / PACKAGE.name)
    for folder in ("site/page", "room"):
        shutil.rmtree(target / PACKAGE.name / folder)
    remove_sites_from(target)
    for library in LIBRARIES:
        for file in metadata.files(library) or ():
            if _is_needed(file):
                (target / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(str(file.locate()), target / file)


def _is_needed(file: PurePath) -> bool:
    if ".." in file.parts:  # a script, outside the library
        return False
    if file.parent.name == "lexers" and file.stem not in LEXERS:
        return False
    return file.suffix == ".py" or file.name.startswith(("LICENSE", "METADATA"))


def _run(command: list[str], folder: Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode != 0:
        last_lines = done.stderr.splitlines()[-NPM_LINES_SHOWN:]
        said = "\n".join(line[:NPM_LINE_CHARACTERS] for line in last_lines)
        raise WorkbookError(words.NPM_FAILED.format(said))
