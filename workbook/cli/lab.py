"""`workbook lab`: open JupyterLab at chapter 00, on the student's own copy of the notebooks."""

import argparse
import os
from contextlib import suppress
from pathlib import Path

from jupyter_core.application import NoStart
from jupyterlab.labapp import LabApp

from workbook.chapters import IN_CLONE, NOTEBOOKS, chapter
from workbook.errors import InputError

HOME_FOLDER = Path("~/workbook-notebooks")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--folder",
        "--notebook-dir",
        "--ServerApp.root_dir",
        type=Path,
        default=NOTEBOOKS if IN_CLONE else HOME_FOLDER,
        help="where you work; notebooks that it lacks are copied there, and nothing is "
        "overwritten (default: %(default)s)",
    )
    parser.epilog = "Other options, such as --port=8890 or --no-browser, go to JupyterLab."
    parser.set_defaults(passed_on=[])


def run(args: argparse.Namespace) -> None:
    folder = args.folder.expanduser().resolve()
    copied = copy_missing(NOTEBOOKS, folder)
    news = f" ({copied} copied there just now)" if copied else ""
    print(f"Your notebooks are in {folder}{news}.", flush=True)

    # Jupyter may pick a login shell, which resets PATH. The user's own settings outrank this.
    shell = {"shell_command": [os.environ.get("SHELL") or "sh"]} if os.name == "posix" else {}
    options = [f"--ServerApp.root_dir={folder}", *args.passed_on]
    if not any("default_url" in option for option in args.passed_on):
        options.insert(1, f"--LabApp.default_url=/lab/tree/{chapter(0, folder).name}")

    with suppress(NoStart):  # after an option such as --generate-config
        LabApp.initialize_server(options, terminado_settings=shell).start()


def copy_missing(source: Path, folder: Path) -> int:
    """Copy the students' files that `folder` lacks, and count them. Existing files are kept."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file: name a folder with --folder.")
    if source.resolve() in folder.parents:
        raise InputError(f"{folder} is inside the workbook's notebooks: name a folder elsewhere.")
    copied = 0
    for file in sorted(source.rglob("*")):
        name = file.relative_to(source)
        hidden = any(part.startswith((".", "__")) for part in name.parts)
        if file.is_file() and not hidden and not name.is_relative_to("homework/source"):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with suppress(FileExistsError), (folder / name).open("xb") as copy:
                copy.write(file.read_bytes())
                copied += 1
    return copied
