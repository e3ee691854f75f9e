"""The set phrases that open and close a letter, in English, German, French and Italian."""

from remy.sources.files.boilerplate import any_of

GREETING = any_of(
    r"(?:hi|hello|hey|(?:my )?dear|good (?:morning|afternoon|evening)|hallo|hoi|sal[iü]|grüezi|liebe[rs]?"
    r"|sehr geehrter?|guten (?:tag|morgen|abend)|bonjour|bonsoir|salut|ch[eè]re?s?|madame|monsieur"
    r"|ciao|salve|buongiorno|buonasera|car[ao]|gentil(?:e|issim[ao])|egregi[ao])\b"
)
THANKS = (
    r"(?:many |with )?thanks(?: a lot| again| in advance)?|thank you(?: very much)?"
    r"|(?:mit )?(?:vielen|beste[nm]|herzliche[nm]) dank(?: im voraus)?|danke(?: vielmals)?"
    r"|merci(?: beaucoup| d.avance| vielmals?)?|grazie(?: mille)?"
)
WISHES = (
    r"(?:have a |enjoy (?:the|your) )(?:(?:good|great|nice|lovely) )?(?:day|evening|week(?:end)?)|take care"
    r"|(?:ein(?:en?)? )?(?:schöne|gute)[ns]? (?:tag|abend|sonntag|woche(?:nende)?)(?: noch)?|alles gute"
    r"|(?:bon(?:ne)?|belle|excellente?) (?:journée|soirée|semaine|week-?end|dimanche)|[àa] (?:très )?bientôt"
    r"|buona? (?:giornata|serata|domenica|fine settimana|weekend|lavoro)|ciao|see you soon|bis (?:bald|dann)"
)
REGARDS = (
    r"(?:with )?(?:(?:very )?best |kind(?:est)? |warm(?:est)? )?(?:regards|wishes)|(?:all the )?best|cheers|warmly|br"
    r"|(?:yours )?(?:sincerely|faithfully|truly)|yours|(?:talk|speak) soon"
    r"|(?:mit )?(?:(?:freundlich|herzlich|best|lieb|viel|schön)e[nmr]? )?gr(?:u|ü|ue)(?:ss|ß)(?:en?)?|herzlich(?:st)?"
    r"|hochachtungsvoll|mfg|lg|vg|(?:bien |très )?(?:cordialement|amicalement)|bien à (?:vous|toi)"
    r"|(?:avec )?(?:toutes )?(?:mes |nos )?(?:(?:meilleure?s |sincères |cordiales )?(?:salutations|amitiés)"
    r"(?: distinguées)?|(?:meilleure?s|cordiaux) (?:messages|sentiments|pensées))"
    r"|(?:con )?(?:i )?(?:miei |nostri )?(?:più )?(?:cordiali |distinti |cari |migliori )?saluti"
    r"|un (?:caro |cordiale )?(?:saluto|abbraccio)|con (?:stima|affetto)|cordialmente|cordialità|a presto"
)
AND = r"(?:,? (?:and|und|et|e|&)|[,!]) "
# Any chain of them. Only regards say beyond doubt that the letter is over.
SIGN_OFF = any_of(rf"(?:(?:^|{AND})(?:(?P<regards>{REGARDS})(?: aus| from)?|{THANKS}|{WISHES})\b)+|--$")
FORMULA = any_of(r"(?:veuillez|(?:je|nous) vous pri\w+ d.) ?(?:agréer|recevoir)\b.{0,100}(?:salutations|sentiments)")
POSTSCRIPT = any_of(r"(?:p\.? ?){1,3}s\b|n\.?b\b|nachtrag\b")
# What stands beside a name: "Ihre Lea", "Dr. iur. Lea Frei".
STYLE = any_of(
    r"\b(?:your|ihre?|deine?|votre|su[ao]|tu[ao])\b|\b(?:dr|prof|lic|dipl|ing|avv|dott)\.(?: ?(?-i:[a-z]+)\.)*"
)
# Job titles in small letters would pass for prose.
ROLE = any_of(
    r"(?:(?:senior|managing|vice)[ -])?(?:head of|director|partner|responsab[il]+e|dire[ct]t(?:eur|ore|rice)|associée?"
    r"|pr[ée]sidente?|a[dm]ministrat\w+|conseill[eè]re?|consulente|chargée?|avv?ocat[eoa]?|g[ée]rante?)\b[^.!?\d]*$"
)
