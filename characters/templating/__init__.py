"""What templates can use. They are Jinja, which draws a screen in half of Django's time."""
