"""Reads what the advisor has chosen for a draft, and gathers what the panel with the drafts shows."""

from collections import Counter
from typing import Any

from django.http import QueryDict

from memory.check.judge import ReaderUnavailable
from memory.facts.fact import Fact
from memory.reading.language_model.allowed_uses import uses
from memory.reading.reader import Reader
from memory.text.digests_and_ids import digest
from memory.text.languages import language_called
from memory.text.person_and_company_names import is_company
from remy.meetings.crm_note import draft_crm_note, reword_crm_note
from remy.meetings.follow_up_mail.language_and_titles import Manner, manner_for, title_input
from remy.meetings.follow_up_mail.lines_and_links import draft_follow_up, reword_follow_up
from remy.meetings.follow_up_mail.recipients import NO_RIGHT, Recipient, names_of, recipients_of, usual_recipients
from remy.meetings.follow_up_mail.what_it_may_say import sort_for_mail
from remy.meetings.note import MeetingNote

WISHES = ("communication-preferences", "contact-preferences")  # the fields that say how the client is to be reached


def drafts_context(note: MeetingNote, choices: QueryDict, author: str) -> dict[str, Any]:
    """Return the template's variables for the draft that is asked for: the mail, or the note for the CRM.

    The language model is called only for `worded`, which the page asks for once it is drawn.
    """
    is_crm = choices.get("draft") == "crm"
    context: dict[str, Any] = {"is_crm": is_crm}
    if is_crm:
        context["draft"] = draft_crm_note(note)
    else:
        context |= _mail_context(note, choices, author)
    draft = context["draft"]
    try:
        if draft.lines and "write" in uses():
            if "worded" not in choices:
                context["awaits_model"] = True
            elif is_crm:
                context["draft"] = reword_crm_note(draft, note, Reader(note.rules))
            else:
                context["draft"] = reword_follow_up(draft, Reader(note.rules))
    except ReaderUnavailable as failure:
        context["model_failure"] = str(failure)
    context["is_worded"] = any(line.is_models for line in context["draft"].lines)
    return context


def _mail_context(note: MeetingNote, choices: QueryDict, author: str) -> dict[str, Any]:
    """Return the mail and its choices. Those are only ids, and one that was not offered counts for nothing."""
    everybody = recipients_of(note)
    recipients = _chosen_among(everybody, choices)

    offers, reasons = sort_for_mail(note, recipients)
    ticked = [offer.point for offer in offers if not offer.hint]
    # Ticks were given with certain readers in mind, so they start afresh when those change.
    readers = digest(*sorted(recipient.id for recipient in recipients))[:8]
    if choices.get("chosen") == readers:
        ticked = [offer.point for offer in offers if offer.point.fact.id in choices.getlist("points")]

    manner = manner_for(recipients, note, choices)
    on_file = manner_for(recipients, note, QueryDict())
    is_new_manner = (manner.genders, manner.is_familiar) != (on_file.genders, on_file.is_familiar)
    titles = []
    for name in names_of(recipients):
        if not is_company(name):
            titles.append((name, title_input(name), manner.genders[name]))
    return {
        "draft": draft_follow_up(note, ticked, manner, author),
        "allowed": [recipient for recipient in everybody if not recipient.barred_because],
        "barred": [recipient for recipient in everybody if recipient.barred_because not in ("", NO_RIGHT)],
        "readers": readers,
        "titles": titles,
        "can_keep_manner": is_new_manner and bool(titles) and not note.client.archived,
        "languages": [(code, language_called(code) or code) for code in note.rules.meetings.languages],
        "offers": offers,
        "ticked": ticked,
        "withheld": Counter(reasons).most_common(),
        "wishes": _wishes_of_holders(note, everybody),
    }


def _wishes_of_holders(note: MeetingNote, everybody: list[Recipient]) -> list[Fact]:
    """Return how the client wants to be reached. What a relative or a stranger has asked for is no such wish."""
    holders = names_of([recipient for recipient in everybody if recipient.is_holder])
    trusted = {*holders, note.client.name, note.client.advisor.get_full_name()}
    wishes = []
    for fact in note.known.in_fields(WISHES):
        if fact.status == "current" and (fact.origin == "core-sync" or fact.said_by in trusted):
            wishes.append(fact)
    return wishes


def chosen_manner(note: MeetingNote, choices: QueryDict) -> Manner:
    """Return to whom the advisor has chosen to write, and how."""
    return manner_for(_chosen_among(recipients_of(note), choices), note, choices)


def _chosen_among(everybody: list[Recipient], choices: QueryDict) -> list[Recipient]:
    """Return the ticked recipients who may get the mail, or the usual ones until the advisor has chosen."""
    if "chosen" not in choices:
        return usual_recipients(everybody)
    ticked = choices.getlist("to")
    return [recipient for recipient in everybody if recipient.id in ticked and not recipient.barred_because]
