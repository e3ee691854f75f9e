"""Puts a policy into force, at once or when a second person has approved it. The caller checks their roles."""

from django.db import IntegrityError, transaction

from policies import files
from policies.loading import drafted, rulebook
from policies.models import PolicyVersion, Proposal


class NotPublished(Exception):
    """The message is for the author or approver."""


DECIDED = "This change was decided already."
OVERTAKEN = "Someone has published another version meanwhile. Compare yours with the one now in force."


def in_force(name: str) -> PolicyVersion:
    rulebook()  # which records a change on disk
    return PolicyVersion.objects.filter(name=name).latest("number")


def submit(
    name: str, text: str, *, base: int, author: str, reason: str, wants_approval: bool = False
) -> PolicyVersion | Proposal:
    """`base` is the number of the version that the author saw. Raises PolicyError if the text has a mistake."""
    proposal = Proposal(name=name, text=text, base=base, author=author, reason=reason.strip())
    if ((current := in_force(name)).number, current.text, current.author) == (base + 1, text, author):
        return current  # sent twice
    _check(proposal)
    if not (wants_approval or rulebook().governance.second_approver == "required"):
        return _publish(proposal, approver="")
    waiting = Proposal.objects.filter(name=name, text=text, base=base, state=Proposal.State.WAITING).first()
    if not waiting:
        proposal.save()
    return waiting or proposal


def approve(proposal: Proposal, approver: str) -> PolicyVersion:
    if approver == proposal.author:
        raise NotPublished("A second person must approve your change.")
    if proposal.state != Proposal.State.WAITING:
        raise NotPublished(DECIDED)
    _check(proposal)
    with transaction.atomic():
        _decide(proposal, approver, Proposal.State.PUBLISHED)
        return _publish(proposal, approver)


def turn_down(proposal: Proposal, by: str) -> None:
    _decide(proposal, by, Proposal.State.WITHDRAWN if by == proposal.author else Proposal.State.REJECTED)


def _check(proposal: Proposal) -> None:
    current, copies = in_force(proposal.name), files.copies_of(proposal.name)
    if not proposal.reason:
        raise NotPublished("Give a reason.")
    if current.number != proposal.base:
        raise NotPublished(OVERTAKEN)
    # The same text again mends a broken file on disk, or shows that a changed default was looked at.
    is_mending = any(path.read_bytes() != proposal.text.encode() for path in copies)
    is_mending |= proposal.name in rulebook().unapproved
    if proposal.text == current.text and current.default == files.shipped(proposal.name) and not is_mending:
        raise NotPublished("This is the text that is in force already.")
    drafted(proposal.name, proposal.text)


def _decide(proposal: Proposal, by: str, state: str) -> None:
    if not Proposal.objects.filter(pk=proposal.pk, state=Proposal.State.WAITING).update(state=state, decided_by=by):
        raise NotPublished(DECIDED)


def _publish(proposal: Proposal, approver: str) -> PolicyVersion:
    name, text = proposal.name, proposal.text
    signed = {"author": proposal.author, "reason": proposal.reason, "approver": approver}
    version = PolicyVersion.of(name, text, proposal.base + 1, **signed)
    try:
        with transaction.atomic():
            version.save()
            files.save(name, text)
    except IntegrityError:
        raise NotPublished(OVERTAKEN) from None
    except OSError as error:
        raise NotPublished(f"The file could not be written: {error.strerror}.") from None
    version.file_away()
    return version
