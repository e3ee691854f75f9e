"""Which sentences and clauses cannot be understood without the one before."""

from collections.abc import Sequence

from memory.facts.amounts import find_amounts
from memory.facts.letters import flatten
from memory.reading import grammar
from memory.reading.clauses import LONGEST, clauses_of
from memory.reading.grammar import Span

FRAGMENT = 4  # words
SLIGHT = 4  # words with meaning: a clause with no more has hardly a subject of its own
MOST_SENTENCES = 3


def thoughts_in(sentences: Sequence[str], *, first_person: bool) -> list[Span]:
    """Each sentence with those that lean on it, as a span of the sentences joined by spaces."""
    spans: list[Span] = []
    start = count = 0
    for previous, sentence in zip(["", *sentences], sentences, strict=False):
        end = start + len(sentence)
        if (
            spans
            and count < MOST_SENTENCES
            and end - spans[-1][0] < LONGEST
            and _leans(sentence, previous, first_person)
        ):
            spans[-1], count = (spans[-1][0], end), count + 1
        else:
            spans, count = [*spans, (start, end)], 1
        start = end + 1
    return spans


def opens_with_pronoun(text: str, first_person: bool) -> bool:
    """Such as "it", "das" or "cela". In a note, "er" and "elle" are the client, and refer to nothing before."""
    words = [word for word in grammar.WORD.findall(text)[:4] if flatten(word) not in grammar.LINKS]
    first, second = (*words, "", "")[:2]
    is_article = flatten(first) in grammar.ARTICLES and second.istitle() and flatten(second) not in grammar.LITTLE
    is_article |= flatten(first) == "il" and grammar.language_of(text) == "it"
    is_client = not first_person and flatten(first) in ("er", "sie", "il", "elle")
    return flatten(first) in grammar.ANAPHOR and not is_article and not is_client


def has_pronoun(text: str, first_person: bool) -> bool:
    something = opens_with_pronoun(text, first_person) or not grammar.STANDS_FOR.isdisjoint(grammar.words_in(text))
    return something or (first_person and grammar.has_third_person(text))


def is_fragment(text: str) -> bool:
    """A few words without a subject or a verb of being, as in speech: "The fees." """
    words = grammar.words_in(text)
    is_bare = (grammar.SUBJECT | grammar.AUXILIARIES | grammar.FILLERS).isdisjoint(words)
    return is_bare and len(words) <= FRAGMENT and text.endswith(".")


def is_slight(text: str) -> bool:
    words = (word for word in grammar.words_in(_without_amounts(text)) if word[0].isalpha())
    return sum(word not in grammar.LITTLE and word not in grammar.NO_NAMES for word in words) <= SLIGHT


def _without_amounts(text: str) -> str:
    for amount in reversed(find_amounts(text)):
        text = text[: amount.start] + text[amount.end :]
    return text


def _is_bare_figure(text: str) -> bool:
    """ "Roughly USD 900k" is the figure for the sentence before."""
    opening = text[slice(*clauses_of(text)[0])]
    rest = grammar.words_in(_without_amounts(opening))
    meaning = [word for word in rest if word not in grammar.LITTLE | grammar.NO_NAMES]
    return bool(find_amounts(opening)) and len(meaning) <= 2 and (grammar.SUBJECT | grammar.OWN).isdisjoint(rest)


def _leans(text: str, previous: str, first_person: bool) -> bool:
    if text.endswith("?"):
        return False
    if is_fragment(previous):
        return is_fragment(text) or has_pronoun(" ".join(text.split()[:5]), first_person)
    if grammar.proper_names_in(text):
        return False
    if _is_bare_figure(text) and not find_amounts(previous):
        return True
    someone = first_person and grammar.has_third_person(text)
    return opens_with_pronoun(text, first_person) or (someone and bool(grammar.proper_names_in(previous)))
