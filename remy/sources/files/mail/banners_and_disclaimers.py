"""Removes from a mail the warnings that a gateway adds, pleas not to print, and legal disclaimers."""

import re

from remy.sources.files.unwrapping_lines import compile_any

# A gateway's warning, or a plea not to print.
# It is removed by the sentence: a banner may share its paragraph with the first words of the mail.
BANNER = compile_any(
    r"(?:e-?mail|message) (?:\w+ ){1,3}from (?:outside|an external)",
    r"^\W{0,3}(?:caution|warning|achtung|vorsicht|attention|attenzione)\W{1,3}"
    r"(?:e-?mail e[xs]tern|extern\w{0,2} e-?mail)",
    r"^\W{0,3}external (?:e-?mail|sender)\b",
    r"(?:do not|don't|never) (?:click|open) (?:\w+ ){0,3}(?:links|attachments)",
    r"you don.t often get email from|^learn why this is important",
    r"(?:e-?mail|nachricht) (?:\w+ ){1,2}von (?:au(?:ss|ß)erhalb|einem externen)",
    r"(?:klicken|öffnen) sie (?:\w+ ){1,3}(?:links|anhänge)|sie erhalten nicht (?:oft|häufig) e-mails",
    r"(?:e-?mail|message|courriel) provient d.{1,16}ext[ée]r|ne cliquez (?:pas )?sur (?:\w+ )?liens?",
    r"(?:e-?mail|messaggio) proviene da.{1,16}estern|non (?:cliccare|fare clic) su",
    r"consider the environment before|think before (?:you )?print|umwelt, bevor sie|environnement avant d.imprimer",
)
# A disclaimer speaks of the message itself in set phrases. "This mail is confidential" alone may be the client's.
THIS_MESSAGE = compile_any(
    r"\b(?:this|diese[rs]?|ce|cet|questa|questo|presente?|présent) "
    r"(?:e-?mail|mail|message|communication|transmission|nachricht|mitteilung|courriel|messaggio|comunicazione)"
)
LEGALESE = compile_any(
    r"not (?:the|an) (?:intended|named) (?:recipient|addressee)|(?:message|mail) in error",
    r"(?:please|immediately) notify the sender|notify the sender (?:immediately|and delete)",
    r"(?:solely|only|exclusively) for the (?:use of|addressee|named|intended|recipient|individual|person or entity)",
    r"(?:may|can) (?:contain|be) (?:\w+ ){0,3}(?:confidential|privileged)|confidential (?:and|or|and/or) .{0,20}privil",
    r"(?:accepts? no|not accept any) (?:liability|responsibility)|(?:not|nor) (?:constitute )?an offer|for viruses",
    r"nicht der (?:\w+ )?(?:adressat|empfänger)|irrtümlich(?:erweise)? erhalten|vertrauliche.{0,40} informationen",
    r"ausschlie(?:ss|ß)lich für (?:den|die) (?:\w+ )?(?:adressat|empfänger)",
    r"pas (?:le )?destinataire|(?:reçu|recevez) ce \S+ par erreur|(?:intention|usage) exclusi|informations confidenti",
    r"non siete i destinatari|ricevuto .{0,30}per errore|esclusivamente a\w{0,3} destinatari|informazioni riservate",
)
SENTENCE_END = re.compile(r"(?<=[.!?]) ")


def without_notices(paragraph: str) -> str:
    """Return a paragraph without its banner sentences, and only up to where a disclaimer begins."""
    sentences = SENTENCE_END.split(paragraph)
    if THIS_MESSAGE.search(paragraph) and LEGALESE.search(paragraph):
        sentences = sentences[: _start_of_disclaimer(sentences)]
    return " ".join(sentence for sentence in sentences if not BANNER.search(sentence))


def _start_of_disclaimer(sentences: list[str]) -> int:
    for index, sentence in enumerate(sentences):
        if THIS_MESSAGE.search(sentence) or LEGALESE.search(sentence):
            return index
    return 0
