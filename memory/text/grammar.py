"""Lists the little words of English, German, French and Italian that show how a sentence is built.

They say nothing about a topic: that is learned from the example sentences.
"""

import re

from memory.text.plain_spelling import before, flatten, language_at

Span = tuple[int, int]


def words(text: str) -> frozenset[str]:
    """Return a list of words, written with spaces between them, as a set in lower case and without accents."""
    return frozenset(flatten(text).split())


# The first person: as a subject, in the singular, in the plural, and as an owner.
SUBJECT = words("i i'm i've i'll i'd we we'll ich wir je j nous io noi")
SELF = words(
    "i i'm i've i'll i'd me my mine myself ich mir mich mein meine meinen meinem meiner meines je j moi mon ma mes io "
    "mi mio mia miei mie ho"
)
US = words(
    "we we're we've we'll we'd us our ours wir uns unser unsere unseren unserem unserer nous notre nos noi nostro "
    "nostra nostri nostre abbiamo"
)
# Words for somebody who is neither the speaker nor the listener.
ANOTHER = words(
    "he she him his her he's she's he'll she'll er ihm ihn sein seine seinen seinem seiner elle lui sa ses suo sua "
    "suoi client kunde kundin cliente mandant mandantin"
)
# Words that make a sentence a polite request.
REQUEST = words(
    "please kindly could can would bitte könnten können würden pourriez pouvez merci veuillez prie potrebbe può prego "
    "favore cortesemente"
)
NEGATION = words(
    "no not never nothing none nor neither without cannot nicht nie niemals kein keine keinen keinem keiner keinerlei "
    "nichts ohne weder ne n pas jamais aucun aucune rien sans ni non mai niente nessun nessuna nessuno senza"
)
# A clause that begins so goes on about the thing before it.
ANAPHOR = words(
    "it it's its that that's this these those they which both es das den dies diese dieser dieses dafür davon daraus "
    "darauf damit dazu dort sie er il elle ils elles ce c cela ça celui celle questo questa quello quella"
)
# Pronouns that stand for a thing that was named earlier.
STANDS_FOR = words("it it's its they they're them those es dem denen dafür davon daraus damit dazu ça cela")
FILLERS = words("yes yeah sure fine ok okay right well thanks sorry ja nein gut gern danke oui bien bon merci sì certo")
ARTICLES = words("the a an der die das den dem des ein eine einen einem einer le la les l un une il lo gli una uno i")
LINKS = words(
    "and but so or also then plus though although because since as while whereas und aber sowie oder denn doch "
    "sondern weil ausserdem zudem et mais ou donc car puis e ed ma o però mentre perché quindi"
)
PREPOSITIONS = words(
    "of in on at to for from by with about into after before around über auf an am im vom von zu zum zur für mit bei "
    "beim nach vor aus bis um ab per de du d à au aux en dans sur pour par avec chez après avant di del della dei "
    "delle dell da dal dalla al alla nel nella con su sul sulla entro dopo prima"
)
AUXILIARIES = words(
    "is are was were be been am has have had will would do does did ist sind war waren bin hat haben habe hatte wird "
    "werden werde wurde est sont suis ai avons ont était sera è sono ha hanno era sarà"
)
OTHERS = words(
    "you your they their there here what who when if than now still just very please yes no dear thanks ihr ihre "
    "ihren ihrem ihrer ihnen du sich man auch noch nur schon jetzt nun wie was wer wenn dass vous votre vos se qui "
    "que si y son che ci ne vi lei loro"
)
# All the words that carry no topic.
LITTLE = SELF | US | ANOTHER | NEGATION | ANAPHOR | ARTICLES | LINKS | PREPOSITIONS | AUXILIARIES | OTHERS | REQUEST
# Two of these show that a text is German.
GERMAN = words(
    "der das und ist ich wir sie nicht mit für von den dem ein eine im zu auf bin sind habe bis uns mein meine bei "
    "wird hat zum zur"
)
# Words that can have a capital and name nobody: months, days and units.
CAPITALISED_NON_NAMES = words(
    "january february march april may june july august september october november december januar februar märz mai "
    "juni juli oktober dezember monday tuesday wednesday thursday friday saturday sunday montag dienstag mittwoch "
    "donnerstag freitag samstag sonntag franken fr euro dollar mio million millionen ende anfang mitte jahr jahre "
    "jahren monat"
)
# What stands before a German common noun: an article, a possessive, an inflected adjective or a number.
NOUN_MARKER = (
    r"\b(?:d(?:er|ie|as|en|em|es)|[kms]?ein\w*|unser\w*|ihr\w*|im|ins|am|ans|zu[mr]|vom|beim|\w{3,}e[nmrs]?|\d+) "
)

