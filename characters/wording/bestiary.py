"""Correcting the bestiary."""

from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

MESSAGES: dict[str, "StrOrPromise"] = {
    "beast.overtaken": _(
        "This entry has been changed since you opened it. Save again to replace those changes."
    ),
}
