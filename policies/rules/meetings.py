"""Reads `meetings-policy.md`: what counts as a decision, what a follow-up mail may hold, and its phrases."""

from typing import Annotated, Literal, get_args

from policies.markdown import NamedValues, PolicyError, Rules, Section, as_name
from policies.rules.schema import Schema
from policies.setting_types import Names, Patterns, Words, phrase_with

Form = Literal["formal", "familiar", "familiar_to_several"]
WithDate = Annotated[str, phrase_with("date")]
WithName = Annotated[str, phrase_with("name", "first_name", "surname")]


class Phrases(Rules):
    """Holds the phrases of the follow-up mail in one language and one form of address."""

    subject: WithDate
    to_a_man: WithName
    to_a_woman: WithName
    to_anyone: WithName
    to_a_company: str
    without_a_title: str = ""  # opens a letter to people whose titles are not on file
    greeting: Annotated[str, phrase_with("names")]
    thanks: WithDate
    noted: str
    ours: str
    theirs: str
    accepted: str
    declined: str
    offer: str
    closing: str
    pronouns: Words = ()  # each as "about the client = to the client"


class FollowUpRules(Rules):
    """Says which facts may enter the follow-up mail, and who may get it."""

    in_the_mail: Names = ()
    on_request: Names = ()
    holders: Names = ()  # the roles in a household that may be told about the account
    internal_words: Patterns = ()


class MeetingsPolicy(Rules):
    """Holds the rules for the note of a meeting and its follow-up mail."""

    decisions: Names = ()
    follow_up: FollowUpRules
    languages: dict[str, dict[Form, Phrases]]  # by the language's code


def read_meetings_policy(document: Section, schema: Schema) -> MeetingsPolicy:
    """Read the policy, which must have at least one language."""
    section = document["Languages"]
    languages = {}
    for child in section.subsections():
        if child.title.lower() in languages:
            section.pass_over(child.number, f"the language “{child.title}” is there twice")
        languages[child.title.lower()] = _read_phrases(child)
    if not languages:
        raise PolicyError(section.number, "there must be at least one language")
    mail = document["The follow-up mail"].settings()
    follow_up = mail.read(FollowUpRules)
    mail.expect("in_the_mail", follow_up.in_the_mail, "field", schema.fields)
    mail.expect("on_request", follow_up.on_request, "field", schema.fields)
    note = document["The note"].settings()
    policy = note.read(MeetingsPolicy, follow_up=follow_up, languages=languages)
    note.expect("decisions", policy.decisions, "field", schema.fields)
    return policy


def _read_phrases(section: Section) -> dict[Form, Phrases]:
    """Read a language's table, column by column. An empty cell keeps the phrase of the column before."""
    forms = {}
    column = NamedValues(section.number, {})
    rows = list(section.rows(["phrase", *get_args(Form)], key=["phrase"]))
    for form in get_args(Form):
        for row in rows:
            name = as_name(row.values.get("phrase", ""))
            column.lines[name] = row.number
            if row.values.get(form):
                column.values[name] = row.values[form]
        forms[form] = column.read(Phrases)
    return forms
