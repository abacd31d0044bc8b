"""The test settings, with one more view: the yardstick, which does nothing."""

from tests.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.urls"
