from typing import Any

from django import forms

from memory.web.forms import DayInput

LONGEST_POLICY, MOST_LINES = 300_000, 30


class Lines(forms.CharField):
    """One entry on each line."""

    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.Textarea(attrs={"rows": 4}), max_length=3000, **options)

    def clean(self, value: Any) -> list[str]:
        lines = [line.strip() for line in super().clean(value).splitlines() if line.strip()]
        if len(lines) > MOST_LINES or any(sum(map(str.isalnum, line)) < 3 for line in lines):
            raise forms.ValidationError(f"Write up to {MOST_LINES} lines, each with at least three letters.")
        return lines


class DraftForm(forms.Form):
    text = forms.CharField(
        label="Markdown",
        strip=False,
        max_length=LONGEST_POLICY,
        widget=forms.Textarea(attrs={"wrap": "off", "spellcheck": "false"}),
    )

    def clean_text(self) -> str:
        return "\n".join(self.cleaned_data["text"].removeprefix("\ufeff").splitlines()) + "\n"


class PolicyForm(DraftForm):
    base = forms.IntegerField(widget=forms.HiddenInput)
    reason = forms.CharField(max_length=500, label="Reason for the change")
    wants_approval = forms.BooleanField(required=False, label="Have a colleague approve it first")


class SentenceForm(forms.Form):
    sentence = forms.CharField(max_length=1000, help_text="It is not stored.")
    voice = forms.ChoiceField(
        label="As",
        choices=[
            ("client", "A client's mail"),
            ("advisor", "The advisor's mail"),
            ("other", "A third person's mail"),
            ("note", "The advisor's note"),
        ],
    )
    client = forms.CharField(label="Against the memory of", required=False, help_text="A client id, or empty for none")


class ReferenceForm(forms.Form):
    reference = forms.CharField(label="Case reference", max_length=100, help_text="It is kept, so name nobody in it.")


class PurgeForm(ReferenceForm):
    facts = forms.MultipleChoiceField(required=False)
    words = Lines(
        label="Further words to remove",
        required=False,
        help_text="One name or phrase on each line. You will see where they stand before anything goes.",
    )


class ErasureForm(ReferenceForm):
    names = Lines(label="Names and addresses to look for in other folders", help_text="One on each line")


class PersonForm(forms.Form):
    names = Lines(label="The person's names and mail addresses", help_text="One on each line, with any other spelling")


class ReadFilter(forms.Form):
    client = forms.CharField(label="Client id", required=False)
    user = forms.CharField(label="Username", required=False)
    first_day = forms.DateField(label="From", required=False, widget=DayInput)
    last_day = forms.DateField(label="To", required=False, widget=DayInput)
