from typing import Any

from django import forms
from django.contrib.auth import password_validation
from django.contrib.auth.forms import AuthenticationForm
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.models import User
from rules.schema import MAX_NAME

WRONG_PASSWORD = "password_incorrect"  # the code that Django's own form gives that error
NEW_PASSWORD = forms.PasswordInput({"autocomplete": "new-password"}, render_value=True)


class SignInForm(AuthenticationForm):
    error_messages = AuthenticationForm.error_messages | {
        "invalid_login": _("That name and password do not match an account.")
    }

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["username"].label = _("Name")


class SignUpForm(forms.Form):
    username = forms.CharField(
        label=_("Name"),
        max_length=MAX_NAME,
        help_text=_("You sign in with it, and your party sees it."),
        widget=forms.TextInput({"autocomplete": "username", "autofocus": True}),
    )
    password1 = forms.CharField(
        label=_("Password"),
        strip=False,
        help_text=_("At least 8 characters. No e-mail can reset it, so keep it safe."),
        widget=NEW_PASSWORD,
        validators=[password_validation.validate_password],
    )
    password2 = forms.CharField(label=_("Password again"), strip=False, widget=NEW_PASSWORD)

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        # Case folding can make a name longer: ß becomes ss.
        MaxLengthValidator(MAX_NAME)(User.normalize_username(name))
        return name

    def clean_password2(self) -> str:
        again: str = self.cleaned_data["password2"]
        if again != self.data.get("password1"):
            raise ValidationError(_("The two passwords differ."))
        return again


class DeleteAccountForm(forms.Form):
    password = forms.CharField(
        label=_("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, data: QueryDict | None) -> None:
        super().__init__(data)
        self.user = user
        if user.is_guest:
            del self.fields["password"]

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise ValidationError(_("That is not your password."), WRONG_PASSWORD)
