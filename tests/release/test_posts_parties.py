"""The release's posts that the GM sends for a party. See `routes.toml`."""

from fractions import Fraction

from characters.models import Claim, Journey, Party, User
from characters.services import batches, claims, fights, outings, steps
from rules.camps import Night, Sleeper
from rules.columns.steps import Act
from rules.journeys import River
from rules.steps import Adjust, March
from tests.release.routes import posts_to
from tests.release.tables import now, state, steps_of

HILLS = {"ground": "open", "vegetation": "light", "relief": "hills"}


def prefixed(prefix, **fields):
    return {f"{prefix}-{name}": value for name, value in fields.items()}


def start_fight(table):
    fighters = [table.hero.pk, table.friend.pk]
    batches.run(table.party.gm, table.party.pk, lambda scene: fights.set_fighters(scene, fighters))


def fight(table):
    return now(table.party).table.fight


@posts_to("new_party")
def test_new_party(program, gm):
    onward = program.submit("/parties/new/", {"name": "Owls", "system": "runequest", "key": "k"})
    party = gm.parties.get()
    assert (party.name, party.system_key, onward) == ("Owls", "runequest", f"/parties/{party.pk}/")


@posts_to("party_settings")
def test_party_settings(program, columns):
    program.submit(f"{columns.board}settings/", {"name": "Owls"}, to=columns.board)
    assert now(columns.party).name == "Owls"


@posts_to("delete_party")
def test_delete_party(program, columns):
    program.submit(f"{columns.board}delete/", to="/")
    assert (Party.objects.count(), now(columns.hero).party) == (0, None)


@posts_to("remove_player")
def test_remove_player(program, player, columns):
    program.submit(f"{columns.board}players/{player.pk}/remove/", to=f"{columns.board}settings/")
    assert now(columns.hero).party is None


@posts_to("hand_over")
def test_hand_over(program, player, columns):
    program.submit(f"{columns.board}players/{player.pk}/hand-over/", to="/")
    assert now(columns.party).gm == player


@posts_to("reset_invitation")
def test_reset_invitation(program, columns):
    path, page = f"{columns.board}invite/reset/", f"{columns.board}invite/"
    program.change(path, {"close": 1}, to=page)
    assert not now(columns.party).invitation_open
    program.change(path, to=page)
    assert now(columns.party).invitation_open
    assert now(columns.party).invitation != columns.party.invitation


@posts_to("answer_claim")
def test_answer_claim(program, columns):
    claimant = User.objects.create_guest("Gus again")
    for fields, owner in [({}, columns.friend.owner), ({"approve": 1}, claimant)]:
        claims.claim(claimant, columns.party.invitation, columns.friend.pk)
        program.change(f"{columns.board}claims/{Claim.objects.get().pk}/", fields, to=columns.board)
        assert (now(columns.friend).owner, Claim.objects.count()) == (owner, 0)


@posts_to("clear_npcs")
def test_clear_npcs(program, columns):
    program.change(f"{columns.board}npcs/clear/", {"characters": columns.npc.pk}, to=columns.board)
    assert not columns.party.characters.filter(npc=True).exists()


@posts_to("fighters")
def test_fighters(program, columns):
    path, fighters = f"{columns.board}fight/", (columns.hero.pk, columns.npc.pk)
    program.expect(422, path, {})
    program.change(path, {"characters": fighters, "key": "k"}, to=columns.board)
    assert (fight(columns).fighters, columns.party.batches.count()) == (fighters, 1)


@posts_to("end_rounds")
def test_end_rounds(program, columns):
    start_fight(columns)
    path = f"{columns.board}fight/round/"
    program.change(path, {"tap": 1, "round": 1, "key": "k"}, to=columns.board)
    program.refused_tap(path, {"tap": 1, "round": 1}, to=columns.board)
    program.expect(422, path, {"round": 1, "count": 3})
    assert fight(columns).round == 2
    program.change(path, {"round": 2, "count": 3}, to=columns.board)
    assert fight(columns).round == 5


@posts_to("set_down")
def test_set_down(program, columns):
    start_fight(columns)
    path = f"{columns.board}fight/down/{columns.hero.pk}/"
    program.change(path, {"down": "true", "key": "k"}, to=columns.board)
    assert (now(columns.hero).is_down, columns.party.batches.count()) == (True, 2)
    program.change(path, {"down": "false"}, to=columns.board)
    assert not now(columns.hero).is_down


