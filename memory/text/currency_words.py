"""Lists the words around a number that make it money, or something else. All are spelled as `flatten` leaves them."""

from memory.text.plain_spelling import any_of, key_by_word, quick_any_of

# Each currency by its ISO code, with its signs and names.
NAMES = {
    "CHF": "chf, sfr, sfrs, fr, frs, franken, schweizer franken, stutz, franc, francs, swiss franc, swiss francs, "
    "francs suisses, franchi, franchi svizzeri, schwiizer franke, schwizer franke, francos suizos",
    "EUR": "eur, €, euro, euros",
    "USD": "usd, $, us$, us $, dollar, dollars, dollari, us dollar, us dollars, bucks, dollars us, dollars americains, "
    "dolar, dolares, american dollars, dollari americani",
    "GBP": "gbp, £, pound, pounds, sterling, pounds sterling, british pounds, quid, pfund, livres sterling, sterline, "
    "libras esterlinas",
    "JPY": "jpy, ¥, yen",
    "CNY": "rmb, yuan, renminbi",
    "CAD": "c$, ca$, canadian dollars, kanadische dollar, dollars canadiens, dollari canadesi",
    "AUD": "a$, au$, australian dollars, aussie dollars, australische dollar, dollars australiens, dollari australiani",
    "NZD": "nz$, new zealand dollars",
    "SGD": "s$, singapore dollars, sing dollars, singapur dollar, dollars de singapour, dollari di singapore",
    "HKD": "hk$, hong kong dollars, hongkong dollar, dollars de hong kong, dollari di hong kong",
    "BRL": "r$, reais",
    "AED": "uae dirhams",
    "SEK": "swedish kronor, schwedische kronen, couronnes suedoises, corone svedesi",
    "DKK": "danish kroner, danische kronen, couronnes danoises, corone danesi",
    "NOK": "norwegian kroner, norwegische kronen, couronnes norvegiennes, corone norvegesi",
    "INR": "indian rupees, indische rupien",
    "MXN": "mexican pesos, pesos mexicanos",
    "ZAR": "south african rand",
    "PLN": "zloty, zlotys",
    "ILS": "shekels, schekel",
    "BTC": "bitcoin, bitcoins",
}
# These codes count in capitals only: "try 3 times" names no lira.
CODES = (
    "AED AUD BRL BTC CAD CNH CNY CZK DKK HKD HUF ILS INR KRW KWD MXN NOK NZD PLN QAR RUB SAR SEK SGD THB TRY TWD ZAR"
)
CAPITALS_ONLY = {code.lower(): code for code in CODES.split()}
CURRENCIES = key_by_word(NAMES, ", ") | CAPITALS_ONLY  # the ISO code for each sign, name and code
CURRENCY = quick_any_of(CURRENCIES)
# These name a currency only straight after a number: Franke is also a surname, and "Rand" an edge.
AFTER_A_NUMBER = {"franke": "CHF", "frankli": "CHF", "francos": "CHF", "libras": "GBP", "rand": "ZAR"}
# These do so only if no noun follows: "three million Canadian".
NATIONALITIES = {"canadian": "CAD", "australian": "AUD", "aussie": "AUD", "swiss": "CHF"}
# A currency that follows its number.
TRAILING_CURRENCY = rf"(?:{CURRENCY}|{any_of(AFTER_A_NUMBER)})"

# The percent sign, or the word for it.
PERCENT = r"(?:%|(?:per[ -]?cento?|proz[ea]nt|pour[ -]?cents?|por ciento|pct)\b)"

