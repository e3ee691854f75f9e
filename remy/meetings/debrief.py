"""Takes the advisor's account of a meeting: typed, which is read at once, or as a file, which a refresh reads."""

import re
from dataclasses import dataclass
from datetime import date
from typing import Any

from django import forms
from django.contrib.auth.models import User
from django.utils import timezone
from django.utils.datastructures import MultiValueDict

from memory import service
from memory.access import Refused
from memory.facts.contact_history import DEBRIEF, MEETINGS
from memory.facts.fact import Fact, Source
from memory.facts.who_may_be_told import HOUSEHOLD
from memory.mining.register_rows import register_key
from memory.mining.typed_notes import facts_in_note
from memory.models import Client
from memory.queries.facts import facts_of
from memory.reading.reader import Reader
from memory.text.digests_and_ids import new_id
from memory.text.folding import search_words
from memory.text.markers import NOT_STORED
from memory.text.person_and_company_names import holders_of, is_company
from memory.text.sentences import sentences_in
from memory.web.shared_form_parts import DayInput
from remy.views.upload import UploadForm, validate_upload

EARLIEST_DAY = date(2000, 1, 1)  # of a meeting; an earlier one has a mistyped year
LONGEST_DEBRIEF = 8000  # characters
LONGEST_FILE_NAME = 100  # characters, before the day and the client are put in front
LONGEST_CLIENT_NAME = 60
FILE_KINDS = (".vtt", ".docx", ".txt", ".md", ".pdf")


class DebriefForm(forms.Form):
    """Asks when and how they spoke, who was there, and what was said."""

    day = forms.DateField(widget=DayInput)
    channel = forms.ChoiceField(label="Kind", choices=[("meeting", "Meeting"), ("call", "Call")])
    present = forms.MultipleChoiceField(label="Who was there", widget=forms.CheckboxSelectMultiple, required=False)
    text = forms.CharField(
        label="What was said", widget=forms.Textarea(attrs={"rows": 7}), max_length=LONGEST_DEBRIEF, required=False
    )
    file = forms.FileField(
        label="Or add a transcript or a note",
        widget=forms.FileInput(attrs={"accept": ",".join(FILE_KINDS)}),
        validators=[validate_upload],
        max_length=LONGEST_FILE_NAME,
        required=False,
    )

    def __init__(self, client: Client, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""
        names = [] if is_company(client.name) else holders_of(client.name)
        is_alone = len(names) == 1
        names += [member.text for member in facts_of(client, field=HOUSEHOLD, status="current")]
        self.fields["present"].choices = [(name, name) for name in dict.fromkeys(names)]  # type: ignore[attr-defined]
        if is_alone:
            self.initial.setdefault("present", names[:1])
        if client.advisor != user:  # a deputy's inbox is not read for a colleague's clients
            del self.fields["file"]

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if day > timezone.localdate():
            raise forms.ValidationError("That day is still to come.")
        if day < EARLIEST_DAY:
            raise forms.ValidationError("Give the year with all four digits.")
        return day

    def clean_file(self) -> Any:
        file = self.cleaned_data["file"]
        if file and not file.name.lower().endswith(FILE_KINDS):
            raise forms.ValidationError(f"A transcript or a note is one of these: {', '.join(FILE_KINDS)}.")
        return file

    def clean(self) -> None:
        if not self.errors and not (self.cleaned_data.get("text") or self.cleaned_data.get("file")):
            self.add_error("text", "Write what was said, or add a file.")


@dataclass(frozen=True)
class Debriefed:
    """This says what Remy did not keep of a typed debrief."""

    has_lost_a_remark: bool  # to the screen
    left_over: list[str]  # the sentences that gave no fact


def take_debrief(user: User, client: Client, form: DebriefForm, reader: Reader) -> Debriefed:
    """Record that the talk took place, and make a card of each fact in the text. The text itself is not kept."""
    if MEETINGS not in reader.rules.schema.fields:
        raise Refused("The bank keeps no meetings in Remy.")
    text = form.cleaned_data["text"]
    source = Source(kind="chat", ref=DEBRIEF + new_id(), date=form.cleaned_data["day"])
    screened = reader.redact(text)
    has_lost_a_remark = screened.count(NOT_STORED) > text.count(NOT_STORED)
    facts = facts_in_note(text, user, client.name, source, reader)

    service.record_facts(client.id, [_row_for(source, user, form, reader)], judge=reader, user=user)
    dropped = source if has_lost_a_remark else None
    proposed = service.propose(user, client.id, facts, judge=reader, dropped=dropped)
    return Debriefed(proposed.excluded, _sentences_without_a_fact(screened, facts))


def take_file(user: User, client: Client, form: DebriefForm) -> None:
    """Add the file to the advisor's uploads, under a name that tells the refresh its day, its kind and its client."""
    data = form.cleaned_data
    file = data["file"]
    client_name = re.sub(r"[^\w&' -]", "", client.name)[:LONGEST_CLIENT_NAME]
    file.name = f"{data['day']} {data['channel']} {client_name} - {file.name}"
    upload = UploadForm(files=MultiValueDict({"uploads": [file]}))
    if not upload.is_valid():
        raise Refused("the file cannot be added.")
    upload.save(user)


def _row_for(source: Source, user: User, form: DebriefForm, reader: Reader) -> Fact:
    """Return the debrief's row among the meetings. Like a file's, it only says that there is one."""
    field = reader.rules.schema.fields[MEETINGS]
    present = [name.replace(",", "") for name in (*form.cleaned_data["present"], user.get_full_name())]
    return Fact(
        page=field.page,
        topic=field.topic,
        field=field.id,
        key=register_key(source.kind, source.ref),
        text="Debrief",
        cells={"channel": form.cleaned_data["channel"]},
        said_by=", ".join(present),
        date=source.date,
        learned=source.date,
        basis="observed",
        origin="source-file",
        sources=(source,),
    )


def _sentences_without_a_fact(screened: str, facts: list[Fact]) -> list[str]:
    quotes = " ".join(search_words(" ".join(fact.source.quote for fact in facts)))
    left_over = []
    for line in screened.replace(NOT_STORED, "\n").splitlines():
        for sentence in sentences_in(line):
            if " ".join(search_words(sentence.text)) not in quotes:
                left_over.append(sentence.text)
    return left_over
