"""Let child processes find this installation's programs, with no environment activated."""

import os
import sys
import sysconfig
from pathlib import Path


def put_on_path() -> None:
    """A notebook's `!mojo` needs this, and so does nbgrader, which runs `alembic` by name."""
    folders = [sysconfig.get_path("scripts"), *os.get_exec_path()]
    program = Path(sys.argv[0])
    if program.stem == "workbook":  # `pip install --user` puts the programs away from Python
        folders.insert(0, str(program.resolve().parent))
    os.environ["PATH"] = os.pathsep.join(dict.fromkeys(folders))
