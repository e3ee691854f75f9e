"""Defines the forms of compliance's pages."""

from typing import Any

from django import forms

LONGEST_POLICY = 300_000  # characters
MOST_LINES = 30


class Lines(forms.CharField):
    """Takes one entry on each line."""

    def __init__(self, **options: Any) -> None:
        super().__init__(widget=forms.Textarea(attrs={"rows": 4}), max_length=3000, **options)

    def clean(self, value: Any) -> list[str]:
        lines = [line.strip() for line in super().clean(value).splitlines() if line.strip()]
        has_short_line = any(sum(map(str.isalnum, line)) < 3 for line in lines)
        if len(lines) > MOST_LINES or has_short_line:
            raise forms.ValidationError(f"Write up to {MOST_LINES} lines, each with at least three letters.")
        return lines


class DraftForm(forms.Form):
    """Takes the text of a policy."""

    text = forms.CharField(
        label="Markdown",
        strip=False,
        max_length=LONGEST_POLICY,
        widget=forms.Textarea(attrs={"wrap": "off", "spellcheck": "false"}),
    )

    def clean_text(self) -> str:
        """Return the text without a byte order mark, and with a plain line feed after each line."""
        lines = self.cleaned_data["text"].removeprefix("\ufeff").splitlines()
        return "\n".join(lines) + "\n"


class PolicyForm(DraftForm):
    """Takes a policy's text for publishing, with the version that was edited and a reason."""

    base = forms.IntegerField(widget=forms.HiddenInput)
    seen = forms.CharField(required=False, widget=forms.HiddenInput)  # the seal of the lessons that were looked at
    reason = forms.CharField(max_length=500, label="Reason for the change")
    wants_approval = forms.BooleanField(required=False, label="Have a colleague approve it first")


class SentenceForm(forms.Form):
    """Takes a sentence to try against a draft of the rules."""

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
    """Takes the case reference of a removal."""

    reference = forms.CharField(label="Case reference", max_length=100, help_text="It is kept, so name nobody in it.")


class PurgeForm(ReferenceForm):
    """Takes the related facts and the further words that go with a purged fact."""

    facts = forms.MultipleChoiceField(required=False)
    words = Lines(
        label="Further words to remove",
        required=False,
        help_text="One name or phrase on each line. You will see where they stand before anything goes.",
    )


class ErasureForm(ReferenceForm):
    """Takes the names by which an erased client is found in other folders."""

    names = Lines(label="Names and addresses to look for in other folders", help_text="One on each line")


class PersonForm(forms.Form):
    """Takes the names of the person who has made an access request."""

    names = Lines(label="The person's names and mail addresses", help_text="One on each line, with any other spelling")
