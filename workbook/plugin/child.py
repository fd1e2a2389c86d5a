"""Where the first release's plugin starts its worker.

A workbook holds a copy of the plugin that made it. That of the first release starts this module
from the installed package, and speaks only to its own copy, so hand over to that.
"""

import runpy
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path.insert(0, str(Path.cwd()))
    del sys.modules["workbook"], sys.modules["workbook.plugin"]
    runpy.run_module("workbook.plugin.child", run_name="__main__")
