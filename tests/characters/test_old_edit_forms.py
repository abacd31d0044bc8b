"""Edit forms that were opened before someone else saved."""

from fractions import Fraction

import pytest

from characters.models import Item, Party, Skill
from tests.cast import stored
from tests.pages import Page

NOT_SAVED = "Nothing was saved"
BOTH_SYSTEMS = pytest.mark.parametrize("system", ["columns", "runequest"])


def both_values(saved, typed):
    return f"Saved meanwhile: “{saved}”. Yours: “{typed}”."


class TestCharacter:
    @pytest.fixture
    def url(self, hero):
        return f"/characters/{hero.pk}/edit/"

    @pytest.mark.parametrize(
        ("system", "mine", "theirs"), [("columns", "fys", "psy"), ("runequest", "str", "con")]
    )
    def test_changes_to_different_fields_are_both_kept(
        self, url, hero, as_owner, as_gm, system, mine, theirs
    ):
        old = as_owner.open(url)
        as_gm.submit(as_gm.open(url), "Save", {"name": "Borg", f"{system}-{theirs}": "7"})
        assert as_owner.submit(old, "Save", {f"{system}-{mine}": "19"}).status_code == 302
        now = stored(hero)
        scores = now.characteristics_json
        assert (now.name, scores[mine], scores[theirs]) == ("Borg", 19, 7)

    def test_a_conflict_shows_both_values_and_saving_again_wins(self, url, hero, as_owner, as_gm):
        old = as_owner.open(url)
        as_gm.submit(as_gm.open(url), "Save", {"columns-fys": "7", "columns-psy": "8"})
        reply = as_owner.submit(old, "Save", {"columns-fys": "19", "name": "Borg"})
        form = Page(reply)
        assert (reply.status_code, stored(hero).name, NOT_SAVED in form) == (422, "Borghild", True)
        assert both_values(7, 19) in form.errors("columns-fys")
        assert form.invalid_fields == {"columns-fys"}
        as_owner.submit(form, "Save")
        scores = stored(hero).characteristics_json
        assert (stored(hero).name, scores["fys"], scores["psy"]) == ("Borg", 19, 8)

    def test_a_third_value_is_a_new_conflict(self, url, hero, as_owner, as_gm):
        old = as_owner.open(url)
        as_gm.submit(as_gm.open(url), "Save", {"name": "First"})
        form = Page(as_owner.submit(old, "Save", {"name": "Mine"}))
        as_gm.submit(as_gm.open(url), "Save", {"name": "<b>Second</b>"})
        again = Page(as_owner.submit(form, "Save"))
        assert both_values("<b>Second</b>", "Mine") in again.errors("name")

    @pytest.mark.parametrize("detour", [{"preview": "1"}, {"columns-sty": "many"}])
    def test_a_preview_or_a_mistake_loses_no_newer_value(self, url, hero, as_owner, as_gm, detour):
        old, sty = as_owner.open(url), hero.characteristics_json["sty"]
        as_gm.submit(as_gm.open(url), "Save", {"columns-psy": "8"})
        form = Page(as_owner.submit(old, "Save", {"columns-fys": "19"} | detour))
        as_owner.submit(form, "Save", {"columns-sty": sty})
        scores = stored(hero).characteristics_json
        assert (scores["fys"], scores["psy"]) == (19, 8)

    def test_a_preview_does_not_settle_a_conflict(self, url, hero, as_owner, as_gm):
        old = as_owner.open(url)
        as_gm.submit(as_gm.open(url), "Save", {"columns-fys": "7"})
        previewed = Page(as_owner.submit(old, "Preview", {"columns-fys": "19"}))
        assert NOT_SAVED not in previewed
        assert both_values(7, 19) in Page(as_owner.submit(previewed, "Save"))

    def test_a_request_with_no_version_saves_every_field(self, url, hero, as_owner, as_gm):
        fields = as_owner.open(url).submission("Save").fields
        as_gm.submit(as_gm.open(url), "Save", {"name": "Borg"})
        del fields["shown"]
        as_owner.post(url, fields)
        assert stored(hero).name == "Borghild"

    def test_a_garbled_version_neither_saves_nor_drops_what_was_typed(self, url, hero, as_owner):
        garbled = {"name": "Borg", "shown": ":,: name"}
        form = Page(as_owner.submit(as_owner.open(url), "Save", garbled))
        assert (stored(hero).name, form.value("name")) == ("Borghild", "Borg")


