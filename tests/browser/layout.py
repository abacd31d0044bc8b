"""Where things stand on a page. While a dialog is open, only its buttons count."""

from pathlib import Path

SCRIPT = Path(__file__).with_suffix(".js").read_text()


def _measure(page, name, argument=None):
    return page.evaluate(f"argument => (\n{SCRIPT}).{name}(argument)", argument)


def boxes(page):
    """Each button's place, by its label. In a row of the board, that is "Borghild: Attack"."""
    return _measure(page, "boxes")


def covered(page):
    """The buttons in sight on which a tap would hit something else."""
    return _measure(page, "covered")


def out_of_reach(page):
    """The buttons that cannot be tapped even when scrolled to."""
    return _measure(page, "outOfReach")


def spilling(page):
    """The buttons that are too small for their words."""
    return _measure(page, "spilling")


def broken_words(page):
    """The words on buttons that begin on one line and end on the next."""
    return _measure(page, "brokenWords")


def cut_hints(page):
    """The second lines of buttons that end in an ellipsis."""
    return _measure(page, "cutHints")


def needing_scripts(page):
    """The buttons that do nothing without JavaScript."""
    return _measure(page, "needingScripts")


def scrolling_sideways(page, *, but="[hidden]"):
    """`but` is a selector for what may scroll."""
    return _measure(page, "scrollingSideways", but)


def scrolling_down(page, *, but):
    """`but` is a selector for what may scroll."""
    return _measure(page, "scrollingDown", but)
