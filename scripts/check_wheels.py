"""Fails if some laptop would have to compile a dependency: python -m scripts.check_wheels"""

import subprocess
import sys

# pytest-watch and docopt come as source only, but are pure Python.
WHEELS_ONLY = ["--only-binary", ":all:", "--no-binary", "pytest-watch", "--no-binary", "docopt"]
PROCESSORS = ("x86_64", "aarch64")
SYSTEMS = ("apple-darwin", "pc-windows-msvc", "unknown-linux-gnu")
PYTHONS = ("3.12", "3.15")  # ARM Windows lacks several wheels for 3.11


def resolved(platform: str, python: str, *options: str) -> set[str]:
    command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", "--extra", "test"]
    command += ["--quiet", "--no-header", "--no-annotate", "--python", sys.executable]
    command += ["--python-platform", platform, "--python-version", python, *options]
    return set(subprocess.check_output(command, text=True).split())


def main() -> int:
    platforms = [f"{processor}-{system}" for system in SYSTEMS for processor in PROCESSORS]
    to_compile = {
        (platform, python): resolved(platform, python) - resolved(platform, python, *WHEELS_ONLY)
        for platform in platforms
        for python in PYTHONS
    }
    for (platform, python), packages in to_compile.items():
        print(f"{platform}, Python {python}: {', '.join(sorted(packages)) or 'wheels only'}")
    return any(to_compile.values())


if __name__ == "__main__":
    sys.exit(main())
