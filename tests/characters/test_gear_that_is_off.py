"""What the damage dialog, the printout and the recap say of gear that has moved."""

from characters.services import batches, loot
from rules.loot import EVENLY
from rules.reasons import Reason
from tests.cast import join
from tests.characters import recaps
from tests.characters.gear_tables import stock
from tests.pages import Page


def test_a_blow_and_the_printout_say_that_the_armour_is_off(party, owner, as_gm):
    knight = join(owner, party, "Ragna", hp=10, armour_points=4)
    mail = stock(knight, "Mail", role="armour")

    def said():
        blow = Page(as_gm.get(f"/characters/{knight.pk}/damage/preview/", {"damage": 7}))
        printout = as_gm.open(f"/parties/{party.pk}/print/")
        return Reason("packs.armour_is_off") in blow, Reason("packs.without.armour") in printout

    assert said() == (False, False)
    as_gm.tap(knight, "drop", item=mail.pk)
    assert said() == (True, True)


def test_even_shares_are_one_sentence_of_the_recap(party, gm, hero, friend, as_owner):
    plan = {str(stock(party, "Coin", 0, 9).pk): EVENLY}
    batches.run(gm, party.pk, lambda scene: loot.sharing_out(scene, plan, [hero.pk, friend.pk]))
    assert recaps.opening(as_owner, party) == ["Borghild, Corvin each took 4 × Coin."]