# Nouns and units after which a number is a count or a measure, and no money: "10,000 shares".
COUNTED = (
    r"(?:shares?|units?|options|aktien|anteile|stucke?|actions|parts|titres|azioni|quote|ounces|oz|unzen|onces"
    r"|people|employees|staff|customers|clients|users|followers|inhabitants|visitors|members|subscribers|views"
    r"|mitarbeite\w+|menschen|kunden|einwohner\w*|besucher\w*|personen|personnes|employes|salaries|habitants"
    r"|persone|dipendenti|clienti|abitanti|bottles|flaschen|bouteilles|bottiglie|trees|books|points|punkten?|punti"
    r"|personas|empleados|clientes|acciones|lut|sendungen|pakete|exemplare|copies|orders|parcels|pieces|pezzi"
    r"|minutes?|mins?|minuten?|minuti|johre?|anos|steps|schritte|times|mal|fois|volte"
    r"|years|jahren?|ans|anni|hours|hrs|stunden|heures|ore|uhr|tonnes|tons|tonnen"
    r"|m2|m²|m3|qm|sqm|sq|square|quadratmetern?|km|kilomet\w+|chilometri|met(?:er|re)[sn]?|metri|hohenmetern?|miles?"
    r"|meilen|feet|ft|hectares|hektaren?|ettari|acres|kg|kwh|lit(?:er|re)s?|litri)\b"
)
# After "m" and "k" these show that metres or kilometres are meant.
MEASURED = (
    r"(?:boat|yacht|sailboat|sloop|ketch|catamaran|\w*boot|\w*[jy]acht|bateau|voilier|barca|pool|mast|berth|peak|summit"
    r"|long|wide|high|tall|deep|away|above|lange?[nrs]?|breite?|hoch|hohe?|tief|entfernt|de long|de haut|d'altitude"
    r"|run|race|walk|swim|hike|ride|trail|lauf|freestyle|sprint|tv|screen|video)\b"
)
# Here "k" is carats and "m" is the months of an interest rate: "18k gold", "3m Saron".
NO_SUM = r"(?:9|14|18|22|24) ?k gold|(?:1|3|6|12) ?m[ -](?:saron|libor|euribor|sofr)"
# What a note puts before the minutes of a call: "tel., 20m".
CALL = r"\b(?:tel|phone|mtg|zoom|teams)\b[.,:( ]{1,4}"
# Little words that part a number from a counted noun: "2m in shares" is money, and "2m Nestlé shares" is not.
LINKING = (
    r"(?:in|into|of|on|for|to|from|and|or|with|at|the|an?|per|every|worth|fur|auf|aus|und|oder|mit|von|vor|pro|im|zum?"
    r"|en|dans|pour|sur|et|ou|avec|par|des?|con|su|e|o|di|da|tra|fra|ogni)\b"
)
# What stands before a number that identifies something: "no. 12,345", "CHE-123.456.789".
REFERENCE = (
    r"(?:#|\bche?-|\b(?:no|nr|n°|\w*nummer|number|numero|ref|reference|id|tel|phone|fax|mobile|ext|room|zimmer|flight"
    r"|valor|iso|art|box|postfach)\b[.:]{0,2} ?)"
)

# The position after a sum, where "pm" means "per month": "25k p.m." and
# "4,500 pm" are sums, unlike "5.30 p.m.".
AFTER_A_SUM = r"(?:(?<=\dk )|(?<=[,']\d{3} )|(?<=\d000 )|(?<=[£$€]\d{3} )|(?<=[£$€]\d{4} ))"
# The position after a slash: "/month", "/ month".
PER = r"(?:(?<=/)|(?<=/ ))"
# The position after a sum and a slash, where one letter is enough: "5'800/m", "80k/J".
SUM_PER = r"(?<=[\dkm.-]/)"
# The ways to say that a sum recurs. The lookarounds rule out "in a month", "a year ago" and "a quarter of".
PERIODS = {
    "month": r"(?<!in )(?:a|per|each|every) (?:month|mth)(?! ago| later)|monthly|mthly|pcm"
    r"|(?:pro|im|jeden?) (?:mon[ae]t|mt)|mon[ae]tlich\w*|mtl|(?:par|chaque|tous les) mois|mensuel\w*"
    r"|(?:al|ogni) mese|mensil\w+|(?:al|por|cada) mes|mensual(?:es|mente)?"
    rf"|{PER}(?:month|mo|mth|mon[ae]t|mte?|mois|mese?)|{SUM_PER}(?:m|mon)|(?=p){AFTER_A_SUM}p[./]? ?m",
    "quarter": r"(?:a|per|each|every) (?:quarter|qtr)(?! of| million| past| to\b)|quarterly|(?:pro|im|jedes) quartal"
    r"|every (?:three|3) months|viertelj(?:ae?|o)hrlich\w*|quartalsweise|(?:par|chaque) trimestre"
    rf"|trimestr(?:iel|al)\w*|(?:al|a|ogni|por|cada) trimestre|{PER}(?:quarter|qtr|quartal|trimestre|trim)|{SUM_PER}q",
    "year": r"(?<!half )(?<!in )(?:a|per|each|every) (?:year|yr)(?! ago| later)|yearly|(?<!semi-)annual(?:ly)?"
    r"|per annum|p\. ?a|(?:pro|im|jedes) j[ao][ah]r(?! \d{4})|j(?:ae?|o)hrlich\w*|(?:par|chaque) an(?:nee)?"
    r"|tous les ans|annuel\w*|(?:all'|l'|ogni |per )anno(?! prossimo| scorso)|annu[oaie]|annual\w+"
    r"|(?:al|por|cada) ano|anual(?:es|mente)?"
    rf"|{PER}(?:year|yr|j[ao]hr|an|annee|ann?o)|{SUM_PER}[jya]|(?=p)(?:{AFTER_A_SUM}|(?<=\dm ))p/?a",
}
# The period of a sum, straight after it.
PERIOD = rf"(?: ?/ ?| )(?:{'|'.join(PERIODS.values())})\b"
