"""Lists the verbs of a promise, and the bank's words that the encoder does not line up across languages.

All are patterns, spelled as `flatten` leaves them. Spaces part the alternatives.
"""

import re
from functools import lru_cache

from memory.text import grammar
from memory.text.dates.calendar_words import FULL_MONTHS, WEEKDAYS

# For each kind of act, how its verbs begin.
ACTS = {
    "send": r"sen[dt] forward e?-?mail post(ed)?$ share[d]?$ provid deliver dispatch give gave out$ get$ "
    r"(zu|ver|uber)?(ge)?"
    r"(schick|send|sand) zu(ge)?stell weiter(ge)?leit ubermitt envo[iy] enverr transm adress remi?et remis "
    r"expedi invi[aeo] "
    r"mand(o|are|at[oaie]|ero)$ spedi trasme inoltr",
    "prepare": "prepar draft draw compil calculat run$ put$ writ wrote erstell vorbereit (be|ge)rechn ausarbeit redig "
    "etabli calcol elabor",
    "check": "check verif review look clarif find (uber|ge)?pruf (ab)?(ge)?klar control",
    "pay": "pay paid transfer wire remit settle uberw[ie]{2}s (be|ge)?zahl beglich vir(er|ee?s?)$ vers(er|e|are|ato)$ "
    "regl(er|ee?s?)$ pag(are|at) bonific trasfer",
    "refund": "refund reimburs credited revers (zu)?(ruck)?erstatt (ruck)?vergut gutge?schr rembours rimbors storn",
    "book": "book reserv arrang schedul organi[sz] (ge)?buch vereinbar fix(er|e)$ prenot fiss",
    "call": "call phon ring rang spe?[ao]k talk an(ge)?ruf zuruck(ge)?ruf tele(f|ph)on (ge)?spr[eo]ch r?appel "
    "parl (ri)?chiam",
    "order": "order bestell command ordin",
    "enrol": "regist enrol sign(ed)?$ an(ge)?meld inscri iscri",
    "buy": "buy bought purchas subscrib (ge)?zeichn souscri sottoscri (ge)?kauf achet acquist compra",
    "sell": "sell sold verkauf vend",
    "open": "open set$ (er|ge)offn ein(ge)?richt ouv(r|ert) ap(r|ert)",
    "end": "clos cancel stop terminat (ge)?schl(ie|o)ss saldier (ge)?kundig (ge)?losch ab(ge)?sag annul resili "
    "ferm clotur chiu",
    "block": "block freez froze (ge)?sperr blo(qu|cc)",
    "change": "updat mise?$ mettre chang amend adjust correct (ge)?ander an(ge)?pass aktualis "
    "korrig modifi corr[ie] aggiorn cambi",
    "raise": "rais increas erhoh augment aument",
    "lower": "lower reduc (ge)?senk reduz redui rid[ou]",
    "renew": "renew extend roll verlanger erneuer renouvel prolong rinnov",
    "do": "make$ made$ do$ done$ execut process place[d]?$ complet aus(ge)?fuhr erledig veranlass effectu fai(re|te?)$ "
    "effettu esegu dispo(rre|st) fa(re|tt[oa])$",
}

