from concurrent.futures import ThreadPoolExecutor

from tests.cast import stored
from tests.server import signed_in


def save_all_at_once(server, hero, as_owner, changes):
    """Each change is made on its own copy of one form. Gives the replies' statuses."""
    form = as_owner.open(f"/characters/{hero.pk}/edit/").submission("Save")
    fields = {name: values[0] for name, values in form.fields.items()}
    del fields["csrfmiddlewaretoken"], fields["key"]
    headers = signed_in(hero.owner)

    def save(change):
        return server.request(form.url, fields | change, headers).status

    with ThreadPoolExecutor(len(changes)) as tabs:
        return list(tabs.map(save, changes))


def test_edits_of_different_fields_are_all_kept(server, hero, as_owner):
    scores = {"fys": 31, "psy": 32, "sty": 33}
    changes = [{f"columns-{name}": score} for name, score in scores.items()] + [{"name": "Borg"}]
    assert save_all_at_once(server, hero, as_owner, changes) == [302] * 4
    assert stored(hero).name == "Borg"
    assert scores.items() <= stored(hero).characteristics_json.items()


def test_one_edit_of_the_same_field_is_saved_and_the_others_are_told(server, hero, as_owner):
    statuses = save_all_at_once(server, hero, as_owner, [{"name": f"N{n}"} for n in range(8)])
    assert sorted(statuses) == [302] + [422] * 7
    assert stored(hero).name == f"N{statuses.index(302)}"
