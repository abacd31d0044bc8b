from django.contrib.auth.views import LogoutView
from django.urls import include, path

from characters import converters  # noqa: F401
from characters.views import (
    accounts,
    belongings,
    board,
    characters,
    fights,
    gm,
    home,
    invitations,
    joining,
    log,
    npcs,
    parties,
    sheet,
    steps,
)

account_urls = [
    path("", accounts.account, name="account"),
    path("login/", accounts.SignIn.as_view(), name="login"),
    path("logout/", LogoutView.as_view(), name="logout"),
    path("signup/", accounts.sign_up, name="sign_up"),
    path("password/", accounts.ChangePassword.as_view(), name="password"),
]

character_urls = [
    path("", sheet.sheet, name="sheet"),
    path("why/", sheet.why, name="why"),
    path("log/", log.character_log, name="log"),
    path("steps/<slug:do>/", steps.step, name="step"),
    path("steps/<slug:do>/preview/", steps.preview, name="preview_step"),
    path("undo/", steps.undo, name="undo"),
    path("strike/", steps.strike, name="strike"),
    path("gear/new/", belongings.item, name="new_item"),
    path("gear/<id:item_pk>/", belongings.item, name="edit_item"),
    path("gear/<id:item_pk>/delete/", belongings.delete_item, name="delete_item"),
    path("skills/new/", belongings.skill, name="new_skill"),
    path("skills/<id:skill_pk>/", belongings.skill, name="edit_skill"),
    path("skills/<id:skill_pk>/delete/", belongings.delete_skill, name="delete_skill"),
    path("notes/", belongings.notes, name="notes"),
    path("edit/", characters.edit, name="edit_character"),
    path("copy/", characters.copy, name="copy_character"),
    path("archive/", characters.archive, name="archive_character"),
    path("restore/", characters.restore, name="restore_character"),
    path("delete/", characters.delete, name="delete_character"),
    path("leave/", joining.leave, name="leave"),
    path("options/", gm.options, name="character_options"),
    path("absent/", gm.set_absent, name="set_absent"),
    path("hidden/", npcs.set_hidden, name="set_hidden"),
]

party_urls = [
    path("", board.party, name="party"),
    path("log/", log.party_log, name="party_log"),
    path("invite/", invitations.invite, name="invite"),
    path("invite/reset/", invitations.reset, name="reset_invitation"),
    path("claims/<id:claim_pk>/", invitations.answer_claim, name="answer_claim"),
    path("roster/", board.roster, name="roster"),
    path("undo/", gm.undo, name="party_undo"),
    path("fight/", fights.fighters, name="fighters"),
    path("fight/round/", fights.end_rounds, name="end_rounds"),
    path("fight/down/<id:character_pk>/", fights.set_down, name="set_down"),
    path("fight/end/", fights.end_fight, name="end_fight"),
    path("npcs/new/", npcs.add, name="add_npcs"),
    path("npcs/clear/", npcs.clear_away, name="clear_npcs"),
    path("players/<id:player_pk>/remove/", parties.remove_player, name="remove_player"),
    path("players/<id:player_pk>/hand-over/", parties.hand_over, name="hand_over"),
    path("characters/new/", characters.prepare, name="prepare_character"),
    path("settings/", parties.settings, name="party_settings"),
    path("delete/", parties.delete, name="delete_party"),
]

urlpatterns = [
    path("", home.home, name="home"),
    path("example/", home.example, name="example"),
    path("accounts/", include(account_urls)),
    path("characters/new/", characters.new, name="new_character"),
    path("characters/<id:pk>/", include(character_urls)),
    path("parties/new/", parties.new, name="new_party"),
    path("parties/<id:pk>/", include(party_urls)),
    path("join/<slug:invitation>/", joining.join, name="join"),
    path("join/<slug:invitation>/new/", joining.join_with_new, name="join_with_new"),
    path("claims/<id:character_pk>/", joining.await_approval, name="await_approval"),
]
