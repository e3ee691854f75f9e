"""Puts a policy into force, at once or when a second person has approved it. The caller checks their roles."""

from django.db import IntegrityError, transaction

from policies import files
from policies.ignored_lines import ignored_lines
from policies.loading import record_rulebook, rulebook, rulebook_with_draft
from policies.models import PolicyVersion, Proposal
from policies.rulebook import Rulebook

DECIDED = "This change was decided already."
OVERTAKEN = "Someone has published another version meanwhile. Compare yours with the one now in force."


class NotPublished(Exception):
    """A change was refused. The message is for its author or approver."""


def in_force(name: str) -> PolicyVersion:
    """Return a policy's newest version. That is the one in force, once `record_rulebook` has been called."""
    return PolicyVersion.objects.filter(name=name).latest("number")


def read_draft(name: str, text: str) -> Rulebook:
    """Return the rules as they would be with this text. Raises PolicyError, also for a line that Remy would ignore."""
    draft = rulebook_with_draft(name, text)
    ignored = ignored_lines(draft, name)
    if ignored:
        raise ignored[0]
    return draft


def submit(
    name: str, text: str, *, base: int, author: str, reason: str, wants_approval: bool = False
) -> PolicyVersion | Proposal:
    """Publish a text and return its version, or return the proposal in which it waits for a second person.

    `base` is the number of the version that the author saw. Raises PolicyError if the text has a mistake.
    """
    rules = record_rulebook()
    current = in_force(name)
    was_sent_twice = current.number == base + 1 and current.text == text and current.author == author
    if was_sent_twice:
        return current
    proposal = Proposal(name=name, text=text, base=base, author=author, reason=reason.strip())
    _check(proposal)
    if not (wants_approval or rules.governance.requires_second_approver):
        return _publish(proposal, approver="")
    waiting = Proposal.objects.filter(name=name, text=text, base=base, state=Proposal.State.WAITING).first()
    if waiting:
        return waiting
    proposal.save()
    return proposal


def approve(proposal: Proposal, approver: str) -> PolicyVersion:
    """Publish a waiting proposal. The approver must not be its author."""
    if approver == proposal.author:
        raise NotPublished("A second person must approve your change.")
    if proposal.state != Proposal.State.WAITING:
        raise NotPublished(DECIDED)
    record_rulebook()
    _check(proposal)
    with transaction.atomic():
        _decide(proposal, approver, Proposal.State.PUBLISHED)
        return _publish(proposal, approver)


def publish_unapproved(proposal: Proposal) -> PolicyVersion:
    """Publish a waiting proposal on its author's word alone. The version names them as its approver too."""
    if record_rulebook().governance.requires_second_approver:
        raise NotPublished("A second person must approve your change.")
    _check(proposal)
    with transaction.atomic():
        _decide(proposal, proposal.author, Proposal.State.PUBLISHED)
        return _publish(proposal, proposal.author)


def turn_down(proposal: Proposal, by: str) -> None:
    """Reject a waiting proposal, or withdraw it if it is this person's own."""
    if by == proposal.author:
        _decide(proposal, by, Proposal.State.WITHDRAWN)
    else:
        _decide(proposal, by, Proposal.State.REJECTED)


def _check(proposal: Proposal) -> None:
    """Raise NotPublished or PolicyError unless the proposal can be published as things stand."""
    current = in_force(proposal.name)
    if not proposal.reason:
        raise NotPublished("Give a reason.")
    if current.number != proposal.base:
        raise NotPublished(OVERTAKEN)
    # The same text again mends a broken file on disk, or shows that a changed default was looked at.
    if proposal.text == current.text and not current.has_newer_default and not _differs_on_disk(proposal):
        raise NotPublished("This is the text that is in force already.")
    read_draft(proposal.name, proposal.text)


def _differs_on_disk(proposal: Proposal) -> bool:
    """Return whether the bank's file of the policy has another text, or was deleted without approval."""
    for path in files.copies_of(proposal.name):
        if path.read_bytes() != proposal.text.encode():
            return True
    return proposal.name in rulebook().unapproved


def _decide(proposal: Proposal, by: str, state: str) -> None:
    """Give a waiting proposal its final state. Of two people who decide at once, the second is refused."""
    waiting = Proposal.objects.filter(pk=proposal.pk, state=Proposal.State.WAITING)
    if not waiting.update(state=state, decided_by=by):
        raise NotPublished(DECIDED)


def _publish(proposal: Proposal, approver: str) -> PolicyVersion:
    """Save the next version and write the bank's file: both or neither."""
    version = PolicyVersion.build(
        proposal.name,
        proposal.text,
        proposal.base + 1,
        author=proposal.author,
        reason=proposal.reason,
        approver=approver,
    )
    try:
        with transaction.atomic():
            version.save()
            files.save(proposal.name, proposal.text)
    except IntegrityError:
        raise NotPublished(OVERTAKEN) from None
    except OSError as error:
        raise NotPublished(f"The file could not be written: {error.strerror}.") from None
    version.copy_to_knowledge_base()
    return version
