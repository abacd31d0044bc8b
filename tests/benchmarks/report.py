"""One line for each thing measured: today's figure, the release's, the target and the verdict."""

from dataclasses import dataclass
from statistics import median, quantiles

DECIMALS = {"×": 2, "KB": 2, "s": 2}


@dataclass(frozen=True)
class Figure:
    value: float
    unit: str
    note: str = ""

    def __str__(self):
        amount = f"{self.value:.{DECIMALS.get(self.unit, 0)}f} {self.unit}"
        return f"{amount} ({self.note})" if self.note else amount


def p95(waits):
    value = quantiles(waits, n=20, method="inclusive")[-1]
    return Figure(value, "ms", f"median {median(waits):.0f} of {len(waits)}")


def heading(part):
    print()
    row(part.upper(), "Today", "Release", "Target", "Verdict")


def line(what, figures, most=None):
    """`figures` is by version. It lacks one that has given up on a smaller crowd."""
    today, release = figures.get("today"), figures.get("release")
    target = "" if most is None else f"≤ {most} {(today or release).unit}"
    judged = "" if most is None else verdict(today is not None and today.value <= most)
    row(what, today or "not run", release or "not run", target, judged)


def verdict(is_met):
    return "met" if is_met else "MISSED"


def row(what, today, release, target, judged):
    print(f"{what:<66} {today!s:<28} {release!s:<28} {target:<13} {judged}".rstrip(), flush=True)