@posts_to("end_fight")
def test_end_fight(program, gm, columns):
    steps.play(gm, columns.hero.pk, Act(action="dodge"))
    for fields, short in [({}, 2), ({"breather": "on", "key": "k"}, 0)]:
        start_fight(columns)
        program.change(f"{columns.board}fight/end/", fields, to=columns.board)
        assert (fight(columns), state(columns.hero).short) == (None, short)


@posts_to("party_undo")
def test_party_undo(program, gm, columns):
    path = f"{columns.board}undo/"
    start_fight(columns)
    batch = now(columns.party).latest
    entry = steps.play(gm, columns.hero.pk, Act(action="dodge")).latest
    program.refused_tap(path, {"target": f"batch-{batch.pk}"}, to=columns.board)
    program.change(path, {"target": f"entry-{entry.pk}", "key": "k"}, to=columns.board)
    assert (state(columns.hero).short, fight(columns).round) == (0, 1)
    journey = f"{columns.board}journey/"
    program.submit(f"{path}?on=journey", {"target": f"batch-{batch.pk}"}, to=journey)
    assert fight(columns) is None


@posts_to("march")
def test_march(program, runequest):
    hero, path = runequest.hero, f"{runequest.board}march/"
    ride = prefixed("march", km=10, mounted="on", hours=3, **HILLS)
    fields = {"kind": "march", f"goes_{hero.pk}": "on", f"dice_{hero.pk}": "7", **ride}
    program.expect(200, path, fields | {"preview": 1})  # a correction: a page of it was a 422
    assert not steps_of(hero)
    program.submit(path, fields | {"key": "k"}, to=runequest.board)
    stored = {"do": "march", "km": "10", "mounted": True, "hours": "3", **HILLS}
    assert (steps_of(hero).get().step_json, state(hero).long) == (stored, 7)
    assert now(runequest.friend).latest is None

    toil = {"kind": "toil", f"goes_{hero.pk}": "on", "toil-hours": 1}
    program.submit(f"{path}?on=journey", toil, to=f"{runequest.board}journey/")
    assert now(hero).latest.step_json == {"do": "toil", "hours": "1"}


@posts_to("camp")
def test_camp(program, gm, runequest):
    hero, friend, path = runequest.hero, runequest.friend, f"{runequest.board}camp/"
    steps.play(gm, hero.pk, Adjust(long=50))
    for kind, own, long in [
        ("meal", {}, 48),
        ("rest", {"rest-hours": "1/3"}, 46),
        ("slow_walk", {"slow_walk-hours": "1/2"}, 44),
    ]:
        fields = {"kind": kind, f"goes_{hero.pk}": "on", f"dice_{hero.pk}": "2", **own}
        program.submit(f"{path}?on=journey", fields, to=f"{runequest.board}journey/")
        assert (now(hero).latest.step_json["do"], state(hero).long) == (kind, long)

    night = {
        "kind": "camp",
        f"goes_{hero.pk}": "on",
        f"goes_{friend.pk}": "on",
        **prefixed("camp", hours=10, woken_after=3, extreme_temperature="on"),
        **prefixed(f"sleeper_{hero.pk}", hours=2, in_armour="on", hungry="on"),
        **prefixed(f"sleeper_{friend.pk}", watch="on"),
    }
    program.expect(200, path, night | {"preview": 1})  # a correction: a page of it was a 422
    program.submit(path, night | {"remember": 1}, to=runequest.board)
    assert (now(runequest.party).camp_json["hours"], now(friend).latest) == ("10", None)
    program.submit(path, night | {"key": "k"}, to=runequest.board)
    slept = state(hero).night
    assert (slept.hours, slept.hardships) == (2, ("in_armour", "hungry", "extreme_temperature"))
    assert friend.entries.get().step_json["hours"] == "0"  # the only one on watch
    assert set(now(runequest.party).table.sleep_left) == {hero.pk, friend.pk}


@posts_to("sleep_the_rest")
def test_sleep_the_rest(program, gm, columns):
    pk, night = columns.hero.pk, Night(woken_after=Fraction(3))

    def woken(scene):
        return outings.night(scene, night, {pk: Sleeper(watch=False)}, {pk: ()})

    for day, query, page in [(2, "", ""), (3, "?on=journey", "journey/")]:
        batches.run(gm, columns.party.pk, woken)
        program.change(f"{columns.board}camp/rest/{query}", {"key": day}, to=columns.board + page)
        assert (now(columns.party).table.day, now(columns.party).table.sleep_left) == (day, {})


