"""The Python source of a pinned release, taken from its wheel. Nothing in the wheel is run."""

import subprocess
import sys
import zipfile
from pathlib import Path

from workbook.errors import InputError

# Every machine asks for the same file. All the pinned releases have a wheel for this target.
_TARGET = ("--platform=manylinux2014_x86_64", "--implementation=cp", "--python-version=3.9")


def unpack_release(requirement: str, sha256: str, folder: Path) -> None:
    """Download the wheel of `name==version` and put its .py files in a new `folder`."""
    folder.mkdir()
    pinned = folder / "requirement.txt"
    pinned.write_text(f"{requirement} --hash=sha256:{sha256}\n", encoding="utf-8")
    download = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    options = ["--ignore-requires-python", "--disable-pip-version-check", "--no-input", *_TARGET]
    pip = subprocess.run(
        [*download, *options, "--requirement", pinned, "--dest", folder],
        capture_output=True,
        text=True,
        errors="replace",
    )
    if pip.returncode:
        lines = pip.stderr.strip().splitlines() or ["no reason given"]
        errors = [line for line in lines if line.startswith("ERROR")] or lines
        raise InputError(f"pip could not download {requirement}, so no data changed: {errors[-1]}")
    (wheel,) = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder, [name for name in archive.namelist() if name.endswith(".py")])
    wheel.unlink()
