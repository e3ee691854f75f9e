"""Lists the words for each value of an enum, and tells whether a statement has one.

A classifier has a favourite even where no word bears it out.
"""

import re

from memory.text.plain_spelling import flatten

# Words for loss and for how it is borne, without which a remark on the markets says nothing of a level of risk.
RISK = (
    r"ris[kqc]|\w*risiko|los[eits]|drop|fall|fell|down\b|crash|volatil|swing|sleep|stomach|panic|nerv|safe|secur|cauti"
    r"|conserv|konserv|balanced|aggress|brave|verl[iuo]|schwank|schla?f|sicher|vorsicht|bauchweh|angst|perd|perte|baisse"
    r"|dorm|pruden|sicur|paura|peur"
)
# "Political risk" is a view of the markets, and no word for how a loss is borne.
A_RISK_IN_THE_WORLD = re.compile(r"\w*politi\w+ ris[ik]\w*|\bris[qc]\w+ \w*politi\w+")
# For each column and value, how words for it begin in English, German, French and Italian.
WORDS = {
    "relationship": {
        "friend": r"friend|pal\b|mate\b|\w*freund|\w*frund|amie?s?\b|copain|copine|amic[oaih]",
        "relative": r"(?:grand|step|god)?(?:son|daughter|mother|father|child)s?\b|brother|sister|cousin|nephew|niece"
        r"|uncle|aunt|wife|husband|in-law|mum\b|dad\b|sohn|tochter|bruder|schwester|neffe|nichte|onkel|tante|schwager"
        r"|schwieger|mutter|vater|enkel|fils\b|fille\b|frere|soeur|neveu|oncle|mere\b|pere\b|mari\b|figli|fratell"
        r"|sorell|cugin|nipot|zi[oa]\b|cognat|moglie|marito|madre|padre",
        "business": r"colleague|partner|co-?found|mentor|boss|supplier|board|worked|business|\w*kolleg|geschaft"
        r"|mitgrund|lieferant|collegue|associe|fournisseur|collega|soci[oa]\b|fornitor",
        "adviser": r"advis[eo]r|lawyer|solicitor|attorney|accountant|notar|trustee|\w*berater|\w*anw[a]lt|treuhand"
        r"|conseill|avocat|notaire|fiduci|consulent|avvocat|notai|commercialist",
    },
    "component": {
        "business sale": r"sold\b|sale|sell|exit|bought|buyer|took over|verk|verch|vend|ced[eu]|cession|rachet",
        "business income": r"dividend|profit|earning|business|firm|compan|gewinn|betrieb|unternehm|benefice|entreprise"
        r"|societ|util[ie]|azienda|ditta",
        "inheritance": r"inherit|left (?:\w+ )?(?:me|to)|died|estate|passed to|legacy|\w*erb[est]|nachlass|herit"
        r"|succession|eredit",
        "employment": r"salar|bonus|career|job|work|employ|option|partner|lohn|gehalt|angestellt|carrier|stipendi",
        "investments": r"invest|stock|share|crypto|bitcoin|trading|anlage|aktie|borse|bourse|placement|borsa|azioni",
        "property": r"propert|real estate|land\b|building|flats|houses|immobil|liegenschaft|bauland|immeuble|terr[ae]",
    },
    "type": {
        "retirement": r"retir|pension|stop work|step (?:back|down)|sixty|ruhestand|rente|\w*pension|aufhor|retrait"
        r"|arreter|smettere|6\d\b",
        "property": r"house|home|flat|apartment|chalet|villa|propert|buy|build|cottage|farm|land\b|\w*h[au]us"
        r"|\w*wohnung"
        r"|kauf|chauf|\w*bau|hutte|maison|appartement|achet|casa|compr|acquist",
        "education": r"school|stud(?!io\b)|universit|college|educat|tuition|master|mba"
        r"|\w*schul|ausbild|ecole|etud|scuol",
        "legacy": r"(?:my|his|her|our|the) wills?\b|leave|left|heir|inherit|estate|\w*child|executor"
        r"|testament|\w*erb|hinterlass|nachlass|enkel"
        r"|kind|tochter|sohn|legu|laisser|herit|succession|\w*enfant|lasci|eredit|nipot|figli",
        "philanthropy": r"foundation|charit|donat|giv|endow|scholarship|philanthrop"
        r"|\w*stift|spende|fonda|funda|dons?\b|don[an]"
        r"|benefic|mecen",
        "business": r"business|compan|firm|start|sell|hand|success|\w*betrieb|unternehm|\w*nachfolge|ubern|uberg"
        r"|geschaft"
        r"|entreprise|societ|atelier|remet|azienda|ditta|impresa",
    },
    "level": dict.fromkeys(("low", "medium", "high"), RISK),
}

# For each of a goal's free cells, the words that fill it. The first match counts, so negations stand first.
CUES = {
    "priority": {
        "low": r"(?:no|not a|low|keine|pas une|non e una|bassa) (?:\w+ )?priorit|nice to have|zweitrangig|secondaire",
        "high": r"priorit|most important|matters most|wichtigste|plus important|piu importante",
    },
    "flexibility": {
        "fixed": r"(?:not|n't|nicht|pas|non e?|in)[ -]?(?:\w+ )?(?:flexib|flessib|negotia|negocia|verhandel|verschieb)"
        r"|set in stone|(?:date|deadline) is (?:fixed|firm)|steht fest|unverruckbar|date (?:est )?ferme|tassativ",
        "flexible": r"flexib|flessib|no (?:hurry|rush)|can (?:wait|slip)|eilt nicht|rien ne presse|senza fretta",
    },
}
ABOUT_A_GOAL = re.compile("|".join([*CUES["priority"].values(), *CUES["flexibility"].values()]))


def is_borne_out(column: str, value: str, text: str) -> bool:
    """Return whether the text has a word for the value. One for which no words are known needs none."""
    words = WORDS.get(column, {}).get(value)
    return not words or bool(re.search(rf"\b(?:{words})", A_RISK_IN_THE_WORLD.sub("", flatten(text))))


def relationships_in(text: str) -> list[str]:
    return [value for value in WORDS["relationship"] if is_borne_out("relationship", value, text)]


def names_a_relationship(text: str) -> bool:
    return bool(relationships_in(text))
