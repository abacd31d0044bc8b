"""A page as its reader meets it: words, names, rows and fields, whatever the markup.

page = as_gm.open(party)
assert Reason("columns.amount", total=15) in page.row("Borghild")
as_gm.submit(page.row("Borghild"), "Attack", htmx=True)
"""

import re
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urldefrag, urljoin, urlsplit

from bs4 import BeautifulSoup, Script, Stylesheet

from rules.reasons import Reason
from rules.wording import MESSAGES, say

# Stands in for a value that a test leaves out of a reason. A number fits every format.
ANY_VALUE = 987_654_321
FIELDS = "input[name], select[name], textarea[name]"
ROWS = ("tr, [role=row]", "fieldset", "li")  # a table's row, or else the nearest thing to one


@dataclass(frozen=True)
class Submission:
    """The request that a browser makes when a button is pressed."""

    method: str
    url: str
    fields: dict[str, list[str]]


class Page:
    """A page, a partial, or one element of either. `in` takes words or a `Reason`."""

    def __init__(self, response, element=None):
        self.response = response
        self.element = _parse(response.text) if element is None else element

    def __repr__(self):
        return f"<Page: {self.text}>"

    # What it says

    @cached_property
    def text(self):
        return _tidy(self.element.get_text(" "))

    @property
    def numbers(self):
        """Each number as it is written, such as "−1" or "12½", without any plus sign."""
        return re.findall(r"−?(?:\d+(?:[.,]\d+)?[¼½¾]?|[¼½¾])", self.text)

    def __contains__(self, words):
        return self.count(words) > 0

    def count(self, words):
        """A value that a reason lacks matches anything, unless it chooses among sentences."""
        return len(re.findall(_pattern(words), self.text))

    @property
    def notices(self):
        return Page(self.response, self.element.find(id="notices") or BeautifulSoup())

    @property
    def status(self):
        """What a screen reader announces."""
        return _only(self.select("[role=status]"), "status")

    # Its parts

    def select(self, selector):
        """For elements and attributes that carry meaning. Ids and classes are free to change."""
        return [Page(self.response, element) for element in self.element.select(selector)]

    def one(self, selector):
        [only] = self.select(selector)
        return only

    def __getitem__(self, attribute):
        return self.element[attribute]

    def row(self, name):
        """The row of a table, a form or a list that has exactly this name in it."""
        for selector in ROWS:
            rows = [row for row in self.select(selector) if name in row._names]
            if rows:
                return _only(_innermost(rows), f"row of {name}")
        raise AssertionError(f"No row of {name} in {self}")

    @property
    def _names(self):
        """Each piece of text, and each link's whole text, which may come in pieces."""
        return {*self.element.stripped_strings, *(link.text for link in self.select("a"))}

    def lines(self, words):
        """The list items that say this, such as lines of a log, from the top."""
        return _innermost([line for line in self.select("li") if words in line])

    @property
    def boxes(self):
        """The markup of each box in the grid of marks, to count them and tell them apart."""
        return [str(box) for box in self.element.select("[role=img] i")]

    # Fields

    def field(self, name):
        return _only(self.select(f'[name="{name}"]'), f"field {name}")

    @property
    def values(self):
        """What the fields would send as they stand, as a list for each name."""
        return _values(self.element.select(FIELDS))

    def value(self, name):
        return _only(self.values.get(name, []), f"value of {name}")

    def errors(self, name):
        """What is said of an invalid field, as a screen reader would find it."""
        invalid = self.element.select(f'[name="{name}"][aria-invalid=true]')
        said = BeautifulSoup()
        for field in invalid[:1]:
            described = (
                field if field.has_attr("aria-describedby") else field.find_parent("fieldset")
            )
            for target in described["aria-describedby"].split():
                said.append(self._document.find(id=target).get_text(" ") + " ")
        return Page(self.response, said)

    @property
    def invalid_fields(self):
        return {field["name"] for field in self.select("[name][aria-invalid=true]")}

    # Links and buttons

    def link(self, name):
        """The address of the link whose accessible name starts like this."""
        addresses = {self._resolve(link["href"]) for link in self._named("a[href]", name)}
        return _only(list(addresses), f"link {name}")

    def buttons(self, name):
        """The buttons whose accessible names start like this."""
        return self._named("button", name)

    def button(self, name):
        return _only(self.buttons(name), f"button {name}")

    @property
    def disabled(self):
        return _is_disabled(self.element)

    @property
    def form(self):
        """The form that this button belongs to, if any."""
        form = self._form_of(self.element)
        return form and Page(self.response, form)

    def submission(self, name):
        """What pressing the button of this name would send."""
        button = self.button(name)
        assert not button.disabled, f"The button {name} is disabled"
        assert button._submits, f"The button {name} submits no form"
        return button.as_submitted

    @property
    def as_submitted(self):
        """What pressing this button would send."""
        element, form = self.element, self.form.element
        own = [each for each in self._document.select(FIELDS) if self._form_of(each) is form]
        fields = _values(own)
        if element.has_attr("name"):
            fields.setdefault(element["name"], []).append(element.get("value", ""))
        method = element.get("formmethod") or form.get("method", "get")
        return Submission(method.lower(), self._action, fields)

    @property
    def dead_buttons(self):
        """Those that show without JavaScript, and then do nothing."""
        shown = self.select("button:not([hidden], [hidden] *, .needs-script, .needs-script *)")
        return [button for button in shown if not button._submits]

    @property
    def paths(self):
        """Every path to which a link or an enabled button leads."""
        links = [self._resolve(link["href"]) for link in self.select("a[href]")]
        buttons = [each for each in self.select("button") if each._submits and not each.disabled]
        return {urlsplit(url).path for url in links + [button._action for button in buttons]}

    @property
    def _submits(self):
        return self.element.get("type", "submit") == "submit" and self.form is not None

    @property
    def _action(self):
        return self._resolve(self.element.get("formaction") or self.form.element.get("action", ""))

    @cached_property
    def _document(self):
        return [self.element, *self.element.parents][-1]

    def _form_of(self, control):
        if control.has_attr("form"):
            return self._document.find("form", id=control["form"])
        return control.find_parent("form")

    def _resolve(self, address):
        return urldefrag(urljoin(self.response.wsgi_request.get_full_path(), address)).url

    def _named(self, selector, name):
        start = re.compile(re.escape(name) + r"(?!\w)")
        return [
            each
            for each in self.select(f"{selector}:not([hidden], [hidden] *)")
            if start.match(each.element.get("aria-label") or each.text)
        ]


