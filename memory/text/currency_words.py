"""Lists the signs, names and codes of the currencies. All are spelled as `flatten` leaves them."""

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
