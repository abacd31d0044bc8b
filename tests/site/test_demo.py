from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from characters.models import Party, User

pytestmark = pytest.mark.django_db(transaction=True)


def demo(*arguments):
    call_command("demo", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue()


def all_have(password):
    return all(user.check_password(password) for user in User.objects.all())


def test_only_a_password_that_is_asked_for_replaces_the_old_one():
    demo("--password", "first")
    assert ("unchanged" in demo(), all_have("first")) == (True, True)
    # As the first release made them.
    gm = User.objects.get(username="demo-gm")
    User.objects.filter(pk=gm.pk).update(created=gm.created - timedelta(seconds=1))
    assert ("Password: second" in demo("--password", "second"), all_have("second")) == (True, True)


@pytest.mark.parametrize("names", [["Demo-GM"], ["demo-player"], ["demo-gm", "demo-player"]])
def test_someones_own_account_is_never_taken_over(names):
    for name in names:
        User.objects.create_user(name, "their own")
    with pytest.raises(CommandError, match=f"an account called {names[0]} already"):
        demo("--password", "taken")
    assert all_have("their own")
    assert (User.objects.count(), Party.objects.count()) == (len(names), 0)


def test_half_a_demo_says_how_to_make_way_for_a_new_one():
    demo()
    call_command("delete_user", "demo-gm", "--yes")
    with pytest.raises(CommandError, match="`fatigue-sheet delete-user demo-player`"):
        demo()
    call_command("delete_user", "demo-player", "--yes")
    assert "Password: " in demo()
