"""What the release played. Between them, the campaigns store every message in `messages.toml`.

Each system has a long campaign, caught in a fight that has broken the night, and a short one,
caught in a broken night with no fight. The player of the first character has a password.
"""

from fractions import Fraction

from django.utils import translation

from characters.models import User
from characters.services import (
    accounts,
    characters,
    claims,
    fights,
    gear,
    membership,
    npcs,
    outings,
    parties,
)
from rules.journeys import Effort, River
from rules.steps import EndRound, March
from tests.release.recording.playing import Board, Hand, draft
from tests.release.stored import PASSWORD

SCORES = {
    "columns": {"fys": 13, "psy": 11, "sty": 12},
    "runequest": {"str": 13, "con": 11, "siz": 14},
}
ROUTE = [
    March(km=12, ground="good_path"),
    March(km=7, ground="open", vegetation="light", relief="hills"),
    River(),
    March(km=30, ground="poor_road", mounted=True),
    March(km=9, ground="rough", vegetation="dense"),
    River(),
    March(km=20),
]


def play_all() -> None:
    gm, player = accounts.sign_up("Greta", PASSWORD), accounts.sign_up("Pia", PASSWORD)
    columns_campaign(gm, player)
    runequest_campaign(gm, player)
    short_campaign(gm, player, "columns", "The Owls", ("Tove", "Ulf"))
    short_campaign(gm, player, "runequest", "The Sartarites", ("Vasana", "Yanioth"))
    outlive_a_party(player)


def guest_named_by_the_site(language: str) -> User:
    with translation.override(language):
        return User.objects.create_guest(translation.gettext("Guest"))


def columns_campaign(gm: User, player: User) -> None:
    scores, board = SCORES["columns"], Board(gm, "Korparna & <Co>", "columns")
    hero = Hand(player, characters.create(player, draft("Åsa", "columns", **scores)))
    pack = equip(hero)
    hero.add_skill("Bredsvärd", 15)
    hero.add_skill("Smyga", 1)
    hero.play("act", action="other")
    membership.bring(player, board.invitation, hero.pk)
    with translation.override("da"):  # for the name of the unlisted gear
        friend = board.join(
            guest_named_by_the_site("da"), "Bjørn", load=9, people="dwarf", bm=-1, **scores
        )

    hero.play("routine", actions=["attack", "parry"])
    hero.play("magic_defence", up=True)
    hero.play("end_round", count=3)
    hero.play("magic_defence", up=False)
    hero.play("routine", actions=[])
    hero.play("idle")
    hero.play("end_round")
    hero.play("heal", points=6)
    play_common_steps(hero, pack)

    board.set_house_rules(
        column_rounding="down", march_tires=False, first_night_recovers=False, bm_on_spells=False
    )
    hero.play("toil", hours=3)
    hero.play("heal", points=3)
    hero.play("sleep")
    board.set_house_rules(
        column_rounding="up",
        row_penalties=[0, -1, -1, -2, -3, -3, -4, -6],
        prices={"dodge": 3},
        bm_table=[["1", 0], ["1.5", -1], ["2 1/3", -3]],
        good_night_hours=7,
        recovery_per_fys=1,
        lost_sleep_per_hour=2,
        first_night_recovers=False,
    )
    travel(board, hero, friend)
    orc = ambush(board, hero, friend, ("Cilla", "Dag", "Orc", "Troll", "Rat"))

    wrong = hero.play("act", action="two_handed")
    friend.play("cast", power=3)
    orc.play("act", action="attack")
    board.undo()  # the GM's own step
    board.run(fights.end_rounds, 4, EndRound())
    hero.strike(wrong)
    hero.play("act", action="dodge")
    friend.play("act", action="parry")
    board.undo()  # plays the players' three steps again
    hero.play("drop", item=pack)
    board.run(fights.end_rounds, 4, EndRound())
    hero.play("act", action="attack")
    hero.play("cast", power=2)


def runequest_campaign(gm: User, player: User) -> None:
    scores, board = SCORES["runequest"], Board(gm, "Pavis Pilgrims", "runequest")
    hero = board.join(player, "Harmast", **scores)
    pack = equip(hero)
    for kind in ("general", "magic", "dodge", "climb", "jump", "swim", "divine"):
        hero.add_skill(kind.title(), 60, kind=kind)
    with translation.override("sv"):
        friend = board.join(guest_named_by_the_site("sv"), "Sorala", load=4, **scores)

    for stance, rounds in [("strenuous", 17), ("sprint", 2), ("rest", 2), ("light", 1)]:
        hero.play("stance", stance=stance)
        hero.play("end_round", count=rounds)
    play_common_steps(hero, pack)
    hero.play("march", 9, 8, km=50)
    hero.play("rest", 2, hours="2 1/3")
    hero.play("slow_walk", hours=1)
    hero.play("meal", 3)

    board.set_house_rules(
        load_threshold="as_printed",
        load_points="excess",
        tick_rounding="whole_sixes",
        minimum_tick=1,
        exhausted_at=60,
        good_night_hours=7,
    )
    board.together([hero, friend], "meal", 1)
    board.together([hero, friend], "rest", hours="1/2")
    board.together([hero, friend], "slow_walk", hours=1)
    board.camp({hero: {"watch": False}, friend: {"watch": False}})
    travel(board, hero, friend)
    broo = ambush(board, hero, friend, ("Vostor", "Nathem", "Broo", "Trollkin", "Rubble Runner"))

    friend.play("stance", stance="sprint")
    broo.play("stance", stance="rest")
    board.undo()  # the GM's own step
    board.run(fights.end_rounds, 4, EndRound(count=15))
    hero.play("adjust", long=12)
    hero.play("meal", 4)
    hero.play("meal")
    board.undo()  # plays those again, with their dice
    hero.play("stance", stance="sprint")
    board.run(fights.end_rounds, 4, EndRound())
    hero.play("drop", item=pack)
    hero.play("stance", stance="strenuous")


