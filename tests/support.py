import os

import pytest


def require(present, reason):
    """Skip on a machine that lacks something; in CI, where nothing may be lacking, fail."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
