"""`kata notebook`: starts JupyterLab on one notebook."""

import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from urllib.parse import quote


def serve(root: Path, notebook: Path, options: Sequence[str]) -> int:
    page = quote(notebook.relative_to(root).as_posix())
    ours = [f"--ServerApp.root_dir={root}", f"--LabApp.default_url=/lab/tree/{page}", "-y"]
    if (settings := notebook.parent / "lab").is_dir():  # not in a workbook of the first release
        ours.append(f"--LabApp.app_settings_dir={settings}")
        ours.append("--FileContentsManager.pre_save_hook=notebooks.saving.before_saving")
    command = [sys.executable, "-m", "jupyterlab", str(notebook), *ours, *options]
    with subprocess.Popen(command, cwd=root) as server:
        try:
            return server.wait()
        finally:  # not kill, so that it shuts its kernels down
            server.terminate()
            server.wait()
