import pytest

from tests.spec.scan_paths import PATHS, scan_path


@pytest.fixture(params=PATHS)
def every_path(request):
    """Run a test on the replay, and on each path that the scans of large inputs take."""
    with scan_path(request.param):
        yield request.param
