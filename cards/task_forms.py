"""These are the forms of the Tasks page: a new task, and a task's owner and date."""

from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils import timezone

from memory.access import active_clients_of
from memory.fact_as_prose import spell
from memory.facts.fact import Fact, Source
from memory.facts.text_and_quote_limits import TEXT_LIMIT
from memory.mining.typed_notes import typed_task
from memory.mining.who_is_who import Book
from memory.models import Client
from memory.text.strings import new_id
from memory.web.fact_form import LONGEST_NAME, SOMEONE_ELSE, People
from memory.web.shared_form_parts import ValueForm
from policies.loading import rulebook


class NewTaskForm(forms.Form):
    """Takes a task in the advisor's words, which may name its client and its date."""

    text = forms.CharField(max_length=TEXT_LIMIT, error_messages={"required": "Write what is to be done."})
    client = forms.CharField(required=False)
    owed_by = forms.ChoiceField(choices=[("advisor", "You owe"), ("client", "They owe")])

    def __init__(self, user: User, data: Any = None, initial: dict[str, str] | None = None) -> None:
        super().__init__(data, initial=initial)
        self._user = user
        self._clients = active_clients_of(user)

    @property
    def client_names(self) -> list[tuple[str, str]]:
        """The id and the name of each client who can be chosen."""
        return list(self._clients.order_by("name").values_list("pk", "name"))

    def clean_client(self) -> Client | None:
        """Return the chosen client, or else the one whom the text names."""
        if "text" not in self.cleaned_data:
            return None
        client_ids = {self.cleaned_data["client"]}
        if not self.cleaned_data["client"]:
            client_ids = Book(self._user, self._clients).spoken_of(self.cleaned_data["text"])
        clients = list(self._clients.filter(pk__in=client_ids).order_by("name"))
        if not clients:
            raise forms.ValidationError("Whose task is this? Name the client in it, or choose one.")
        if len(clients) > 1:
            names = " or ".join(client.name for client in clients)
            raise forms.ValidationError(f"Is this for {names}? Choose the client.")
        return clients[0]

    def task(self) -> Fact:
        """Return what a valid form says, as an unsaved fact."""
        values = self.cleaned_data
        owner = self._user.get_full_name()
        if values["owed_by"] == "client":
            owner = values["client"].name
        source = Source(kind="chat", ref=f"form {new_id()}", date=timezone.localdate())
        return typed_task(values["text"], self._user, owner, source, rulebook().schema)


class TaskForm(ValueForm):
    """Takes a task's owner and its date, which is written freely."""

    owed_by = forms.ChoiceField(label="Who owes it", required=False)
    name = forms.CharField(label="Their name", max_length=LONGEST_NAME, required=False)

    def __init__(self, task: Fact, people: People, data: Any) -> None:
        owner = task.cells.get("owner", "")
        initial = {"owed_by": owner, "due": spell(task.due) if task.due else ""}
        super().__init__(data, initial=initial, auto_id="task-%s", label_suffix="")
        self.task = task
        del self.fields["text"]
        del self.fields["amount"]
        self.fields["due"].widget.attrs |= {"placeholder": "Friday, 12 Jan, March", "autofocus": True}
        choices = people.owners()
        if owner not in dict(choices):
            choices.insert(-1, (owner, owner))
        self.fields["owed_by"].choices = choices  # type: ignore[attr-defined]

    @property
    def owner(self) -> str:
        """The name of whoever owes it, by a valid form."""
        if self.cleaned_data["owed_by"] == SOMEONE_ELSE:
            return " ".join(self.cleaned_data["name"].split())
        return str(self.cleaned_data["owed_by"])

    def clean(self) -> None:
        if self.cleaned_data.get("owed_by") == SOMEONE_ELSE and self.cleaned_data.get("name") == "":
            self.add_error("name", "Write the name of whoever owes it.")
