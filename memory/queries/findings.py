"""Where screening stands: which findings wait for whom."""

from dataclasses import dataclass

from django.db.models import QuerySet

from memory.check.question import Answer, Question
from memory.check.signatures import missing_signers, standing_signatures
from memory.facts.fact import ON_PAGE, Fact
from memory.models import Client
from memory.models.contents import FactRow, QuestionRow
from policies.rules.conflict import DISPOSITIONS
from policies.rules.screening import FINDINGS, ScreeningPolicy, Signing


@dataclass(frozen=True)
class Review:
    """The signatures on one finding."""

    question: Question
    finding: Fact
    rule: Signing

    @classmethod
    def of(cls, question: Question, finding: Fact, policy: ScreeningPolicy) -> "Review":
        return cls(question, finding, policy.signing[finding.cells["category"]])

    @property
    def signatures(self) -> list[tuple[Answer, str]]:
        return [(answer, DISPOSITIONS[answer.option]) for answer in self.question.answers if answer.role]

    @property
    def needs(self) -> dict[str, list[str]]:
        """For each disposition, who has yet to sign it."""
        words = standing_signatures(self.question.answers)
        return {
            disposition: [*missing_signers(option, words, self.rule)]
            for option, disposition in DISPOSITIONS.items()
            if option != "open" and self.question.state != "closed"
        }


def _finding_rows(clients: QuerySet[Client] | list[Client]) -> QuerySet[FactRow]:
    """Taking screening out of scope hides no finding from compliance."""
    return FactRow.objects.filter(client__in=clients, field=FINDINGS, until=None, status__in=ON_PAGE)


def findings_of(clients: QuerySet[Client]) -> QuerySet[QuestionRow]:
    on_file = _finding_rows(clients).values("fact_id")
    return QuestionRow.objects.filter(client__in=clients, form="screening", new__in=on_file)


def reviews_of(rows: list[QuestionRow], policy: ScreeningPolicy) -> list[tuple[Client, Review]]:
    stored = _finding_rows([row.client for row in rows]).filter(fact_id__in=[row.new for row in rows])
    facts = {row.fact_id: row.fact for row in stored}
    return [(row.client, Review.of(row.question, facts[row.new], policy)) for row in rows]
