"""The form in which our notebooks are stored, whoever saves them."""

from typing import Any

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}


def tidy(notebook: Any) -> None:
    """Take out what varies between machines, and what dies with its kernel."""
    notebook["metadata"]["language_info"] = {"name": "python"}
    if notebook["metadata"].get("kernelspec", {}).get("name") == KERNEL["name"]:
        notebook["metadata"]["kernelspec"] = dict(KERNEL)
    for cell in notebook["cells"]:
        if "outputs" in cell:  # stored, a widget would show as an error
            cell["outputs"] = [
                it for it in cell["outputs"] if WIDGET_VIEW not in it.get("data", {})
            ]


def before_saving(model: dict[str, Any], path: str, **_: object) -> None:
    """Jupyter's pre_save_hook. With it, saving a notebook that was only read changes no byte."""
    if model["type"] == "notebook" and path.lstrip("/").startswith("notebooks/0"):
        tidy(model["content"])
