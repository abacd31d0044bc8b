"""The slowest of many seeded texts for each reader, at a tenth of its limit and at the limit."""

from functools import partial
from time import process_time

from tests.benchmarks import report
from tests.rules.hostile_texts import READERS, repetitive

SLOWEST = 70  # these are also tried at full size, where the very slowest may be refused at once


def seconds(read, size, seed):
    text = repetitive(seed, size).encode()[:size].decode(errors="ignore")
    start = process_time()
    read(text)
    return process_time() - start


def run(options):
    for read, limit in READERS.items():
        seeds = range(5 if options.quick else 300)
        for size in (limit // 10,) if options.quick else (limit // 10, limit):
            times = dict(zip(seeds, map(partial(seconds, read, size), seeds), strict=True))
            seeds = sorted(times, key=times.get, reverse=True)[:SLOWEST]
            figure = report.Figure(times[seeds[0]], "s", f"seed {seeds[0]}")
            report.line(
                f"{read.__name__}, the slowest text of {size // 2**10} KB", {"today": figure}
            )
