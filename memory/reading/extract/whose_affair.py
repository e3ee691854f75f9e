"""Tells from the little words of a sentence whether a statement is the client's affair or somebody else's."""

import re

from memory.check.slots import HOLDINGS
from memory.reading.statements import Correspondence, Passage
from memory.text import grammar
from memory.text.folding import search_words
from memory.text.plain_spelling import flatten
from memory.text.sentences import sentences_in
from memory.text.words_of_change import tells_of_an_end

THE_SPEAKER = grammar.words("i i'm i've i'll i'd ich je j io ho me myself")
SOMEONE_ELSE = grammar.words("he she he's she's er elle lui")
RELATIVE = re.compile(r"\b(?:mother|father|husband|wife|mum|dad|mutter|vater|mann|mere|pere|mari|madre|padre|marito)\b")
OUTSIDER = re.compile(
    r"\b(?:neighbou?r|friend|cousin|colleague|brother|sister|uncle|aunt|boss|nachbar|freund|kolleg|bruder|schwester"
    r"|schwager|onkel|tante|voisin|amie?s?\b|collegue|frere|s(?:oe|œ)ur|oncle|vicin[oa]|amic[oa]|cugin|fratell|sorell)"
)
ABOUT_OTHERS = ("family", "connections", "referrals", "gifts")  # fields in which a "he" or a "she" is to be expected
# "Dear all" or "Team,": the mail is to the client's own people, and the advisor only has a copy.
TO_A_GROUP = re.compile(
    r"(?:(?:dear|hi|hello|liebe[sr]?|hallo|chers?|bonjour a|cari|ciao a) )?"
    r"(?:team|all|everyone|everybody|guys|folks|colleagues|zusammen|alle|kollegen|tous|collegues|tutti|colleghi)[,:]"
)
# A full name that opens a sentence, as the one who gets or has money.
HAS_MONEY = re.compile(
    r"((?:[A-ZÀ-Þ][a-zß-ÿ-]+ ){2,3})(?:will )?(?:gets?|receives?|earns?|inherits?|bekommt|erhält|verdient|erbt|touche"
    r"|reçoit|gagne|hérite|riceve|guadagna|eredita)\b"
)
# How a writer speaks of what they own themselves, and of the one to whom they write.
OWNS_IT = re.compile(r"\b(?:i own|ich besitze|je possede|possiedo)\b")
THE_LISTENER = grammar.words("you your yours sie ihr ihre ihren du dein deine vous votre vos tu ton ta lei suo sua tuo")
# "That is Lena's", "der gehört ihm": what is listed only to say that it is not the client's.
NOT_MINE = re.compile(
    r"\b(?:(?:is|are|that's|it's) (?:not (?:mine|ours)|his|hers|theirs|\w+'s)|gehort (?:ihm|nicht (?:mir|uns))"
    r"|ist (?:seins|seine[rs]?|ihrs)|est (?:a (?:lui|elle)|l[ea] sien(?:ne)?)|e (?:su[oa]|di lui|di lei))\.?$"
)


def is_someone_elses_affair(sentences: str, field: str, passage: Passage, item: Correspondence) -> bool:
    """Return whether a third party speaks only of themselves, or a client's mail only of a "he" or a "she"."""
    words = grammar.personal_words_in(sentences)
    if passage.voice == "other":
        mentions_the_client = grammar.speaks_of_another(sentences) or names_a_client(sentences, item)
        return not (THE_SPEAKER.isdisjoint(words) or mentions_the_client or RELATIVE.search(flatten(sentences)))
    if _rests_on_what_a_quoted_writer_owns(sentences, item):
        return True
    if passage.voice != "client" or passage.role == "turn" or field in ABOUT_OTHERS:
        return False
    if _is_a_relative(passage.speaker, item):  # their "he" or "she" is mostly the client
        return False
    return bool(words) and words[0] in SOMEONE_ELSE and (grammar.SELF | grammar.US).isdisjoint(words)


def is_disowned(text: str, field: str) -> bool:
    """Return whether an asset is only named to say that it is somebody else's."""
    return field == HOLDINGS and bool(NOT_MINE.search(flatten(text))) and not tells_of_an_end(text)


def may_be_an_outsiders(text: str, field: str) -> bool:
    """Return whether the text speaks of someone such as a neighbour, in a field that is for the client's own."""
    return field not in ABOUT_OTHERS and bool(OUTSIDER.search(flatten(text)))


def is_for_the_clients_staff(item: Correspondence, passage: Passage) -> bool:
    """Return whether the client's words are addressed to a group, so that a request in them is not the advisor's."""
    if passage.voice != "client" or passage.role == "turn":
        return False
    first = next(other for other in item.passages if other.block == passage.block)
    return bool(TO_A_GROUP.match(flatten(first.text)))


def is_a_strangers_money(text: str, item: Correspondence) -> bool:
    """Return whether the one who gets the money has a full name of which no part is a client's."""
    receiver = HAS_MONEY.match(text)
    if not receiver or not item.clients or names_a_client(receiver[1], item):
        return False
    return grammar.LITTLE.isdisjoint(grammar.words_in(receiver[1]))


def _rests_on_what_a_quoted_writer_owns(sentences: str, item: Correspondence) -> bool:
    """Return whether the only "I own" in the sentences is quoted from a mail that the client did not write."""
    if len(OWNS_IT.findall(flatten(sentences))) != 1:
        return False
    for passage in item.passages:
        if passage.role != "quoted" or passage.voice == "client":
            continue
        for sentence in sentences_in(passage.text):
            is_of_the_writer = OWNS_IT.search(flatten(sentence.text)) and sentence.text in sentences
            if is_of_the_writer and THE_LISTENER.isdisjoint(grammar.words_in(sentence.text)):
                return True
    return False


def _is_a_relative(speaker: str, item: Correspondence) -> bool:
    """Return whether one who speaks for the household has a name that is none of the clients'."""
    name = set(search_words(speaker))
    return bool(item.clients) and not any(name <= set(search_words(client)) for client in item.clients)


def names_a_client(text: str, item: Correspondence) -> bool:
    """Return whether the text has any part of the name of one of the item's clients."""
    names = set(search_words(" ".join(item.clients))) - grammar.LITTLE
    return not names.isdisjoint(search_words(text))
