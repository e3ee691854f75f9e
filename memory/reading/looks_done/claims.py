"""Finds "done claims": the advisor's words that say that something has been done, or comes with the mail.

It needs no model. The patterns cover English, German, French and Italian, spelled as `flatten` leaves them.
"""

import re

from memory.text.dates.calendar_words import FULL_MONTHS, WEEKDAYS
from memory.text.plain_spelling import flatten
from memory.text.sentences import clauses_of


def either(*alternatives: str) -> str:
    """Return a pattern for any of these whole words. Spaces part the alternatives, and `_` joins the words of one."""
    return r"\b(?:" + "|".join(" ".join(alternatives).split()).replace("_", " ") + r")(?!\w)"


# Something comes with the mail: "attached", "here is".
HEREWITH = either(
    "attach(?:ed|ing) enclos(?:ed|ing) herewith (?:i|we|and)_(?:attach|enclose)",
    "here(?:_is|_are|'s|_it_is|_they_are|_you_go) please_find(?!_out) veuillez_trouver",
    "anbei beiliegend angehangt beigefugt beigelegt (?:im|als)_anhang in_der_(?:beilage|anlage) hiermit",
    r"hier_(?:ist|sind|kommt|kommen|d(?:er|ie|as)|ihre?|noch|nun|wie_\w+)",
    "ci-joint(?:e?s?) ci-apres en_(?:annexe|pieces?_jointes?) voici je_(?:vous_)?joins (?:ai|avons)_joint",
    "allegat[oaie] allego alleghiamo ecco(?:l[aeoi])?",
)
# A present tense delivers, unless it names a day.
SENDING = either(
    "(?:i'm|i_am|we_are|we're)_sending i_send (?:pleased|happy|glad)_to_(?:attach|enclose)",
    "ich_(?:uber)?(?:sende|schicke) (?:uber)?(?:sende|schicke)_ich",
    "je_vous_(?:envoie|transmets|adresse|remets) (?:le|vi|ti)_(?:invio|mando|trasmetto|inoltro)",
)
SOME_DAY = re.compile(
    either(*WEEKDAYS, *FULL_MONTHS, r"later spater bis tard soir entro \d\d? week woche semaine settimana")
)
# Past participles in each language, and the English simple past.
EN_DONE = either(r"\w{2,20}ed sent paid sold bought made put set done spoken written given drawn met told gone")
EN_PAST = either(r"\w{2,20}ed sent paid sold bought made spoke wrote gave rang met told")
DE_DONE = either(
    r"(?:ab|an|auf|aus|ein|zu|weiter|zuruck|vor|nach|um|durch|frei|heraus|gut)?ge\w{2,20}(?:t|en) \w{2,20}iert",
    r"(?:uber|ver|er|be|unter|hinter|ruck(?:er|ver)|zurucker|vorbe)\w{3,20}t",
    "uberwiesen erlassen ubertragen unterschrieben",
)
FR_DONE = either(
    r"\w{2,20}ee?s? (?:trans|re|sou)?mise?s? faite?s? (?:vend|concl)ue?s? ouverte?s? ecrit pris etablie?s?"
)
IT_DONE = either(r"\w{2,20}[aiu]t[oaie] (?:dispost|trasmess|chius|apert|fatt|scritt|emess|mess|corrett)[oaie]")
ADVERBS = "(?: (?:now|just|already|also|today|duly|finally|all|both|bien|deja|gia|appena|oggi|ora|aujourd'hui)){0,2} "
# Any cue that something is done: an enclosure, "I am sending", "I have booked", "it was paid", "is done".
DONE = re.compile(
    "|".join(
        [
            HEREWITH,
            SENDING,
            "^(?:just|already) " + EN_PAST,
            either("(?:i|we)(?:'ve|_have) (?:has|have)(?:_now|_just|_already)?_been") + ADVERBS + EN_DONE,
            either("i we was were") + ADVERBS + EN_PAST,
            either("is are")
            + ADVERBS
            + either("booked done paid reserved confirmed arranged closed open blocked cancelled"),
            either("went_out (?:has|have)_gone_(?:out|through) went_through"),
            either("habe haben_wir wir_haben wurden? ist sind")
            + r"[^,;]{0,140}?"
            + DE_DONE
            + r"(?= ?[,.;:!(-]| und |$)",
            either("j'ai (?:je|nous)_(?:vous_|lui_|leur_|les_)?(?:l')?(?:ai|avons) (?:a|ont)(?:_bien)?_ete")
            + ADVERBS
            + FR_DONE,
            either(
                "(?:je_viens|nous_venons)_d(?:e_vous_|e_|')\\w+",
                r"(?:est|sont)_(?:reserve|fait|parti|ouvert|regle|bloque)e?s?",
            ),
            either("ho abbiamo (?:e|sono)(?:_gia)?_stat[oaie]") + ADVERBS + IT_DONE,
        ]
    )
)
# These put the rest of the clause in doubt.
CONDITION = re.compile(
    either(
        "if once when until unless whether as_soon_as thought assum\\w+ wish",
        "wenn falls sobald ob dachte si s'ils? des_que une_fois lorsque quand pensais croyais",
        "se (?<!ho_)(?<!abbiamo_)appena quando una_volta pensavo credevo",
    )
)
# These four make a phrase no claim: it is denied, still to come, only begun, or what the client did or should do.
DENIED = either(
    r"not \w+n't never nothing unable cannot unfortunately failed forgot\w* missed rejected delayed postponed "
    r"wrong mistake except",
    r"nicht nichts kein\w* nie leider vergessen verschoben abgelehnt falsche\w? ausser versehentlich",
    r"ne n pas jamais sauf tranne malheureusement oublie reporte refusee? non purtroppo dimenticato rinviat\w "
    r"rifiutat\w",
)
TO_COME = either(
    r"will(?!_find) \w+'ll(?!_find) shall would should could going_to hope plan_to planned intend meant wanted "
    r"(?:^|have_|'ve_)(?:i_)?promised to_follow",
    r"follows? tomorrow soon next_(?:week|month) nachste\w?_woche prochaine? prossim[ao] hatte shortly to_be "
    r"werden? wird wurde_gerne? soll\w* mochten? wollte folg(?:t|en) demnachst",
    r"(?<!heute_)morgen \w{2,20}(?:erai|erons|eront|drai|ttrai|rrai|rrez) sera_(?:\w+e|fait|transmis) seront "
    r"suivra vais allons demain bientot voulais",
    r"sara saranno seguira (?:invi|mand|far|trasmett|prepar|inoltr|alleg)\w{0,2}ro \w{2,20}(?:remo|ranno)",
    "domani volevo",
)
UNDER_WAY = either(
    r"started begun (?<!you_)(?<!as_)(?:asked|requested) instructed chased reminded noted made_a_note tried "
    r"working being waiting drafted",
    r"begonnen angefangen gebeten beauftragt angefragt angefordert beantragt notiert versucht dabei in_arbeit",
    r"commence (?<!comme_)(?<!avez_)demandee?s? relance essaye ai_note en_cours iniziato cominciato chiesto "
    r"richiest[oa]_a\w* sollecitato",
    "provato incaricato in_corso",
)
THE_CLIENTS = either(
    r"thanks?(?:_you)?_for you(?:'ve|_have)_\w+ed you_(?:sent|attached|enclosed) received",
    r"(?:please|kindly)(?!_find|_see) danke?_fur sie_haben haben_sie habe_\S+_erhalten bitte(?!_finden)",
    r"merci_(?:de|d|pour) recue?s? veuillez(?!_trouver) grazie_(?:per|di) ricevut[oi] prego",
)
NO_CLAIM = re.compile("|".join([DENIED, TO_COME, UNDER_WAY, THE_CLIENTS]))
# An attempt that failed, which cancels its whole sentence.
IN_VAIN = re.compile(
    either(
        r"(?:not|\w+n't)_(?:reach|get_through|go_through) no_answer voicemail bounced in_vain nicht_erreich\w+ "
        r"vergeblich",
        "sans_(?:succes|reponse) en_vain senza_(?:successo|risposta) invano",
    )
)
# Where a clause can be cut: a comma, a bracket or a conjunction.
PAUSE = re.compile(r", |\(| (?=(?:and|but|und|aber|et|mais|e|ma|which|so) )")


