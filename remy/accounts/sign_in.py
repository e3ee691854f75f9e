"""Signs in by password, throttled for each name. Counting by address would let one proxy lock everybody out."""

from datetime import timedelta
from typing import Any

from django.contrib import messages
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import LoginView
from django.core.exceptions import ValidationError
from django.http import HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.formats import date_format

from remy.accounts.invitations import recent_use_of_link
from remy.demo.build import demo_accounts
from remy.models import SignInAttempt

MOST_ATTEMPTS = 5  # for one name, within the window
WINDOW = timedelta(minutes=15)


class ThrottledForm(AuthenticationForm):
    """Django's sign-in form, with a limit on failed attempts."""

    def clean(self) -> dict[str, Any]:
        """Count the attempt, and try the password unless there were too many. Success clears the count."""
        # People type their password into the name's field, so the name is not kept.
        name = salted_hmac("sign-in", self.cleaned_data.get("username", "").casefold()).hexdigest()
        SignInAttempt.objects.filter(at__lt=timezone.now() - WINDOW).delete()
        this_attempt = SignInAttempt.objects.create(name=name)
        attempts = SignInAttempt.objects.filter(name=name)
        if attempts.count() > MOST_ATTEMPTS:  # counted before the password is tried, so parallel guesses count too
            this_attempt.delete()
            raise ValidationError("Too many failed attempts. Try again in a quarter of an hour.")
        values = super().clean()
        if self.get_user():
            attempts.delete()
        return values


class SignIn(LoginView):
    """The sign-in page."""

    template_name = "accounts/sign_in.html"
    form_class = ThrottledForm
    extra_context = {"demo": demo_accounts, "has_users": User.objects.exists}

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        """Sign in, and say when the password was set. An admin who used the link could dismiss any other notice."""
        use = recent_use_of_link(form.get_user())
        if use:
            when = date_format(timezone.localtime(use.at), "j F, H:i")
            advice = "If that was not you, tell compliance and ask for a new link."
            messages.info(self.request, f"Your password was set with a link on {when}. {advice}")
        return super().form_valid(form)
