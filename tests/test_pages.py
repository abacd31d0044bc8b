"""The other tests trust `Page`, so it must send what a browser sends, and be able to say no."""

import pytest
from django.http import HttpResponse
from django.test import RequestFactory

from rules.reasons import Reason
from rules.wording import say
from tests.pages import Page, Submission

FORMS = """
<form id="order" method="post" action="/order/">
  <input type="hidden" name="key" value="k"> <input name="off" value="x" disabled>
  <input type="checkbox" name="box" checked> <input type="checkbox" name="box" value="no">
  <input type="radio" name="mode" value="a"> <input type="radio" name="mode" value="b" checked>
  <select name="first"><option value="1">One<option value="2">Two</select>
  <select name="chosen"><option>One</option><option selected>Two</option></select>
  <textarea name="notes">\nA &amp; B</textarea> <input name="elsewhere" form="other">
  <button>Save <small>all</small></button> <button disabled>Undo</button>
  <button type="button">Close</button> <button hidden>Secret</button>
</form>
<input name="outside" value="o" form="order"> <form id="other"></form>
<table>
  <tr><th>Orc</th><td><button form="other" formaction="1/#x" name="do" value="hit">Attack</button>
  </td></tr>
  <tr><th>Orc 2</th><td><button form="other" aria-label="Attack again">A</button></td></tr>
</table>
"""


def page_of(markup):
    response = HttpResponse(markup)
    response.wsgi_request = RequestFactory().get("/here/")
    return Page(response)


def test_a_button_sends_the_fields_of_its_form():
    fields = {"key": "k", "box": "on", "mode": "b", "first": "1", "chosen": "Two"}
    fields |= {"notes": "A & B", "outside": "o"}
    expected = Submission("post", "/order/", {name: [value] for name, value in fields.items()})
    assert page_of(FORMS).submission("Save") == expected


def test_a_button_in_a_row_sends_its_own_value_to_its_own_address():
    page = page_of(FORMS)
    assert page.row("Orc").submission("Attack") == Submission(
        "get", "/here/1/", {"elsewhere": [""], "do": ["hit"]}
    )
    assert page.row("Orc 2").submission("Attack").url == "/here/"


@pytest.mark.parametrize("name", ["Undo", "Close", "Secret", "Sav", "Attack"])
def test_a_button_that_is_dead_missing_or_one_of_several_cannot_be_pressed(name):
    with pytest.raises(AssertionError, match=f"button {name}"):
        page_of(FORMS).submission(name)


def test_a_button_is_dead_without_javascript_if_it_shows_and_submits_no_form():
    more = '<button>Lone</button><p class="needs-script"><button type="button">Copy</button></p>'
    assert [button.text for button in page_of(FORMS + more).dead_buttons] == ["Close", "Lone"]


def test_a_row_that_is_sent_in_a_template_can_be_read_and_a_script_cannot():
    page = page_of("<template><tr><th>Orc</th><td>7</td></tr></template><script>9</script>")
    assert (page.row("Orc").numbers, page.text) == (["7"], "Orc 7")


def test_a_reason_is_found_only_with_the_values_that_are_given():
    page = page_of(f"<p>{say(Reason('fight.rounds_ended', first=12, last=34))}</p>")
    assert Reason("fight.rounds_ended") in page
    assert Reason("fight.rounds_ended", last=34) in page
    assert Reason("fight.rounds_ended", last=3) not in page
    assert Reason("fight.rounds_ended", first=2) not in page
    assert Reason("undo.nothing") not in page


def test_errors_are_those_of_the_field_alone():
    page = page_of("""
        <input name="km" aria-invalid="true" aria-describedby="a"> <p id="a">Too far</p>
        <input name="hours" aria-describedby="b"> <p id="b">If known</p>
    """)
    assert (page.errors("km").text, page.errors("hours").text) == ("Too far", "")
