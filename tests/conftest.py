import matplotlib
import pytest
from hypothesis import settings

from impurity.language import speaking

matplotlib.use("agg")
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60)
settings.load_profile("quick")


@pytest.fixture
def edition(request):
    with speaking(request.param):
        yield request.param


@pytest.fixture
def japanese():
    with speaking("ja"):
        yield


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="a skipped test fails")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report
