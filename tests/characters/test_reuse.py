"""`conftest.py` checks each reused fragment. These change what a fragment could go stale on."""

from random import Random

import pytest
from django.template import engines
from django.utils import translation

from characters.templating import reuse
from rules.systems import SYSTEMS
from tests.cast import Visitor
from tests.characters.campaigns import Campaign

compiled = engines["jinja2"].from_string


def test_the_check_notices_a_value_that_was_left_out():
    template = compiled("{% reuse a %}{{ a }}{{ b }}{% endreuse %}")
    assert [template.render({"a": a, "b": "!"}) for a in "<1"] == ["&lt;!", "1!"]
    with pytest.raises(AssertionError, match="stale"):
        template.render({"a": "1", "b": "?"})


def test_a_fragment_is_drawn_once_for_each_language(monkeypatch):
    monkeypatch.undo()  # the check draws it again
    template = compiled("{% reuse 1 %}{{ number }}{% endreuse %}")
    drawn = []
    for number, language in enumerate(["en", "sv", "en"]):
        with translation.override(language):
            drawn.append(template.render({"number": number}))
    assert drawn == ["0", "1", "0"]


def test_what_is_kept_is_bounded():
    template = compiled("{% reuse number %}{{ text }}{% endreuse %}")
    for number in range(30):
        template.render({"number": number, "text": "x" * 1_000_000})
    assert 0 < sum(map(len, reuse.drawn.values())) <= reuse.MOST_CHARACTERS
    vast = "x" * (reuse.MOST_CHARACTERS + 1)  # an imported log can hold any text
    assert template.render({"number": -1, "text": vast}) == vast


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("seed", range(3))
def test_the_screens_keep_up_with_a_campaign(party, hero, friend, seed):
    campaign = Campaign(party, pick := Random(seed).choice)
    viewers = [Visitor(party.gm, headers={"Accept-Language": each}) for each in ("en", "sv")]
    for _ in range(60):
        campaign.happen(pick(Campaign.EVENTS))
        for subject in (party, hero):
            assert pick(viewers).get(subject.get_absolute_url()).status_code == 200
