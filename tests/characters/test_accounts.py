import pytest

from characters.models import Entry, Party, User
from characters.services import characters
from rules.reasons import Reason
from tests.cast import HTMX, PASSWORD, Visitor, draft
from tests.pages import Page

pytestmark = pytest.mark.django_db


def sign_up(visitor, name, password=PASSWORD, again=None, query=""):
    fields = {"username": name, "password1": password, "password2": again or password}
    return visitor.post(f"/accounts/signup/{query}", fields)


def sign_in(visitor, name, password=PASSWORD):
    return visitor.post("/accounts/login/", {"username": name, "password": password})


@pytest.fixture
def guest():
    visitor = Visitor()
    visitor.board = visitor.post("/example/", {"system": "columns"}).url
    return visitor


def test_a_name_signs_in_however_a_phone_capitalises_it():
    sign_up(Visitor(), "Åsa Lind")
    visitor = Visitor()
    sign_in(visitor, "åsa  LIND ")
    assert "Åsa Lind" in visitor.reads("/")


@pytest.mark.parametrize(
    ("name", "password", "again", "field", "message"),
    [
        ("OLLE", PASSWORD, None, "username", Reason("account.name_taken")),
        ("ß" * 51, PASSWORD, None, "username", "100"),
        ("Åsa", "short", None, "password1", "too short"),
        ("Åsa", "password", None, "password1", "too common"),
        ("Åsa", PASSWORD, "a long mrach", "password2", "differ"),
    ],
)
def test_a_refused_sign_up_says_why(owner, name, password, again, field, message):
    assert message in Page(sign_up(Visitor(), name, password, again)).errors(field)
    assert User.objects.count() == 1


@pytest.mark.parametrize(
    ("to", "goes"), [("/parties/new/", "/parties/new/"), ("//evil.test/", "/")]
)
def test_signing_up_leads_on_within_the_site_only(to, goes):
    assert sign_up(Visitor(), "Åsa", query=f"?next={to}").url == goes


def test_changing_the_password(as_owner):
    fields = {
        "old_password": PASSWORD,
        "new_password1": "a new road",
        "new_password2": "a new road",
    }
    assert "password" in Page(as_owner.post("/accounts/password/", fields, follow=True)).notices
    assert sign_in(Visitor(), "Olle").status_code == 200
    assert sign_in(Visitor(), "Olle", "a new road").status_code == 302


def test_each_visitor_gets_an_example_party_of_their_own(guest):
    other = Visitor()
    other.post("/example/", {"system": "runequest"})
    board, examples = guest.open(guest.board), Party.objects.earliest("pk").characters.all()
    assert any(each.sheet.penalty for each in examples)
    assert all(each.name in board for each in examples)
    assert other.get(guest.board).status_code == 404


def test_a_guest_who_sets_a_password_keeps_everything(guest):
    sign_up(guest, "Åsa")
    assert guest.get(guest.board).status_code == 200
    elsewhere = Visitor()
    sign_in(elsewhere, "Åsa")
    assert elsewhere.get(guest.board).status_code == 200


def test_a_guest_is_offered_their_own_name_for_the_account(db):
    guest = Visitor(User.objects.create_guest("Åsa"))
    assert guest.open("/accounts/signup/").value("username") == "Åsa"


def test_a_guest_who_signs_in_takes_everything_along(guest, owner):
    sign_in(guest, "Olle")
    assert (Party.objects.get().gm, owner.characters.count()) == (owner, 1)
    assert not Entry.objects.exclude(author=owner).exists()
    assert guest.get(guest.board).status_code == 200


def test_an_expired_sign_in_sends_the_whole_page_to_sign_in(hero):
    page = hero.get_absolute_url()
    headers = HTMX | {"HX-Current-URL": f"http://testserver{page}"}
    for visitor in (Visitor(), Visitor(enforce_csrf_checks=True)):
        reply = visitor.post(f"{page}steps/breather/", headers=headers)
        assert reply["HX-Redirect"] == f"/accounts/login/?next={page}"


@pytest.mark.django_db(transaction=True)
def test_deleting_an_account_commits_step_by_step_and_can_be_taken_up_again(gm, party, monkeypatch):
    characters.create(gm, draft("Mine"))
    visitor, form = Visitor(gm, raise_request_exception=False), {"password": PASSWORD, "key": "k"}
    with monkeypatch.context() as broken:
        broken.setattr(characters, "delete", lambda *_: 1 / 0)
        assert visitor.post("/accounts/delete/", form).status_code == 500
    assert (gm.parties.count(), gm.characters.count()) == (0, 1)
    assert visitor.post("/accounts/delete/", form).status_code == 302
    assert not User._base_manager.exists()
