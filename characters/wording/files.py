"""Export files, deleted characters, and checking a log."""

from django.utils.translation import gettext_lazy as _

MESSAGES = {
    "import.not_ours": _("This is not a file that Fatigue Sheet has exported."),
    "import.archive": _("This is a zip archive. Unpack it, and import its files one at a time."),
    "import.cut_short": _("The file is cut short or damaged. Download it again."),
    "import.not_json": _(
        "The file is not valid JSON at line {line}, column {column}. Mend it, or download it again."
    ),
    "import.too_new": _(
        "The file has format {version}, and this site reads up to {most}. Upgrade the site first."
    ),
    "import.damaged": _("The file is damaged at {place}, so nothing was imported. {why}"),
    "import.too_much": _("It holds far more there than the site ever writes."),
    "import.no_such_time": _("The calendar has no such time."),
    "import.cut_off": _("The import was interrupted, so nothing was imported. Try again."),
    "import.number_twice": _("Another row has the same number. Leave it out for a new row."),
    "log.file_edited": _("Changed in the imported file"),
    "log.cleared_away": _("Deleted for good"),
    "log.deleted": _("Deleted"),
    "verify.gap": _("An entry is missing."),
    "verify.state": _("The fatigue does not follow from the entry before."),
    "verify.pointer": _("Undo points at the wrong entry."),
    "verify.not_newest": _("The present state is not that of the newest entry."),
}