# Whole words; but one of five letters or more is also found inside a German compound.
THINGS = {
    "statement": "statements? extracts? auszuge? releves? extraits? estratt[oi]",
    "certificate": "certificat[eoi]?s? attestations? bescheinigung(en)?",
    "report": "reports? reporting berichte? rapports? rapport[oi] relazione",
    "overview": "overview summary schedule breakdown ubersicht aufstellung zusammenfassung apercu resume recapitulatif "
    "riepilogo panoramica",
    "comparison": "comparisons? vergleich comparaison comparatif confronto",
    "offer": "offers? proposals? quot(e|ation) offerten? angebote? vorschlag offres? propositions? devis "
    "offerta proposta",
    "contract": "contracts? agreements? vertrage? vereinbarung contrats? contratt[oi]",
    "form": "forms? application formulare? antrag formulaires? modul[oi]",
    "draft": "draft entwurf brouillon bozza",
    "invitation": "invitations? einladung invito",
    "request": "requests? reminder anfrage erinnerung rappel richiesta",
    "news": "update status article stand zwischenstand artikel nouvelles aggiornamento articolo",
    "part": "half part partial partly halfte teil teilweise moitie partie meta parte",
    "confirmation": "confirmations? bestatigung conferma",
    "minutes": "minutes protokoll proces-verbal verbale",
    "calculation": "calculations? berechnung calculs? calcol[oi]",
    "invoice": "invoices? bills? factures? fattur[ae] rechnung(en)?",
    "tax": "tax(es)? steuern? fiscal[ei]? fiscaux impots? impost[ae]",
    "fee": "fees? charges? costs? gebuhr(en)? kosten spesen frais commission[eis]? couts? costi spese",
    "mortgage": "mortgages? hypothek(en|ar)? hypothe(que|caire)s? ipotec(a|he|ari[oa]) mutu[oi]",
    "account": "accounts? konto konten comptes? cont[oi]",
    "card": "cards? karten? cartes? carta",
    "fund": "funds? fonds fond[oi]",
    "bond": "bonds? obligation(s|en)? anleihen? obbligazion[ei]",
    "share": "shares? stocks? equit(y|ies) aktien? actions azioni",
    "portfolio": "portfolios? depot portefeuille portafoglio",
    "investment": "investments? anlagen? placements? investissements? investiment[oi]",
    "pension": "pensions? retirement vorsorge prevoyance retraite previdenza pensione",
    "meeting": "meetings? appointment termin sitzung treffen rendez-vous reunion appuntamento riunione incontro",
    "ticket": "tickets? seats? billett?s? places bigliett[oi]",
    "transfer": "transfers? payments? uberweisung zahlung virements? paiements? bonifico pagamento",
    "order": "orders? auftrage? ordres? ordin[ei]",
    "standing": "standing dauer permanente?",
    "asset": "assets? wealth vermogens? patrimoine fortune patrimonio",
    "notary": "notary notar(in)? notaire notaio",
    "son": "son sohn(es)? fils figlio",
    "daughter": "daughter('s)? tochter fille figlia",
    "wife": "wife('s)? ehefrau gattin epouse femme moglie",
    "husband": "husband('s)? ehemann mari marito",
    "mother": "mother('s)? mutter mere madre",
    "father": "father('s)? vater pere padre",
    "dollar": "dollars? usd dollari",
    "euro": "euros? eur",
    "franc": "francs? chf franken franchi",
    "colleagues": "compliance back-?office team colleagues? internally intern[eo]? abteilung kolleg(e|en|in) "
    "collegues? colleg(a|hi)",
}
# A claim about one of these is only a step towards a promise that does not name it.
STEPS = {"form", "draft", "invitation", "request", "news", "part", "colleagues"}

# The ordinals of the four quarters of a year.
QUARTERS = (
    "first 1st erste[nmrs]? premier 1er primo",
    "second 2nd zweite[nmrs]? deuxieme 2e secondo",
    "third 3rd dritte[nmrs]? troisieme 3e terzo",
    "fourth 4th vierte[nmrs]? quatrieme 4e quarto",
)

# These do not tell one promise from another.
EMPTY = (grammar.LITTLE | grammar.FILLERS | {*WEEKDAYS, *FULL_MONTHS}) | grammar.words(
    "promised discussed agreed requested asked mentioned find see attached attaching attach enclosed enclose herewith "
    "here's you'll today yesterday morning afternoon week tomorrow next already again copy document documents file "
    "information details note short mail email post courier mr mrs ms dr up over out go good news all send "
    "sending pleased "
    "versprochen besprochen vereinbart gewunscht gewunschte gewunschten anbei beiliegend anhang beilage hiermit hier "
    "finden erhalten gerne heute gestern morgen woche bereits kopie unterlagen dokumente informationen herr "
    "herrn wurden "
    "comme promis convenu trouverez trouver ci-joint ci-jointe ci-joints annexe voici joins hui aujourd matin demain "
    "semaine ete viens copie informations m mme monsieur madame "
    "come promesso concordato allegato allego trova ecco eccolo oggi ieri domani settimana stato stata copia documenti "
    "beigefugt beigelegt angehangt joint jointe allegata allegati enclosing "
    "informazioni signor signora mattina stamattina sera soir evening abend tonight"
)

VERBS = {act: re.compile("|".join(stems.split())) for act, stems in ACTS.items()}
NOUNS = {thing: re.compile("|".join(words.split())) for thing, words in THINGS.items()}


def act_of(word: str) -> str:
    """Return the kind of act that the word is a verb for, or nothing."""
    for act, pattern in VERBS.items():
        if pattern.match(word):
            return act
    return ""


@lru_cache(maxsize=4096)
def terms_of(word: str) -> tuple[str, ...]:
    """Return what the word names, by its key in THINGS where it has one. "Goldfonds" gives "gold" and "fund"."""
    thing = _thing(word)
    if thing:
        return (thing,)
    if "-" in word and word not in EMPTY:
        terms: list[str] = []
        for part in word.split("-"):
            terms += terms_of(part)
        return tuple(terms)
    word = word.removesuffix("'s")
    if word in EMPTY or len(word) < 3 or not word.isalpha():
        return ()
    # A German compound may end with a known thing, or begin with one.
    for cut in range(4, len(word) - 4):
        thing = _thing(word[cut:])
        if thing:
            return *terms_of(word[:cut].removesuffix("s")), thing
    for cut in range(len(word) - 4, 4, -1):
        thing = _thing(word[:cut])
        if thing:
            return thing, *terms_of(word[cut:])
    return (word,)


def _thing(word: str) -> str:
    """Return the word's key in THINGS, or nothing."""
    for thing, pattern in NOUNS.items():
        if pattern.fullmatch(word):
            return thing
    return ""
