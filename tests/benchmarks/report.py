from statistics import quantiles


def line(what, figure, most, unit, note=""):
    verdict = "met" if figure <= most else "MISSED"
    print(f"{what:<58} {figure:>7.2f} {unit:<2} at most {most:<4} {verdict:<6} {note}", flush=True)


def p95(samples):
    return quantiles(samples, n=20)[-1]