def _parse(markup):
    """Text inside a template element counts, since a reply's table rows are sent in one."""
    unread = {"script": Script, "style": Stylesheet}
    return BeautifulSoup(markup, "html.parser", string_containers=unread)


def _tidy(text):
    return " ".join(text.split())


def _only(found, what):
    assert len(found) == 1, f"Expected one {what}, and found {found}"
    return found[0]


def _innermost(parts):
    outer = {id(parent) for part in parts for parent in part.element.parents}
    return [part for part in parts if id(part.element) not in outer]


def _pattern(words):
    """Matches no part of a longer number, so that "round 1" is not found in "round 12"."""
    said = _tidy(say(_completed(words)) if isinstance(words, Reason) else words)
    parts = re.split(rf"\+?{ANY_VALUE}", said)
    assert any(parts), "That would match any page"
    before = r"(?<![\d−])" if parts[0][:1].isdigit() else ""
    after = r"(?!\d)" if parts[-1][-1:].isdigit() else ""
    return before + ".{1,100}?".join(map(re.escape, parts)) + after


def _completed(value):
    """A reason with `ANY_VALUE` for each value that its message needs and it lacks."""
    if not isinstance(value, Reason):
        return value
    assert value.code in MESSAGES, f"No message has the code {value.code}"
    values = {name: _completed(inner) for name, inner in value.values.items()}
    while True:
        try:
            say(reason := Reason(value.code, **values))
        except KeyError as missing:
            if missing.args[0] in values:
                raise
            values[missing.args[0]] = ANY_VALUE
        else:
            return reason


def _is_disabled(control):
    return control.has_attr("disabled") or bool(control.find_parent("fieldset", disabled=True))


def _values(fields):
    values = {}
    for field in fields:
        if not _is_disabled(field):
            for value in _sent_by(field):
                values.setdefault(field["name"], []).append(value)
    return values


def _sent_by(field):
    if field.name == "textarea":
        return [field.get_text().removeprefix("\n")]  # HTML drops a line break after the tag
    if field.name == "select":
        chosen = field.select("option[selected]")
        if not field.has_attr("multiple"):
            chosen = chosen[-1:] or field.select("option")[:1]
        return [option.get("value", _tidy(option.get_text())) for option in chosen]
    if field.get("type") in ("checkbox", "radio"):
        return [field.get("value", "on")] if field.has_attr("checked") else []
    return [] if field.get("type") in ("file", "submit", "button") else [field.get("value", "")]
