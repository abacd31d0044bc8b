"""Has the release write the files in `tests/release/stored/`. It is run by hand, not in CI:

    .venv/bin/python -m tests.release.recording [stale_days]

It needs the git history, and PostgreSQL's server programs.
"""