# An English contraction is one word. A French or Italian elision is two.
WORD = re.compile(r"\d+(?:[.,'’]\d+)*|[^\W_]+(?:-[^\W_]+)*(?:['’](?:s|t|m|d|ve|ll|re)\b)?|[?%€$£]")
# The end of a text after which a sentence begins. A full stop after fewer than four letters may be an abbreviation's.
OPENS_SENTENCE = re.compile(r"(?:\w{4}\.|[!?:]) $")


def words_in(text: str) -> list[str]:
    """Return the words and numbers of a text, in lower case and without accents."""
    return WORD.findall(flatten(text))


def stems_in(text: str) -> set[str]:
    """Return the first five letters of each word that carries a topic."""
    return {word[:5] for word in words_in(text) if word[0].isalnum() and word not in LITTLE}


def personal_words_in(text: str) -> list[str]:
    """Return the words of the text without the Italian article "i", which would be taken for the English pronoun."""
    found = words_in(text)
    if "i" in found and _has_no_english_i(text):
        return [word for word in found if word != "i"]
    return found


def _has_no_english_i(text: str) -> bool:
    """Return whether the text is Italian, or shows no language and has capitals but no capital "I"."""
    language = language_at(text, 0)
    return language == "it" or not (language or text.islower() or re.search(r"\bI\b", text))


def language_of(text: str) -> str:
    """Return the code of the text's language, or that of English if it does not show."""
    return language_at(text, 0) or "en"


def is_negation(word: str) -> bool:
    return word in NEGATION or word.endswith("n't")


def speaks_of_another(text: str, name: str = "") -> bool:
    """Return whether the text has a word such as "he" or "client", or a part of the name."""
    name_words = set(words_in(name)) - LITTLE
    return not (ANOTHER | name_words).isdisjoint(words_in(text))


def names_in(text: str) -> list[re.Match[str]]:
    """Return the capitalised words that open no sentence. In German those are all nouns, which serve as keys too."""
    names = []
    for word in WORD.finditer(text):
        if not word[0][0].isupper() or flatten(word[0]) in LITTLE:
            continue
        if word.start() > 0 and not OPENS_SENTENCE.search(text, 0, word.start()):
            names.append(word)
    return names


def proper_names_in(text: str, *, is_german: bool = False) -> list[str]:
    """Return the runs of capitalised words.

    German has a capital on every noun, so there a name is one without an article.
    """
    is_german = is_german or len(GERMAN.intersection(words_in(text))) >= 2
    runs: list[Span] = []
    for word in names_in(text):
        may_be_a_currency = word[0].isupper() and len(word[0]) == 3
        if may_be_a_currency or flatten(word[0]) in CAPITALISED_NON_NAMES:
            continue
        if runs and text[runs[-1][1] : word.start()] in (" ", ". ", " de ", " von ", " van "):
            runs[-1] = runs[-1][0], word.end()
        else:
            runs.append(word.span())
    names = []
    for start, end in runs:
        name = text[start:end]
        is_common_noun = is_german and " " not in name and before(NOUN_MARKER, flatten(text), start)
        if not is_common_noun:
            names.append(name)
    return names


def names_from_the_start(text: str, *, is_german: bool = False) -> list[str]:
    """Return the proper names in the text, including one that opens it."""
    # `proper_names_in` passes over a text's first word, but not over one that follows a lone full stop.
    return proper_names_in(f". {text}", is_german=is_german)