class TestItem:
    @pytest.fixture
    def pack(self, hero):
        return Item.objects.create(character=hero, name="Pack", load=1)

    @pytest.fixture
    def rope(self, hero, pack):
        return Item.objects.create(character=hero, name="Rope", load="1/2", inside=pack)

    @pytest.fixture
    def url(self, hero, rope):
        return f"/characters/{hero.pk}/gear/{rope.pk}/?on=gear"

    def test_changes_to_different_fields_are_both_kept(self, url, rope, as_owner, as_gm):
        old = as_owner.open(url)
        as_gm.submit(as_gm.open(url), "Save", {"count": "3", "inside": ""})
        as_owner.submit(old, "Save", {"name": "Silk rope"}, htmx=True)
        rope.refresh_from_db()
        assert (rope.name, rope.count, rope.inside) == ("Silk rope", 3, None)

    def test_a_number_that_is_written_another_way_is_not_a_change(self, url, rope, as_owner, as_gm):
        old = as_owner.open(url)
        as_gm.submit(as_gm.open(url), "Save", {"load": "2", "count": "3"})
        assert as_owner.submit(old, "Save", {"load": "2/4", "count": " 3"}).status_code == 302
        rope.refresh_from_db()
        assert (rope.load, rope.count) == (2, 3)

    def test_a_conflict_names_containers(self, url, hero, as_owner, as_gm):
        sack = Item.objects.create(character=hero, name="Sack", load=0)
        old = as_owner.open(url)
        as_gm.submit(as_gm.open(url), "Save", {"inside": sack.pk})
        form = Page(as_owner.submit(old, "Save", {"inside": ""}, htmx=True))
        assert both_values("Sack", "Not in a container") in form.errors("inside")

    def test_can_be_saved_after_its_container_is_deleted(self, url, hero, pack, rope, as_owner):
        old = as_owner.open(url)
        as_owner.post(f"/characters/{hero.pk}/gear/{pack.pk}/delete/")
        as_owner.submit(old, "Save", {"count": "2"})
        rope.refresh_from_db()
        assert (rope.count, rope.inside) == (2, None)

    @pytest.mark.parametrize("htmx", [False, True])
    def test_can_be_added_again_once_deleted(self, url, hero, pack, as_owner, as_gm, htmx):
        old = as_owner.open(url)
        as_gm.submit(as_gm.open(url), "Delete")
        form = Page(as_owner.submit(old, "Save", {"name": "Silk rope"}, htmx=htmx))
        assert ("was deleted" in form, hero.items.count()) == (True, 1)
        as_owner.submit(form, "Add it again", htmx=htmx)
        again = hero.items.get(name="Silk rope")
        assert (again.load, again.inside) == (Fraction(1, 2), pack)


@BOTH_SYSTEMS
class TestSkill:
    @pytest.fixture
    def url(self, hero):
        skill = Skill.objects.create(character=hero, details_json={"name": "Axe", "value": 12})
        return f"/characters/{hero.pk}/skills/{skill.pk}/"

    def only_skill(self, hero):
        skill = hero.skills.get().for_rules()
        return skill.name, skill.value

    def test_changes_to_different_fields_are_both_kept(self, url, hero, as_owner, as_gm):
        old = as_owner.open(url)
        as_gm.submit(as_gm.open(url), "Save", {"value": "14"})
        as_owner.submit(old, "Save", {"name": "Great axe"})
        assert self.only_skill(hero) == ("Great axe", 14)

    def test_can_be_added_again_once_deleted(self, url, hero, as_owner, as_gm):
        old = as_owner.open(url)
        as_gm.submit(as_gm.open(url), "Delete")
        form = Page(as_owner.submit(old, "Save", {"value": "15"}))
        assert ("was deleted" in form, hero.skills.exists()) == (True, False)
        as_owner.submit(form, "Add it again")
        assert self.only_skill(hero) == ("Axe", 15)


