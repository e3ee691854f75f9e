"""What an advisor types passes the check at once, and reaches the folder only with their answer."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.contrib.auth.models import User

from memory.check.matching import Judge, find_match
from memory.facts.fact import Fact, Source
from memory.models import Unsaved
from memory.service import outcomes
from memory.service.recording import carry_out, log_exclusion, weigh
from memory.service.writing import write_as
from memory.store.draft import Draft


@dataclass
class Proposed:
    cards: list[str] = field(default_factory=list)
    known: list[str] = field(default_factory=list)  # the facts that it repeats
    excluded: bool = False


def propose(
    user: User,
    client_id: str,
    facts: Sequence[Fact],
    *,
    judge: Judge,
    corrects: str = "",
    dropped: Source | None = None,
) -> Proposed:
    def change(draft: Draft) -> tuple[Proposed, list[Unsaved]]:
        proposed, rows = Proposed(excluded=bool(dropped)), []
        waiting = {row.fact.id: row for row in Unsaved.objects.filter(client=client_id)}
        if dropped:
            log_exclusion(draft, dropped)
        for weighed in filter(None, (weigh(draft, fact, judge, corrects) for fact in facts)):
            twin = find_match(weighed.fact, [row.fact for row in waiting.values()], draft.rules.schema, judge)
            if weighed.evaluation.outcome != "ask advisor":
                carry_out(draft, weighed)
                proposed.known += [weighed.match.fact.id] if weighed.match else []
                proposed.excluded |= not weighed.match
            elif twin and twin.relation == "same" and not corrects:
                proposed.cards.append(waiting[twin.fact.id].id)
            else:
                question = outcomes.question_on(*weighed)
                data = {"fact": weighed.fact.model_dump(mode="json"), "question": question.model_dump(mode="json")}
                rows.append(Unsaved(id=question.id, client_id=client_id, corrects=corrects, data=data))
                proposed.cards.append(question.id)
        return proposed, rows

    proposed, rows = write_as(user, client_id, change, needs_a_model=True)
    Unsaved.objects.bulk_create(rows)
    return proposed


def take_in(user: User, client_id: str, card_ids: Sequence[str], judge: Judge) -> None:
    """Just before their answer, unsaved facts are weighed again and held. From then on they have ordinary cards."""

    def change(draft: Draft) -> None:
        for row in Unsaved.objects.filter(client=client_id, pk__in=card_ids):
            weighed = weigh(draft, row.fact, judge, row.corrects)
            if weighed and weighed.evaluation.outcome == "ask advisor":
                outcomes.hold(draft, weighed.fact, outcomes.question_on(*weighed).but(id=row.id))
            elif weighed:
                carry_out(draft, weighed)
                if weighed.match:
                    draft.put(weighed.fact.but(status="merged", successor=weighed.match.fact.id))
                    outcomes.settle(draft, row.question, "corroborate", "The memory now says the same.")

    write_as(user, client_id, change, needs_a_model=True)
    Unsaved.objects.filter(client=client_id, pk__in=card_ids).delete()  # any that a new exclusion has caught
