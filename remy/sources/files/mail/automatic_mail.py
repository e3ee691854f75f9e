"""Tells a person's mail from an automatic reply, a bounce, a newsletter or a draft, none of which is mined."""

from remy.sources.files.mail.parsed_mail import Mail
from remy.sources.files.mail.subject_prefixes import SUBJECT_TAGS
from remy.sources.files.unwrapping_lines import compile_any

# The subject of an out-of-office reply or a bounce.
AUTOMATIC_SUBJECT = compile_any(
    rf"{SUBJECT_TAGS}"
    r"(?:automatic reply|auto(?:matic)?[ -]?(?:reply|response)|out of (?:the )?office(?: auto ?reply| reply)?"
    r"|automatische antwort|abwesenheitsnotiz|abwesend|réponse automatique|absente?(?: du bureau)?|absence du bureau"
    r"|risposta automatica|fuori (?:sede|ufficio)|undeliverable|unzustellbar|non remis|non recapitabile) ?(?::|$)"
)
AUTOMATIC_HEADERS = {"x-autoreply", "x-autorespond", "x-failed-recipients"}
REPLY_HEADERS = {"in-reply-to", "references"}


def is_personal(mail: Mail) -> bool:
    """Return whether a person wrote and sent the mail: it is no newsletter, automatic reply, bounce or draft."""
    return not (_is_automatic(mail) or _is_draft(mail) or _is_newsletter(mail))


def _is_automatic(mail: Mail) -> bool:
    return (
        _header(mail, "auto-submitted") not in ("", "no")
        or _header(mail, "precedence") == "auto_reply"
        or _header(mail, "content-type") == "multipart/report"
        or not AUTOMATIC_HEADERS.isdisjoint(mail.headers)
        or bool(AUTOMATIC_SUBJECT.match(mail.subject))
        or mail.sender.address.startswith(("mailer-daemon@", "postmaster@"))
    )


def _is_draft(mail: Mail) -> bool:
    return (
        _header(mail, "x-unsent") == "1"
        or bool(_header(mail, "x-mozilla-draft-info"))
        or "draft" in _header(mail, "x-gmail-labels").split(",")
    )


def _is_newsletter(mail: Mail) -> bool:
    """Return whether the mail was sent in bulk, and not to a list that its readers can write to."""
    is_bulk = "list-id" in mail.headers or _header(mail, "precedence") in ("bulk", "list", "junk")
    # Some firms' servers offer to unsubscribe in every mail, also in a person's reply.
    if "list-unsubscribe" in mail.headers and REPLY_HEADERS.isdisjoint(mail.headers):
        is_bulk = True
    return is_bulk and "mailto:" not in _header(mail, "list-post")


def _header(mail: Mail, name: str) -> str:
    """Return a header's value in lower case, without its parameters."""
    return mail.headers.get(name, "").partition(";")[0].strip().lower()
