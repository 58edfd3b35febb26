import os
import subprocess
import sys


def test_a_report_survives_an_output_encoding_that_lacks_its_symbols():
    cells = ["--tp", "80", "--fp", "20", "--fn", "20", "--tn", "80"]
    done = subprocess.run(
        [sys.executable, "-m", "workbook", "evaluate", *cells],
        env=os.environ | {"PYTHONIOENCODING": "cp1252"},
        capture_output=True,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"(Matthews correlation)" in done.stdout
