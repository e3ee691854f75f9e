"""Lists the words in a name that say little about whose it is."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Articles, and words for "of" and "son of".
PARTICLES = _words(
    "al el ul ar as ash at az ad an bin ben ibn bint binti bt ould ag ogly oglu kyzy von vom zu zur van der den ter "
    "de del della dei di da do dos das du la le las los y the of and for und et"
)
# Forms of address, degrees and ranks.
TITLES = _words(
    "mr mrs ms miss herr frau mme mlle monsieur madame sig dr prof phd ing lic iur med sir dame lord lady "
    "jr sr junior senior ii iii haji hajji haj hajj sheikh shaykh sheik mullah maulavi mawlawi maulana qari "
    "gen col colonel major lt capt"
)
# The abbreviations for kinds of company.
LEGAL_FORMS = _words(
    "ag gmbh kg ug sa sarl sagl sas srl spa sl sau ltda cv bv nv ab oy sro doo ltd limited llc llp lp plc inc "
    "incorporated corp corporation co company cie pte pty pvt fze fzco fzc fzllc dmcc sal "
    "ooo oao zao pao ao jsc ojsc cjsc pjsc"
)
# A pattern for legal forms that are written in full.
SPELT_OUT_FORMS = (
    r"(?:(?:open|closed|public) )?joint stock company|limited liability company|public limited company"
    r"|aktiengesellschaft|societe anonyme|sociedad anonima"
    r"|obshchestvo s ogranichennoy otvetstvennostyu|(?:(?:otkrytoe|zakrytoe|publichnoe) )?aktsionernoe obshchestvo"
)
# Words that many firms have in their names.
BUSINESS_WORDS = _words(
    "holding holdings group international trading trust foundation stiftung fondation anstalt establishment "
    "investment investments capital partners services enterprises industries management family"
)
# Words of a firm's name that are often shortened, as "Intl" and "Comm" are.
SHORTENED_WORDS = BUSINESS_WORDS | _words(
    "association brothers chemical chemicals commerce commercial commodities communication communications construction "
    "consulting development distribution electronics engineering enterprise equipment export finance financial general "
    "import industrial industry insurance logistics manufacturing marketing national petroleum products properties "
    "resources securities service shipping solutions systems technical technologies technology transport"
)