class TestHouseRules:
    @pytest.fixture
    def url(self, party):
        return f"/parties/{party.pk}/house-rules/"

    def rules(self):
        return Party.objects.get().house_rules

    def with_cell(self, page, name, place, text):
        cells = list(page.values[name])
        cells[place] = text
        return {name: cells}

    @pytest.mark.parametrize(
        ("system", "rule"), [("columns", "recovery_per_fys"), ("runequest", "minimum_tick")]
    )
    def test_changes_to_different_rules_are_both_kept(self, url, as_gm, rule):
        old = as_gm.open(url)
        as_gm.submit(as_gm.open(url), "Save", {"good_night_hours": "6"})
        as_gm.submit(old, "Save", {rule: "5"})
        assert (self.rules().good_night_hours, getattr(self.rules(), rule)) == (6, 5)

    def test_a_box_that_was_cleared_meanwhile_stays_clear(self, url, as_gm):
        old = as_gm.open(url)
        as_gm.submit(as_gm.open(url), "Save", {"march_tires": []})
        as_gm.submit(old, "Save", {"bm_on_spells": []})
        assert (self.rules().march_tires, self.rules().bm_on_spells) == (False, False)

    def test_changes_to_different_cells_are_both_kept(self, url, as_gm):
        old = as_gm.open(url)
        as_gm.submit(as_gm.open(url), "Save", self.with_cell(old, "prices", 0, "4"))
        as_gm.submit(old, "Save", self.with_cell(old, "prices", 2, "3"))
        assert (self.rules().prices.attack, self.rules().prices.dodge) == (4, 3)

    def test_a_conflict_in_a_table_names_its_row(self, url, as_gm):
        old = as_gm.open(url)
        as_gm.submit(as_gm.open(url), "Save", {"prices": ["4", "2", "2", "2", "1"]})
        form = Page(as_gm.submit(old, "Save", self.with_cell(old, "prices", 0, "3")))
        assert both_values("Attack: 4", "Attack: 3") in form
        as_gm.submit(form, "Save")
        assert (self.rules().prices.attack, self.rules().prices.parry) == (3, 2)

    def test_a_table_that_has_grown_is_kept_unless_it_was_edited_too(self, url, as_gm):
        old, other = as_gm.open(url), as_gm.open(url)
        as_gm.submit(as_gm.open(url), "Save", self.with_cell(old, "row_penalties", 11, "-9"))
        as_gm.submit(old, "Save", {"good_night_hours": "6"})
        form = Page(as_gm.submit(other, "Save", self.with_cell(old, "row_penalties", 1, "-1")))
        assert both_values("Row 2: 0; Row 12: -9", "Row 2: -1; Row 12: empty") in form
        assert (self.rules().row_penalties[-1], self.rules().good_night_hours) == (-9, 6)

    def test_two_changes_that_are_valid_only_apart_are_refused(self, url, as_gm):
        old = as_gm.open(url)
        as_gm.submit(as_gm.open(url), "Save", self.with_cell(old, "row_penalties", 1, "-1"))
        reply = as_gm.submit(old, "Save", self.with_cell(old, "row_penalties", 2, "0"))
        assert (reply.status_code, self.rules().row_penalties[:3]) == (422, (0, -1, -1))
        assert Page(reply).values["row_penalties"][:3] == ["0", "-1", "0"]

    def test_using_a_default_loses_no_newer_value_and_settles_no_conflict(self, url, as_gm):
        as_gm.submit(as_gm.open(url), "Save", {"lost_sleep_per_hour": "3"})
        old = as_gm.open(url)
        as_gm.submit(as_gm.open(url), "Save", {"good_night_hours": "6", "recovery_per_fys": "4"})
        reset = old.select("[value=lost_sleep_per_hour]")[0].as_submitted
        form = Page(as_gm.post(reset.url, reset.fields | {"good_night_hours": "7"}))
        form = Page(as_gm.submit(form, "Save"))
        assert both_values(6, 7) in form.errors("good_night_hours")
        as_gm.submit(form, "Save")
        now = self.rules()
        assert (now.good_night_hours, now.recovery_per_fys, now.lost_sleep_per_hour) == (7, 4, 1)
