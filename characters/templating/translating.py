"""Django's translations, as Jinja's "new style" calls them. Its own wrappers take twice as long."""

from django.utils import translation
from markupsafe import Markup, escape


def gettext(text: str, /, **values: object) -> Markup:
    return _filled(translation.gettext(text), values)


def ngettext(one: str, several: str, count: int, /, **values: object) -> Markup:
    return _filled(translation.ngettext(one, several, count), values)


def pgettext(context: str, text: str, /, **values: object) -> Markup:
    return _filled(translation.pgettext(context, text), values)


def _filled(markup: str, values: dict[str, object]) -> Markup:
    return Markup(markup % {name: escape(value) for name, value in values.items()})


GLOBALS = {"_": gettext, "gettext": gettext, "ngettext": ngettext, "pgettext": pgettext}
