import csv
import json
import subprocess
import sys

import pytest
from pytest import approx

from workbook.classifiers import METRICS
from workbook.cli.main import main
from workbook.files import Upload
from workbook.reports import evaluate

CONTENT = b"bug,a,b,loc\nyes,yes,yes,9\nyes,no,yes,2\nno,yes,yes,5\nno,no,no,1\n"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "r.csv").write_bytes(CONTENT)
    (tmp_path / "gap.csv").write_bytes(CONTENT.replace(b",2", b","))

    def run(options, *more):
        return main(["evaluate", *options.split(), *more]), *capsys.readouterr()

    return run


def test_published_defect_data(run, reference):
    rows = list(
        csv.DictReader((reference / "defects.tsv").read_text().splitlines(), delimiter="\t")
    )
    assert rows
    for row in rows:
        path = reference / "defects" / row.pop("file")
        options = [f"--{name}={row.pop(name)}" for name in ("actual", "score", "threshold")]
        report = json.loads(run("--json", str(path), *options)[1])
        expected = {key: float(value) for key, value in row.items()}
        assert {key: report[key] for key in row} == approx(expected, abs=1e-6), path.name


@pytest.mark.parametrize(
    ("options", "arguments"),
    [
        ("--estimated a", {"estimated": "a"}),
        (
            "--estimated a b --cost-fp 1 --cost-fn 4",
            {"estimated": ["a", "b"], "c_fp": 1, "c_fn": 4},
        ),
        (
            "--score loc --threshold 2 --positive no",
            {"score": "loc", "threshold": 2, "positive": "no"},
        ),
    ],
)
def test_the_command_the_call_and_an_upload_agree(run, options, arguments):
    report = evaluate(Upload("r.csv", CONTENT), actual="bug", **arguments)
    assert run(f"r.csv --actual bug {options}") == (0, f"{report}\n", "")
    assert json.loads(run(f"r.csv --actual bug --json {options}")[1]) == report.as_dict()


def test_json_is_flat_with_null_for_what_is_not_finite(run):
    report = json.loads(run("--tp 3 --fp 0 --fn 0 --tn 2 --json")[1])
    assert list(report)[: 5 + len(METRICS)] == ["n", "tp", "fp", "fn", "tn", *METRICS]
    assert (report["n"], report["f1"], report["dor"], report["p_value"]) == (
        5,
        1,
        None,
        approx(0.1),
    )
    assert "auc" not in report
    assert not any(isinstance(value, dict | list) for value in report.values())


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "--tp --fp --fn --tn"),
        ("--tp 1 --fp 1 --fn 1", "--tp --fp --fn --tn"),
        ("--tp 1 --fp -1 --fn 1 --tn 1", "FP must be"),
        ("--tp 1 --fp 1 --fn 1 --tn 1 --cost-fp -1 --cost-fn 1", "cost"),
        ("r.csv --tp 1", "not both"),
        ("r.csv --actual bug", "--estimated or --score"),
        ("r.csv --actual bug --score loc", "--threshold"),
        ("r.csv --actual bug --score loc --threshold nan", "threshold"),
        ("r.csv --actual bugs --estimated a", "'bug', 'a', 'b', 'loc'"),
        ("gap.csv --actual bug --score loc --threshold 1", "line 3"),
        ("absent.csv --actual bug --estimated a", "absent.csv"),
    ],
)
def test_bad_input_gets_one_line(run, options, message):
    status, out, err = run(options)
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert message in err


def test_one_classifier_loads_no_heavy_library():
    code = "from workbook.cli.main import *; main(); print(*sys.modules)"
    counts = [f"--{cell}=1" for cell in ("tp", "fp", "fn", "tn")]
    output = subprocess.check_output([sys.executable, "-c", code, "evaluate", *counts], text=True)
    assert not {"pandas", "matplotlib", "scipy"} & set(output.split())
