"""Lists the words that make a number a count, a measure or a reference, and so no sum of money.

All are spelled as `flatten` leaves them.
"""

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
