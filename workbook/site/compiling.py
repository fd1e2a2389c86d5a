"""Run by the build under Pyodide: zips the Python for the page, with bytecode for what it imports.

Otherwise the browser would compile pytest at each visit, which is most of the first wait.
"""

import importlib
import importlib.util
import json
import marshal
import shutil
import sys
import zipfile
from pathlib import Path

BUILD = Path("/build")
HOME = "/python"  # where the page unpacks it
# The start of a .pyc that Python never checks against its source.
PYC_HEADER = importlib.util.MAGIC_NUMBER + b"\1" + bytes(11)
# Running these commands, each on that kata, imports all that a first visit needs.
REHEARSAL = [("start", "1"), ("check", "1"), ("hint", "1"), ("check", "6"), ("trace", "6")]


def main() -> None:
    sys.dont_write_bytecode = True
    paths = [path for path in BUILD.rglob("*") if path.is_file()]
    files = {str(path.relative_to(BUILD)): path.read_bytes() for path in paths}
    shutil.copytree(BUILD, HOME)
    sys.path.insert(0, f"{HOME}/libraries")
    rehearse()
    pack("workbook.zip", files, HOME, zipfile.ZIP_STORED)

    standard_library = next(path for path in sys.path if path.endswith(".zip"))
    with zipfile.ZipFile(standard_library) as archive:
        modules = {name: archive.read(name) for name in archive.namelist()}
    # This one is never unpacked, so the sources that nothing imports can stay compressed.
    pack("python_stdlib.zip", modules, standard_library, zipfile.ZIP_DEFLATED)


def rehearse() -> None:
    browser = importlib.import_module("workbook.browser.session")
    session = browser.BrowserSession(f"{HOME}/course", tell=lambda news: None, keys=lambda: [])
    for name, kata in REHEARSAL:
        session.answer(json.dumps({"call": {"name": name, "kata": kata}, "stuck": {}}))


def pack(zip_name: str, files: dict[str, bytes], home: str, method_for_sources: int) -> None:
    """A module that has been imported goes in as bytecode, in place of its source."""
    imported = {getattr(module, "__dict__", {}).get("__file__") for module in sys.modules.values()}
    # It is gzipped as a whole, which a browser undoes quickly. With no dates in it, the same
    # files give the same ZIP, so a rebuilt site is downloaded again only if it has changed.
    with zipfile.ZipFile(f"/tmp/{zip_name}", "w") as archive:
        for name, data in sorted(files.items()):
            path = f"{home}/{name}"
            if path in imported and not name.startswith("course/"):
                code = compile(data, path, "exec", dont_inherit=True)
                archive.writestr(zipfile.ZipInfo(f"{name}c"), PYC_HEADER + marshal.dumps(code))
            else:
                archive.writestr(zipfile.ZipInfo(name), data, method_for_sources)


if __name__ == "__main__":
    main()
