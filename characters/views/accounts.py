from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.messages.views import SuccessMessageMixin
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe
from django.views.i18n import set_language

from characters.forms.accounts import DeleteAccountForm, SignInForm, SignUpForm
from characters.models import User
from characters.services import accounts
from characters.web import throttles
from characters.web.replies import ask
from characters.web.requests import Request, attempt, form_view, posted
from rules.schema import MAX_NAME


class SignIn(views.LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def post(self, request: HttpRequest, *args: str, **kwargs: Any) -> HttpResponse:
        throttles.WRONG_PASSWORDS.check(request)
        throttles.WRONG_PASSWORDS_FOR_NAME.check(request, self._name())
        return super().post(request, *args, **kwargs)

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        throttles.WRONG_PASSWORDS.count(self.request)
        throttles.WRONG_PASSWORDS_FOR_NAME.count(self.request, self._name())
        return super().form_invalid(form)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        if guest := _guest(self.request):
            accounts.adopt(form.get_user(), guest)
        return super().form_valid(form)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(sign_up=settings.SIGN_UP, **context)

    def _name(self) -> str:
        # As the form reads it, so that no other spelling of a name gets tries of its own.
        name = SignInForm().fields["username"].to_python(self.request.POST.get("username"))
        return User.normalize_username((name or "")[: 2 * MAX_NAME])


class ChangePassword(SuccessMessageMixin, views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "accounts/password.html"
    success_url = reverse_lazy("account")
    success_message = gettext_lazy("Your password has been changed.")


@require_safe
def account(request: Request) -> HttpResponse:
    return render(request, "accounts/account.html")


@login_not_required
@sensitive_post_parameters()
@form_view
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = _guest(request)
    if request.user.is_authenticated and not guest:
        return redirect(_onward(request))
    if not guest:
        check_sign_up_is_open()
    has_name = guest and guest.display_name != _("Guest")
    form = SignUpForm(posted(request), initial={"username": str(guest)} if has_name else {})

    def save() -> User:
        throttles.NEW_ACCOUNTS.spend(request)
        name, password = form.cleaned_data["username"], form.cleaned_data["password1"]
        # A copy, so that a refused name does not show in this page's header.
        return accounts.sign_up(name, password, guest=guest and User.objects.get(pk=guest.pk))

    if user := attempt(form, save):
        login(request, user)
        if guest:
            messages.info(request, _("Your password is set, and everything is kept."))
        return redirect(_onward(request))
    return ask(
        request,
        form,
        title=_("Set a password") if guest else _("Sign up"),
        help=guest and _("You keep everything, and can then sign in on any device."),
        submit=_("Set password") if guest else _("Sign up"),
        back=reverse("home"),
    )


@sensitive_post_parameters()
@form_view
def delete(request: Request) -> HttpResponse:
    form = DeleteAccountForm(request.user, posted(request))
    if form.is_valid():
        accounts.delete(request.user)
        logout(request)
        messages.info(request, _("Your account has been deleted."))
        return redirect("home")
    return ask(
        request,
        form,
        title=_("Delete your account?"),
        help=_(
            "Your characters, your parties and their NPCs go for good. Other players keep their "
            "characters, whose logs still name you. You can download everything first, on your "
            "account page."
        ),
        submit=_("Delete for good"),
        danger=True,
        back=reverse("account"),
    )


@login_not_required
@form_view
def language(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return set_language(request)
    return render(request, "accounts/language.html", {"next": _onward(request)})


def user_or_guest(request: HttpRequest, name: str) -> User:
    """The user who is signed in, or else a new guest who now is."""
    if isinstance(request.user, User):
        return request.user
    throttles.NEW_GUESTS.spend(request)
    guest = User.objects.create_guest(name)
    login(request, guest)
    return guest


def check_sign_up_is_open() -> None:
    if not settings.SIGN_UP:
        raise PermissionDenied(_("Sign-up is closed here. Ask a GM for an invitation."))


def _guest(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) and request.user.is_guest else None


def _onward(request: HttpRequest) -> str:
    url = request.GET.get("next", "")
    is_ours = url.startswith("/") and url_has_allowed_host_and_scheme(url, allowed_hosts=None)
    return url if is_ours else reverse("home")
