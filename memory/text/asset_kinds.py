"""Tells which kind of asset a text is about, in English, German, French and Italian."""

import re

from memory.text.plain_spelling import flatten

KINDS = {
    "private pension": r"3a|(?:third|3rd) pillar|dritte saule|(?:troisieme|3e) pilier|terzo pilastro|sipp",
    "pension fund": r"pension(?: (?:fund|pot|plan))?|pk|pensionskassen?\w*|bvg|lpp|vested benefits|freizugigkeit\w*"
    r"|(?:second|2nd) pillar|(?:deuxieme|2e) pilier|caisse de pensions?|secondo pilastro|cassa pension[ei]",
    "company": r"company|co|firm|business|stake|firma|unternehmen|betrieb|beteiligung|societe|entreprise|azienda|ditta"
    r"|ag|gmbh|sarl|sagl|ltd",
    "block of flats": r"(?:apartment|rental) (?:block|building)|block of flats|mfh|mehrfamilienhaus|immeuble|palazzina",
    "house": r"(?:farm|town)?house|home|villa|(?:einfamilien|wohn)?haus(?:er)?|huus|efh|eigenheim|maison|casa",
    "holiday house": r"chalet|holiday (?:house|home)|ferienhaus|residence secondaire|rustico|finca",
    "flat": r"flat|apartment|loft|\w*wohnung|appartement|appartamento",
    "land": r"land|plot|grundstuck|parzelle|terrain|parcelle|terreno",
    "farm": r"farm|bauernhof|fattoria",
    "forest": r"forest|woodland|wald|foret|bosco",
    "vineyard": r"vineyards?|rebberg|weingut|vignes?|vignoble|vigneto",
    "cash": r"cash|savings|deposits?|(?:spar)?konto|guthaben|bargeld|festgeld|liquiditat|liquidites|epargne"
    r"|compte(?= (?:courant|a|au|chez)\b)|liquidita|risparmi|conto",
    "securities": r"portfolio|securities|\w*depot|wertschriften|portefeuille|portafoglio|titoli",
    "art": r"art|paintings?|kunst\w*|gemalde|bilder|tableaux?|quadri|dipinti",
    "boat": r"boat|yacht|(?:segel|motor)?boot|bateau|voilier|barca",
}
# The words by which a question asks for any of the kinds of property.
ANY_PROPERTY = re.compile(r"\b(?:propert(?:y|ies)|real estate|immobil\w+|liegenschaft\w*|grundbesitz)\b")
PROPERTY = {"block of flats", "house", "holiday house", "flat", "land", "farm", "forest", "vineyard"}
PATTERNS = {kind: re.compile(rf"\b(?:{words})\b") for kind, words in KINDS.items()}
ANY_KIND = re.compile(r"\b(?:" + "|".join(f"({words})" for words in KINDS.values()) + r")\b")  # a group for each


def kind_of_asset(text: str) -> str:
    """Return the kind that the text names first, or nothing."""
    match = ANY_KIND.search(flatten(text))
    if match is None or match.lastindex is None:
        return ""
    return list(KINDS)[match.lastindex - 1]


def kinds_of_asset(text: str) -> frozenset[str]:
    """Return all the kinds that the text names, or that a word such as "property" covers."""
    flat = flatten(text)
    kinds = {kind for kind, pattern in PATTERNS.items() if pattern.search(flat)}
    if ANY_PROPERTY.search(flat):
        kinds |= PROPERTY
    return frozenset(kinds)


def is_a_word_for_an_asset(flat_word: str) -> bool:
    return any(pattern.fullmatch(flat_word) for pattern in PATTERNS.values())
