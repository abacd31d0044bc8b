from typing import Any, cast

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, logout, views
from django.contrib.auth.decorators import login_not_required
from django.contrib.auth.forms import AuthenticationForm, PasswordChangeForm
from django.contrib.messages.views import SuccessMessageMixin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse, reverse_lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe
from django.views.i18n import set_language

from characters.forms.accounts import WRONG_PASSWORD, DeleteAccountForm, SignInForm, SignUpForm
from characters.models import User
from characters.services import accounts
from characters.site_names import GUEST, in_readers_language
from characters.web import throttles
from characters.web.addresses import next_url
from characters.web.guests import check_sign_up_is_open, signed_in_guest
from characters.web.prompts import Prompt, ask, prompt_context
from characters.web.requests import Request, form_view, posted, refusals_as_errors
from rules.schema import MAX_NAME


class SignIn(views.LoginView):
    form_class = SignInForm
    template_name = "accounts/sign_in.html"

    def post(self, request: HttpRequest, *args: str, **kwargs: Any) -> HttpResponse:
        throttles.check_password_tries(request, self._name())
        return super().post(request, *args, **kwargs)

    def form_invalid(self, form: AuthenticationForm) -> HttpResponse:
        throttles.count_wrong_password(self.request, self._name())
        return super().form_invalid(form)

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        if guest := signed_in_guest(self.request):
            accounts.adopt(form.get_user(), guest)
        return super().form_valid(form)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        return super().get_context_data(sign_up=settings.SIGN_UP, **context)

    def _name(self) -> str:
        # As the form reads it, so that no other spelling of a name gets tries of its own.
        name = SignInForm().fields["username"].to_python(self.request.POST.get("username"))
        return User.normalize_username((name or "")[: 2 * MAX_NAME])


class ChangePassword(SuccessMessageMixin, views.PasswordChangeView):  # type: ignore[type-arg]
    template_name = "forms/page.html"
    success_url = reverse_lazy("account")
    success_message = gettext_lazy("Your password has been changed.")

    def post(self, request: HttpRequest, *args: str, **kwargs: Any) -> HttpResponse:
        throttles.check_password_tries(request, request.user.get_username())
        return super().post(request, *args, **kwargs)

    def form_invalid(self, form: PasswordChangeForm) -> HttpResponse:
        if form.has_error("old_password", WRONG_PASSWORD):
            throttles.count_wrong_password(self.request, self.request.user.get_username())
        return super().form_invalid(form)

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        context = super().get_context_data(**context)
        title = _("Change password")
        prompt = Prompt(title=title, form=context["form"], submit=title, back=reverse("account"))
        return context | prompt_context(self.request, prompt)


@require_safe
def account(request: Request) -> HttpResponse:
    return render(request, "accounts/account.html")


@form_view
def sign_out(request: Request) -> HttpResponse:
    """A POST signs out at once. The account page sends a guest to the question first."""
    if request.method == "POST":
        return cast(HttpResponse, views.LogoutView.as_view()(request))
    user = request.user
    prompt = Prompt(
        title=_("Sign out?"),
        submit=_("Sign out for good") if user.is_guest else _("Sign out"),
        back=reverse("account"),
        body="accounts/sign_out.html",
    )
    characters, parties = user.characters.order_by("name"), user.parties.order_by("name")
    return ask(request, prompt, characters=list(characters), parties=list(parties))


@login_not_required
@sensitive_post_parameters()
@form_view
def sign_up(request: HttpRequest) -> HttpResponse:
    guest = signed_in_guest(request)
    if request.user.is_authenticated and not guest:
        return redirect(next_url(request))
    if not guest:
        check_sign_up_is_open()
    has_name = guest and in_readers_language(guest.display_name) != str(GUEST)
    form = SignUpForm(posted(request), initial={"username": str(guest)} if has_name else {})
    if form.is_valid():
        throttles.NEW_ACCOUNTS.spend(request)
        name, password = form.cleaned_data["username"], form.cleaned_data["password1"]
        # A copy, so that a refused name does not show in this page's header.
        guest_copy = guest and User.objects.get(pk=guest.pk)
        with refusals_as_errors(form):
            login(request, accounts.sign_up(name, password, guest=guest_copy))
            if guest:
                messages.info(request, _("Your password is set, and everything is kept."))
            return redirect(next_url(request))
    prompt = Prompt(
        title=_("Set a password") if guest else _("Sign up"),
        form=form,
        help=_("You keep everything, and can then sign in on any device.") if guest else "",
        submit=_("Set password") if guest else _("Sign up"),
        back=reverse("home"),
    )
    return ask(request, prompt)


@sensitive_post_parameters()
@form_view
def delete(request: Request) -> HttpResponse:
    form = DeleteAccountForm(request.user, posted(request))
    if form.is_bound and "password" in form.fields:
        throttles.check_password_tries(request, request.user.username)
        if form.has_error("password", WRONG_PASSWORD):
            throttles.count_wrong_password(request, request.user.username)
    if form.is_valid():
        accounts.delete(request.user)
        logout(request)
        messages.info(request, _("Your account has been deleted."))
        return redirect("home")
    prompt = Prompt(
        title=_("Delete your account?"),
        form=form,
        help=_(
            "Your characters go for good. Other players keep theirs. Your lines stay in their "
            "logs, without your name. You can download everything first, on your account page."
        ),
        submit=_("Delete for good"),
        danger=True,
        back=reverse("account"),
        body="accounts/delete.html",
    )
    return ask(request, prompt, parties=request.user.parties.order_by("name", "pk"))


@login_not_required
@form_view
def language(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return set_language(request)
    return render(request, "accounts/language.html", {"next": next_url(request)})
