"""The same properties for every measure in the registry."""

import math
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.clustering.cases import disguised, flat_pairs, graphs
from workbook.clustering import MEASURES


@pytest.mark.parametrize("measure", MEASURES.values(), ids=MEASURES)
@settings(max_examples=40)
@given(flat_pairs, graphs, st.randoms(use_true_random=True))
def test_properties(measure, pair, graph, random):
    value, perfect = measure(*pair, graph), measure(pair[1], pair[1], graph)
    other = measure(*(disguised(x, random) for x in (*pair, graph)))
    low, high = measure.range
    assert type(value) in (int, float)
    if math.isnan(value):
        assert measure.undefined and math.isnan(other)
    else:
        assert low <= value == other <= high
    assert math.isnan(perfect) or perfect == (high if measure.sign > 0 else low)


def test_importing_loads_nothing_heavy():
    code = "import sys, workbook.clustering; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "workbook.clustering.mojo" in loaded
    assert not {"pandas", "matplotlib", "ipywidgets", "scipy.stats", "tqdm"} & set(loaded)