def equip(hero: Hand) -> str:
    """Returns the key of the pack."""
    hero.add_item("Ring mail", "14")
    pack = hero.add_item("Pack", "1")
    pouch = hero.add_item("Pouch", "1/3", inside=pack)
    hero.add_item("Silver", "0.01", 140, inside=pouch)
    hero.add_item("Rations", "1/2", 9, inside=pack)
    hero.add_item("Arrows", "0.05", 0)
    hero.write_notes('Owes the ferryman 5 silver.\n<b>Not</b> "paid".')
    return pack


def play_common_steps(hero: Hand, pack: str) -> None:
    hero.play("adjust", short=4, long=2)
    hero.play("breather")
    hero.undo()
    hero.play("drop", item=pack)
    hero.play("drop", item=pack)  # which changes no load
    hero.play("pick_up", item=pack)
    torch = hero.add_item("Torch", "1")
    hero.play("drop", item=torch)
    gear.delete_item(hero.user, hero.pk, int(torch))
    hero.undo()
    hero.play("march", 7, km=21, ground="easy_open", vegetation="medium", hours="3.5")
    hero.play("march", km="2.5", ground="path", relief="mountains", mounted=True)
    hero.play("march", km=1, ground="rough")
    hero.play("march", km="1/3", ground="open", vegetation="dense")
    hero.play("toil", hours=4)
    hero.play("sleep", hours=2, interrupted=True, in_armour=True)
    hero.play("sleep", hours="1.5", hungry=True, extreme_temperature=True)
    hero.play("sleep")


def travel(board: Board, hero: Hand, friend: Hand) -> None:
    """Leaves the party in the middle of a leg, past one river and short of the next."""
    rested = {hero: {"watch": False}, friend: {"watch": False}}
    board.plan(ROUTE, Effort(road_km=Fraction(35)))
    board.walk()
    board.camp(rested, hours=9, woken_after=2)
    board.run(fights.set_fighters, [hero.pk, friend.pk])
    board.run(fights.end_fight, breather=True)
    board.run(outings.sleep_the_rest)
    board.walk()  # across the river
    board.camp(rested)
    board.walk(Fraction(10))
    board.undo()
    board.walk()
    board.together([hero, friend], "toil", 6, hours=1)
    board.together([hero, friend], "march", km=2, mounted=True)


def ambush(board: Board, hero: Hand, friend: Hand, names: tuple[str, ...]) -> Hand:
    """Leaves the fight in round 4. Returns the NPC who is still up."""
    scores = SCORES[board.system.key]
    absent, archived = board.prepare(names[0], load=5, **scores), board.prepare(names[1], **scores)
    archived.play("adjust", long=200)
    characters.set_absent(board.gm, absent.pk, absent=True)
    characters.set_archived(board.gm, archived.pk, archived=True)
    claims.claim(guest_named_by_the_site("en"), board.invitation, friend.pk)

    board.camp({hero: {"in_armour": True}, friend: {"hungry": True}}, hours=12, woken_after="2 1/3")
    foe = board.add_npc(names[2], load=15, **scores)
    board.run(fights.set_fighters, [hero.pk, friend.pk, foe.pk])
    hidden, slain = (
        board.add_npc(names[3], hidden=True, **scores),
        board.add_npc(names[4], **scores),
    )
    board.run(fights.end_rounds, 1, EndRound())
    board.run(fights.set_down, friend.pk, down=True)
    board.run(fights.end_rounds, 2, EndRound(count=2))
    board.run(fights.set_down, friend.pk, down=False)
    board.run(fights.set_down, hidden.pk, down=True)
    npcs.clear_away(board.gm, board.pk, [slain.pk])  # whose id stays among the fighters
    return foe


def short_campaign(gm: User, player: User, system: str, name: str, names: tuple[str, str]) -> None:
    """Its first GM hands it over, and then deletes their account."""
    founder = accounts.sign_up(f"Founder of {name}", PASSWORD)
    board, scores = Board(founder, name, system), SCORES[system]
    hero, own = board.join(player, names[0], load=20, **scores), board.join(gm, names[1], **scores)
    board.together([hero, own], "march", 5, km=25)
    parties.hand_over(founder, board.pk, gm.pk)
    accounts.delete(founder)
    board.gm = gm
    board.camp({hero: {}, own: {}}, woken_after=3)


def outlive_a_party(player: User) -> None:
    """A character in no party, whose log names one that is gone."""
    board = Board(guest_named_by_the_site("sv"), "The Lost", "columns")
    wanderer = board.join(player, "Wanderer", load=30, **SCORES["columns"])
    board.together([wanderer], "march", km=20)
    parties.delete(board.gm, board.pk)
    wanderer.play("act", action="attack")
