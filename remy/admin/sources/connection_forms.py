"""Defines the forms for a live source. A mailbox and Microsoft 365 have their own, which put the address together."""

import re
from typing import Any
from urllib.parse import parse_qsl, quote, urlencode, urlsplit

from django import forms

from memory.access import advisors
from remy.admin.people.advisor_field import AdvisorField
from remy.configuration.descriptions import SECRET_VARIABLE, SOURCE_ADDRESS
from remy.models import ConfigChange, Connection
from remy.sources.connectors import saved_secrets
from remy.sources.connectors.kinds import KINDS, class_of

# A secret's variable must start with this. Otherwise an admin could have any of the server's secrets, its signing
# key too, sent to an address of their choosing.
PREFIX = "REMY_SOURCE_"
PASSWORD_IN_URL = re.compile(r"(//[^:/@]*):.*@")  # the group is the "//user" of "//user:password@"
GRAPH = "https://graph.microsoft.com/v1.0"


def _secret_field(label: str) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "new-password"})
    return forms.CharField(label=label, required=False, strip=False, max_length=10_000, widget=widget)


class ConnectionForm(forms.ModelForm):  # type: ignore[type-arg]
    """Edits any connection by its address. It never shows a secret."""

    secret = _secret_field("Password or token")
    secret_env = forms.CharField(
        label="Or the variable that holds it",
        help_text=f"If your bank keeps secrets in the server's environment. The name starts with {PREFIX}.",
        required=False,
        max_length=100,
    )
    # The fields that the page shows.
    order: tuple[str, ...] = ("kind", "url", "advisor", "secret", "secret_env", "paused")

    class Meta:
        model = Connection
        fields = ("kind", "url", "advisor", "secret_env", "paused")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs | {"label_suffix": ""})
        self.former_secret = self.instance.secret_env
        self.fields["kind"] = forms.ChoiceField(choices=[(kind, class_of(kind).title) for kind in KINDS])
        self.fields["advisor"] = AdvisorField(
            advisors().order_by("last_name", "pk"),
            required=False,
            label="Whose mailbox it is",
            empty_label="Everyone",
            help_text="“Everyone” is for a core system, or for all mailboxes in Microsoft 365.",
        )
        if saved_secrets.is_saved(self.former_secret):
            self.initial["secret_env"] = ""
            self.fields["secret"].help_text = "One is saved. Leave this empty to keep it."

    def shown_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in self.order]

    @property
    def is_aimed_anew(self) -> bool:
        return not {"kind", "url"}.isdisjoint(self.changed_data)

    def clean(self) -> None:
        """Settle which secret the source uses. None follows a source to another address unless it is given again."""
        variable = self.cleaned_data.get("secret_env", "")
        if self.cleaned_data.get("secret"):
            self.cleaned_data["secret_env"] = saved_secrets.new_name()
        elif variable:
            is_new = self.is_aimed_anew or variable != self.former_secret
            if is_new and not variable.startswith(PREFIX):
                self.add_error("secret_env", f"Here the name must start with {PREFIX}. `remy connect` takes any.")
        elif saved_secrets.is_saved(self.former_secret) and not self.is_aimed_anew:
            self.cleaned_data["secret_env"] = self.former_secret
        elif saved_secrets.is_saved(self.former_secret):
            self.add_error("secret", "Enter it again, since the address has changed.")
        else:
            self.add_error("secret", "Enter it, or name the variable that holds it.")

    def full_clean(self) -> None:
        """Validate the form, and take out a secret that was typed by mistake, so that it is not shown again."""
        super().full_clean()
        if not self.is_bound:
            return
        if not self.errors and is_for_another_server(self.instance.secret_env, self.instance.url):
            self.add_error(
                "secret_env", "That variable is for another server. Enter the secret itself, or use `remy connect`."
            )
        if not self.errors and (self.is_aimed_anew or "advisor" in self.changed_data):
            twin = self.instance.twin()
            if twin:
                self.add_error(None, f"Remy reads this source already, as {twin}. Change that one instead.")
        url = PASSWORD_IN_URL.sub(r"\1@", self.data.get("url", ""))
        name = "" if "secret_env" in self.errors else self.data.get("secret_env")
        self.data = dict(self.data.items()) | {"url": url, "secret_env": name}

    def hidden_errors(self) -> list[str]:
        """Return the errors that stand beside no field of the page."""
        errors: list[str] = []
        for name, messages in self.errors.items():
            if name not in self.order:
                errors += map(str, messages)
        return errors


