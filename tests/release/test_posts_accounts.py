"""The release's posts for accounts, and for getting into a party. See `routes.toml`."""

from django.contrib.auth import get_user
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Claim, Party, User
from characters.services import characters
from tests.release.routes import posts_to
from tests.release.tables import PASSWORD, draft, now


@posts_to("login")
def test_login(program, player):
    program.expect(200, "/accounts/login/", {"username": "Pia", "password": "wrong"})
    program.submit("/accounts/login/", {"username": "Pia", "password": PASSWORD}, to="/")
    assert get_user(program) == player
    fields = {"username": "Greta", "password": PASSWORD, "next": "/rules/"}
    program.submit("/accounts/login/", fields, to="/rules/")


@posts_to("logout")
def test_logout(program):
    program.submit("/accounts/logout/", to="/")
    assert not get_user(program).is_authenticated


@posts_to("sign_up")
def test_sign_up(program):
    program.logout()
    fields = {"username": "Nils", "password1": PASSWORD, "password2": PASSWORD}
    program.expect(422, "/accounts/signup/", fields | {"password2": "something else"})
    program.submit("/accounts/signup/?next=/rules/", fields, to="/rules/")
    assert get_user(program).display_name == "Nils"
    assert get_user(program).check_password(PASSWORD)


@posts_to("password")
def test_password(program, gm):
    new = "a longer march"
    fields = {"old_password": PASSWORD, "new_password1": new, "new_password2": new}
    program.submit("/accounts/password/", fields, to="/accounts/")
    assert now(gm).check_password(new)


@posts_to("delete_account")
def test_delete_account(program, gm):
    program.expect(422, "/accounts/delete/", {"password": "wrong"})
    program.submit("/accounts/delete/", {"password": PASSWORD}, to="/")
    assert not User.objects.filter(pk=gm.pk).exists()


@posts_to("language")
def test_language(program):
    program.submit("/language/", {"language": "sv", "next": "/rules/"}, to="/rules/")
    assert program.get("/rules/")["Content-Language"] == "sv"


@posts_to("example")
def test_example(program):
    program.logout()
    onward = program.submit("/example/", {"system": "runequest", "key": "k"})
    party = Party.objects.get()
    assert onward == f"/parties/{party.pk}/"
    assert (party.system_key, party.gm) == ("runequest", get_user(program))
    assert party.entries.exists()


@posts_to("import")
def test_import(program, gm, columns):
    file = SimpleUploadedFile("hild.json", program.get(f"{columns.sheet}export.json").content)
    onward = program.submit("/import/", {"file": file, "key": "k"})
    imported = gm.characters.get()
    assert (onward, imported.name) == (f"/characters/{imported.pk}/", "Hild")
    program.expect(422, "/import/", {"file": SimpleUploadedFile("other.json", b"{}")})


@posts_to("join")
def test_join(program, gm, columns):
    path = f"/join/{columns.party.invitation}/"
    program.logout()
    program.expect(422, path, {"name": ""})
    program.submit(path, {"name": "Nils"}, to=f"{path}new/")
    guest = get_user(program)
    assert (guest.display_name, guest.is_guest) == ("Nils", True)

    own = characters.create(guest, draft("Own", "columns"))
    program.submit(path, {"bring": own.pk}, to=f"/characters/{own.pk}/")
    assert now(own).party == columns.party

    prepared = characters.prepare(gm, columns.party.pk, draft("Prepared", "columns"))
    program.submit(path, {"take": prepared.pk}, to=f"/characters/{prepared.pk}/")
    assert now(prepared).owner == guest

    program.submit(path, {"claim": columns.friend.pk}, to=f"/claims/{columns.friend.pk}/")
    assert Claim.objects.get(user=guest).character == columns.friend
