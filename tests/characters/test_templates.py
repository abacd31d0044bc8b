"""What holds for every template, also on lines that are seldom rendered."""

import re

import pytest
from django.conf import settings
from django.template import engines
from jinja2 import UndefinedError, nodes

TEMPLATES = settings.BASE_DIR / "templates"
SOURCES = {
    file.relative_to(TEMPLATES).as_posix(): file.read_text() for file in TEMPLATES.rglob("*.html")
}
GIVEN_BY_JINJA = {"super", "caller"}


def unknown_names(source):
    """The filters and functions that a template calls, and the macros it imports, but lacks."""
    jinja = engines["jinja2"].env
    tree = jinja.parse(source)
    known = {*jinja.globals, *GIVEN_BY_JINJA, *macros_of(source)}
    unknown = {each.name for each in tree.find_all(nodes.Filter)} - set(jinja.filters)
    for each in tree.find_all(nodes.FromImport):
        for name in each.names:
            name, alias = name if isinstance(name, tuple) else (name, name)
            known.add(alias)
            unknown |= {name} - macros_of(SOURCES[each.template.value])
    called = (each.node for each in tree.find_all(nodes.Call))
    return unknown | {each.name for each in called if isinstance(each, nodes.Name)} - known


def macros_of(source):
    return {each.name for each in engines["jinja2"].env.parse(source).find_all(nodes.Macro)}


def test_every_filter_function_and_macro_that_a_template_names_exists():
    assert "sheet/page.html" in SOURCES
    unknown = {name: unknown_names(source) for name, source in SOURCES.items()}
    assert {name: names for name, names in unknown.items() if names} == {}


def test_that_check_finds_each_kind_of_unknown_name():
    source = """
        {% from "controls.html" import hint, gone as other %}
        {% macro own() %}{{ caller() }}{% endmacro %}
        {% if false %}{{ own() }} {{ hint(1|say|shout) }} {{ other() }} {{ dialog() }}{% endif %}
    """
    assert unknown_names(source) == {"gone", "shout", "dialog"}


@pytest.mark.parametrize("source", ["{{ misspelt }}", "{% if known.misspelt %}{% endif %}"])
def test_an_unknown_name_raises(source):
    with pytest.raises(UndefinedError, match="misspelt"):
        engines["jinja2"].from_string(source).render({"known": object()})


def test_no_filter_is_applied_to_a_literal():
    """Jinja would do that once, as it compiles, and so in the language of the first reader."""
    for name, source in SOURCES.items():
        filters = engines["jinja2"].env.parse(source).find_all(nodes.Filter)
        assert [each.name for each in filters if isinstance(each.node, nodes.Const)] == [], name


def test_no_two_optional_attributes_run_together():
    """`trim_blocks` removes all the space between two lines that are each one `{% if %}`."""
    glued = re.compile(r"""[a-z]{% endif %}\n\s*{% if [^\n]*%}[a-z]""")
    assert glued.search("{% if a %}open{% endif %}\n  {% if b %}hidden{% endif %}")
    assert [name for name, source in SOURCES.items() if glued.search(source)] == []


def test_no_line_is_over_120_characters():
    too_long = [
        f"{name}:{number}"
        for name, source in SOURCES.items()
        for number, line in enumerate(source.splitlines(), start=1)
        if len(line) > 120
    ]
    assert too_long == []
