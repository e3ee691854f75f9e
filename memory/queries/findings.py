"""Reads the screening findings, and who has yet to sign each."""

from dataclasses import dataclass

from django.db.models import QuerySet

from memory.check.question import Answer, Question
from memory.check.who_must_sign_a_finding import missing_signers, standing_signatures
from memory.facts.fact import NAMESAKE, ON_PAGE, Fact
from memory.models import Client
from memory.models.contents import FactRow, QuestionRow
from policies.rules.conflict import DISPOSITIONS
from policies.rules.screening import FINDINGS, ScreeningPolicy, Signing


@dataclass(frozen=True)
class Review:
    """A review is one finding with its signatures and the rule for who must sign."""

    question: Question
    finding: Fact
    rule: Signing

    @classmethod
    def of(cls, question: Question, finding: Fact, policy: ScreeningPolicy) -> "Review":
        return cls(question, finding, policy.signing[finding.cells["category"]])

    @property
    def signatures(self) -> list[tuple[Answer, str]]:
        """Each signature so far, with its disposition in words."""
        return [(answer, DISPOSITIONS[answer.option]) for answer in self.question.answers if answer.role]

    @property
    def needs(self) -> dict[str, list[str]]:
        """For each disposition, who has yet to sign it. A settled finding needs nobody."""
        if self.question.state == "closed":
            return {}
        signed = standing_signatures(self.question.answers)
        needs: dict[str, list[str]] = {}
        for option, disposition in DISPOSITIONS.items():
            if option != "open":
                needs[disposition] = list(missing_signers(option, signed, self.rule))
        return needs


def _finding_rows(clients: QuerySet[Client] | list[Client]) -> QuerySet[FactRow]:
    """Return the clients' findings. Taking screening out of scope hides no finding from compliance."""
    return FactRow.objects.filter(client__in=clients, field=FINDINGS, until=None, status__in=ON_PAGE)


def findings_of(clients: QuerySet[Client]) -> QuerySet[QuestionRow]:
    """Return the question of each finding on the clients' pages, settled or not."""
    on_file = _finding_rows(clients).values("fact_id")
    return QuestionRow.objects.filter(client__in=clients, form="screening", new__in=on_file)


def namesakes_of(clients: QuerySet[Client]) -> QuerySet[QuestionRow]:
    """Return the question of each finding that Remy has set aside, the newest first."""
    set_aside = _finding_rows(clients).filter(data__cells__disposition=NAMESAKE).values("fact_id")
    return findings_of(clients).filter(new__in=set_aside).order_by("-asked_at", "pk")


def reviews_of(rows: list[QuestionRow], policy: ScreeningPolicy) -> list[tuple[Client, Review]]:
    """Return the client and the review for each of the questions that `findings_of` gave."""
    clients = [row.client for row in rows]
    fact_ids = [row.new for row in rows]
    findings = {row.fact_id: row.fact for row in _finding_rows(clients).filter(fact_id__in=fact_ids)}
    reviews = []
    for row in rows:
        reviews.append((row.client, Review.of(row.question, findings[row.new], policy)))
    return reviews
