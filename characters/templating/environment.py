from collections.abc import MutableMapping
from typing import Any

import jinja2
from django.conf import settings
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.templatetags.static import static
from django.utils.translation import get_language
from django_htmx.jinja import htmx_script

from characters.templating import screens, translating, wording
from characters.templating.reuse import Reuse


class Environment(jinja2.Environment):
    def __init__(self, **options: Any) -> None:
        # A part that two screens share may name a value that only one of them has.
        options["undefined"] = jinja2.ChainableUndefined
        super().__init__(
            extensions=["jinja2.ext.i18n", Reuse],
            keep_trailing_newline=True,  # it is the space after an included button
            cache_size=-1,
            **options,
        )
        self.newstyle_gettext = True
        self.filters |= screens.FILTERS | wording.FILTERS
        self.filters |= {"bool": bool, "naturaltime": naturaltime}
        self.globals |= screens.GLOBALS | translating.GLOBALS
        self.globals |= {
            "get_language": get_language,
            "htmx_script": htmx_script,
            "languages": settings.LANGUAGES,
            "static": static,
        }

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Jinja's own is a ChainMap, which every `include` is slow to copy."""
        return {**self.globals, **(d or {})}
