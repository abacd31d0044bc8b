"""What the release, commit 3a1d275, stored and offered. Every later version must keep to it."""

import pytest

pytest.register_assert_rewrite(
    "tests.release.pages", "tests.release.playing_on", "tests.release.routes"
)
