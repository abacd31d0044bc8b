"""The Jinja environment, and the functions and filters that templates can use."""
