"""Reruns notebooks and stores their outputs: `python -m notebooks.refresh [NOTEBOOK...]`."""

import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from notebooks.saving import tidy


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
    client = NotebookClient(
        notebook, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    client.execute(cwd=path.parent)
    tidy(notebook)
    nbformat.write(notebook, path)  # type: ignore[no-untyped-call]


if __name__ == "__main__":
    for name in sys.argv[1:] or sorted(map(str, Path(__file__).parent.glob("*.ipynb"))):
        refresh(Path(name))
