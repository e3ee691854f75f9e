"""The advisor's word that an address is genuine. It is kept as a fact, and forgetting that withdraws it."""

from django.contrib.auth.models import User

from memory.access import Refused
from memory.check.question import Answer
from memory.facts.fact import IN_FORCE, Fact, Source
from memory.senders import MAY_CONCERN, can_be_confirmed
from memory.service import outcomes
from memory.service.answering import Stale, confirmed, load_question
from memory.service.recording import as_candidate
from memory.service.writing import write_as
from memory.store.changes import Action
from memory.store.draft import Draft
from memory.text.account_names import people_in
from memory.text.strings import digest, new_id
from policies.rules.schema import BELONGS_TO, CONFIRMED_ADDRESSES, UNVERIFIED_MAIL

CONFIRM = "confirm"
SOMEONE_ELSE = "someone else"


def confirm_address(user: User, client_id: str, card_id: str, person: str = "") -> tuple[Fact, int]:
    """Confirm the address on a card, and return the new fact with its revision.

    `person` is one of the household or `SOMEONE_ELSE`. Without it, the address is theirs whose name it came under.
    """

    def change(draft: Draft) -> tuple[Fact, int]:
        question, new, _ = load_question(draft, card_id)
        if question.state == "closed":
            raise Stale("This card was already answered.")
        source = new.source
        if not can_be_confirmed(source):
            raise Stale("This card has no address that could be confirmed.")
        owner = _owner(draft, source, person)
        address = outcomes.add(draft, _address_fact(draft, source.sender, owner), f"answer to {question.id}")
        for fact in draft.find(status=IN_FORCE):
            if any(_is_from(one, address.text) for one in fact.sources):
                _lift_doubt(draft, fact, address, owner)
        return address, draft.revision

    return write_as(user, client_id, change)


def _owner(draft: Draft, source: Source, person: str) -> str:
    """Return the name of the client or member of the household who has the address, or nothing for an outsider."""
    if not person:
        return "" if source.doubt == "forwarded" else source.poses_as
    if person == SOMEONE_ELSE:
        return ""
    names = [
        *people_in(draft.client.name),
        *(fact.text for fact in draft.find(field=["household"], status=["current"])),
    ]
    if person not in (draft.client.name, *names):
        raise Refused(f"Say whose address it is: {', '.join(dict.fromkeys(names))}, or “{SOMEONE_ELSE}”.")
    return person


def _address_fact(draft: Draft, address: str, owner: str) -> Fact:
    field = draft.rules.schema.fields[CONFIRMED_ADDRESSES]
    fact = Fact(
        page=field.page,
        topic=field.topic,
        field=field.id,
        key=digest(address)[:16],
        text=address,
        cells={BELONGS_TO: owner} if owner else {},
        said_by=User.objects.get(username=draft.actor).get_full_name(),
        date=draft.today,
        learned=draft.today,
        basis="firm-confirmed",
        origin="advisor-entered",
        sources=(Source(kind="chat", ref=f"confirmed by {draft.actor} on {draft.today}", date=draft.today),),
    )
    for earlier in draft.find(field=[field.id], key=[fact.key], status=["current"]):
        outcomes.retire(draft, earlier, "history", Action.MOVED_TO_HISTORY, "it was confirmed anew", successor=fact)
    return confirmed(as_candidate(draft, fact, field), draft.actor)


def _is_from(source: Source, address: str) -> bool:
    return source.sender == address and can_be_confirmed(source)


def _lift_doubt(draft: Draft, fact: Fact, address: Fact, owner: str) -> None:
    """Make a fact what it would have been if the address had been on file. One that is held still needs its answer."""
    sources = tuple(one.as_from_a_known_sender() if _is_from(one, address.text) else one for one in fact.sources)
    cleared = fact.but(sources=sources)
    first = fact.source
    if owner and _is_from(first, address.text) and first.doubt != "forwarded":
        cleared = cleared.but(said_by=owner)
        if first.kind == "email" and first.poses_as and owner in (draft.client.name, *people_in(draft.client.name)):
            cleared = cleared.but(basis="client-stated")
    because = f"confirmed address {address.id}"
    if fact.field == UNVERIFIED_MAIL:
        _accept_mail(draft, cleared, because, is_a_contact=bool(owner))
    else:
        draft.log(Action.VERIFIED_SENDER, draft.put(cleared), because=because)


def _accept_mail(draft: Draft, row: Fact, because: str, *, is_a_contact: bool) -> None:
    """Close the question whether a mail is genuine, and enter the mail in the interaction log."""
    given = Answer(by=draft.actor, at=draft.now, option=CONFIRM, outcome="corroborate", revision=draft.revision)
    for question in draft.unsettled():
        if question.new == row.id:
            draft.ask(question.but(state="closed", review_on=None, answers=(*question.answers, given)))
    outcomes.retire(draft, row, "merged", Action.LIFTED_WARNING, because)
    if not is_a_contact or row.source.kind != "email" or row.text == MAY_CONCERN:
        return
    for field in draft.rules.schema.register_of("email"):
        if not draft.find(field=[field.id], key=[row.key], status=["current", "purged"]):
            cells = {column.name: "email" for column in field.columns if column.name == "channel"}
            entry = as_candidate(draft, row.but(id=new_id(), field=field.id, cells=cells), field)
            outcomes.add(draft, entry.but(confidence="confirmed"), because)
