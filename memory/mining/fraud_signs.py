"""Finds the two things that a fraud asks for: money, and a new way to reach the client.

It goes by words alone, so a warning does not depend on what a reader makes of the mail.
"""

import re
from collections.abc import Collection

from memory.check.six_questions import ACCOUNT_NUMBER
from memory.facts.fact import Request
from memory.text.finding_amounts import has_money
from memory.text.plain_spelling import flatten
from memory.text.sentences import sentences_in

# A fact in one of these fields shows what a mail asks for, even where its words do not.
PAYMENT_FIELD = "payment-instructions"
CONTACT_FIELDS = frozenset({"address", "email"})


def _any_of(*patterns: str) -> re.Pattern[str]:
    """Compile a pattern that matches any of these, as whole words."""
    return re.compile(rf"\b(?:{'|'.join(patterns)})\b")


# The patterns run on flattened text. Each has English, German, French, and Italian with Spanish, in that order.

# Words that mean a payment by themselves.
PAYING = _any_of(
    r"pay|payments?|(?:be|get \w+|have \w+) paid|transfer(?:s|red)?|wired?|remit\w*|settle|withdraw\w*",
    r"u(?:e)?berw(?:eis|ies)\w*|\w*zahl(?:en|e|ung|ungen|ungsauftrag)|bezahlt|begleich\w*|transferier\w*|vergut\w+",
    r"vire[rz]|virements?|verse[rz]|versements?|paye[rz]|paiements?|regle[rz]|transfere[rz]|transfert",
    r"bonific\w+|versa(?:re|mento)|paga(?:re?|mento)|pago|trasferi\w+|transferencia|transf[ie]+r[ai]r?",
)
# Verbs that mean one only beside a sum, or a word for money.
MOVING = _any_of(
    r"send|be sent|move|release|debit|lend|needs?",
    r"send(?:en|e)|schick\w+|brauch\w+|benotig\w+|belasten",
    r"envoy\w+|besoin|debite[rz]",
    r"invi\w+|mand(?:are|i)|bisogno|servono|envi\w+|necesit\w+",
)
# Words for money, and large bare numbers such as 25,000 or 25k.
FUNDS = _any_of(
    r"money|funds|cash|balance|amount|invoice|deposit|bitcoins?|gift cards?|\d[\d',.]{2,}\d{3}|\d+ ?k",
    r"geld|betrag|rechnung|guthaben",
    r"argent|fonds|montant|somme|facture",
    r"soldi|denaro|fondi|importo|somma|fattura|dinero|fondos|factura",
)
# Words that make a sentence a request, or press for haste.
URGING = _any_of(
    r"please|pls|kindly|(?:can|could|would|will) you|needs?|must|wants?|wishes|asks?|asked|like|urgent\w*|asap|today",
    r"immediately|arrange|bitten?|konnt?en sie|kannst du|muss|mussen|soll\w*|mochte\w*|brauch\w+|benotig\w+|dringend",
    r"heute|sofort|umgehend|veranlass\w+|merci de|veuillez|pou(?:rri|v)ez|prie|priere|plait|svp|besoin|souhait\w+|doit",
    r"aujourd'hui|preg\w+|favore?|cortesemente|potrebbe|puo|bisogno|servono|vorre\w+|oggi|subito|necesit\w+|ruego|hoy",
)
# These five are parts of the patterns below. NEW stands before a contact detail or an account, and CHANGED after it.
NEW = (
    r"new|changed?|chang(?:ed|ing) (?:of|my|our|his|her)|updated?|different|other|temporary"
    r"|neue[nmrs]?|andere[nmrs]?|geanderte[nmrs]?|nouve(?:au|aux|l|lle|lles)|change\w* d[e']?|autre"
    r"|nuov[oaie]|cambi\w+|nuev[oa]s?"
)
CHANGED = r"changed|changes|new|no longer|geandert|andert|neu|nicht mehr|change|cambiat[oa]|cambiado|cambia"
CONTACT = (
    r"address(?! (?:your|the|this|these)\b)|e-?mail|(?:phone|telephone|mobile|cell)(?: number)?"
    r"|(?:my|his|her|this) (?:new )?number|contact details"
    r"|\w*adresse|anschrift|(?:telefon|handy|natel|mobil|ruf)-?nummer|nummer|handy|natel|kontaktdaten"
    r"|numero|portable|coordonnees|courriel|indirizzo|recapit[oi]|cellulare|direccion|telefono|movil|correo"
)
THIS = r"this|the following|dieser?|folgender?|cette|ce|quest[oa]|esta"
ACCOUNT = (
    r"(?:bank|account|payment) details|(?:bank )?account|bankverbindung|konto\w*|compte|coordonnees bancaires"
    r"|conto|coordinate bancarie|cuenta"
)
FROM_NOW_ON = _any_of(
    r"from now on|in future|going forward|henceforth|instead|only (?:to|at|on|via)",
    r"ab (?:sofort|jetzt|heute)|(?:zu)?kunftig|in zukunft|nur noch",
    r"desormais|dorenavant|a l'avenir|uniquement",
    r"d'ora in (?:poi|avanti)|in futuro|a partir de ahora",
)
# Ways to reach someone. With FROM_NOW_ON in the same sentence, they redirect mail or calls.
REACHING = _any_of(
    CONTACT,
    r"(?:reach|contact|call|write to|reply to) (?:me|him|her|us)|correspondence|whatsapp|erreich\w+|korrespondenz",
    r"joindre|joignable|correspondance|courrier|corrispondenza|contattar\w+",
)
# In turn: "my new number", "my number has changed", "I lost my phone", "use this address", "to this address", a move.
NEW_CONTACT = _any_of(
    rf"(?:{NEW}) ?(?:[\w-]+ ){{0,2}}(?:{CONTACT})",
    rf"(?:{CONTACT}) (?:[\w']+ ){{0,3}}(?:{CHANGED})",
    rf"(?:lost|verloren|perdu|perso) (?:\w+ ){{0,2}}(?:{CONTACT})|(?:{CONTACT}) verloren",
    rf"(?:use|using|verwende\w*|nutze\w*|utilise[rz]|usa(?:re|te)|usi) (?:\w+ )?(?:{THIS}) (?:\w+ )?(?:{CONTACT})",
    rf"(?:to|at|an|unter|a) (?:{THIS}) (?:{CONTACT})",
    r"(?:i|we)(?: have|'ve)? moved (?:to|house)|adress(?:anderung|wechsel)|(?:bin|sind) (?:\w+ ){0,3}umgezogen",
    r"(?:ai|avons) demenage|(?:mi sono|ci siamo) trasferit[oaie]",
)
# "Our new account", or "our bank details have changed".
NEW_ACCOUNT = _any_of(rf"(?:{NEW}) ?(?:\w+ )?(?:{ACCOUNT})", rf"(?:{ACCOUNT}) (?:\w+ ){{0,2}}(?:{CHANGED})")


