"""A sweep's cases, shared out between `make test` and `make test-slow`."""

import pytest


def quick_and_slow(quick, every):
    """Values of one parameter, all marked `slow` but for those in `quick`."""
    assert all(each in every for each in quick)
    return [pytest.param(each, marks=() if each in quick else pytest.mark.slow) for each in every]
