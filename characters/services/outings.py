"""Marches and camps for the whole party, with the dice that the GM has typed."""

from collections.abc import Mapping

from characters.services import camps, marches, packs
from characters.services.batches import Action, Scene
from characters.services.camp_habits import remember as remember
from characters.services.camps import sleep_left as sleep_left
from characters.services.typed_dice import Faces as Faces
from characters.services.typed_dice import with_faces
from rules.camps import CampNight, Sleeper
from rules.steps import March, Step, Toil


def together(scene: Scene, step: Step, who: Faces) -> Action:
    """Everyone in `who` takes the same step."""
    if isinstance(step, March | Toil):
        return with_faces(marches.march(scene, step, who), who)
    return with_faces(camps.rest(scene, step, who), who)


def night(scene: Scene, night: CampNight, sleepers: Mapping[int, Sleeper], who: Faces) -> Action:
    going = {each.pk: sleepers[each.pk] for each in scene.among(who)}
    return with_faces(camps.night(scene, night, going), who)


def sleep_the_rest(scene: Scene, faces: Faces | None = None, *, pick_up: bool = False) -> Action:
    action = camps.sleep_the_rest(scene)
    return with_faces(
        packs.picking_up_by_morning(scene, action) if pick_up else action, faces or {}
    )
