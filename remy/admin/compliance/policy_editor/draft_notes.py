"""Tells the author of a draft which of its parts do less than they seem to. Unlike a mistake, this stops nothing."""

from collections.abc import Iterator

from memory.queries.counter_examples import words_of_facts
from memory.reading.language_model.allowed_uses import uses
from policies import files
from policies.ignored_lines import ignored_lines, key_of, lines_by_section, sections_in
from policies.loading import rulebook
from policies.rulebook import EXCLUSIONS, SCHEMA, Rulebook
from policies.rules.counter_examples import fact_named_by
from policies.rules.schema import fields_named_in
from remy.accounts.people import officers

ENOUGH_EXAMPLES = 5
VERBS = {"read": "reads mail", "compare": "compares facts"}  # for each use of a language model
NO_APPROVER = (
    "A second approver needs two members of compliance, and there is only one. An admin can add another under People."
)


def lacks_an_approver() -> bool:
    """Return whether nobody could approve what a member of compliance proposes."""
    return officers().count() < 2


def notes_on(draft: Rulebook, name: str) -> list[str]:
    """Return what the author of this policy should know about the draft."""
    notes = [*_sections_for_a_model(draft, name), *_new_prose_for_people(draft, name)]
    if name == SCHEMA:
        notes += _notes_on_fields(draft)
    if name == EXCLUSIONS:
        notes += _notes_on_categories(draft)
    return notes


def _sections_for_a_model(draft: Rulebook, name: str) -> Iterator[str]:
    """Name the sections whose sentences only a language model is told, if none is used in that way."""
    for use, verb in VERBS.items():
        titles = []
        for section in draft.documents[name].children:
            has_sentences = section.prose or section.items
            if section.use.by_model == use and has_sentences:
                titles.append(f"“{section.title}”")
        if titles and use not in uses():
            yield (
                f"The sentences under {' and '.join(titles)} have no effect here. "
                f"They are for a language model that {verb}, and the bank uses none for that."
            )


def _new_prose_for_people(draft: Rulebook, name: str) -> Iterator[str]:
    """Name the first line of each section's new prose, where neither Remy nor a language model reads prose."""
    in_force = lines_by_section(rulebook().texts[name])
    shipped = lines_by_section(files.shipped(name))
    mistakes = {mistake.line for mistake in ignored_lines(draft, name)}
    for section in sections_in(draft.documents[name]):
        if section.use.prose:
            continue
        known = in_force.get(key_of(section), set()) | shipped.get(key_of(section), set())
        new = [line for line in section.prose if line.text not in known and line.number not in mistakes]
        if new:
            yield f"Line {new[0].number} is a remark for people. It changes nothing in what Remy does."


def _notes_on_fields(draft: Rulebook) -> Iterator[str]:
    shipped = fields_named_in(files.shipped(SCHEMA))
    for field in draft.schema.fields.values():
        if field.id in shipped or field.ownership != "mined" or field.registers:
            continue
        if field.examples:
            yield from _notes_on_lesson(field.label, field.examples, field.counter_examples)
        elif "read" not in uses():
            yield (
                f"“{field.label}” has no examples, and its description has no effect without a language model. "
                "Advisors can fill it by hand, but nothing is mined for it."
            )


def _notes_on_categories(draft: Rulebook) -> Iterator[str]:
    shipped = files.shipped(EXCLUSIONS)
    for category in draft.exclusion.categories:
        name = category.category
        if f"| {name} |" in shipped:  # the reader is trained on it
            continue
        if category.examples or not category.words:
            yield from _notes_on_lesson(name, category.examples, category.counter_examples)
        elif "read" not in uses():
            yield f"“{name}” goes by its words alone. What it covers counts only with examples or a language model."


def _notes_on_lesson(name: str, examples: tuple[str, ...], counter_examples: tuple[str, ...]) -> Iterator[str]:
    if len(examples) < ENOUGH_EXAMPLES:
        yield f"“{name}” has fewer than {ENOUGH_EXAMPLES} examples, so the built-in reader will miss much of it."
    named = set(filter(None, map(fact_named_by, counter_examples)))
    for fact_id in sorted(named - set(words_of_facts(named))):
        yield f"The fact {fact_id} is not on file, so it no longer counts as a counter-example of “{name}”."
