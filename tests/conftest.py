from hypothesis import settings

# Seeded, so that a failure can be repeated, and with no deadline, since no test is timed.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