def find_done_claims(sentence: str) -> list[str]:
    """Return the words of each clause that says that something has been done."""
    flat = flatten(sentence)
    if not DONE.search(flat) or IN_VAIN.search(flat):
        return []
    claims = []
    for start, end in clauses_of(sentence):
        claim = _claim_in(sentence[start:end])
        if claim:
            claims.append(claim)
    return claims


def _claim_in(clause: str) -> str:
    """Return the phrase with the cue, and its neighbours as far as they put nothing in doubt. Or return nothing."""
    flat = flatten(clause)
    if flat.endswith("?"):
        return ""
    pauses = [0, *_starts_of(PAUSE, flat), len(flat)]
    doubts = _starts_of(NO_CLAIM, flat) + _starts_of(CONDITION, flat)
    for cue in DONE.finditer(flat):
        if CONDITION.search(flat, 0, cue.start()):
            break
        is_for_another_day = re.fullmatch(SENDING, cue[0]) and SOME_DAY.search(flat) and not re.search(HEREWITH, flat)
        if is_for_another_day:
            continue
        doubt_before = max((doubt for doubt in doubts if doubt < cue.start()), default=-1)
        doubt_after = min((doubt for doubt in doubts if doubt >= cue.start()), default=len(flat))
        start = min(pause for pause in pauses if pause > doubt_before)
        end = max(pause for pause in pauses if pause <= doubt_after)
        if start <= cue.start() and cue.end() <= end:
            return clause[start:end].strip(" ,")
    return ""


def _starts_of(pattern: re.Pattern[str], text: str) -> list[int]:
    return [found.start() for found in pattern.finditer(text)]
