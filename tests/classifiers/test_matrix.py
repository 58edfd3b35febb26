import re
import subprocess
import sys
from dataclasses import FrozenInstanceError

import numpy as np
import pytest
from pytest import approx

from tests.classifiers.examples import CM2, cm
from workbook.classifiers import ConfusionMatrix
from workbook.errors import InputError


def test_margins():
    assert (CM2.ap, CM2.an, CM2.ep, CM2.en, CM2.n, CM2.prevalence) == (100, 100, 118, 82, 200, 0.5)


def test_cells_are_named_and_plain():
    with pytest.raises(TypeError):
        ConfusionMatrix(1, 2, 3, 4)
    m = cm(np.int32(1), np.float32(2), True, 4)
    assert list(map(type, m.cells)) == [int, float, int, int]
    assert {m, cm(1, 2, 1, 4)} == {m}


def test_a_sweep_cannot_be_changed():
    source = np.array([1, 2])
    sweep = cm(source, 0, 0, 5)
    source[0] = 9
    assert list(sweep) == [cm(1, 0, 0, 5), cm(2, 0, 0, 5)]
    with pytest.raises(ValueError, match="read-only"):
        sweep.tp[0] = 9
    with pytest.raises(FrozenInstanceError):
        sweep.tp = 9


@pytest.mark.parametrize("cell", [-1, np.nan, np.inf, "3", None, [1, -1], 10**30, [[1], [1, 2]]])
def test_bad_cells(cell):
    with pytest.raises(InputError, match="FN must be"):
        cm(1, 1, cell, 1)


def test_unequal_shapes():
    with pytest.raises(InputError, match="matching shapes"):
        cm([1, 2], [1, 2, 3], 1, 1)


def test_from_rates():
    m = ConfusionMatrix.from_rates(tpr=0.88, fpr=0.3, prevalence=0.5, n=200)
    assert m.cells == approx(CM2.cells)
    with pytest.raises(InputError, match="prevalence must be a number from 0 to 1"):
        ConfusionMatrix.from_rates(tpr=1, fpr=0, prevalence=20)


def test_estimates_are_in_rows():
    for shown in (str(CM2), re.sub("</?b>", "", CM2._repr_html_())):
        assert re.findall(r"\w+ \d+\b(?!\.)", shown) == [
            "TN 70",
            "FN 12",
            "EN 82",
            "FP 30",
            "TP 88",
            "EP 118",
            "AN 100",
            "AP 100",
            "n 200",
        ]


def test_the_core_loads_no_heavy_library():
    code = "import sys; from workbook.classifiers import *; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "matplotlib", "ipywidgets", "scipy"} & set(loaded)
