"""`kata site` into a folder of the very workbook that it copies."""

import sys

import pytest

from tests.workbooks import Workbook

TARGET = "docs/site"
# It writes only the two files that the build goes on to read.
NPM = """#!/bin/sh
echo '{"packages": [], "python": "3"}' > bundled.json
echo > dist/index.html
"""


@pytest.mark.skipif(sys.platform == "win32", reason="its stand-in for npm is a shell script")
def test_building_twice_gives_the_same_site(book, tmp_path):
    book.run_kata("init", "../own")
    own = Workbook(book.root.with_name("own"))
    npm = tmp_path / "programs" / "npm"
    own.save(npm, NPM)
    npm.chmod(0o755)

    def build():
        # With -m, Python takes the workbook's own copy of the package, as `uv run` does there.
        result = own.run(sys.executable, "-m", "workbook", "site", TARGET, PATH=str(npm.parent))
        assert result.returncode == 0, result.stdout
        return sorted((own.root / TARGET).rglob("*"))

    first = build()
    assert build() == first
