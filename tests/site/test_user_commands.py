from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.utils import timezone

from characters.models import Character, Party, User
from characters.services.verifying import faults
from tests.cast import Visitor, play, stored

pytestmark = pytest.mark.django_db


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*arguments, typed=""):
        monkeypatch.setattr("sys.stdin", StringIO(typed))
        call_command(*map(str, arguments))
        return capsys.readouterr().out

    return run


def test_the_list_says_who_holds_what_and_when_they_were_here(run, gm, owner, hero, orc):
    guest, today = User.objects.create_guest("Nils"), str(timezone.now().date())
    Visitor(owner)
    assert [line.split() for line in run("list_users").splitlines()[1:]] == [
        [str(gm.pk), "account", today, "-", "0", "1", "Gudrun"],
        [str(owner.pk), "account", today, today, "1", "0", "Olle"],
        [str(guest.pk), "guest", today, "-", "0", "0", "Nils"],
    ]


def test_a_name_cannot_steer_the_hosts_terminal(run):
    guest = User.objects.create_guest("Åsa\x1b[2J\nroot")
    for shown in (run("list_users"), run("delete_user", "--id", guest.pk, "--yes")):
        assert (r"Åsa\x1b[2J\nroot" in shown, "\x1b" in shown) == (True, False)
    assert not User.objects.exists()


def test_a_deleted_gm_takes_their_party_along_and_players_keep_their_sheets(
    run, as_gm, owner, hero, orc
):
    play(owner, hero, "act", action="attack")
    assert "The Company (other players: 1)" in run("delete_user", "GUDRUN", typed="yes\n")
    assert (User.objects.get(), Character.objects.get()) == (owner, hero)
    assert (stored(hero).party, Party.objects.count(), list(faults())) == (None, 0, [])
    assert as_gm.get("/accounts/").status_code == 302


@pytest.mark.parametrize("typed", ["", "\n", "no\n"])
def test_no_one_is_deleted_without_a_yes(run, owner, typed):
    with pytest.raises(CommandError, match="Nothing was deleted"):
        run("delete_user", "Olle", typed=typed)
    assert User.objects.get() == owner


@pytest.mark.parametrize("who", [["Nils"], [""], ["--id", 0], ["--id", 10**30], []])
def test_a_user_who_is_not_there_is_an_error(run, who):
    guest = User.objects.create_guest("Nils")
    with pytest.raises(CommandError, match=r"list-users|required"):
        run("delete_user", *who, "--yes")
    assert User.objects.get() == guest


@pytest.mark.parametrize(
    ("command", "advice"),
    [("delete_user", "in place of the name"), ("allow_gm", "set a password first")],
)
def test_a_guests_name_is_answered_with_the_ids_and_what_to_do(run, command, advice):
    one, _, other = map(User.objects.create_guest, ["Åsa", "Nils", "åsa"])
    with pytest.raises(CommandError, match=rf"\(--id {one.pk} or --id {other.pk}\).*{advice}"):
        run(command, "Åsa", typed="yes\n")
    assert User.objects.count() == 3
