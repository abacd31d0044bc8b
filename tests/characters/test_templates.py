"""Jinja notices an unknown name only when its line is drawn, and some lines seldom are."""

from django.conf import settings
from django.template import engines
from jinja2 import nodes


def test_every_filter_and_function_that_a_template_names_exists():
    jinja, filters, functions = engines["jinja2"].env, set(), set()
    for file in (settings.BASE_DIR / "templates").rglob("*.html"):
        tree = jinja.parse(file.read_text())
        filters |= {each.name for each in tree.find_all(nodes.Filter)}
        called = (each.node for each in tree.find_all(nodes.Call))
        functions |= {each.name for each in called if isinstance(each, nodes.Name)}
    assert "say" in filters
    assert filters <= set(jinja.filters)
    assert functions - set(jinja.globals) == {"super"}
