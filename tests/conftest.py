import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.support import require

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference():
    """The folder of outside data and expected results, which is not part of the project."""
    default = Path(__file__).parents[2] / "shared" / "reference"
    folder = Path(os.environ.get("WORKBOOK_REFERENCE", default))
    require(folder.is_dir(), "no reference data: set WORKBOOK_REFERENCE to its folder")
    return folder
