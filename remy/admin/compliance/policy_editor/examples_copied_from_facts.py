"""Finds an example in a draft that is a client's own wording. A policy is no place for a client's words."""

from django.contrib.auth.models import User

from memory.access import note_read
from memory.text.folding import search_words
from policies.loading import rulebook
from policies.rulebook import Rulebook
from remy.admin.compliance.policy_editor.new_catches import told_facts

TELLING_FROM = 7  # words; anyone might have written a shorter sentence


def copied_example(user: User, draft: Rulebook) -> str:
    """Return a new example or counter-example that is the wording of a stored fact, if there is one."""
    for sentence in sorted(_sentences_of(draft) - _sentences_of(rulebook())):
        words = search_words(sentence)
        if len(words) < TELLING_FROM:
            continue
        rows = told_facts(user)
        for word in sorted(words, key=len)[-TELLING_FROM:]:
            rows = rows.filter(words__contains=word)
        for row in rows:
            texts = [row.fact.text, *(source.quote for source in row.fact.sources)]
            if any(" ".join(words) in " ".join(search_words(text)) for text in texts):
                note_read(user, "check of a draft's examples", [row.client_id])
                return sentence
    return ""


def _sentences_of(rules: Rulebook) -> set[str]:
    sentences: set[str] = set()
    for field in rules.whole_schema.fields.values():
        sentences.update(field.examples, field.counter_examples)
    for category in rules.exclusion.categories:
        sentences.update(category.examples, category.counter_examples)
    return sentences
