"""The words around a number that make it money, or something else. All are spelled as `flatten` leaves them."""

from memory.facts.letters import any_of

NAMES = {
    "CHF": "chf, sfr, sfrs, fr, frs, franken, schweizer franken, stutz, franc, francs, swiss franc, swiss francs, "
    "francs suisses, franchi, franchi svizzeri",
    "EUR": "eur, €, euro, euros",
    "USD": "usd, $, us$, us $, dollar, dollars, dollari, us dollar, us dollars, bucks, dollars us, dollars americains",
    "GBP": "gbp, £, pound, pounds, sterling, pounds sterling, british pounds, quid, pfund, livres sterling, sterline",
    "JPY": "jpy, ¥, yen",
    "CNY": "rmb, yuan, renminbi",
    "CAD": "c$, ca$, canadian dollars, kanadische dollar, dollars canadiens, dollari canadesi",
    "AUD": "a$, au$, australian dollars, australische dollar, dollars australiens, dollari australiani",
    "NZD": "nz$, new zealand dollars",
    "SGD": "s$, singapore dollars, singapur dollar, dollars de singapour, dollari di singapore",
    "HKD": "hk$, hong kong dollars, hongkong dollar, dollars de hong kong, dollari di hong kong",
    "BRL": "r$, reais",
    "AED": "uae dirhams",
    "SEK": "swedish kronor, schwedische kronen, couronnes suedoises, corone svedesi",
    "DKK": "danish kroner, danische kronen, couronnes danoises, corone danesi",
    "NOK": "norwegian kroner, norwegische kronen, couronnes norvegiennes, corone norvegesi",
    "INR": "indian rupees, indische rupien",
    "PLN": "zloty, zlotys",
    "ILS": "shekels, schekel",
    "BTC": "bitcoin, bitcoins",
}
# These count in capitals only: "try 3 times" names no lira.
CODES = (
    "AED AUD BRL BTC CAD CNH CNY CZK DKK HKD HUF ILS INR KRW KWD MXN NOK NZD PLN QAR RUB SAR SEK SGD THB TRY TWD ZAR"
)
CAPITALS_ONLY = {code.lower(): code for code in CODES.split()}
CURRENCIES = {name: code for code, names in NAMES.items() for name in names.split(", ")} | CAPITALS_ONLY
CURRENCY = any_of(CURRENCIES)

PERCENT = r"(?:%|(?:per[ -]?cento?|prozent|pour[ -]?cents?|pct)\b)"

COUNTED = (
    r"(?:shares?|units?|options|aktien|anteile|stucke?|actions|parts|titres|azioni|quote|ounces|oz|unzen|onces"
    r"|people|employees|staff|customers|clients|users|followers|inhabitants|visitors|members|subscribers|views"
    r"|mitarbeite\w+|menschen|kunden|einwohner\w*|besucher\w*|personen|personnes|employes|salaries|habitants"
    r"|persone|dipendenti|clienti|abitanti|bottles|flaschen|bouteilles|bottiglie|trees|books|points|punkten?|punti"
    r"|steps|schritte|times|mal|fois|volte|years|jahren?|ans|anni|hours|hrs|stunden|heures|ore|uhr|tonnes|tons|tonnen"
    r"|m2|m²|m3|qm|sqm|sq|square|quadratmetern?|km|kilomet\w+|chilometri|met(?:er|re)[sn]?|metri|hohenmetern?|miles"
    r"|meilen|feet|ft|hectares|hektaren?|ettari|acres|kg|kwh|lit(?:er|re)s?|litri)\b"
)
# After "m" and "k" these show that metres or kilometres are meant.
MEASURED = (
    r"(?:boat|yacht|sailboat|sloop|ketch|catamaran|\w*boot|\w*[jy]acht|bateau|voilier|barca|pool|mast|berth|peak|summit"
    r"|long|wide|high|tall|deep|away|above|lange?[nrs]?|breite?|hoch|hohe?|tief|entfernt|de long|de haut|d'altitude"
    r"|run|race|walk|swim|hike|ride|trail|lauf|freestyle|sprint|tv|screen|video|gold|saron|libor|euribor|sofr)\b"
)
LINKING = (
    r"(?:in|into|of|on|for|to|from|and|or|with|at|the|an?|per|every|worth|fur|auf|aus|und|oder|mit|von|vor|pro|im|zum?"
    r"|en|dans|pour|sur|et|ou|avec|par|des?|con|su|e|o|di|da|tra|fra|ogni)\b"
)
REFERENCE = (
    r"(?:#|\bche?-|\b(?:no|nr|n°|\w*nummer|number|numero|ref|reference|id|tel|phone|fax|mobile|ext|room|zimmer|flight"
    r"|valor|iso|art|box|postfach)\b[.:]{0,2} ?)"
)

PERIODS = {
    "month": r"(?<!in )(?:a|per|each|every) month(?! ago| later)|monthly|pcm|(?:pro|im|jeden) monat|monatlich\w*|mtl"
    r"|(?:par|chaque|tous les) mois|mensuel\w*|(?:al|ogni) mese|mensil\w+"
    r"|(?<=/) ?(?:month|mo|mth|monat|mt|mois|mese)",
    "quarter": r"(?:a|per|each|every) quarter(?! of| million| past| to\b)|quarterly|(?:pro|im|jedes) quartal"
    r"|every (?:three|3) months|vierteljae?hrlich\w*|quartalsweise|(?:par|chaque) trimestre|trimestr(?:iel|al)\w*"
    r"|(?:al|a|ogni) trimestre|(?<=/) ?(?:quarter|quartal|trimestre)",
    "year": r"(?<!half )(?<!in )(?:a|per|each|every) year(?! ago| later)|yearly|(?<!semi-)annual(?:ly)?|per annum"
    r"|p\. ?a|(?:pro|im|jedes) jahr(?! \d{4})|jae?hrlich\w*|(?:par|chaque) an(?:nee)?|tous les ans|annuel\w*"
    r"|(?:all'|l'|ogni |per )anno(?! prossimo| scorso)|annu[oaie]|annual\w+|(?<=/) ?(?:year|yr|jahr|an|anno)",
}