def plan(table):
    return Journey.objects.get(party=table.party)


def plan_legs(table, *legs):
    return Journey.objects.create(party=table.party, legs_json=[leg.dump() for leg in legs])


@posts_to("journey")
def test_journey(program, columns):
    path = f"{columns.board}journey/"
    leg = prefixed("leg", km=30, mounted="on", **HILLS)
    program.submit(path, {"press": "add", "stamp": "0.0.0", **leg}, to=path)
    assert plan(columns).route[1] == [March(km=30, mounted=True, **HILLS)]
    stamp = f"{plan(columns).pk}.1.0"
    program.submit(path, {"press": "effort", "stamp": stamp, "road_km": 30}, to=path)
    assert plan(columns).effort.road_km == 30
    program.expect(200 if program.htmx else 422, path, {"press": "walk", "stamp": stamp})
    walk = {"press": "walk", "stamp": plan(columns).stamp, "km": 5, "key": "k"}
    program.submit(path, walk, to=path)
    assert (plan(columns).place, steps_of(columns.hero).get().step_json["km"]) == (5, "5")


@posts_to("arrange_legs")
def test_arrange_legs(program, columns):
    road, river = March(km=10), River()
    plan_legs(columns, road)
    for fields, legs in [
        ({"river": 1}, [road, river]),
        ({"earlier": 2}, [river, road]),
        ({"remove": 1}, [road]),
    ]:
        fields["stamp"] = plan(columns).stamp
        program.submit(f"{columns.board}journey/legs/", fields, to=f"{columns.board}journey/")
        assert plan(columns).route[1] == legs


@posts_to("edit_leg")
def test_edit_leg(program, columns):
    stamp = plan_legs(columns, March(km=10), March(km=20)).stamp
    fields = {"stamp": stamp, "km": 7, "mounted": "on", **HILLS}
    program.submit(f"{columns.board}journey/legs/2/", fields, to=f"{columns.board}journey/")
    assert plan(columns).route[1] == [March(km=10), March(km=7, mounted=True, **HILLS)]


@posts_to("clear_journey")
def test_clear_journey(program, columns):
    plan_legs(columns, March(km=10))
    program.submit(f"{columns.board}journey/clear/", to=f"{columns.board}journey/")
    assert not Journey.objects.exists()


@posts_to("house_rules")
def test_house_rules(program, columns, runequest):
    simple = {
        "column_rounding": "down",
        "row_penalties": [0, -1, -3],
        "good_night_hours": 7,
        "recovery_per_fys": 3,
        "lost_sleep_per_hour": 2,
    }
    switches = ("bm_on_spells", "march_tires", "first_night_recovers")
    tables = {"prices": [2, 3, 4, 5, 6], "bm_table": ["1", "0", "2 1/2", "-2"]}
    saved = simple | {
        "prices": {"attack": 2, "parry": 3, "dodge": 4, "two_handed": 5, "other": 6},
        "bm_table": [["1", 0], ["2.5", -2]],
    }
    path = f"{columns.board}house-rules/"
    program.expect(200, path, simple | tables)
    program.expect(422, path, simple | tables | {"good_night_hours": 25, "save": 1})
    program.expect(
        200, path, simple | tables | {"good_night_hours": 25, "reset": "good_night_hours"}
    )
    assert now(columns.party).house_rules_json == {}
    for ticked, value in [({}, False), (dict.fromkeys(switches, "on"), True)]:
        program.submit(path, simple | tables | ticked | {"save": 1}, to=columns.board)
        expected = saved | dict.fromkeys(switches, value)
        assert expected.items() <= now(columns.party).house_rules.dump().items()

    fields = {
        "load_threshold": "as_printed",
        "load_points": "excess",
        "tick_rounding": "whole_sixes",
        "minimum_tick": 1,
        "exhausted_at": 80,
        "good_night_hours": 7,
    }
    program.submit(f"{runequest.board}house-rules/", fields | {"save": 1}, to=runequest.board)
    assert now(runequest.party).house_rules_json == fields
