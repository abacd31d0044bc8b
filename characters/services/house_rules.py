from dataclasses import replace

from characters.models import Party, User
from characters.services import batches, log
from characters.services.drafts import Drafts
from characters.services.locking import lock_characters, locked_party, publish
from rules.effect import Effect
from rules.house_rules import differences
from rules.reasons import Reason
from rules.schema import Schema


def save(gm: User, pk: int, house_rules: Schema) -> Party:
    """The change is logged, but Undo skips it. Past entries are not priced again."""
    with locked_party(gm, pk) as party:
        if changes := differences(party.house_rules, house_rules):
            members = lock_characters(party)
            before = [member.adventurer for member in members]
            party.house_rules, title = house_rules, Reason("party.house_rules")
            batch = batches.draft(party, gm, Effect(title, changes), party.table)
            drafts = Drafts(batch)
            for member, was in zip(members, before, strict=True):
                member.adventurer = replace(was, house_rules=house_rules)
                with batches.naming(member):
                    log.note(member, gm, title, *changes, was=was, batch=batch, drafts=drafts)
            drafts.save()
            party.house_rules_json = house_rules.model_dump(mode="json", exclude_defaults=True)
            party.save(update_fields=["house_rules_json"])
            publish(party, members, secret=False)
    return party