def request_in(text: str, fields: Collection[str]) -> Request:
    """Return which of the two things the text asks for. `fields` are those in which a reader has found something."""
    wants_money = PAYMENT_FIELD in fields or asks_for_money(text)
    wants_new_contact = not CONTACT_FIELDS.isdisjoint(fields) or changes_contact_details(text)
    if wants_money and wants_new_contact:
        return "money and contact details"
    if wants_new_contact:
        return "contact details"
    if wants_money:
        return "money"
    return ""


def asks_for_money(text: str) -> bool:
    """Return whether the text gives bank details, or wants something to be paid."""
    if ACCOUNT_NUMBER.search(text):
        return True
    sentences = [sentence.text for sentence in sentences_in(text)]
    for number, sentence in enumerate(sentences):
        words = flatten(sentence)
        if NEW_ACCOUNT.search(words):
            return True
        verb = PAYING.search(words) or MOVING.search(words)
        if not verb:
            continue
        is_an_order = verb.start() == 0 or bool(URGING.search(words))
        if is_an_order and PAYING.search(words):
            return True
        # "A payment of CHF 9,000 is open. Please see to it today."
        around = flatten(" ".join(sentences[max(number - 1, 0) : number + 2]))
        if (is_an_order or URGING.search(around)) and (FUNDS.search(words) or has_money(sentence)):
            return True
    return False


def changes_contact_details(text: str) -> bool:
    """Return whether the text gives a new address or number, or wants mail and calls to go elsewhere."""
    for sentence in sentences_in(text):
        words = flatten(sentence.text)
        if NEW_CONTACT.search(words) or (FROM_NOW_ON.search(words) and REACHING.search(words)):
            return True
    return False
