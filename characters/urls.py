from django.contrib.auth.views import LogoutView
from django.urls import include, path, register_converter
from django.urls.converters import IntConverter

from characters.views import (
    accounts,
    belongings,
    board,
    characters,
    home,
    invitations,
    log,
    parties,
    sheet,
    steps,
)


class IdConverter(IntConverter):
    regex = "[1-9][0-9]{0,17}"  # what a 64-bit column can hold


register_converter(IdConverter, "id")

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
    path("leave/", invitations.leave, name="leave"),
]

party_urls = [
    path("", board.party, name="party"),
    path("log/", log.party_log, name="party_log"),
    path("invite/", invitations.invite, name="invite"),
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
    path("join/<slug:invitation>/", invitations.join, name="join"),
    path("join/<slug:invitation>/new/", invitations.join_with_new, name="join_with_new"),
]
