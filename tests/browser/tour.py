"""A walk past every page, pane, scene and dialog, for the checks that hold everywhere."""

from django.utils import translation
from playwright.sync_api import expect

from characters.models import Journey, User
from characters.services import bestiary, claims, npcs
from characters.services.example import make_example
from rules.systems import SYSTEMS
from tests.browser.screens import control, deliberately
from tests.cast import Visitor, draft, join

# What differs between the game systems is seen in both, and the rest in one.
SYSTEMS_OWN = """
    {sheet}edit/ {sheet}roll/ {sheet}why/ {sheet}print/
    {party}camp/ {party}house-rules/ {party}rules/
"""
SHARED = """
    / /accounts/ /accounts/password/ /accounts/delete/ /language/ /import/ /rules/ /nowhere/
    /characters/new/ /parties/new/ {sheet}steps/march/ {sheet}steps/routine/
    {sheet}gear/new/ {sheet}gear/import/ {sheet}skills/new/ {sheet}notes/ {sheet}files/
    {sheet}delete/ {party}delete/ /accounts/dice/ {party}roll/
    {sheet}conditions/ {sheet}comrades/ {sheet}steps/heal/
    {party}roster/ {party}log/ {party}invite/ {party}fight/ {party}npcs/new/
    {party}packs/ {party}march/ {party}day/ {party}journey/ {party}settings/ {party}print/
    {party}recap/ {party}log/new/ {party}notes/
    {party}npcs/put-away/ {party}npcs/away/ /characters/paste/ /bestiary/columns/
    {party}gear/?q=r {party}gear/new/ {party}gear/paste/ {party}gear/share/
    {party}gear/{loot}/give/ {sheet}take/{loot}/ /characters/{mule}/travels-as/
    {sheet}gear/{stack}/move/ {sheet}gear/{stack}/count/
"""
ERROR_PAGES = {"/nowhere/": 404, "{sheet}delete/": 403}  # only its player may delete a character
# The panes and the board, each with the controls that open its dialogs.
ON_THE_ROAD = {
    "columns": {
        "{sheet}": ["Menu", "Spell…", "More…", "Damage to %(name)s"],
        "{sheet}skills/": [],
        "{sheet}gear/": ["Add an item"],
        "{sheet}rest/": ["March…"],
        "{sheet}log/": [],
        "{party}": ["Menu", "Invite", "Fight…"],
    },
    "runequest": {
        "{sheet}": [],
        "{sheet}skills/": ["Add a skill"],
        "{sheet}gear/": [],
        "{sheet}rest/": [],
        "{party}": ["Add NPCs"],
    },
}


class Tour:
    def __init__(self, gm, player, system):
        self.gm, self.system = gm, system
        self.party = make_example(gm, player, SYSTEMS[system])
        self.first = self.party.characters.earliest("pk")
        self.mule = self.party.characters.companions().get()
        npcs.add(gm, self.party.pk, draft("Orc", system), 1, hidden=True)
        bestiary.add(gm, draft("Troll", system, hp=21))
        ragna = join(User.objects.create_guest("Åsa"), self.party, "Ragna")
        claims.claim(User.objects.create_guest("Åsa"), self.party.invitation, ragna.pk)
        Journey.objects.create(party=self.party, legs_json=[{"km": 70}, {"do": "river"}])

    def stops(self, page):
        """Takes the GM's page to each stop in turn, and yields its name."""
        for address in (SYSTEMS_OWN + SHARED * (self.system == "columns")).split():
            yield from self._visit(page, address)
        for address, openers in ON_THE_ROAD[self.system].items():
            yield from self._visit(page, address, *openers)
        Visitor(self.gm).start_fight(self.party, *self.party.characters.all())
        yield from self._visit(page, "{sheet}", "Why?")
        skill = self.first.skills.earliest("pk").pk
        for route in ("ask", "use"):
            yield from self._visit(page, f"{{sheet}}skills/{skill}/{route}/")
        yield from self._visit(page, "{party}", "More for %(name)s")
        if self.system == "columns":
            yield from self._gear_list(page)
            yield from self._stat_block(page)
            page.context.clear_cookies()
            join_page = f"/join/{self.party.invitation}/"
            for address in (
                "/",
                "/accounts/login/",
                "/accounts/signup/",
                join_page,
                f"{join_page}rules/",
            ):
                yield from self._visit(page, address)

    def _visit(self, page, address, *openers):
        sheet, party = self.first.get_absolute_url(), self.party.get_absolute_url()
        pks = {"mule": self.mule.pk, "loot": self.party.pile_items.earliest("pk").pk}
        pks["stack"] = self.first.items.filter(count__gt=1).earliest("pk").pk
        status = page.goto(address.format(sheet=sheet, party=party, **pks)).status
        assert status == ERROR_PAGES.get(address, 200), address
        yield address
        for opener in openers:
            name = _as_shown(page, opener) % {"name": self.first.name}
            deliberately(control(page, name).first).click()
            expect(page.get_by_role("dialog")).to_be_visible()
            yield f"{address} {opener}"
            close = page.get_by_role("dialog").get_by_text(_as_shown(page, "Close"), exact=True)
            deliberately(close).click()

    def _gear_list(self, page):
        page.goto(f"{self.first.get_absolute_url()}gear/import/")
        page.locator("textarea").fill("Item;ENC;How many\nRope;2;1\nAnvil;;1")
        page.locator("main .main").click()
        expect(page.locator(".listed")).to_have_count(2)
        yield "the preview of a gear list"

    def _stat_block(self, page):
        page.goto(f"{self.party.get_absolute_url()}npcs/paste/")
        page.locator("textarea").fill("Orc\nFYS 3D6 STY 14\nSword 12")
        page.locator("main .main").click()
        expect(page.locator(".listed")).to_have_count(2)
        yield "the preview of a stat block"


def _as_shown(page, english):
    with translation.override(page.locator("html").get_attribute("lang")):
        return translation.gettext(english)
