"""The Django project: settings, the server, and the commands that look after an installation."""

__version__ = "1.1.0"
