#!/usr/bin/env python
import os
import sys

from django.core.management import execute_from_command_line

from fatigue_site import console

if __name__ == "__main__":
    console.escape_what_cannot_be_printed()
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "fatigue_site.settings")
    execute_from_command_line(sys.argv)
