from collections.abc import MutableMapping
from typing import Any

import jinja2
from django.conf import settings
from django.contrib.humanize.templatetags.humanize import naturaltime
from django.templatetags.static import static
from django.utils.translation import get_language
from django_htmx.jinja import htmx_script

from characters.templating import controls, translating, wording


class Environment(jinja2.Environment):
    def __init__(self, **options: Any) -> None:
        options["undefined"] = jinja2.StrictUndefined  # Django's default hides a misspelt name
        super().__init__(
            extensions=["jinja2.ext.i18n"],
            trim_blocks=True,
            lstrip_blocks=True,
            cache_size=-1,
            **options,
        )
        self.newstyle_gettext = True
        self.policies["ext.i18n.trimmed"] = True  # so that a long text can be wrapped
        self.filters |= controls.FILTERS | wording.FILTERS | {"naturaltime": naturaltime}
        self.globals |= controls.GLOBALS | translating.GLOBALS | wording.GLOBALS
        self.globals |= {
            "get_language": get_language,
            "htmx_script": htmx_script,
            "languages": settings.LANGUAGES,
            "static": static,
        }

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A plain dict. Jinja's own is a ChainMap, which is slow to copy for every `include`."""
        return {**self.globals, **(d or {})}
