"""Run by the build under Pyodide: zips the Python for the page, with bytecode for what it imports.

Otherwise the browser would compile pytest at each visit, which is most of the first wait.
"""

import importlib
import importlib.util
import marshal
import shutil
import sys
import zipfile
from pathlib import Path

BUILD = Path("/build")
UNCHECKED = importlib.util.MAGIC_NUMBER + b"\1" + bytes(11)  # a .pyc that is never out of date


def pack(name: str, files: dict[str, bytes], home: str) -> None:
    """A module that is in use goes in as bytecode, in place of its source."""
    used = {getattr(it, "__dict__", {}).get("__file__") for it in sys.modules.values()}
    with zipfile.ZipFile(f"/tmp/{name}", "w", zipfile.ZIP_DEFLATED, compresslevel=9) as archive:
        for path, data in files.items():
            if f"{home}/{path}" in used and not path.startswith("course/"):
                code = compile(data, f"{home}/{path}", "exec", dont_inherit=True)
                path, data = f"{path}c", UNCHECKED + marshal.dumps(code)
            archive.writestr(path, data)


def main() -> None:
    sys.dont_write_bytecode = True
    files = {str(it.relative_to(BUILD)): it.read_bytes() for it in BUILD.rglob("*") if it.is_file()}
    shutil.copytree(BUILD, "/python")
    sys.path.insert(0, "/python/libraries")
    desk = importlib.import_module("workbook.browser.desk").Desk("/python/course", len, list)
    for command in ("start 1", "check 1", "hint 1", "check 6", "trace 6"):
        desk.answer(f'{{"command": "{command}", "stuck": {{}}}}')
    pack("workbook.zip", files, "/python")
    standard = next(it for it in sys.path if it.endswith(".zip"))
    with zipfile.ZipFile(standard) as archive:
        pack("python_stdlib.zip", {it: archive.read(it) for it in archive.namelist()}, standard)


if __name__ == "__main__":
    main()
