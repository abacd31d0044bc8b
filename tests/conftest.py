import gc

import pytest
from django.db import connection
from hypothesis import settings
from xdist import is_xdist_worker

from characters.web import throttles

pytest_plugins = ["tests.cast", "tests.characters.camping", "tests.server", "tests.installation"]

# Seeded, so that a failure can be repeated, and with no deadline, since no test is timed.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--fail-on-skip", action="store_true", help="count a skipped test as failed")


def pytest_itemcollected(item):
    """Mark every test that uses Chromium."""
    if "chromium" in item.fixturenames:
        item.add_marker("browser")


def pytest_collection_modifyitems(config, items):
    """Deselect what does not apply to this run, so that a skip always means something missing."""
    left_out = {"sqlite", "postgresql"} - {connection.vendor}
    if "install" not in config.option.markexpr:
        left_out.add("install")
    unwanted = [item for item in items if any(map(item.get_closest_marker, left_out))]
    config.hook.pytest_deselected(items=unwanted)
    items[:] = [item for item in items if item not in unwanted]


def pytest_collection_finish():
    """Leave all that is imported out of every later garbage collection."""
    gc.freeze()


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    """Name each worker's PostgreSQL database after it. A SQLite file keeps the name by which a
    server finds it, in the worker's own folder.
    """
    if connection.vendor == "postgresql":
        request.getfixturevalue("django_db_modify_db_settings_parallel_suffix")


@pytest.fixture(autouse=True)
def no_tries_counted():
    throttles.storage.reset()


def pytest_sessionfinish(session):
    if is_xdist_worker(session):  # its controller counts the skips
        return
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("fail_on_skip") and reporter.stats.get("skipped"):
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