class GuidedForm(ConnectionForm):
    """Adds one kind of source, by asking for the parts of its address."""

    kind_of_source = ""

    def __init__(self, data: Any = None, *args: Any, **kwargs: Any) -> None:
        if data is not None:
            typed = {name: value.strip() for name, value in data.items()}
            data = dict(data.items()) | {"kind": self.kind_of_source, "url": self.address_from(typed)}
        super().__init__(data, *args, **kwargs)

    def address_from(self, typed: dict[str, str]) -> str:
        raise NotImplementedError


class MailboxForm(GuidedForm):
    """Adds an IMAP mailbox."""

    kind_of_source = "imap"
    server = forms.CharField(
        label="Mail server",
        help_text="Such as mail.bank.example, with its port if that is unusual. For STARTTLS, put imap:// first.",
        max_length=300,
    )
    login = forms.CharField(label="User name at the mail server", max_length=300)
    secret = _secret_field("Password")
    order = ("advisor", "server", "login", "secret", "secret_env")

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["advisor"] = AdvisorField(
            advisors().order_by("last_name", "pk"), label="Whose mailbox it is", empty_label="Choose an advisor"
        )

    def address_from(self, typed: dict[str, str]) -> str:
        scheme, _, host = typed.get("server", "").rpartition("://")
        if not scheme:
            scheme = "imap" if host.endswith(":143") else "imaps"
        return f"{scheme}://{quote(typed.get('login', ''), safe='')}@{host}"


class MicrosoftForm(GuidedForm):
    """Adds a tenant of Microsoft 365."""

    kind_of_source = "graph"
    tenant = forms.CharField(label="Directory (tenant) id", max_length=200)
    client_id = forms.CharField(label="Application (client) id", max_length=200)
    secret = _secret_field("Client secret")
    order = ("tenant", "client_id", "secret", "secret_env", "advisor")

    def address_from(self, typed: dict[str, str]) -> str:
        return f"{GRAPH}?{urlencode({name: typed.get(name, '') for name in ('tenant', 'client_id')})}"


GUIDED_FORMS = {form.kind_of_source: form for form in (MailboxForm, MicrosoftForm)}


def is_for_another_server(variable: str, url: str) -> bool:
    """Return whether sources use the variable, or one has used it, and none of them at this address's server.

    An admin can name a variable without knowing its secret, and must not be able to have that sent to their own server.
    """
    known = [_server_of(address) for address in _addresses_with(variable)]
    return bool(known) and _server_of(url) not in known


def _addresses_with(variable: str) -> list[str]:
    """Return the addresses of the sources that use the variable, or else that of the last one that did."""
    in_use = Connection.objects.filter(secret_env=variable).values_list("url", flat=True)
    if in_use:
        return list(in_use)
    for change in ConfigChange.objects.filter(kind=ConfigChange.Kind.SOURCE).order_by("-at", "-pk"):
        if change.before.get(SECRET_VARIABLE) == variable:
            return [change.before[SOURCE_ADDRESS]]
    return []


def _server_of(url: str) -> tuple[str, list[str]]:
    """Return the host and port of an address, and the server at which Microsoft 365 is told to sign in."""
    address = urlsplit(url)
    host = address.netloc.rpartition("@")[2].lower()
    logins = [value for name, value in parse_qsl(address.query) if name == "login"]
    return host, logins
