import argparse
import os
import platform
from importlib import import_module
from time import perf_counter

import django

from tests.benchmarks import report

PARTS = ["requests", "crowd", "browsers", "readers", "large"]

parser = argparse.ArgumentParser(prog="make bench ARGS=")
parser.add_argument("--only", choices=PARTS)
parser.add_argument("--quick", action="store_true", help="few turns and small crowds, to try it")
parser.add_argument("--crowds", type=int, nargs="+", metavar="TABLES", help="the sizes to try")
parser.add_argument("--postgresql", action="store_true", help="on a server that it starts itself")
parser.add_argument("--workers", default="1")
options = parser.parse_args()

os.environ |= {"DJANGO_SETTINGS_MODULE": "tests.benchmarks.settings", "DATABASE_URL": ""}
django.setup()  # the tests' helpers import the models

print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {options}")
if options.quick:
    print("A quick run shows that the benchmarks work. Its figures are not fit to publish.")
for part in [options.only] if options.only else PARTS:
    start = perf_counter()
    report.heading(part)
    import_module(f"tests.benchmarks.{part}").run(options)
    print(f"This part took {perf_counter() - start:.0f} s.")
