"""Has the bank's language model word the lines of "What matters". Remy still chooses and ranks them."""

from dataclasses import replace

from memory.briefs.line_wording import BriefLine
from memory.briefs.meeting_facts import MeetingFacts
from memory.briefs.saved_context import BriefContext, WordedLine, facts_behind
from memory.briefs.what_matters import what_matters
from memory.check.judge import ReaderUnavailable
from memory.models import Client
from memory.reading.language_model.allowed_uses import uses
from memory.reading.language_model.commissions import Commission, Given
from memory.reading.reader import Reader
from policies.rules.schema import UNVERIFIED_MAIL

INSTRUCTIONS = """\
Write the top of the brief that the advisor reads just before meeting the client. The facts of one "kind" make one \
point. For each point write one short claim, in {language}, that cites all of that point's facts and no others. Call \
the advisor "you". Say who wants or owes what, how much and by when, and leave out what is beside the point. Do not \
repeat the kind: it is printed before your words."""


def with_worded_lead(client: Client, context: BriefContext, reader: Reader) -> BriefContext:
    """Return the context with the model's words in it. It stays as it is if the model may not write, or fails."""
    try:
        if "write" not in uses():
            return context
        known = MeetingFacts(facts_behind(client, context), client.name, context.day, reader.rules)
        return context.but(lead=_word_lines(what_matters(known, client), client.name, reader))
    except ReaderUnavailable:
        return context


def _word_lines(lines: list[BriefLine], client_name: str, reader: Reader) -> tuple[WordedLine, ...]:
    """Return the model's words for each line whose facts it has all cited."""
    lines = [line for line in lines if line.fact.field != UNVERIFIED_MAIL]  # a warning keeps its exact words
    given = []
    for number, line in enumerate(lines, 1):
        given += [Given.of(fact, kind=f"point {number}: {line.lead}") for fact in line.facts]
    excluded = reader.excluded_among([fact.text for fact in given])
    given = [fact for fact in given if fact.text not in excluded]
    guidance = reader.rules.guidance
    language = "the language of its facts" if guidance.keeps_the_sources_language else guidance.working_language
    claims = reader.write(Commission("write", INSTRUCTIONS.format(language=language), tuple(given), (client_name,)))

    worded = []
    for line in lines:
        fact_ids = _ids_of(line)
        own_claims = [claim for claim in claims if set(claim.cites) <= set(fact_ids)]
        cited = {fact_id for claim in own_claims for fact_id in claim.cites}
        if cited == set(fact_ids):
            worded.append(WordedLine(text=" ".join(claim.text for claim in own_claims), fact_ids=fact_ids))
    return tuple(worded)


def reworded(lines: list[BriefLine], lead: tuple[WordedLine, ...]) -> list[BriefLine]:
    """Return the lines with the model's words. A line that has since lost a fact goes back to its own."""
    texts = {worded.fact_ids: worded.text for worded in lead}
    return [replace(line, text=texts.get(_ids_of(line), line.text)) for line in lines]


def _ids_of(line: BriefLine) -> tuple[str, ...]:
    return tuple(fact.id for fact in line.facts)
