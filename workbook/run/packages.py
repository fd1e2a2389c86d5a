"""What is installed. A verdict rests on that too, once a test uses a plugin or a library."""

import os
import site


def installed_packages() -> list[str]:
    """Each package's name and version. importlib.metadata would take too long for every save."""
    names: list[str] = []
    added = os.environ.get("PYTHONPATH", "").split(os.pathsep)
    for folder in (*added, *site.getsitepackages(), site.getusersitepackages()):
        if folder and os.path.isdir(folder):  # noqa: PTH112 - a browser has no user's folder
            names += os.listdir(folder)  # noqa: PTH208 - a Path for each name is much slower
    return sorted(name for name in names if name.endswith(".dist-info"))
