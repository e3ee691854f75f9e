"""Words what the advisor is told about a sender who is not a known one."""

from datetime import date, timedelta

from memory.facts.fact import Fact, Source

MAY_CONCERN = "A mail that may concern this client"  # in place of a subject that could be about somebody else
# What makes a doubtful mail dangerous, by `Source.concerns`.
REQUESTS = {
    "money": "It asks for money or gives bank details.",
    "contact details": "It changes contact details.",
    "money and contact details": "It asks for money and changes contact details.",
}
CALL_BACK = "Call the client on the number on file before you act."
WARNING_LASTS = timedelta(days=180)  # once the advisor has answered that it is to be kept


def warning_about(source: Source) -> str:
    """Return the warning in plain words, or nothing if the sender is known or a colleague."""
    if source.doubt in ("", "colleague"):
        return ""
    sentences = [_doubt_in_words(source)]
    if source.concerns:
        sentences.append(REQUESTS[source.concerns])
    if source.is_alarming:
        sentences.insert(0, "Possible fraud.")
        sentences.append(CALL_BACK)
    return " ".join(sentences)


def can_be_confirmed(source: Source) -> bool:
    """Return whether the advisor's word would settle the doubt. It cannot for a forgery of an address on file."""
    is_a_new_address = source.doubt in ("unknown", "forwarded", "not on file", "look-alike", "reply address")
    return "@" in source.sender and is_a_new_address


def _doubt_in_words(source: Source) -> str:
    """Return one sentence on why the sender is in doubt."""
    address = source.sender if "@" in source.sender else "an address"
    match source.doubt:
        case "failed DMARC":
            return f"The mail claims to be from {address}, but failed the sender check (DMARC) and may be forged."
        case "look-alike":
            return f"From {address}, which is not on file and only looks like {source.resembles}."
        case "reply address":
            return f"It shows {source.resembles} as sender, but a reply would go to {address}, which is not on file."
        case "not on file":
            return f"From {address}, which is not the address on file for {source.poses_as}."
        case "forwarded":
            return f"Sent on from {address}, so nothing shows that {source.poses_as or 'you'} wrote it."
        case "name only" if not source.poses_as:
            return "It has only a name, and no address that could be checked."
        case "name only":
            return f"It has the name of {source.poses_as}, but no address that could be checked."
        case _:
            return f"From {address}, which is not on file."


def warnings_among(unverified_mails: list[Fact], day: date) -> list[Fact]:
    """Return the mails that may be a fraud and are not yet answered, or whose warning was kept. The newest lead."""
    warnings = []
    for fact in reversed(unverified_mails):
        is_open_alarm = fact.status == "held" and fact.source.is_alarming
        is_kept = fact.status == "current" and day - fact.learned <= WARNING_LASTS
        if is_open_alarm or is_kept:
            warnings.append(fact)
    return warnings
