"""This module takes the advisor's word that an email address is genuine.

The word is kept as a fact, and forgetting that fact withdraws it.
"""

from django.contrib.auth.models import User

from memory.access import Refused
from memory.check.question import Answer
from memory.facts.fact import IN_FORCE, Fact, Source
from memory.facts.fraud_warnings import MAY_CONCERN, can_be_confirmed
from memory.service import outcomes
from memory.service.answers import ALREADY_ANSWERED, Stale, advisors_word, as_confirmed, load_question
from memory.service.checking import as_candidate
from memory.service.transaction import write_as_user
from memory.store.change_log import Action
from memory.store.draft import Draft
from memory.text.digests_and_ids import digest, new_id
from memory.text.person_and_company_names import holders_of
from policies.rules.schema import BELONGS_TO, CONFIRMED_ADDRESSES, UNVERIFIED_MAIL

CONFIRM = "confirm"  # the option on a card that confirms its sender's address
SOMEONE_ELSE = "someone else"  # in place of a name, for an address that belongs to nobody in the household


def confirm_address(user: User, client_id: str, card_id: str, person: str = "") -> tuple[Fact, int]:
    """Confirm the address on a card, and return the new fact with its revision.

    `person` is one of the household or `SOMEONE_ELSE`. Without it, the address is theirs whose name it came under.
    """

    def change(draft: Draft) -> tuple[Fact, int]:
        question, new, _ = load_question(draft, card_id)
        if question.state == "closed":
            raise Stale(ALREADY_ANSWERED)
        if not can_be_confirmed(new.source):
            raise Stale("This card has no address that could be confirmed.")
        owner = _owner_of_address(draft, new.source, person)
        address = _add_address(draft, new.source.sender, owner, because=f"answer to {question.id}")
        for fact in draft.find(status=IN_FORCE):
            if any(_is_from(source, address.text) for source in fact.sources):
                _lift_doubt(draft, fact, address, owner)
        return address, draft.revision

    return write_as_user(user, client_id, change)


def _owner_of_address(draft: Draft, source: Source, person: str) -> str:
    """Return the name of the client or member of the household who has the address, or "" for an outsider."""
    if person == SOMEONE_ELSE:
        return ""
    if not person:
        if source.doubt == "forwarded":
            return ""
        return source.poses_as

    names = list(holders_of(draft.client.name))
    for member in draft.find(field=["household"], status=["current"]):
        names.append(member.text)
    if person != draft.client.name and person not in names:
        listed = ", ".join(dict.fromkeys(names))
        raise Refused(f"Say whose address it is: {listed}, or “{SOMEONE_ELSE}”.")
    return person


def _add_address(draft: Draft, address: str, owner: str, because: str) -> Fact:
    """Store a confirmed address, in the place of any earlier confirmation of it."""
    field = draft.rules.schema.fields[CONFIRMED_ADDRESSES]
    cells = {}
    if owner:
        cells[BELONGS_TO] = owner
    fact = Fact(
        page=field.page,
        topic=field.topic,
        field=field.id,
        key=digest(address)[:16],
        text=address,
        cells=cells,
        said_by=User.objects.get(username=draft.actor).get_full_name(),
        date=draft.today,
        learned=draft.today,
        basis="firm-confirmed",
        origin="advisor-entered",
        sources=(advisors_word(draft, "confirmed"),),
    )
    for earlier in draft.find(field=[field.id], key=[fact.key], status=["current"]):
        outcomes.move_to_history(draft, earlier, "it was confirmed anew", successor=fact)
    candidate = as_candidate(draft, fact, field)
    return outcomes.add(draft, as_confirmed(candidate, draft.actor), because)


def _is_from(source: Source, address: str) -> bool:
    """Return whether the source came from this address, with a doubt that a confirmation can lift."""
    return source.sender == address and can_be_confirmed(source)


def _lift_doubt(draft: Draft, fact: Fact, address: Fact, owner: str) -> None:
    """Make a fact what it would have been if the address had been on file. One that is held still needs its answer."""
    sources = []
    for source in fact.sources:
        if _is_from(source, address.text):
            sources.append(source.as_from_a_known_sender())
        else:
            sources.append(source)
    cleared = fact.but(sources=tuple(sources))

    first = fact.source
    if owner and _is_from(first, address.text) and first.doubt != "forwarded":
        cleared = cleared.but(said_by=owner)
        is_the_client = owner == draft.client.name or owner in holders_of(draft.client.name)
        if is_the_client and first.kind == "email" and first.poses_as:
            cleared = cleared.but(basis="client-stated")

    because = f"confirmed address {address.id}"
    if fact.field != UNVERIFIED_MAIL:
        draft.put(cleared)
        draft.log(Action.VERIFIED_SENDER, cleared, because=because)
        return
    _lift_warning(draft, cleared, because)
    if owner and cleared.source.kind == "email" and cleared.text != MAY_CONCERN:
        _enter_in_interaction_log(draft, cleared, because)


def _lift_warning(draft: Draft, mail: Fact, because: str) -> None:
    """Close the question whether a mail is genuine, and retire the fact that warned of it."""
    given = Answer(by=draft.actor, at=draft.now, option=CONFIRM, outcome="corroborate", revision=draft.revision)
    for question in draft.unsettled():
        if question.new == mail.id:
            draft.ask(question.but(state="closed", review_on=None, answers=(*question.answers, given)))
    outcomes.retire(draft, mail, "merged", Action.LIFTED_WARNING, because)


def _enter_in_interaction_log(draft: Draft, mail: Fact, because: str) -> None:
    """Give a mail its row in each register of mails, unless it has one or that was purged."""
    for field in draft.rules.schema.register_of("email"):
        if draft.find(field=[field.id], key=[mail.key], status=["current", "purged"]):
            continue
        cells = {}
        if any(column.name == "channel" for column in field.columns):
            cells["channel"] = "email"
        row = as_candidate(draft, mail.but(id=new_id(), field=field.id, cells=cells), field)
        outcomes.add(draft, row.but(confidence="confirmed"), because)
